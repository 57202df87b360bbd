import type { Thread } from '@preamble/contract';
import { ArrowDown } from 'lucide-react';
import { lazy, type Ref, Suspense, useImperativeHandle } from 'react';
import { Button } from '../controls/Button.tsx';
import { Deferred } from '../controls/Deferred.tsx';
import { focusHome } from '../controls/focus.ts';
import { ScrollArea } from '../controls/ScrollArea.tsx';

import { TurnState } from './TurnState.tsx';
import { useLog } from './use-log.ts';
import { useScroll } from './use-scroll.ts';

const Page = lazy(async () => ({ default: (await import('./Page.tsx')).Page }));
const RememberThis = lazy(async () => ({ default: (await import('./RememberThis.tsx')).RememberThis }));
const EmptyThread = lazy(async () => ({ default: (await import('../threads/EmptyThread.tsx')).EmptyThread }));

export interface LogHandle {
  toEnd(): void;
  page(by: 1 | -1): void;
}

interface WorkLogProps {
  thread: Thread;
  /** The item to open at, in place of the end. */
  targetId: number | null;
  ref: Ref<LogHandle>;
}

export function WorkLog({ thread, targetId, ref }: WorkLogProps) {
  const log = useLog(thread.id, targetId);
  const { viewport, content, following, toEnd, ...handlers } = useScroll(log, targetId === null);
  useImperativeHandle(ref, () => ({
    toEnd,
    page: (by) => viewport.current?.scrollBy(0, by * viewport.current.clientHeight * 0.85),
  }));
  const { stretch } = log;

  return (
    <div className="relative flex min-h-0 flex-1 flex-col overflow-hidden">
      <ScrollArea
        ref={viewport}
        role="log"
        aria-label="Work log"
        aria-live="off"
        className="relative flex-1 overflow-x-hidden -outline-offset-2 [scrollbar-gutter:stable_both-edges]"
        {...handlers}
      >
        <div ref={content} className="mx-auto flex min-h-full max-w-3xl flex-col px-4 pt-4 pb-3 md:px-8">
          <Suspense>
            {stretch?.pages.map((items) => (
              <Page key={items[0]?.id} items={items} targetId={targetId} />
            ))}
          </Suspense>
          {stretch?.pages.length === 0 && thread.status === 'idle' && (
            <Deferred>
              <EmptyThread thread={thread} />
            </Deferred>
          )}
          {/* Always there, so that the end of a turn moves nothing. */}
          <div className="flex h-7 shrink-0 items-center gap-2 text-muted [overflow-anchor:none]">
            {stretch?.newer === false && <TurnState thread={thread} pages={stretch.pages} />}
          </div>
        </div>
      </ScrollArea>
      <div className="pointer-events-none absolute right-2.5 bottom-0 left-0 h-3 bg-linear-to-t from-canvas" />
      {!following && stretch && (
        <Button
          size="sm"
          icon={ArrowDown}
          className="absolute bottom-3 self-center shadow-float"
          onClick={() => {
            toEnd();
            focusHome();
          }}
        >
          Jump to latest
        </Button>
      )}
      <Deferred>
        <RememberThis thread={thread} within={viewport} />
      </Deferred>
    </div>
  );
}
