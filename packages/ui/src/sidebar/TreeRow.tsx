import type { Project } from '@preamble/contract';
import clsx from 'clsx';
import { ChevronRight, Ellipsis, FolderCog, Plus, ScrollText, SquarePen } from 'lucide-react';
import { IconButton } from '../controls/Button.tsx';
import { formatPath } from '../controls/format.ts';
import { Menu } from '../controls/Menu.tsx';
import { openDialog } from '../state/navigation.ts';
import { ActionItems } from '../threads/ActionItems.tsx';
import { type Action, threadActions } from '../threads/actions.ts';
import { StatusMark, statusLabel } from '../threads/StatusMark.tsx';
import type { Row } from './rows.ts';

export const rowId = (row: Row): string => `row-${row.key}`;

const startIn = (project: Project) => openDialog({ type: 'new-thread', projectId: project.id });

const projectActions = (project: Project): Action[][] => [
  [
    { label: 'New thread', icon: SquarePen, run: () => startIn(project) },
    {
      label: 'Project instructions',
      icon: ScrollText,
      run: () => openDialog({ type: 'settings', section: 'instructions', projectId: project.id }),
    },
    {
      label: 'Load map and trust',
      icon: FolderCog,
      run: () => openDialog({ type: 'settings', section: 'projects', projectId: project.id }),
    },
  ],
];

function labelOf(row: Row): string {
  switch (row.type) {
    case 'project':
      return row.project.name;
    case 'thread':
      return row.thread.title;
    case 'group':
      return row.label;
    case 'start':
      return 'Start a thread';
  }
}

interface TreeRowProps {
  row: Row;
  top: number;
  selected: boolean;
  underCursor: boolean;
  menuOpen: boolean;
  onActivate(): void;
  onMenu(open: boolean): void;
}

export function TreeRow({ row, top, selected, underCursor, menuOpen, onActivate, onMenu }: TreeRowProps) {
  const label = labelOf(row);
  const thread = row.type === 'thread' ? row.thread : undefined;
  const project = row.type === 'project' ? row.project : undefined;
  const actions = thread ? () => threadActions(thread) : project && (() => projectActions(project));
  const more = (
    <IconButton size="sm" tabIndex={-1} label={`Actions for ${label}`} icon={Ellipsis} onClick={() => onMenu(true)} />
  );

  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree holds the focus and points here
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree hears the keys
    <div
      id={rowId(row)}
      role="treeitem"
      aria-label={[label, thread && statusLabel(thread)].filter(Boolean).join(', ')}
      aria-level={project ? 1 : 2}
      aria-selected={selected}
      aria-expanded={'open' in row ? row.open : undefined}
      title={project ? formatPath(project.path) : thread && `${thread.title} (${thread.provider})`}
      style={{ top }}
      onClick={({ target, currentTarget }) => {
        // React hands up the clicks of the menu too, although it is drawn elsewhere.
        if (target instanceof Element && currentTarget.contains(target) && !target.closest('button')) onActivate();
      }}
      onContextMenu={() => actions && onMenu(true)}
      className={clsx(
        'group absolute inset-x-0 flex h-7 cursor-default select-none items-center gap-2 rounded-md pr-0.5 pl-2 outline-accent -outline-offset-2',
        selected ? 'bg-accent/10' : 'hover:bg-fill',
        underCursor && 'group-focus-visible/tree:outline-2',
        (project || thread?.unread) && 'font-medium',
        project || selected || thread?.unread ? 'text-ink' : 'text-muted',
      )}
    >
      {thread && <StatusMark thread={thread} />}
      {row.type === 'start' && <Plus />}
      {'open' in row && (
        <ChevronRight className={clsx('text-muted', !project && 'ml-5.5 -mr-1 size-3', row.open && 'rotate-90')} />
      )}
      <span className={clsx('min-w-0 flex-1 truncate', row.type === 'group' && 'text-xs')}>{label}</span>
      {/* Drawn only: a screen reader gets the provider from the row's description. */}
      {row.type === 'thread' && row.mixed && !menuOpen && (
        <span
          data-provider={row.thread.provider}
          className="max-w-16 truncate pr-1.5 font-normal text-muted text-xs after:content-[attr(data-provider)] group-hover:hidden"
        />
      )}
      {actions && (
        <span className={menuOpen ? 'flex' : 'hidden group-hover:flex'}>
          {menuOpen ? (
            <Menu open onOpenChange={onMenu} trigger={more}>
              <ActionItems groups={actions()} />
            </Menu>
          ) : (
            more
          )}
          {project && (
            <IconButton
              size="sm"
              tabIndex={-1}
              label={`New thread in ${label}`}
              icon={Plus}
              onClick={() => startIn(project)}
            />
          )}
        </span>
      )}
    </div>
  );
}
