import { setImmediate as breathe } from 'node:timers/promises';
import type { LogItem } from '@preamble/contract';
import { diffOf } from '../diff.ts';
import { getField } from '../store/fields.ts';
import { getItem, newestFirst, pageOf } from '../store/log.ts';
import { getReceipt } from '../store/receipts.ts';
import { search } from '../store/search.ts';
import { getThread } from '../store/threads.ts';
import { toMarkdown } from '../threads/markdown.ts';
import { abridge } from '../threads/work-log.ts';
import { undoChange } from '../undo.ts';
import type { Handlers } from './handlers.ts';

export const log = {
  'log.page'(query, { db, caller }) {
    const { items, more } = pageOf(db, query);
    return { items: caller.author === 'window' ? items.map(abridge) : items, more };
  },
  'log.item': ({ id }, { db }) => getItem(db, id),
  'log.undo'({ id }, core) {
    undoChange(core, id);
    return core.runs.endDistrusted();
  },

  'receipt.get'({ id }, { db }) {
    const { previousText, ...receipt } = getReceipt(db, id);
    return { ...receipt, diff: diffOf(previousText ?? receipt.text, receipt.text) || null };
  },

  'thread.search': ({ query }, { db }) => search(db, query),

  async 'thread.markdown'({ id }, { db }) {
    const thread = getThread(db, id);
    const items: LogItem[] = [];
    for (const item of newestFirst(db, id)) if (items.push(item) % 1000 === 0) await breathe();
    const text = (name: 'instructions' | 'memory') => getField(db, { owner: id, name }).text;
    return toMarkdown({ ...thread, instructions: text('instructions'), memory: text('memory') }, items.reverse());
  },
} satisfies Partial<Handlers>;
