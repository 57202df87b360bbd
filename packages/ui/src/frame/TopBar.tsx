import { PanelLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/Button.tsx';
import { openDialog } from '../state/navigation.ts';
import { useRoom } from './room.ts';

export function TopBar({ children }: { children?: ReactNode }) {
  const roomForSidebar = useRoom('sidebar');
  return (
    <header className="flex h-11 shrink-0 items-center gap-1 border-b px-2 md:pl-5">
      {!roomForSidebar && (
        <IconButton label="Threads" icon={PanelLeft} onClick={() => openDialog({ type: 'sidebar' })} />
      )}
      {children}
    </header>
  );
}
