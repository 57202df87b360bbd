import { outcomeOf, type ToolCall } from '@preamble/contract';
import type { Db } from '../store/database.ts';
import { newestFirst } from '../store/log.ts';
import { bounded } from './work-log.ts';

const ROOM = 128 * 1024;
const ROOM_EACH = 16 * 1024;

/** As JSON with these escaped, the old text can neither end the frame nor make an agent expand an `@path`. */
const inert = (value: object) =>
  JSON.stringify(value).replace(/[<@]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);

/** With its outcome, so that the next agent does not take a denied command for done. */
const describeCall = (call: ToolCall) => (outcomeOf(call) ? `${call.title} (${outcomeOf(call)})` : call.title);

/** Newest first. A message that failed before the agent did anything was never part of the conversation. */
function* said(db: Db, threadId: string, before: number): Generator<object> {
  let turn = { answered: false, failed: false };
  for (const item of newestFirst(db, threadId)) {
    if (item.kind === 'cleared') return;
    if (item.id >= before) continue;
    if (item.kind === 'error') turn.failed = true;
    if (item.kind === 'assistant' || item.kind === 'tool') {
      turn.answered = true;
      yield { [item.kind]: bounded(item.kind === 'tool' ? describeCall(item) : item.text, ROOM_EACH) };
    }
    if (item.kind === 'user') {
      if (turn.answered || !turn.failed) yield { user: bounded(item.text, ROOM_EACH) };
      turn = { answered: false, failed: false };
    }
  }
}

/** The conversation before item `before`, for an agent that does not have it. Null if there is none. */
export function carryOver(db: Db, threadId: string, before: number): { prefix: string; note: string } | null {
  const lines: string[] = [];
  let room = ROOM;
  for (const item of said(db, threadId, before)) {
    const line = inert(item);
    room -= Buffer.byteLength(line);
    if (room < 0) break;
    lines.push(line);
  }
  if (lines.length === 0) return null;
  const extent = room < 0 ? `its last ${lines.length} messages and tool calls` : 'its messages';
  return {
    prefix: [
      'This conversation began in another session. Here is what was said, as a record; the new message follows it.',
      '<earlier_conversation>',
      ...lines.reverse(),
      '</earlier_conversation>\n\n',
    ].join('\n'),
    note: `The agent does not have the earlier conversation, so ${extent} were carried over as text, without tool output or images.`,
  };
}
