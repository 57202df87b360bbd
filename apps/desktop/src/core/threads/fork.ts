import { setImmediate as breathe } from 'node:timers/promises';
import { type Author, FIELD_NAMES, isBusy, type PermissionMode, type Thread } from '@preamble/contract';
import type { Context } from '../context.ts';
import { conversationOf } from '../store/conversations.ts';
import { getField, putField } from '../store/fields.ts';
import { copyItems, itemsToFork } from '../store/log.ts';
import { addThread, updateThread } from '../store/threads.ts';
import { logItem } from './work-log.ts';

/** Indexing this many for search takes about 15 ms. */
const ITEMS_AT_ONCE = 300;

/** Copies a thread as it is at this moment, and gives the copy's id. */
export async function forkThread(
  core: Context,
  parent: Thread,
  { provider, mode, author }: { provider: string; mode: PermissionMode; author: Author },
): Promise<string> {
  const { db } = core;
  const same = provider === parent.provider;
  const items = itemsToFork(db, parent.id);
  const id = db.transaction(() => {
    const title = `${parent.title.slice(0, 190).toWellFormed()} (fork)`;
    const id = addThread(db, { ...parent, title, provider, mode, parent: { id: parent.id, relation: 'fork' } });
    // It counts as deleted until its log is whole, so a crash leaves no half of it.
    updateThread(db, id, {
      model: same ? parent.model : null,
      agentWritesMemory: parent.agentWritesMemory,
      deletedAt: Date.now(),
    });
    for (const name of FIELD_NAMES) {
      const field = getField(db, { owner: parent.id, name });
      if (field.text) putField(db, { owner: id, name }, { ...field, author });
    }
    // Another provider must not get the agent's history, which holds the rules of this one.
    if (same && !isBusy(parent)) conversationOf(db, id).forkedFrom(parent.id);
    return id;
  });
  while (items.length > 0) {
    copyItems(db, items.splice(0, ITEMS_AT_ONCE), id);
    await breathe();
  }
  updateThread(db, id, { deletedAt: null });
  logItem(core, id, { kind: 'note', text: `Forked from “${parent.title}”${same ? '' : ` to ${provider}`}.` });
  return id;
}
