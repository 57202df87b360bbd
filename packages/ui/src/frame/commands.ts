import type { MenuCommand } from '@preamble/contract';
import {
  ArrowDown,
  ArrowUp,
  CircleAlert,
  Command,
  FolderPlus,
  type LucideIcon,
  PanelRight,
  Search,
  Settings,
  Square,
  SquarePen,
} from 'lucide-react';
import { shortcutKey } from '../controls/keys.ts';
import { toast, undoToast } from '../controls/toasts.ts';
import { neighbourThread } from '../sidebar/rows.ts';
import { closeDialog, openDialog, selectThread, useNavigation } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { useThreads } from '../state/threads.ts';
import { stopThread } from '../threads/actions.ts';
import { hasRoom } from './room.ts';

function toggleDetails(): void {
  const { detailsOpen, dialog, threadId } = useNavigation.getState();
  if (hasRoom('details')) useNavigation.setState({ detailsOpen: !detailsOpen });
  else if (dialog?.type === 'details') closeDialog();
  else if (threadId) openDialog({ type: 'details' });
}

function step(by: 1 | -1): void {
  const next = neighbourThread(by);
  if (next) selectThread(next);
}

/** Goes round the threads that need the user, and with none of those, to one that is unread. */
function showWaiting(): void {
  const { threadId } = useNavigation.getState();
  const { list } = useThreads.getState();
  const after = list.findIndex(({ id }) => id === threadId) + 1;
  const others = [...list.slice(after), ...list.slice(0, after)].filter(
    ({ id, archived }) => id !== threadId && !archived,
  );
  const next = others.find(({ status }) => status === 'needs_you') ?? others.find(({ unread }) => unread);
  if (next) selectThread(next.id);
  else toast('No other thread waits for you');
}

function stop(): void {
  const { threadId } = useNavigation.getState();
  if (threadId) stopThread(threadId);
}

/** What the native menu, the shortcuts and the palette can all do. `key` goes with Command or Control. */
export const COMMANDS: Record<MenuCommand, { label: string; icon: LucideIcon; key: string; run(): void }> = {
  'new-thread': {
    label: 'New thread',
    icon: SquarePen,
    key: 'n',
    run() {
      // The open one may be for another project than the thread at hand.
      if (useNavigation.getState().dialog?.type === 'new-thread') return;
      openDialog({ type: useSettings.getState().projects.length > 0 ? 'new-thread' : 'add-project' });
    },
  },
  search: { label: 'Search', icon: Search, key: 'f', run: () => openDialog({ type: 'search' }) },
  palette: { label: 'Commands', icon: Command, key: 'k', run: () => openDialog({ type: 'palette' }) },
  'add-project': { label: 'Add project', icon: FolderPlus, key: 'o', run: () => openDialog({ type: 'add-project' }) },
  settings: { label: 'Settings', icon: Settings, key: ',', run: () => openDialog({ type: 'settings' }) },
  'toggle-details': { label: 'Thread details', icon: PanelRight, key: 'i', run: toggleDetails },
  'next-thread': { label: 'Next thread', icon: ArrowDown, key: ']', run: () => step(1) },
  'previous-thread': { label: 'Previous thread', icon: ArrowUp, key: '[', run: () => step(-1) },
  'waiting-thread': { label: 'Next thread that waits', icon: CircleAlert, key: 'j', run: showWaiting },
  stop: { label: 'Stop', icon: Square, key: '.', run: stop },
};

export function hearShortcut(event: KeyboardEvent): void {
  const key = shortcutKey(event);
  const command = Object.values(COMMANDS).find((command) => command.key === key);
  const { target } = event;
  const editing = (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) && target.value !== '';
  if (key === 'z' && !editing) undoToast();
  if (!command) return;
  // Also keeps the native menu from running it a second time.
  event.preventDefault();
  command.run();
}
