import type { Context } from '../context.ts';
import { openItems, putItem } from '../store/log.ts';
import { getProject } from '../store/projects.ts';
import { busyThreads, getThread, updateThread } from '../store/threads.ts';
import { openRun, type Run } from './run.ts';
import { cutShort, logItem } from './work-log.ts';

export interface Runs {
  of(threadId: string): Run;
  /** Ends the threads' agents; by default all, for a quit. */
  end(threadIds?: string[]): Promise<void>;
  /** Ends the agents that have a repository's hooks and files although its trust has been withdrawn. */
  endDistrusted(): Promise<void>;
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
  async function end(threadIds?: string[]) {
    const ending = threadIds ?? [...runs.keys()];
    await Promise.all(ending.map((id) => runs.get(id)?.end({ quitting: !threadIds }).catch(core.report)));
  }
  return {
    end,
    of(threadId) {
      const run = runs.get(threadId) ?? openRun(core, threadId);
      runs.set(threadId, run);
      return run;
    },
    endDistrusted() {
      const withTrust = [...runs].filter(([, run]) => run.runsTrusted()).map(([id]) => id);
      return end(withTrust.filter((id) => !getProject(core.db, getThread(core.db, id).projectId).trusted));
    },
  };
}
