import type { Db } from '../store/database.ts';
import { newestFirst } from '../store/log.ts';

const ROOM = 128 * 1024;

/** As JSON with these escaped, the old text can neither end the frame nor make an agent expand an `@path`. */
const inert = (value: object) =>
  JSON.stringify(value).replace(/[<@]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);

/** The conversation before item `before`, for an agent that does not have it. Null if the agent has never answered. */
export function carryOver(db: Db, threadId: string, before: number): { prefix: string; note: string } | null {
  const lines: string[] = [];
  let room = ROOM;
  let answered = false;
  for (const item of newestFirst(db, threadId)) {
    if (item.id >= before || !(item.kind === 'user' || item.kind === 'assistant' || item.kind === 'tool')) continue;
    answered ||= item.kind !== 'user';
    const line = inert({ [item.kind]: item.kind === 'tool' ? item.title : item.text });
    room -= Buffer.byteLength(line);
    if (room < 0) break;
    lines.push(line);
  }
  if (!answered) return null;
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
