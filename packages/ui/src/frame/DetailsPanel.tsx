import { X } from 'lucide-react';
import { IconButton } from '../controls/Button.tsx';
import { ThreadDetails } from '../thread-details/ThreadDetails.tsx';
import { COMMANDS } from './commands.ts';

export function DetailsPanel({ threadId }: { threadId: string }) {
  return (
    <aside aria-label="Thread details" className="flex h-full flex-col bg-panel">
      <div className="flex h-11 shrink-0 items-center justify-between border-b pr-2 pl-4">
        <h2 className="font-medium">Thread details</h2>
        <IconButton label="Hide thread details" icon={X} onClick={COMMANDS['toggle-details'].run} />
      </div>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <ThreadDetails key={threadId} threadId={threadId} />
      </div>
    </aside>
  );
}
