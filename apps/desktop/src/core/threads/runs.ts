import type { Context } from '../context.ts';
import { openItems, putItem } from '../store/log.ts';
import { busyThreads, updateThread } from '../store/threads.ts';
import { openRun, type Run } from './run.ts';
import { cutShort, logItem } from './work-log.ts';

export interface Runs {
  of(threadId: string): Run;
  /** Ends the threads' agents; by default all. */
  end(threadIds?: string[]): Promise<void>;
}

/** Closes what was open when the app last ended without warning. */
function recover(core: Context) {
  const { db } = core;
  db.transaction(() => {
    for (const item of openItems(db)) putItem(db, cutShort(item));
    for (const id of busyThreads(db)) {
      logItem(core, id, {
        kind: 'error',
        text: 'This turn was interrupted when Preamble ended. Send a message to go on.',
      });
      updateThread(db, id, { status: 'failed', unread: true });
    }
  });
}

export function openRuns(core: Context): Runs {
  recover(core);
  const runs = new Map<string, Run>();
  return {
    of(threadId) {
      const run = runs.get(threadId) ?? openRun(core, threadId);
      runs.set(threadId, run);
      return run;
    },
    async end(threadIds = [...runs.keys()]) {
      await Promise.all(threadIds.map((id) => runs.get(id)?.end().catch(core.report)));
    },
  };
}
