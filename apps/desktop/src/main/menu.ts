import type { MenuCommand } from '@preamble/contract';
import { type ContextMenuParams, Menu, type MenuItemConstructorOptions } from 'electron';

type Item = MenuItemConstructorOptions;
const line: Item = { type: 'separator' };

export function appMenu(actions: { command(command: MenuCommand): void; installCommand(): void }): Menu {
  const item = (label: string, key: string, command: MenuCommand): Item => ({
    label,
    accelerator: `CommandOrControl+${key}`,
    click: () => actions.command(command),
  });
  const own: Item[] = [
    item('Settings…', ',', 'settings'),
    { label: 'Install the preamble Command…', click: actions.installCommand },
  ];
  const mac = process.platform === 'darwin';
  const macMenu: Item = {
    role: 'appMenu',
    submenu: [{ role: 'about' }, line, ...own, line, { role: 'hide' }, { role: 'hideOthers' }, line, { role: 'quit' }],
  };
  const fileEnd: Item[] = mac ? [{ role: 'close' }] : [...own, line, { role: 'quit' }];
  return Menu.buildFromTemplate([
    ...(mac ? [macMenu] : []),
    {
      label: '&File',
      submenu: [item('New Thread', 'N', 'new-thread'), item('Add Project…', 'O', 'add-project'), line, ...fileEnd],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        item('Command Palette…', 'K', 'palette'),
        item('Search…', 'F', 'search'),
        item('Thread Details', 'I', 'toggle-details'),
        line,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
      ],
    },
    {
      label: '&Thread',
      submenu: [
        item('Next', ']', 'next-thread'),
        item('Previous', '[', 'previous-thread'),
        item('Next That Waits', 'J', 'waiting-thread'),
        line,
        item('Stop', '.', 'stop'),
      ],
    },
    { role: 'windowMenu' },
  ]);
}

export function editMenu({ isEditable, selectionText }: ContextMenuParams): Menu | null {
  if (isEditable)
    return Menu.buildFromTemplate([{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }]);
  return selectionText ? Menu.buildFromTemplate([{ role: 'copy' }]) : null;
}
