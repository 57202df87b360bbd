import type { Thread } from '@preamble/contract';
import { lazy, useState } from 'react';
import { Deferred } from '../controls/Deferred.tsx';
import { formatPath } from '../controls/format.ts';
import { Input, Select, Textarea } from '../controls/Input.tsx';
import { remember, scopesOf } from '../fields/remember.ts';
import { FolderField } from '../projects/FolderField.tsx';
import { closeDialog, useDialog } from '../state/navigation.ts';
import { useQuery } from '../state/query.ts';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { useThread } from '../state/threads.ts';
import { forkThread } from './actions.ts';
import { FormDialog } from './FormDialog.tsx';
import { useProviderChoice } from './provider-choice.tsx';

const MoveProject = lazy(async () => ({ default: (await import('../projects/questions.tsx')).MoveProject }));

const FORMS = { rename: Rename, move: Move, model: Model, fork: Fork, remember: Remember };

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
  const [folder, setFolder] = useState(() => formatPath(thread.folder));
  if (loading) return null;
  if (project && error)
    return (
      <Deferred>
        <MoveProject project={project} onClose={closeDialog} />
      </Deferred>
    );
  return (
    <FormDialog
      title="Change folder"
      description="The thread keeps its history, instructions and memory."
      verb="Use this folder"
      onSubmit={() => call('thread.update', { id: thread.id, folder })}
    >
      <FolderField autoFocus label="Folder" projectId={thread.projectId} value={folder} onChange={setFolder} />
    </FormDialog>
  );
}

function Remember({ thread }: { thread: Thread }) {
  const [text, setText] = useState(useDialog('remember')?.text ?? '');
  const scopes = scopesOf(thread);
  const [scope, setScope] = useState(scopes[0]);
  return (
    <FormDialog
      title="Remember this"
      description="Cut it down to the fact. It is added to the end of the memory."
      verb="Remember"
      onSubmit={() => remember(scope, text.trim())}
    >
      <Textarea
        data-autofocus
        required
        aria-label="Text"
        className="max-h-[40vh] min-h-19"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Select aria-label="Memory" onChange={({ target }) => setScope(scopes[target.selectedIndex] ?? scope)}>
        {scopes.map(({ name }) => (
          <option key={name}>For {name}</option>
        ))}
      </Select>
    </FormDialog>
  );
}
