import { type Author, Failure, type Field, type FieldRef, LIMITS, utf8Bytes } from '@preamble/contract';
import { announceThread } from './announce.ts';
import type { Context } from './context.ts';
import { diffOf } from './diff.ts';
import { getField, putField } from './store/fields.ts';
import { findThread } from './store/threads.ts';
import { logChange } from './threads/work-log.ts';

export interface FieldWrite {
  text: string;
  author: Author;
  edit?: string | undefined;
  /** Lines that return from an earlier revision as the agent's. */
  agentLines?: string[];
}

export const appendLines = (text: string, more: string): string =>
  text === '' || text.endsWith('\n') ? text + more : `${text}\n${more}`;

/** A line is the agent's from when it writes it until somebody changes it. */
function agentLinesOf(before: Field, { text, author, agentLines = [] }: FieldWrite): string[] {
  const old = new Set(before.text.split('\n'));
  const agents = new Set([...before.agentLines, ...agentLines]);
  return text.split('\n').filter((line) => line.trim() && (agents.has(line) || (author === 'agent' && !old.has(line))));
}

/** Every save of instructions or memory. One to a thread from outside the window shows in its work log. */
export function writeField(core: Context, ref: FieldRef, write: FieldWrite): Field {
  const { text, author } = write;
  const before = getField(core.db, ref);
  if (text === before.text) return before;
  if (utf8Bytes(text) > LIMITS.field) {
    const room = LIMITS.field - utf8Bytes(before.text);
    throw new Failure(
      'invalid',
      `That would make the ${ref.name} ${utf8Bytes(text)} bytes; the limit is ${LIMITS.field}, with room left for ${room}.`,
    );
  }
  return core.db.transaction(() => {
    const field = putField(core.db, ref, { ...write, agentLines: agentLinesOf(before, write) });
    core.emit({ type: 'field', field });
    if (author !== 'window' && findThread(core.db, ref.owner)) {
      const change = { author, what: `Thread ${ref.name}`, diff: diffOf(before.text, text) };
      logChange(core, ref.owner, change, [{ step: 'field', before, after: text }]);
    }
    announceThread(core, ref.owner);
    return field;
  });
}
