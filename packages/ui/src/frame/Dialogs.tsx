import { lazy } from 'react';
import { Deferred } from '../controls/Deferred.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { Palette } from '../palette/Palette.tsx';
import { Sidebar } from '../sidebar/Sidebar.tsx';
import { closeDialog, useNavigation } from '../state/navigation.ts';
import { NewThreadDialog } from '../threads/NewThreadDialog.tsx';
import { ThreadDialog } from '../threads/ThreadDialog.tsx';
import { DetailsPanel } from './DetailsPanel.tsx';

const SettingsDialog = lazy(async () => ({ default: (await import('../settings/SettingsDialog.tsx')).SettingsDialog }));
const AddProjectDialog = lazy(async () => ({
  default: (await import('../projects/AddProjectDialog.tsx')).AddProjectDialog,
}));

export function Dialogs() {
  const dialog = useNavigation((state) => state.dialog);
  const threadId = useNavigation((state) => state.threadId);
  const type = dialog?.type;

  return (
    <>
      {type === 'settings' && (
        <Deferred>
          <SettingsDialog />
        </Deferred>
      )}
      {type === 'add-project' && (
        <Deferred>
          <AddProjectDialog />
        </Deferred>
      )}
      {(type === 'palette' || type === 'search') && <Palette key={type} withCommands={type === 'palette'} />}
      {dialog?.type === 'new-thread' && <NewThreadDialog key={JSON.stringify(dialog)} {...dialog} />}
      {dialog && 'threadId' in dialog && <ThreadDialog {...dialog} />}
      {type === 'sidebar' && (
        <Dialog bare size="left" title="Threads" onClose={closeDialog}>
          <Sidebar />
        </Dialog>
      )}
      {type === 'details' && threadId && (
        <Dialog bare size="right" title="Details" onClose={closeDialog}>
          <DetailsPanel threadId={threadId} />
        </Dialog>
      )}
    </>
  );
}
