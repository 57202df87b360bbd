import type { TurnResult } from '@preamble/contract';
import { noteOn } from '../notes.ts';
import type { Db } from '../store/database.ts';
import { newestFirst } from '../store/log.ts';

/** How a turn went, for a caller that cannot see the work log. `cause` stands in place of the reply. */
export function resultOf(
  db: Db,
  threadId: string,
  since: number,
  status: TurnResult['status'],
  cause?: string,
): TurnResult {
  const items = newestFirst(db, threadId, since).toArray().reverse();
  const reply = items.flatMap((item) => (item.kind === 'assistant' ? item.text : [])).join('\n\n');
  const notes = items.flatMap((item) => {
    if (item.kind === 'skipped') return noteOn(item.part);
    return (item.kind === 'note' || item.kind === 'error') && item.text !== cause ? item.text : [];
  });
  return { status, text: cause ?? reply, notes };
}
