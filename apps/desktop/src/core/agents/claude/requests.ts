import type { CanUseTool, PermissionResult, PermissionUpdate } from '@anthropic-ai/claude-agent-sdk/core';
import type { Effect } from '@preamble/contract';
import * as z from 'zod';
import type { SessionOptions } from '../adapter.ts';
import { approve, approvePlan, question } from '../cards.ts';
import { MEMORY_TOOL, SESSION_SERVER } from '../session-mcp.ts';
import { MODES } from './modes.ts';
import { describeCall, plannedEdit, QUESTION_TOOL } from './tools.ts';

const STOPPED: PermissionResult = { behavior: 'deny', message: 'The user stopped the turn.', interrupt: true };
const DECLINED: PermissionResult = { behavior: 'deny', message: 'The user declined this.' };

const askUserQuestion = z.object({
  questions: z.array(
    z.object({
      question: z.string(),
      multiSelect: z.boolean().default(false),
      options: z.array(z.object({ label: z.string(), description: z.string().default('') })).default([]),
    }),
  ),
});

function grantOf(update: PermissionUpdate): string[] {
  if (update.type === 'addRules') return update.rules.map((rule) => rule.ruleContent ?? rule.toolName);
  if (update.type === 'addDirectories') return update.directories;
  return update.type === 'setMode' && update.mode === 'acceptEdits' ? ['all edits'] : [];
}

function permissionFor(
  effect: Effect | null,
  allowed: Omit<PermissionResult & { behavior: 'allow' }, 'behavior'>,
): PermissionResult {
  if (!effect) return STOPPED;
  return effect === 'deny' ? DECLINED : { behavior: 'allow', ...allowed };
}

async function leavePlanMode(session: SessionOptions, input: Record<string, unknown>): Promise<PermissionResult> {
  const effect = await approvePlan(session, typeof input.plan === 'string' ? input.plan : '', true);
  // Left to itself it goes back to the mode of its arguments, which may skip all permissions.
  const setMode = { type: 'setMode', mode: MODES[session.mode], destination: 'session' } as const;
  return permissionFor(effect, { updatedInput: input, updatedPermissions: [setMode] });
}

/** Claude Code routes its approvals and its questions through one callback. */
export const askBeforeTools =
  (session: SessionOptions): CanUseTool =>
  async (name, input, { suggestions = [], suppressAlwaysAllowRule, decisionReason, toolUseID }) => {
    const { ask, updateMemory } = session;
    if (updateMemory && name === `mcp__${SESSION_SERVER}__${MEMORY_TOOL}`)
      return { behavior: 'allow', updatedInput: input };
    const asked = name === QUESTION_TOOL && askUserQuestion.safeParse(input).data;
    if (asked) {
      const answers = await question(
        ask,
        asked.questions.map(({ question: text, multiSelect, options }) => ({
          id: text,
          text,
          multiple: multiSelect,
          options,
        })),
      );
      if (!answers) return STOPPED;
      const joined = Object.entries(answers).map(([text, labels]) => [text, labels.join(', ')]);
      return { behavior: 'allow', updatedInput: { ...input, answers: Object.fromEntries(joined) } };
    }

    if (name === 'ExitPlanMode') return leavePlanMode(session, input);

    const call = describeCall(name, input);
    const edit = await plannedEdit(name, input);
    const title = call.action === 'command' ? 'Run a command' : call.title;
    // The suggested destination is a settings file in the repository.
    const updatedPermissions = suggestions
      .filter((update) => !suppressAlwaysAllowRule && grantOf(update).length)
      // A yes to a command is no yes to all edits.
      .filter((update) => update.type !== 'setMode' || call.action === 'edit')
      .map((update): PermissionUpdate => ({ ...update, destination: 'session' }));
    const grants = updatedPermissions.flatMap(grantOf).join(', ');
    const effect = await approve(ask, {
      title: decisionReason && !/requires approval$/.test(decisionReason) ? `${title} (${decisionReason})` : title,
      detail: edit?.path ?? call.input,
      edits: edit && [edit],
      callId: toolUseID,
      always: grants && `Allow for this session: ${grants}`,
    });
    return permissionFor(effect, { updatedInput: input, ...(effect === 'always' && { updatedPermissions }) });
  };
