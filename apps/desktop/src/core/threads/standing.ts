import { estimateTokens, FIELD_NAMES, type Standing } from '@preamble/contract';
import type { Context } from '../context.ts';
import { getConversation } from '../store/conversations.ts';
import { getReceipt } from '../store/receipts.ts';
import { inputsOf, requestOf } from './plan.ts';
import { hashFields } from './receipt.ts';
import type { Running } from './session.ts';

const NO_FIELDS = { instructions: '', memory: '', agentMemory: '' };

export async function standingOf(core: Context, threadId: string, running: Running | undefined): Promise<Standing> {
  const inputs = inputsOf(core, threadId);
  const { receipt, keepsOldText, oldTextInHistory = false, context } = getConversation(core.db, threadId);
  const delivered = receipt && getReceipt(core.db, receipt.id);
  const kept =
    running?.plan.key === inputs.key ? { thread: running.plan.fields, native: running.plan.native } : undefined;
  const request = await requestOf(core, inputs, running?.session.loaded);
  const { payload, diff, changedBytes } = await core.read('standing', { ...request, delivered, kept }, { watch: true });

  const [now, then] = [hashFields(inputs.fields), receipt?.fields ?? hashFields(NO_FIELDS)];
  const unsentFields = FIELD_NAMES.filter((name) => now[name] !== then[name]);
  if (!diff) return { payload, unsentFields, oldTextInHistory, state: 'current', diff: null, cacheCost: 0 };
  // An agent that keeps its history only adds the changes. For the others, all that follows the payload is new.
  const cacheCost =
    !delivered || keepsOldText ? estimateTokens(changedBytes) : (context?.used ?? estimateTokens(payload.bytes));
  return { payload, unsentFields, oldTextInHistory, state: kept ? 'changed_on_disk' : 'unsent', diff, cacheCost };
}
