import type { ThreadSummary } from '@preamble/contract';
import { CircleAlert, CircleX, LoaderCircle } from 'lucide-react';

export const statusLabel = ({ status, unread }: ThreadSummary): string =>
  ({ working: 'working', needs_you: 'needs you', failed: 'failed', idle: unread ? 'unread' : '' })[status];

/** Each status has a shape of its own, so that colour is never the only sign. */
export function StatusMark({ thread: { status, unread } }: { thread: ThreadSummary }) {
  return (
    <span className="flex size-3.5 shrink-0 items-center justify-center">
      {status === 'working' && <LoaderCircle className="animate-spin text-accent" />}
      {status === 'needs_you' && <CircleAlert className="text-warning" />}
      {status === 'failed' && <CircleX className="text-danger" />}
      {status === 'idle' && unread && <span className="size-1.5 rounded-full bg-accent" />}
    </span>
  );
}
