import type { Thread } from '@preamble/contract';
import type { Context } from './context.ts';
import { viewOf } from './store/settings.ts';
import { findThread, type ThreadChange, updateThread } from './store/threads.ts';

export function announceThread(core: Context, id: string): Thread | undefined {
  const thread = findThread(core.db, id);
  if (thread) core.emit({ type: 'thread', thread });
  return thread;
}

export function changeThread(core: Context, id: string, change: ThreadChange): void {
  core.db.transaction(() => updateThread(core.db, id, change));
  announceThread(core, id);
}

export const announceSettings = (core: Context): void => core.emit({ type: 'settings', settings: viewOf(core.db) });

/** Makes a change to providers, projects, entries or preferences, all or nothing, and tells the window. */
export function changeSettings<Value>(core: Context, change: () => Value): Value {
  const value = core.db.transaction(change);
  announceSettings(core);
  return value;
}
