import type { CanUseTool, PermissionResult, PermissionUpdate } from '@anthropic-ai/claude-agent-sdk/core';
import type { Effect } from '@preamble/contract';
import * as z from 'zod';
import type { SessionOptions } from '../adapter.ts';
import { approve, approvePlan, question } from '../cards.ts';
import { MEMORY_TOOL, SESSION_SERVER } from '../session-mcp.ts';
import { describeCall, plannedEdit, QUESTION_TOOL } from './tools.ts';

const STOPPED: PermissionResult = { behavior: 'deny', message: 'The user stopped the turn.', interrupt: true };
const DECLINED: PermissionResult = { behavior: 'deny', message: 'The user declined this.' };
const ALL_EDITS: PermissionUpdate = { type: 'setMode', mode: 'acceptEdits', destination: 'session' };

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

function resultOf(
  effect: Effect | null,
  updatedInput: Record<string, unknown>,
  updatedPermissions: PermissionUpdate[],
): PermissionResult {
  if (!effect) return STOPPED;
  if (effect === 'deny') return DECLINED;
  return { behavior: 'allow', updatedInput, ...(effect === 'always' && { updatedPermissions }) };
}

/** Claude Code routes its approvals and its questions through one callback. */
export const askBeforeTools =
  ({ ask, emit, mode, updateMemory }: SessionOptions): CanUseTool =>
  async (name, input, { suggestions = [], suppressAlwaysAllowRule, decisionReason, toolUseID }) => {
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

    if (name === 'ExitPlanMode') {
      const plan = typeof input.plan === 'string' ? input.plan : '';
      const effect = await approvePlan({ ask, emit }, plan, mode === 'plan' ? 'Allow, and edit without asking' : '');
      return resultOf(effect, input, [ALL_EDITS]);
    }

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
    return resultOf(effect, input, updatedPermissions);
  };
