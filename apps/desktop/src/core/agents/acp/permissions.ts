import { lstat, realpath } from 'node:fs/promises';
import path from 'node:path';
import type { PermissionOption, ToolCallUpdate } from '@agentclientprotocol/sdk';
import { type Approval, chosenOption } from '@preamble/contract';
import type { SessionOptions } from '../adapter.ts';
import { commandOf, detailOf, editsOf, textOf } from './tools.ts';

const EFFECTS = { allow_once: 'allow', allow_always: 'always', reject_once: 'deny', reject_always: 'deny' } as const;
const ORDER = Object.keys(EFFECTS);

/** Follows links as far as the path exists. */
const resolved = (file: string): Promise<string> =>
  realpath(file).catch(async (error) => {
    if (error.code !== 'ENOENT' || (await lstat(file).catch(() => null))) throw error;
    return path.join(await resolved(path.dirname(file)), path.basename(file));
  });

/** Not outside the folder, and not under a dot: `.git` and the agents' own settings can run commands. */
async function isOrdinaryFile(file: string, folder: string): Promise<boolean> {
  const real = path.isAbsolute(file) && (await resolved(file).catch(() => false as const));
  const relative = real && path.relative(folder, real);
  return !!relative && !path.isAbsolute(relative) && !relative.split(path.sep).some((name) => name.startsWith('.'));
}

async function modeAllows(call: ToolCallUpdate, { mode, folder }: Pick<SessionOptions, 'mode' | 'folder'>) {
  if (mode !== 'edit') return mode === 'full';
  const files = [...(call.locations ?? []), ...(call.content ?? []).filter((item) => item.type === 'diff')];
  if (call.kind !== 'edit' || !files.length) return false;
  return (await Promise.all(files.map((file) => isOrdinaryFile(file.path, folder)))).every(Boolean);
}

export const optionOfKind = (options: PermissionOption[], kind: PermissionOption['kind']) =>
  options.find((option) => option.kind === kind);

/** The option that the permission mode picks, or else the user. Undefined if the turn was stopped. */
export async function choose(
  call: ToolCallUpdate,
  options: PermissionOption[],
  session: Pick<SessionOptions, 'mode' | 'folder' | 'ask'>,
): Promise<PermissionOption | undefined> {
  const once = optionOfKind(options, 'allow_once');
  if (once && (await modeAllows(call, session))) return once;
  const edits = editsOf(call);
  const files = edits.map((edit) => edit.path).join('\n');
  const request: Approval = {
    type: 'approval',
    title: commandOf(call) ? 'Run a command' : files ? 'Change files' : (call.title ?? 'Use a tool'),
    detail: commandOf(call) ?? (files || [detailOf(call), textOf(call)].filter(Boolean).join('\n\n')),
    ...(files && { edits }),
    options: options
      .toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
      .map(({ optionId, name, kind }) => ({ id: optionId, label: name, effect: EFFECTS[kind] })),
  };
  const chosen = chosenOption(request, await session.ask(request, call.toolCallId));
  return options.find(({ optionId }) => optionId === chosen?.id);
}
