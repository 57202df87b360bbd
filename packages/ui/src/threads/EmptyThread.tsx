import type { Thread } from '@preamble/contract';
import { ChevronDown } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { formatPath } from '../controls/format.ts';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { openDialog } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { updateThread } from './actions.ts';
import { useProviders } from './provider-choice.tsx';

export function EmptyThread({ thread }: { thread: Thread }) {
  const trusted = useSettings(({ projects }) => projects.find(({ id }) => id === thread.projectId)?.trusted);
  return (
    <EmptyState
      title={`Ready in ${formatPath(thread.folder)}`}
      action={
        <>
          <Menu
            trigger={
              <Button>
                Change provider <ChevronDown className="-mr-1 text-muted" />
              </Button>
            }
          >
            <Providers thread={thread} />
          </Menu>
          {!trusted && (
            <Button onClick={() => openDialog({ type: 'settings', section: 'projects', projectId: thread.projectId })}>
              Review trust
            </Button>
          )}
        </>
      }
    >
      Send a message to start {thread.provider}. To give it a role or facts to keep, fill in the thread details.
      {!trusted && ' This project is not trusted, so its instruction files are kept out.'}
    </EmptyState>
  );
}

function Providers({ thread }: { thread: Thread }) {
  return useProviders().map(({ id, label }) => (
    <MenuItem
      key={id}
      checked={id === thread.provider}
      onSelect={() => id !== thread.provider && updateThread({ id: thread.id, provider: id })}
    >
      {label}
    </MenuItem>
  ));
}
