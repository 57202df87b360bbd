import { hash } from 'node:crypto';
import type { PartStatus, ThreadFields } from '@preamble/contract';
import type { Context } from '../context.ts';
import { noteOn } from '../notes.ts';
import { conversationOf, getConversation } from '../store/conversations.ts';
import { addReceipt, getReceipt } from '../store/receipts.ts';
import type { Running } from './session.ts';
import { logItem } from './work-log.ts';

/** The receipt lists them all. */
const MOST_NOTES = 20;

export const hashFields = ({ instructions, memory, agentMemory }: ThreadFields) => ({
  instructions: hash('sha256', instructions),
  memory: hash('sha256', JSON.stringify([memory, agentMemory])),
});

/** Stores what a session was given, and shows it in the work log with a note for each skipped file. */
export function logReceipt(core: Context, { session, plan, taken, remembers, replacesText }: Running): void {
  const { db } = core;
  const { thread, payload } = plan;
  const last = getConversation(db, thread.id).receipt;
  const previous = last && getReceipt(db, last.id);
  const counts: Record<PartStatus, number> = { sent: 0, native: 0, duplicate: 0, filtered: 0, disabled: 0, skipped: 0 };
  for (const { status } of payload.parts) counts[status]++;

  db.transaction(() => {
    const { channel, keepsOldText } = session;
    const { sha256, bytes } = payload;
    const receiptId = addReceipt(db, payload, channel, previous);
    const conversation = conversationOf(db, thread.id);
    if (!taken && !remembers) conversation.begunAnew();
    const native = Object.values(plan.native).map((text) => hash('sha256', text));
    // The agents that report their files also put them in their history, where an earlier version stays.
    const nativeChanged = session.loaded !== null && last?.native.some((old) => !native.includes(old));
    const leavesOldText = !taken && remembers && Boolean((keepsOldText && replacesText) || nativeChanged);
    conversation.delivered({ id: receiptId, fields: hashFields(plan.fields), native }, keepsOldText, leavesOldText);
    const changed = previous !== undefined && previous.sha256 !== sha256;
    logItem(core, thread.id, { kind: 'receipt', receiptId, sha256, channel, bytes, counts, changed });
    const skipped = payload.parts.filter(({ status }) => status === 'skipped');
    for (const part of skipped.slice(0, MOST_NOTES)) logItem(core, thread.id, { kind: 'skipped', part });
    for (const part of payload.parts.filter(({ notable }) => notable).slice(0, MOST_NOTES)) {
      logItem(core, thread.id, { kind: 'note', text: noteOn(part) });
    }
    if (skipped.length > MOST_NOTES) {
      const text = `${skipped.length - MOST_NOTES} more files were skipped. The receipt lists them.`;
      logItem(core, thread.id, { kind: 'note', text });
    }
  });
}
