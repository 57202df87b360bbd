import type { Author, LogBody, LogItem } from '@preamble/contract';
import type { Context } from '../context.ts';
import { addItem, type ItemState, putItem } from '../store/log.ts';
import type { UndoStep } from '../undo.ts';

const INLINE_TOOL_BYTES = 4096;

/** A large tool call travels without its contents until the user opens it. */
export function abridge(item: LogItem): LogItem {
  if (item.kind !== 'tool') return item;
  const size = (item.edits ?? []).reduce(
    (sum, { patch }) => sum + patch.length,
    item.input.length + item.output.length,
  );
  return size <= INLINE_TOOL_BYTES ? item : { ...item, input: '', output: '', edits: undefined, abridged: true };
}

export function logItem(core: Context, threadId: string | null, body: LogBody, state?: ItemState): LogItem {
  const item = addItem(core.db, threadId, body, state);
  core.emit({ type: 'log', item: abridge(item) });
  return item;
}

export function relogItem(core: Context, item: LogItem, state?: ItemState): void {
  putItem(core.db, item, state);
  core.emit({ type: 'log', item: abridge(item) });
}

/** An open item as it stands once nothing more can come of it. */
export function cutShort<Body extends LogBody>(body: Body): Body {
  if (body.kind === 'tool' && body.state === 'running')
    return { ...body, state: 'stopped', ...(body.approval === 'open' && { approval: undefined }) };
  return body.kind === 'request' && body.state === 'open' ? { ...body, state: 'lapsed' } : body;
}

/** A change from outside the window, with the steps that take it back. */
export function logChange(
  core: Context,
  threadId: string | null,
  change: { author: Author; what: string; diff: string },
  undo: UndoStep[],
): void {
  logItem(core, threadId, { kind: 'change', ...change, undone: false }, { undo: JSON.stringify(undo) });
}

/** Keeps both ends of a text that is longer than `room`, and says what is missing. */
export function bounded(text: string, room = 1024 * 1024): string {
  if (text.length <= room) return text;
  const gap = `\n\n[${text.length - room} characters are left out]\n\n`;
  // Through a buffer, since a slice would keep the whole text alive.
  return Buffer.from(text.slice(0, room / 2) + gap + text.slice(-room / 2)).toString();
}
