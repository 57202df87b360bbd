import type { CanUseTool, PermissionResult, PermissionUpdate } from '@anthropic-ai/claude-agent-sdk/core';
import * as z from 'zod';
import type { SessionOptions } from '../adapter.ts';
import { approve, question } from '../cards.ts';
import { MEMORY_TOOL, SESSION_SERVER } from '../session-mcp.ts';
import { describeCall, plannedEdit, QUESTION_TOOL } from './tools.ts';

const STOPPED: PermissionResult = { behavior: 'deny', message: 'The user stopped the turn.', interrupt: true };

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

/** Claude Code routes its approvals and its questions through one callback. */
export const askBeforeTools =
  ({ ask, updateMemory }: SessionOptions): CanUseTool =>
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

    const call = describeCall(name, input);
    const edit = await plannedEdit(name, input);
    const plan = name === 'ExitPlanMode' && typeof input.plan === 'string' && input.plan;
    const title = plan ? 'Go ahead with this plan' : call.action === 'command' ? 'Run a command' : call.title;
    // The suggested destination is a settings file in the repository.
    const updatedPermissions = suggestions
      .filter((update) => !suppressAlwaysAllowRule && grantOf(update).length)
      // A yes to a command is no yes to all edits.
      .filter((update) => update.type !== 'setMode' || call.action === 'edit')
      .map((update): PermissionUpdate => ({ ...update, destination: 'session' }));
    const grants = updatedPermissions.flatMap(grantOf).join(', ');
    const effect = await approve(ask, {
      title: decisionReason && !/requires approval$/.test(decisionReason) ? `${title} (${decisionReason})` : title,
      detail: plan || (edit?.path ?? call.input),
      ...(plan && { prose: true }),
      edits: edit && [edit],
      // A plan is worth a row of its own.
      ...(!plan && { callId: toolUseID }),
      always: grants && `Allow for this session: ${grants}`,
    });
    if (!effect) return STOPPED;
    if (effect === 'deny') return { behavior: 'deny', message: 'The user declined this.' };
    return { behavior: 'allow', updatedInput: input, ...(effect === 'always' && { updatedPermissions }) };
  };
