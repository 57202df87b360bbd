import type { Thread } from '@preamble/contract';
import { Ellipsis, PanelRight } from 'lucide-react';
import { lazy, useEffect, useRef } from 'react';
import { Composer } from '../composer/Composer.tsx';
import { IconButton } from '../controls/Button.tsx';
import { Chip } from '../controls/Chip.tsx';
import { Deferred } from '../controls/Deferred.tsx';
import { formatPath } from '../controls/format.ts';
import { Menu } from '../controls/Menu.tsx';
import { COMMANDS } from '../frame/commands.ts';
import { useRoom } from '../frame/room.ts';
import { TopBar } from '../frame/TopBar.tsx';
import { type LogHandle, WorkLog } from '../log/WorkLog.tsx';
import { useNavigation } from '../state/navigation.ts';
import { useThread } from '../state/threads.ts';
import { ActionItems } from './ActionItems.tsx';
import { threadActions, updateThread } from './actions.ts';

const Tray = lazy(async () => ({ default: (await import('./Tray.tsx')).Tray }));

export function ThreadView({ id }: { id: string }) {
  const thread = useThread(id);
  const visit = useNavigation((state) => state.visit);
  const itemId = useNavigation((state) => state.itemId);
  const log = useRef<LogHandle>(null);
  const unread = thread?.unread;

  useEffect(() => {
    if (!unread) return;
    const markRead = () => updateThread({ id, unread: false });
    if (document.hasFocus()) return markRead();
    window.addEventListener('focus', markRead);
    return () => window.removeEventListener('focus', markRead);
  }, [id, unread]);

  if (!thread) return <TopBar />;
  return (
    <>
      <Heading thread={thread} />
      <WorkLog key={visit} ref={log} thread={thread} targetId={itemId} />
      <div className="mx-auto flex max-h-3/4 w-full max-w-3xl shrink-0 flex-col gap-2 px-3 pb-3 low:max-h-[calc(100%-2.75rem)] low:py-2 md:px-5">
        <Deferred>
          <Tray thread={thread} />
        </Deferred>
        <Composer thread={thread} onSend={() => log.current?.toEnd()} onPage={(by) => log.current?.page(by)} />
      </div>
    </>
  );
}

function Heading({ thread }: { thread: Thread }) {
  const detailsOpen = useNavigation((state) => state.detailsOpen);
  const detailsShown = useRoom('details') && detailsOpen;
  const details = COMMANDS['toggle-details'];
  return (
    <TopBar>
      <title>{`${thread.title} – Preamble`}</title>
      <h1 className="truncate font-medium">{thread.title}</h1>
      <span className="mx-2 min-w-0 flex-1 truncate text-muted text-xs" title={thread.folder}>
        {formatPath(thread.folder)}
      </span>
      {thread.archived && <Chip tone="warning">Archived</Chip>}
      <Chip className="mr-1">{thread.provider}</Chip>
      <Menu align="end" trigger={<IconButton label="Thread actions" icon={Ellipsis} />}>
        <ActionItems groups={threadActions(thread)} />
      </Menu>
      {!detailsShown && <IconButton label="Show thread details" icon={PanelRight} onClick={details.run} />}
    </TopBar>
  );
}
