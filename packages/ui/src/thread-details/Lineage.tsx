import type { Thread } from '@preamble/contract';
import { CornerDownRight, GitFork } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { report } from '../controls/toasts.ts';
import { openDialog, selectThread } from '../state/navigation.ts';
import { forkThread } from '../threads/actions.ts';

const UP = { fork: 'Forked from', child: 'Delegated by' };
const DOWN = { fork: 'Fork', child: 'Child' };

export function Lineage({ thread }: { thread: Thread }) {
  const { id, parent, children, projectId, folder } = thread;
  const kin = [
    ...(parent ? [{ ...parent, role: UP[parent.relation] }] : []),
    ...children.map((child) => ({ ...child, role: DOWN[child.relation] })),
  ];

  return (
    <>
      {kin.length === 0 && <p className="text-muted text-xs">A fork copies this thread; a child starts fresh.</p>}
      {kin.map(({ id, title, role }) => (
        <button
          key={id}
          type="button"
          className="-mx-2 flex gap-2 rounded-md px-2 py-0.5 text-left hover:bg-fill"
          onClick={() => selectThread(id)}
        >
          <span className="shrink-0 text-muted">{role}</span> <span className="truncate">{title}</span>
        </button>
      ))}
      <div className="mt-1 flex gap-1.5">
        <Menu
          trigger={
            <Button size="sm" icon={GitFork}>
              Fork
            </Button>
          }
        >
          <MenuItem onSelect={() => forkThread({ id }).catch(report)}>On {thread.provider}</MenuItem>
          <MenuItem
            hint="It gets that provider’s rules only"
            onSelect={() => openDialog({ type: 'fork', threadId: id })}
          >
            To another provider…
          </MenuItem>
        </Menu>
        <Button
          size="sm"
          icon={CornerDownRight}
          onClick={() => openDialog({ type: 'new-thread', projectId, folder, provider: thread.provider, parentId: id })}
        >
          Delegate…
        </Button>
      </div>
    </>
  );
}
