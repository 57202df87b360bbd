import type { Thread } from '@preamble/contract';
import { useState } from 'react';
import { formatPath } from '../controls/format.ts';
import { Input } from '../controls/Input.tsx';
import { FolderField } from '../projects/FolderField.tsx';
import { useQuery } from '../state/query.ts';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { useThread } from '../state/threads.ts';
import { forkThread } from './actions.ts';
import { FormDialog } from './FormDialog.tsx';
import { useProviderChoice } from './provider-choice.tsx';

const FORMS = { rename: Rename, move: Move, model: Model, fork: Fork };

/** The small dialogs that each ask one thing about a thread. */
export function ThreadDialog({ type, threadId }: { type: keyof typeof FORMS; threadId: string }) {
  const thread = useThread(threadId);
  const Form = FORMS[type];
  return thread && <Form thread={thread} />;
}

function Rename({ thread }: { thread: Thread }) {
  const [title, setTitle] = useState(thread.title);
  return (
    <FormDialog title="Rename thread" verb="Rename" onSubmit={() => call('thread.update', { id: thread.id, title })}>
      <Input
        data-autofocus
        required
        maxLength={200}
        aria-label="Title"
        value={title}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTitle(event.target.value)}
      />
    </FormDialog>
  );
}

function Model({ thread }: { thread: Thread }) {
  const [model, setModel] = useState(thread.model ?? '');
  return (
    <FormDialog
      title="Another model"
      description={`Any name that ${thread.provider} accepts. Leave it empty for the provider’s own.`}
      verb="Use model"
      onSubmit={() => call('thread.update', { id: thread.id, model: model.trim() || null })}
    >
      <Input data-autofocus aria-label="Model" value={model} onChange={(event) => setModel(event.target.value)} />
    </FormDialog>
  );
}

function Fork({ thread }: { thread: Thread }) {
  const { provider, field } = useProviderChoice({ except: thread.provider });
  return (
    <FormDialog
      title="Fork to another provider"
      description="The fork gets the conversation so far, and its own copies of the instructions and memory."
      verb="Fork"
      onSubmit={() => forkThread({ id: thread.id, provider })}
    >
      {field}
    </FormDialog>
  );
}

/** Where the whole project has moved, all its threads move with it. */
function Move({ thread }: { thread: Thread }) {
  const project = useSettings(({ projects }) => projects.find(({ id }) => id === thread.projectId));
  const { error, loading } = useQuery('project.locate', project ? { folder: project.path } : null);
  const lost = error ? project : undefined;
  const [typed, setTyped] = useState<string>();
  const folder = typed ?? formatPath(lost?.path ?? thread.folder);
  if (loading) return null;
  return (
    <FormDialog
      title={lost ? `Where is ${lost.name} now?` : 'Change folder'}
      description={
        lost
          ? 'Its threads, instructions and memory follow it to the new folder.'
          : 'The thread keeps its history, instructions and memory.'
      }
      verb="Use this folder"
      onSubmit={() =>
        lost ? call('project.update', { id: lost.id, path: folder }) : call('thread.update', { id: thread.id, folder })
      }
    >
      <FolderField
        autoFocus
        label="Folder"
        projectId={lost ? undefined : thread.projectId}
        value={folder}
        onChange={setTyped}
      />
    </FormDialog>
  );
}
