import { useState } from 'react';
import { formatPath } from '../controls/format.ts';
import { Select } from '../controls/Input.tsx';
import { FolderField } from '../projects/FolderField.tsx';
import { type OpenDialog, useNavigation } from '../state/navigation.ts';
import { useQuery } from '../state/query.ts';
import { useSettings } from '../state/settings.ts';
import { useThreads } from '../state/threads.ts';
import { Captioned, FormDialog } from './FormDialog.tsx';
import { useProviderChoice } from './provider-choice.tsx';
import { startThread } from './start.ts';

/** Filled in like the thread at hand, so that Enter alone starts another. */
export function NewThreadDialog(asked: OpenDialog & { type: 'new-thread' }) {
  const projects = useSettings((state) => state.projects);
  const [threads] = useState(() => useThreads.getState().list);
  const nearId = useNavigation(({ threadId }) => asked.parentId ?? threadId);
  const near = threads.find(({ id }) => id === nearId) ?? threads[0];
  const parent = useQuery('thread.get', asked.parentId ? { id: asked.parentId } : null).data;

  const [projectId, setProjectId] = useState(asked.projectId ?? near?.projectId);
  const project = projects.find(({ id }) => id === projectId) ?? projects[0];
  const [typed, setTyped] = useState(asked.folder && formatPath(asked.folder));
  const folder = typed ?? formatPath(parent?.folder ?? project?.path ?? '');
  const like = [near, ...threads].find((thread) => thread?.projectId === project?.id) ?? near;
  const { provider, field } = useProviderChoice({ preferred: asked.provider ?? like?.provider });

  return (
    <FormDialog
      title={asked.parentId ? 'Delegate to a child thread' : 'New thread'}
      description={asked.parentId && 'It starts fresh: none of this thread’s history, instructions or memory.'}
      verb="Start thread"
      onSubmit={() => startThread({ folder, provider, parent: asked.parentId })}
    >
      {projects.length > 1 && !asked.parentId && (
        <Captioned caption="Project">
          <Select
            aria-label="Project"
            value={project?.id}
            onChange={(event) => {
              setProjectId(event.target.value);
              setTyped(undefined);
            }}
          >
            {projects.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        </Captioned>
      )}
      {field}
      <Captioned caption="Start folder">
        <FolderField label="Start folder" projectId={project?.id} value={folder} onChange={setTyped} />
      </Captioned>
    </FormDialog>
  );
}
