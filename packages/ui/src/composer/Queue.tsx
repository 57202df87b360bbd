import { isBusy, type Thread } from '@preamble/contract';
import { Pencil, X } from 'lucide-react';
import { Button, IconButton } from '../controls/Button.tsx';
import { focusHome } from '../controls/focus.ts';
import { report, toast } from '../controls/toasts.ts';
import { flushFields } from '../fields/flush.ts';
import { call } from '../state/shell.ts';
import { returnToDraft } from './drafts.ts';

export function Queue({ thread }: { thread: Thread }) {
  const { id, queue } = thread;
  if (queue.length === 0) return null;
  const unqueue = (messageId: number) => call('thread.unqueue', { id, messageId });
  async function sendNow() {
    await flushFields();
    if (isBusy(thread)) await call('thread.stop', { id });
    await call('thread.resume', { id });
  }
  async function remove(messageId: number) {
    const message = await unqueue(messageId);
    if (message) toast('Removed the queued message', { undo: () => returnToDraft(thread, message) });
  }

  return (
    <section
      aria-label="Queued messages"
      className="max-h-[20vh] shrink-0 overflow-y-auto rounded-lg border bg-panel py-1 pr-1.5 pl-3.5"
    >
      <div className="flex min-h-7 items-center justify-between gap-2 text-muted text-xs">
        {isBusy(thread) ? 'Goes out when this turn ends' : 'Held until you send it'}
        <Button size="sm" onClick={({ detail }) => detail < 2 && sendNow().then(focusHome, report)}>
          {isBusy(thread) ? 'Stop and send now' : 'Send now'}
        </Button>
      </div>
      <ol>
        {queue.map(({ id, text }) => (
          <li key={id} className="flex h-7 items-center">
            <span className="flex-1 truncate">{text.slice(0, 500) || 'Images'}</span>
            <IconButton
              size="sm"
              label="Edit queued message"
              icon={Pencil}
              onClick={() => unqueue(id).then((message) => message && returnToDraft(thread, message), report)}
            />
            <IconButton size="sm" label="Remove queued message" icon={X} onClick={() => remove(id).catch(report)} />
          </li>
        ))}
      </ol>
    </section>
  );
}
