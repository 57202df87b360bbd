import type { SearchHit, ThreadSummary } from '@preamble/contract';
import { Command } from 'cmdk';
import { MessageSquare, Search } from 'lucide-react';
import { useState } from 'react';
import { Dialog } from '../controls/Dialog.tsx';
import { Shortcut } from '../controls/Shortcut.tsx';
import { closeDialog, selectThread } from '../state/navigation.ts';
import { useQuery } from '../state/query.ts';
import { useSettings } from '../state/settings.ts';
import { useThreads } from '../state/threads.ts';
import { runAction } from '../threads/actions.ts';
import { paletteActions } from './palette-actions.ts';

const THREADS_SHOWN = 8;
const GROUP =
  '*:[[cmdk-group-heading]]:px-2.5 *:[[cmdk-group-heading]]:pt-2 *:[[cmdk-group-heading]]:pb-1 *:[[cmdk-group-heading]]:text-muted *:[[cmdk-group-heading]]:text-xs';
const ITEM = 'flex cursor-default select-none gap-2.5 rounded-md px-2.5 py-1.5 aria-selected:bg-fill';

export function Palette({ withCommands }: { withCommands: boolean }) {
  const [query, setQuery] = useState('');
  const [all] = useState(() => ({
    actions: withCommands ? paletteActions() : [],
    threads: useThreads.getState().list,
  }));
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (text: string) => words.every((word) => text.toLowerCase().includes(word));

  const search = useQuery('thread.search', words.length > 0 ? { query } : null);
  const actions = all.actions.filter(({ label }) =>
    words.every((word) => ` ${label.toLowerCase()}`.includes(` ${word}`)),
  );
  const threads = all.threads
    .values()
    .filter(({ title }) => matches(title))
    .take(THREADS_SHOWN)
    .toArray();
  const hits =
    search.data?.filter(({ threadId, itemId }) => itemId !== null || !threads.some(({ id }) => id === threadId)) ?? [];

  // Until the user moves it, the cursor is on the first result, whenever that arrives.
  const [moved, setMoved] = useState('');
  const values = [...actions.map(({ label }) => label), ...threads.map(({ id }) => id), ...hits.map(hitValue)];
  const name = withCommands ? 'Commands' : 'Search';

  return (
    <Dialog bare title={name} onClose={closeDialog}>
      <Command
        loop
        label={name}
        shouldFilter={false}
        vimBindings={false}
        value={values.includes(moved) ? moved : (values[0] ?? '')}
        onValueChange={setMoved}
        className="flex min-h-0 flex-col"
      >
        <div className="flex items-center gap-2.5 border-b px-4">
          <Search className="text-muted" />
          <Command.Input
            data-autofocus
            maxLength={500}
            value={query}
            onValueChange={setQuery}
            placeholder={withCommands ? 'Run a command or find a thread' : 'Search titles and messages'}
            className="h-11 flex-1 text-base outline-none"
          />
        </div>
        <Command.List label="Results" className="max-h-104 scroll-py-1.5 overflow-y-auto p-1.5 outline-none">
          {actions.length > 0 && (
            <Command.Group heading="Commands" className={GROUP}>
              {actions.map((action) => (
                <Command.Item
                  key={action.label}
                  value={action.label}
                  className={`${ITEM} items-center`}
                  onSelect={() => {
                    closeDialog();
                    runAction(action);
                  }}
                >
                  <action.icon className="text-muted" />
                  {action.label}
                  {action.key && <Shortcut of={action.key} className="ml-auto text-muted" />}
                </Command.Item>
              ))}
            </Command.Group>
          )}
          {threads.length > 0 && (
            <Command.Group heading={words.length > 0 ? 'Threads' : 'Recent threads'} className={GROUP}>
              {threads.map((thread) => (
                <ThreadResult key={thread.id} thread={thread} />
              ))}
            </Command.Group>
          )}
          {hits.length > 0 && (
            <Command.Group heading="Messages" className={GROUP}>
              {hits.map((hit) => (
                <HitResult key={hitValue(hit)} hit={hit} words={words} />
              ))}
            </Command.Group>
          )}
          {values.length === 0 && (
            <Command.Item disabled className="px-4 py-6 text-center text-muted">
              {search.loading
                ? 'Searching…'
                : (search.error ?? (query ? 'Nothing matches. Try fewer words.' : 'There are no threads yet.'))}
            </Command.Item>
          )}
        </Command.List>
      </Command>
    </Dialog>
  );
}

const hitValue = ({ threadId, itemId }: SearchHit): string => `${threadId}:${itemId}`;

function ThreadResult({ thread }: { thread: ThreadSummary }) {
  const project = useSettings(({ projects }) => projects.find(({ id }) => id === thread.projectId));
  return (
    <Command.Item value={thread.id} className={`${ITEM} items-center`} onSelect={() => selectThread(thread.id)}>
      <MessageSquare className="text-muted" />
      <span className="flex-1 truncate">{thread.title}</span>
      <span className="text-muted text-xs">
        {project?.name}
        {thread.archived && ' · archived'}
      </span>
    </Command.Item>
  );
}

function HitResult({ hit, words }: { hit: SearchHit; words: string[] }) {
  // Split on a group, the odd pieces are the matches.
  const pieces = words.length > 0 ? hit.excerpt.split(new RegExp(`(${words.map(RegExp.escape).join('|')})`, 'i')) : [];
  return (
    <Command.Item
      value={hitValue(hit)}
      className={`${ITEM} flex-col gap-y-0`}
      onSelect={() => selectThread(hit.threadId, hit.itemId)}
    >
      <span className="truncate">{hit.title}</span>
      <span className="line-clamp-2 text-muted text-xs wrap-anywhere">
        {pieces.map((piece, index) =>
          index % 2 === 0 ? (
            piece
          ) : (
            // biome-ignore lint/suspicious/noArrayIndexKey: a match is known only by its place
            <mark key={index} className="rounded-xs bg-accent/15 text-ink">
              {piece}
            </mark>
          ),
        )}
      </span>
    </Command.Item>
  );
}
