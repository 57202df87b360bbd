import fs from 'node:fs/promises';
import path from 'node:path';
import type { FileEdit, ToolCall } from '@preamble/contract';
import { decodeText } from '@preamble/instructions';
import * as z from 'zod';
import { asJson, firstLine } from '../cards.ts';
import { editFromHunks, fileEdit } from '../file-edit.ts';
import { MEMORY_TOOL, SESSION_SERVER } from '../session-mcp.ts';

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
    replace_all: z.boolean().optional().catch(undefined),
    content: text,
    pattern: text,
    query: text,
    url: text,
    skill: text,
  })
  .catch({});

/** It shows as a card, and not as a call. */
export const QUESTION_TOOL = 'AskUserQuestion';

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

const TITLES: Record<string, string> = {
  [`mcp__${SESSION_SERVER}__${MEMORY_TOOL}`]: 'Update memory',
  EnterPlanMode: 'Start planning',
  ExitPlanMode: 'Propose a plan',
};

const LONGEST_DIFFED_FILE = 2 * 1024 * 1024;

export function describeCall(name: string, rawInput: unknown): Pick<ToolCall, 'action' | 'title' | 'input'> {
  const input = toolInput.parse(rawInput);
  const action = ACTIONS[name] ?? 'other';
  if (action === 'command' && input.command) {
    return { action, title: firstLine(input.command), input: input.command };
  }
  if (TITLES[name]) return { action, title: TITLES[name], input: asJson(rawInput) };
  const file = input.file_path ?? input.notebook_path;
  const subject = input.pattern ?? input.query ?? input.url ?? input.skill ?? input.description;
  const verb = action === 'agent' ? 'Subagent:' : name;
  const title = `${verb.replace(/^mcp__(.+?)__/, '$1: ')} ${file ? path.basename(file) : (subject ?? '')}`.trim();
  return { action, title, input: asJson(rawInput) };
}

/** What an Edit or a Write would do to the file as it is now. Undefined where that cannot be shown. */
export async function plannedEdit(name: string, rawInput: unknown): Promise<FileEdit | undefined> {
  const { file_path: file, content, old_string: old, new_string: next, replace_all: all } = toolInput.parse(rawInput);
  if (!file || (name !== 'Edit' && name !== 'Write')) return undefined;
  const stats = await fs.stat(file).catch(() => null);
  if (stats && (!stats.isFile() || stats.size > LONGEST_DIFFED_FILE)) return undefined;
  const before = stats ? await fs.readFile(file).then(decodeText, () => null) : '';
  if (before === null) return undefined;
  if (name === 'Write') return fileEdit(file, before, content ?? '');
  if (old === undefined || next === undefined || !before.includes(old)) return undefined;
  return fileEdit(file, before, all ? before.replaceAll(old, () => next) : before.replace(old, () => next));
}

const count = z.number();
const hunk = z.object({
  oldStart: count,
  oldLines: count,
  newStart: count,
  newLines: count,
  lines: z.array(z.string()),
});
const appliedEdit = z.union([
  z
    .object({ type: z.literal('create'), filePath: z.string(), content: z.string() })
    .transform(({ filePath, content }) => fileEdit(filePath, '', content)),
  z
    .object({ filePath: z.string(), structuredPatch: z.array(hunk) })
    .transform(({ filePath, structuredPatch }) => editFromHunks(filePath, structuredPatch)),
]);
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
  const edit = appliedEdit.safeParse(details).data;
  return {
    state: failed ? 'failed' : 'done',
    output,
    ...(ACTIONS[name] === 'command' && { exitCode: exitCodeOf(failed, output, details) }),
    ...(edit && { edits: [edit] }),
  };
}
