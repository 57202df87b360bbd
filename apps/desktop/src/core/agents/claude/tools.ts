import path from 'node:path';
import type { FileEdit, ToolCall } from '@preamble/contract';
import * as z from 'zod';
import { asJson, firstLine } from '../cards.ts';
import { editFromHunks, fileEdit } from '../file-edit.ts';

const text = z.string().optional().catch(undefined);
// A model can send anything, so no field is counted on.
const toolInput = z
  .object({
    command: text,
    description: text,
    file_path: text,
    notebook_path: text,
    old_string: text,
    new_string: text,
    content: text,
    pattern: text,
    query: text,
    url: text,
    skill: text,
  })
  .catch({});

const ACTIONS: Record<string, ToolCall['action']> = {
  Bash: 'command',
  PowerShell: 'command',
  Read: 'read',
  WebFetch: 'read',
  Edit: 'edit',
  Write: 'edit',
  NotebookEdit: 'edit',
  Grep: 'search',
  Glob: 'search',
  WebSearch: 'search',
  Agent: 'agent',
  Task: 'agent',
};

/** A call as it is asked for. Its edits are drawn from the input alone, so their lines count from the changed text. */
export function describeCall(name: string, rawInput: unknown): Pick<ToolCall, 'action' | 'title' | 'input' | 'edits'> {
  const input = toolInput.parse(rawInput);
  const action = ACTIONS[name] ?? 'other';
  if (action === 'command' && input.command) {
    return { action, title: firstLine(input.command), input: input.command };
  }
  const file = input.file_path ?? input.notebook_path;
  const subject = input.pattern ?? input.query ?? input.url ?? input.skill ?? input.description;
  const title = `${name.replace(/^mcp__(.+?)__/, '$1: ')} ${file ? path.basename(file) : (subject ?? '')}`.trim();
  const after = input.new_string ?? input.content;
  const edits = action === 'edit' && file && after !== undefined && [fileEdit(file, input.old_string ?? '', after)];
  return { action, title, input: asJson(rawInput), ...(edits && { edits }) };
}

const count = z.number();
const appliedEdit = z.object({
  filePath: z.string(),
  structuredPatch: z
    .array(z.object({ oldStart: count, oldLines: count, newStart: count, newLines: count, lines: z.array(z.string()) }))
    .nonempty(),
});
const sentToBackground = z.object({ backgroundTaskId: z.string() });
/** Such as 1 from grep, which Claude Code counts as success without giving the code. */
const excusedExit = z.object({ returnCodeInterpretation: z.string() });

function exitCodeOf(failed: boolean, output: string, details: unknown): number | undefined {
  if (!failed) return sentToBackground.or(excusedExit).safeParse(details).success ? undefined : 0;
  const code = /^Exit code (\d+)/.exec(output)?.[1];
  return code ? Number(code) : undefined;
}

/** `details` is the tool's structured result, which the model does not see. */
export function describeResult(name: string, failed: boolean, output: string, details: unknown): Partial<ToolCall> {
  const applied = appliedEdit.safeParse(details).data;
  const edits: FileEdit[] | undefined = applied && [editFromHunks(applied.filePath, applied.structuredPatch)];
  return {
    state: failed ? 'failed' : 'done',
    output,
    ...(ACTIONS[name] === 'command' && { exitCode: exitCodeOf(failed, output, details) }),
    ...(edits && { edits }),
  };
}
