import { lazy, useEffect } from 'react';
import { restoreImages } from '../composer/drafts.ts';
import { Deferred } from '../controls/Deferred.tsx';
import { Toaster } from '../controls/Toaster.tsx';
import { report } from '../controls/toasts.ts';
import { Sidebar } from '../sidebar/Sidebar.tsx';
import { useNavigation } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { ThreadView } from '../threads/ThreadView.tsx';
import { Announcer } from './Announcer.tsx';
import { NoThread } from './NoThread.tsx';
import { useRoom } from './room.ts';
import { SidePanel } from './SidePanel.tsx';
import { TopBar } from './TopBar.tsx';

const Dialogs = lazy(async () => ({ default: (await import('./Dialogs.tsx')).Dialogs }));
const DetailsPanel = lazy(async () => ({ default: (await import('./DetailsPanel.tsx')).DetailsPanel }));
const FirstMinute = lazy(async () => ({ default: (await import('../first-minute/FirstMinute.tsx')).FirstMinute }));

export function App() {
  const threadId = useNavigation((state) => state.threadId);
  const detailsOpen = useNavigation((state) => state.detailsOpen);
  const hasProject = useSettings(({ projects }) => projects.length > 0);
  const roomForSidebar = useRoom('sidebar');
  const roomForDetails = useRoom('details');
  useEffect(() => void restoreImages().catch(report), []);

  return (
    <div className="flex h-dvh">
      {roomForSidebar && (
        <SidePanel panel="sidebar">
          <Sidebar />
        </SidePanel>
      )}
      <main className="flex min-w-0 flex-1 flex-col">
        {!threadId && !roomForSidebar && <TopBar />}
        {threadId ? <ThreadView key={threadId} id={threadId} /> : hasProject && <NoThread />}
        {!threadId && !hasProject && (
          <Deferred>
            <FirstMinute />
          </Deferred>
        )}
      </main>
      {threadId && detailsOpen && roomForDetails && (
        <SidePanel panel="details">
          <Deferred>
            <DetailsPanel threadId={threadId} />
          </Deferred>
        </SidePanel>
      )}
      <Deferred>
        <Dialogs />
      </Deferred>
      <Toaster />
      <Announcer />
    </div>
  );
}
