import { PanelLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/Button.tsx';
import { openDialog, useNavigation } from '../state/navigation.ts';
import { useThreads } from '../state/threads.ts';
import { useRoom } from './room.ts';

export function TopBar({ children }: { children?: ReactNode }) {
  const roomForSidebar = useRoom('sidebar');
  return (
    <header className="flex h-11 shrink-0 items-center gap-1 border-b px-2 md:pl-5">
      {!roomForSidebar && <ShowThreads />}
      {children}
    </header>
  );
}

/** With the sidebar out of sight, this is the only sign that another thread waits. */
function ShowThreads() {
  const openId = useNavigation(({ threadId }) => threadId);
  const waits = useThreads(({ list }) => list.some(({ id, status }) => status === 'needs_you' && id !== openId));
  return (
    <span className="relative flex">
      <IconButton
        label={waits ? 'Threads: one needs you' : 'Threads'}
        icon={PanelLeft}
        onClick={() => openDialog({ type: 'sidebar' })}
      />
      {waits && <span className="pointer-events-none absolute top-1 right-1 size-2 rounded-full bg-warning" />}
    </span>
  );
}
