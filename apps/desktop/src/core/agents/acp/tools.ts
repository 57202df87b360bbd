import type { ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk';
import type { FileEdit, ToolCall } from '@preamble/contract';
import * as z from 'zod';
import { asJson } from '../cards.ts';
import { fileEdit } from '../file-edit.ts';
import { todoSchema } from './plan.ts';

const ACTIONS: Partial<Record<ToolKind, ToolCall['action']>> = {
  execute: 'command',
  read: 'read',
  edit: 'edit',
  delete: 'edit',
  move: 'edit',
  search: 'search',
  fetch: 'search',
  think: 'agent',
};
const STATES = { pending: 'running', in_progress: 'running', completed: 'done', failed: 'failed' } as const;

// ACP leaves a call's raw input and output to each agent. These are the fields that the known ones use.
const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const inputSchema = z
  .object({
    command: maybe(z.string()),
    diff: maybe(z.string()),
    agent_type: maybe(z.string()),
    todos: maybe(z.array(todoSchema)),
  })
  .catch({});
const exitCodeSchema = z.union([
  z.object({ metadata: z.object({ exit: z.int() }) }).transform((output) => output.metadata.exit),
  z.object({ contents: z.tuple([z.object({ exitCode: z.int() })]) }).transform(({ contents }) => contents[0].exitCode),
  z.object({ exitCode: z.int() }).transform((output) => output.exitCode),
]);

export const inputOf = (call: ToolCallUpdate) => inputSchema.parse(call.rawInput);

/** Gemini gives a command only as the title. */
export const commandOf = (call: ToolCallUpdate): string | undefined =>
  call.kind === 'execute' ? (inputOf(call).command ?? call.title ?? undefined) : undefined;

export const textOf = ({ content }: ToolCallUpdate): string =>
  (content ?? [])
    .flatMap((item) => (item.type === 'content' && item.content.type === 'text' ? item.content.text : []))
    .join('\n');

export function editsOf(call: ToolCallUpdate): FileEdit[] {
  const diffs = (call.content ?? []).filter((item) => item.type === 'diff');
  if (diffs.length) return diffs.map(({ path, oldText, newText }) => fileEdit(path, oldText ?? '', newText));
  const patch = /^@@.*/ms.exec(inputOf(call).diff ?? '')?.[0].trimEnd();
  const path = call.locations?.[0]?.path;
  return patch && path ? [{ path, patch }] : [];
}

/** All that is known of the input, for a row or a card. */
export function detailOf(call: ToolCallUpdate): string {
  const raw = asJson(call.rawInput ?? undefined);
  return commandOf(call) ?? (raw.length > 2 ? raw : (call.locations ?? []).map(({ path }) => path).join('\n'));
}

/** An update names only what has changed. */
export const merged = (call: ToolCallUpdate | undefined, update: ToolCallUpdate): ToolCallUpdate => ({
  ...call,
  ...Object.fromEntries(Object.entries(update).filter(([, value]) => value != null)),
  toolCallId: update.toolCallId,
});

export const actionOf = (call: ToolCallUpdate): ToolCall['action'] =>
  inputOf(call).agent_type ? 'agent' : (ACTIONS[call.kind ?? 'other'] ?? 'other');

/** The row for `call`, whose newest part is `update`. */
export function rowOf(call: ToolCallUpdate, update: ToolCallUpdate): Partial<ToolCall> {
  const state = STATES[call.status ?? 'pending'];
  const exitCode = exitCodeSchema.safeParse(update.rawOutput).data;
  const edits = editsOf(update);
  return {
    action: actionOf(call),
    title: (commandOf(call) ?? call.title ?? 'Tool').trim().replace(/\n.*/s, ' …'),
    state: exitCode ? 'failed' : state,
    input: detailOf(call),
    ...(update.content && { output: textOf(update) }),
    ...(state !== 'running' && !call.content && { output: asJson(call.rawOutput ?? undefined) }),
    ...(exitCode !== undefined && { exitCode }),
    ...(edits.length > 0 && { edits }),
  };
}
