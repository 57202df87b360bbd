import type { Thread } from '@preamble/contract';
import { isBusy } from '@preamble/contract';
import { Queue } from '../composer/Queue.tsx';
import { PlanInProgress } from '../log/Plan.tsx';
import { useTurn } from '../log/turn.ts';
import { OpenRequests } from '../requests/OpenRequests.tsx';
import { StandingBanner } from '../thread-details/StandingBanner.tsx';

/** What sits above the composer, so that it shows wherever the log is scrolled to. */
export function Tray({ thread }: { thread: Thread }) {
  const { plan, requests } = useTurn(thread.id, isBusy(thread));
  const asking = thread.status === 'needs_you';
  return (
    <>
      {/* Where room is short, a request gets all of it. */}
      <div className={asking ? 'contents low:hidden' : 'contents'}>
        {isBusy(thread) && <PlanInProgress steps={plan} />}
        <StandingBanner threadId={thread.id} />
        <Queue thread={thread} />
      </div>
      {asking && <OpenRequests threadId={thread.id} requests={requests} />}
    </>
  );
}
