import type { Project } from '@preamble/contract';
import { Callout } from '../controls/Callout.tsx';
import { Confirm } from '../controls/Confirm.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { plural } from '../controls/format.ts';
import { useProjectMap } from '../load-map/map.ts';
import { call } from '../state/shell.ts';
import { useThreads } from '../state/threads.ts';
import { FilesFound } from './FilesFound.tsx';
import { FolderQuestion } from './FolderQuestion.tsx';

interface QuestionProps {
  project: Project;
  onClose(): void;
}

export function TrustProject({ project: { id, name, path }, onClose }: QuestionProps) {
  const { map, error, loading } = useProjectMap(path);
  return (
    <Confirm
      title={`Trust ${name}?`}
      action="Trust"
      disabled={loading}
      onConfirm={() => call('project.update', { id, trusted: true })}
      onClose={onClose}
    >
      {error && <Callout tone="warning">{error}</Callout>}
      {map && <FilesFound map={map} />}
    </Confirm>
  );
}

/** Trust was given to the files in the old folder, so it is asked for again. */
export function MoveProject({ project: { id, name, path }, onClose }: QuestionProps) {
  return (
    <Dialog
      title={`Where is ${name} now?`}
      description="Its threads, entries and memory follow. No file is moved."
      onClose={onClose}
    >
      <FolderQuestion
        verb="Move"
        surface="dialog"
        initialFolder={path}
        onAnswer={(folder, trusted) => call('project.update', { id, path: folder, trusted }).then(onClose)}
      />
    </Dialog>
  );
}

export function DeleteProject({ project: { id, name }, onClose }: QuestionProps) {
  const threads = useThreads(({ list }) => list.filter(({ projectId }) => projectId === id).length);
  return (
    <Confirm
      title={`Delete ${name} from Preamble?`}
      action="Delete project"
      danger
      onConfirm={() => call('project.delete', { id })}
      onClose={onClose}
    >
      This deletes its entries, its memory and {plural(threads, 'thread')}, and cannot be undone. The folder is not
      touched.
    </Confirm>
  );
}
