// The core in this process, called as the window calls it.
import { EventEmitter, on } from 'node:events';
import type { AppEvent, Call, LogItem, Reply } from '@preamble/contract';
import { unwrap } from '@preamble/contract';
import { type CoreOptions, openCore } from '../../apps/desktop/src/core/core.ts';
import type { Caller } from '../../apps/desktop/src/core/operations/handlers.ts';
import type { Scratch } from './scratch.ts';

export type TestCore = ReturnType<typeof startCore>;

export function startCore(scratch: Scratch, options: Partial<CoreOptions> = {}) {
  const events: AppEvent[] = [];
  const emitter = new EventEmitter().setMaxListeners(0);
  const open = () =>
    openCore({
      env: scratch.env,
      emit(event) {
        events.push(event);
        emitter.emit('event');
      },
      ...options,
    });
  let core = open();

  const as =
    (caller: Caller): Call =>
    async (name, input) =>
      unwrap((await core.invoke(name, input, caller)) as Reply<never>);
  const call = as({ author: 'window' });

  return {
    call,
    as,
    events,
    /** Sends a message, and waits until the turn ends or needs the user. */
    say: (id: string, text: string) => call('thread.send', { id, text, wait: true }),
    log: async (threadId: string): Promise<LogItem[]> => (await call('log.page', { threadId, limit: 1000 })).items,
    /** Asks again after each event until the answer is truthy. */
    async until<Value>(ask: () => Value | Promise<Value>): Promise<NonNullable<Value>> {
      const next = on(emitter, 'event');
      for (;;) {
        const value = await ask();
        if (value) return next.return?.().then(() => value) ?? value;
        await next.next();
      }
    },
    invoke: (...call: Parameters<typeof core.invoke>) => core.invoke(...call),
    keepUp: () => core.keepUp(),
    close: () => core.close(),
    /** As when the app is quit and opened again. */
    async restart() {
      await core.close();
      core = open();
    },
  };
}
