import type { Thread } from '@preamble/contract';
import { ChevronDown } from 'lucide-react';
import { changeDraft, draftOf } from '../composer/drafts.ts';
import { Button } from '../controls/Button.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { formatPath } from '../controls/format.ts';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { report } from '../controls/toasts.ts';
import { flushFields } from '../fields/flush.ts';
import { openDialog } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { openThread } from './actions.ts';
import { useProviders } from './provider-choice.tsx';

const UNTITLED = 'New thread';

/** A thread has one provider for life, so this makes another in its place, with all that was typed and chosen. */
async function startOver(old: Thread, provider: string): Promise<void> {
  const { id, folder, title, mode, agentWritesMemory } = old;
  await flushFields();
  const textOf = async (name: 'instructions' | 'memory') => (await call('field.get', { owner: id, name })).text;
  const launched = await call('thread.launch', {
    folder,
    provider,
    title: title === UNTITLED ? undefined : title,
    instructions: await textOf('instructions'),
    memory: await textOf('memory'),
  });
  const thread = await call('thread.update', { id: launched.id, mode, agentWritesMemory });
  const draft = draftOf(old);
  await call('thread.draft', { id: thread.id, text: draft.text });
  changeDraft(thread, () => draft);
  openThread(thread);
  await call('thread.delete', { id });
}

export function EmptyThread({ thread }: { thread: Thread }) {
  const trusted = useSettings(({ projects }) => projects.find(({ id }) => id === thread.projectId)?.trusted);
  const related = thread.parent !== null || thread.children.length > 0;
  return (
    <EmptyState
      title={`Ready in ${formatPath(thread.folder)}`}
      action={
        <>
          {!related && (
            <Menu
              trigger={
                <Button>
                  Change provider <ChevronDown className="-mr-1 text-muted" />
                </Button>
              }
            >
              <Providers thread={thread} />
            </Menu>
          )}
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
      onSelect={() => id !== thread.provider && startOver(thread, id).catch(report)}
    >
      {label}
    </MenuItem>
  ));
}
