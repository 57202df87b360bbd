// One real agent, a scripted model, a repository and the core, for one cell of the table.
import { expect, onTestFinished } from 'vitest';
import type { Entry, LogItem, Provider, TurnResult } from '../../packages/contract/src/index.ts';
import { modelForTest, scratchForTest } from '../adapters/stage.ts';
import { type RealAgent, realProvider } from '../harness/agents.ts';
import { startCore } from '../harness/core.ts';

interface Setting {
  files?: Record<string, string>;
  entries?: Entry[];
  trusted?: boolean;
  instructions?: string;
  memory?: string;
  provider?: Partial<Pick<Provider, 'args' | 'env'>>;
}

const expectDone = ({ status, text }: TurnResult) => expect(status, text).toBe('done');

export async function createWorld(agent: RealAgent) {
  const scratch = scratchForTest();
  const model = await modelForTest();
  const core = startCore(scratch);
  onTestFinished(core.close);
  const repo = scratch.repo('shop');

  const provider = (env?: Provider['env']) => realProvider(agent, { scratch, model, env });

  function threadAt(id: string) {
    const items = async <Kind extends LogItem['kind']>(kind: Kind) =>
      (await core.log(id)).filter((item): item is LogItem & { kind: Kind } => item.kind === kind);
    const settled = () =>
      core.until(async () => {
        const { status } = await core.call('thread.get', { id });
        return status !== 'working' && status;
      });

    return {
      id,
      items,
      settled,
      /** Runs a turn that must succeed, and gives its last request. */
      async say(text: string) {
        expectDone(await core.say(id, text));
        return model.lastTurn();
      },
      /** Answers the open card, and gives the thread's status once it has stopped working. */
      async answer(effect: 'allow' | 'always' | 'deny') {
        const { id: itemId, request } = (await items('request')).findLast(({ state }) => state === 'open');
        const option = request.options.find((option) => option.effect === effect).id;
        await core.call('thread.answer', { id, itemId, answer: { option } });
        return settled();
      },
      set: (fields: { instructions?: string; memory?: string }) => core.call('thread.set', { id, ...fields }),
      compact: async () => expectDone(await core.call('thread.compact', { id })),
      fork: async () => threadAt((await core.call('thread.fork', { id })).id),
      notes: async () => (await items('note')).map(({ text }) => text).join('\n'),
      receipt: async () => core.call('receipt.get', { id: (await items('receipt')).at(-1).receiptId }),
    };
  }

  /** Sets Preamble up as a user would, and launches a thread in the repository. */
  async function launch({ files, entries = [], trusted = true, provider: own, ...fields }: Setting = {}) {
    scratch.folder(repo, files);
    const providers = [{ ...provider(own?.env), args: own?.args ?? [] }];
    const settings = { version: 1, providers, entries, projects: [{ path: repo, trusted }] };
    await core.call('settings.import', { text: JSON.stringify(settings) });
    return threadAt((await core.call('thread.launch', { folder: repo, provider: agent, ...fields })).id);
  }

  return { agent, scratch, model, core, repo, provider, launch };
}

export type World = Awaited<ReturnType<typeof createWorld>>;
