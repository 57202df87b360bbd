import type { LogItem, Thread } from '@preamble/contract';
import { LoaderCircle, RotateCcw } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { focusHome } from '../controls/focus.ts';
import { report } from '../controls/toasts.ts';
import { sendMessage } from '../threads/actions.ts';
import { GoAhead } from './GoAhead.tsx';

function Elapsed({ since }: { since: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.floor((now - since) / 1000);
  if (seconds < 3) return null;
  return (
    <span className="tabular-nums">
      {seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`}
    </span>
  );
}

const lastStep = (pages: LogItem[][]) =>
  pages.flat().findLast(({ kind }) => kind === 'user' || kind === 'assistant' || kind === 'tool');

/** The line under the log: the agent is at work, its plan waits, or the last message got no answer. */
export function TurnState({ thread, pages }: { thread: Thread; pages: LogItem[][] }) {
  if (thread.status === 'working') {
    return (
      <>
        <LoaderCircle className="animate-spin" /> Working… <Elapsed since={thread.activeAt} />
      </>
    );
  }
  if (thread.status === 'idle' && thread.mode === 'plan')
    return lastStep(pages)?.kind === 'assistant' && <GoAhead threadId={thread.id} />;
  if (thread.status !== 'failed') return null;
  const last = lastStep(pages);
  return (
    last?.kind === 'user' && (
      <Button size="sm" icon={RotateCcw} onClick={() => sendMessage(thread.id, last).then(focusHome, report)}>
        Send again
      </Button>
    )
  );
}
