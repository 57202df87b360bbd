import { Dialog } from '../controls/Dialog.tsx';
import { closeDialog, openDialog, useDialog } from '../state/navigation.ts';
import { AddProject } from './AddProject.tsx';

export function AddProjectDialog() {
  const folder = useDialog('add-project')?.folder;
  return (
    <Dialog title="Add a project" onClose={closeDialog}>
      <AddProject
        key={folder}
        surface="dialog"
        initialFolder={folder}
        onAdded={({ id }, folder) => openDialog({ type: 'new-thread', projectId: id, folder })}
      />
    </Dialog>
  );
}
