import type { FieldRef, Revision } from '@preamble/contract';
import * as Tabs from '@radix-ui/react-tabs';
import { useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Chip } from '../controls/Chip.tsx';
import { CopyButton } from '../controls/CopyButton.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { DiffView } from '../controls/DiffView.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { formatTime } from '../controls/format.ts';
import { report } from '../controls/toasts.ts';
import { AUTHORS } from '../log/authors.ts';
import { useQuery } from '../state/query.ts';
import { call } from '../state/shell.ts';
import { diffOf } from './compare.ts';
import { keyOf, putField, useDrafts } from './store.ts';

export function History({ owner, name, label, onClose }: FieldRef & { label: string; onClose(): void }) {
  const { data: revisions, error } = useQuery('field.history', { owner, name }, ({ type }) => type === 'field');
  const unsaved = useDrafts((drafts) => keyOf({ owner, name }) in drafts);
  const [chosenId, setChosenId] = useState<string>();
  const chosen = revisions?.find(({ id }) => String(id) === chosenId) ?? revisions?.[0];
  const inForce = revisions?.filter(({ conflict }) => !conflict) ?? [];
  const restore = ({ id }: Revision) =>
    call('field.restore', { owner, name, revisionId: id }).then(putField).then(onClose, report);

  return (
    <Dialog
      title={`History of ${label}`}
      description={unsaved && 'To restore a revision, first settle the edit that is not saved.'}
      size={chosen ? 'lg' : 'md'}
      onClose={onClose}
    >
      {error && <EmptyState title="The history could not be read">{error}</EmptyState>}
      {revisions?.length === 0 && (
        <EmptyState title="No revisions yet">Type in the field. Each edit is kept here and can be restored.</EmptyState>
      )}
      {chosen && (
        <Tabs.Root
          orientation="vertical"
          value={String(chosen.id)}
          onValueChange={setChosenId}
          className="flex h-80 gap-4"
        >
          <Tabs.List
            aria-label="Revisions"
            className="-ml-2 flex w-52 max-w-2/5 shrink-0 flex-col gap-0.5 overflow-y-auto"
          >
            {revisions?.map((revision) => (
              <Tabs.Trigger
                key={revision.id}
                value={String(revision.id)}
                className="rounded-md px-2 py-1.5 text-left hover:bg-fill aria-selected:bg-fill"
              >
                <span className="flex items-center justify-between gap-2 font-medium">
                  By {AUTHORS[revision.author]}
                  {revision === inForce[0] && <span className="text-accent text-xs">Current</span>}
                  {revision.conflict && <span className="text-warning text-xs">Conflict</span>}
                </span>
                <span className="text-muted text-xs">{formatTime(revision.at)}</span>
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <Tabs.Content value={String(chosen.id)} className="min-w-0 flex-1 overflow-y-auto">
            <div className="mb-2 flex h-7.5 items-center gap-2">
              <p className="flex-1 text-muted">
                {chosen.conflict ? 'This save met a newer text and never took effect.' : 'What this edit changed'}
              </p>
              <CopyButton text={chosen.text} label="Copy this text" />
              {chosen !== inForce[0] && (
                <Button disabled={unsaved} onClick={() => restore(chosen)}>
                  Restore
                </Button>
              )}
            </div>
            <Change before={inForce.find(({ id }) => id < chosen.id)?.text ?? ''} after={chosen.text} />
          </Tabs.Content>
        </Tabs.Root>
      )}
    </Dialog>
  );
}

function Change({ before, after }: { before: string; after: string }) {
  const diff = diffOf(before, after);
  return diff ? <DiffView diff={diff} /> : <Chip>No line changed</Chip>;
}
