import { estimateTokens, type Standing, utf8Bytes } from '@preamble/contract';
import { describeChanges } from '@preamble/instructions';
import type { Context } from '../context.ts';
import { diffOf } from '../diff.ts';
import type { Assembly } from '../files/jobs.ts';
import { getConversation } from '../store/conversations.ts';
import { getReceipt } from '../store/receipts.ts';
import { inputsOf, requestOf } from './plan.ts';
import { hashFields } from './receipt.ts';
import type { Running } from './session.ts';

const withNativeFiles = ({ payload, native }: Assembly) =>
  [payload.text, ...Object.entries(native).map(([file, text]) => `[${file}, loaded by the agent]\n${text}`)].join(
    '\n\n',
  );

export async function standingOf(core: Context, threadId: string, running: Running | undefined): Promise<Standing> {
  const inputs = inputsOf(core, threadId);
  const read = async (from: typeof inputs) =>
    core.read('assembly', await requestOf(core, from, running?.session.loaded), { watch: true });
  const { payload } = await read(inputs);

  const { receipt, keepsOldText, oldTextInHistory = false, context } = getConversation(core.db, threadId);
  const delivered = receipt && getReceipt(core.db, receipt.id);
  const [now, then] = [
    hashFields(inputs.fields),
    receipt?.fields ?? hashFields({ instructions: '', memory: '', agentMemory: '' }),
  ];
  const unsentFields = (['instructions', 'memory'] as const).filter((name) => now[name] !== then[name]);
  const cost = () => {
    if (!delivered) return 0;
    return keepsOldText
      ? estimateTokens(utf8Bytes(describeChanges(delivered, payload)))
      : (context?.used ?? estimateTokens(payload.bytes));
  };
  const standing = (state: Standing['state'], diff: string): Standing => ({
    payload,
    unsentFields,
    oldTextInHistory,
    ...(diff ? { state, diff, cacheCost: cost() } : { state: 'current', diff: null, cacheCost: 0 }),
  });

  if (running?.plan.key !== inputs.key) return standing('unsent', diffOf(delivered?.text ?? '', payload.text));
  // With the session's own fields, so that what the agent wrote since is not taken for a change on disk.
  return standing('changed_on_disk', diffOf(withNativeFiles(running.plan), withNativeFiles(await read(running.plan))));
}
