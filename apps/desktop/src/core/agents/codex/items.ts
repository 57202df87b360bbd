import path from 'node:path';
import type { FileEdit, ToolCall } from '@preamble/contract';
import * as z from 'zod';
import { asJson, firstLine } from '../cards.ts';
import { fileEdit } from '../file-edit.ts';

const text = z.string().nullish();
const change = z.object({ path: z.string(), diff: z.string(), kind: z.object({ type: z.string(), move_path: text }) });

const toolItem = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('commandExecution'),
    command: z.string(),
    commandActions: z.array(z.object({ type: z.string(), command: z.string() })).default([]),
    aggregatedOutput: text,
    exitCode: z.number().nullish(),
  }),
  z.object({ type: z.literal('fileChange'), changes: z.array(change) }),
  z.object({
    type: z.literal('mcpToolCall'),
    server: z.string(),
    tool: z.string(),
    arguments: z.unknown(),
    result: z.object({ content: z.array(z.object({ type: z.string(), text })) }).nullish(),
    error: z.object({ message: z.string() }).nullish(),
  }),
  z.object({ type: z.literal('collabAgentToolCall'), tool: z.string(), prompt: text }),
  z.object({ type: z.literal('subAgentActivity'), kind: z.string(), agentPath: z.string() }),
  z.object({ type: z.literal('webSearch'), query: z.string() }),
  z.object({ type: z.literal('imageView'), path: z.string() }),
]);

const NOT_TOOLS =
  /^(userMessage|hookPrompt|agentMessage|plan|reasoning|contextCompaction|functionCallOutput|\w+ReviewMode)$/;
const COMMAND_ACTIONS: Record<string, ToolCall['action']> = { read: 'read', search: 'search', listFiles: 'search' };

/** Codex gives hunks for a changed file, but the plain text of a new or deleted one. */
function editOf({ path: file, diff, kind }: z.infer<typeof change>): FileEdit {
  if (kind.type === 'add') return fileEdit(file, '', diff);
  return kind.type === 'delete' ? fileEdit(file, diff, '') : { path: kind.move_path ?? file, patch: diff };
}

/** Undefined for an item that is no tool call. A kind that is not known is shown as it came. */
export function describeItem(raw: { type: string }): Partial<ToolCall> | undefined {
  const item = toolItem.safeParse(raw).data;
  switch (item?.type) {
    case 'commandExecution': {
      const [only, ...more] = item.commandActions;
      const simple = more.length ? undefined : only;
      return {
        action: COMMAND_ACTIONS[simple?.type ?? ''] ?? 'command',
        title: firstLine(simple?.command ?? item.command),
        input: item.command,
        output: item.aggregatedOutput ?? '',
        exitCode: item.exitCode ?? undefined,
      };
    }
    case 'fileChange': {
      const files = item.changes.map((each) => each.path);
      const title = `Edit ${files.map((file) => path.basename(file)).join(', ')}`;
      return { action: 'edit', title, input: files.join('\n'), edits: item.changes.map(editOf) };
    }
    case 'mcpToolCall': {
      const output =
        item.error?.message ?? item.result?.content.map((part) => part.text ?? `[${part.type}]`).join('\n');
      return {
        action: 'other',
        title: `${item.server}: ${item.tool}`,
        input: asJson(item.arguments),
        output: output ?? '',
      };
    }
    case 'collabAgentToolCall':
      return { action: 'agent', title: `Subagents: ${item.tool}`, input: item.prompt ?? '' };
    case 'subAgentActivity':
      return { action: 'agent', title: `Subagent ${item.agentPath} ${item.kind}` };
    case 'webSearch':
      return { action: 'search', title: `Search the web ${item.query}`.trim(), input: item.query };
    case 'imageView':
      return { action: 'read', title: `View ${path.basename(item.path)}`, input: item.path };
    default:
      return NOT_TOOLS.test(raw.type) ? undefined : { action: 'other', title: raw.type, input: asJson(raw) };
  }
}
