// Starts an adapter as the core would, on a real agent, and records what comes out of it.
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { AgentEvent, SessionOptions } from '../../apps/desktop/src/core/agents/adapter.ts';
import { adapterFor } from '../../apps/desktop/src/core/agents/adapters.ts';
import { resolveProvider } from '../../apps/desktop/src/core/agents/providers.ts';
import type { Answer, Provider, Request, ToolCall } from '../../packages/contract/src/index.ts';
import { type RealAgent, realProvider } from '../harness/agents.ts';
import { startModel } from '../harness/model.ts';
import { createScratch, type Scratch } from '../harness/scratch.ts';

type Start = Partial<Omit<SessionOptions, 'provider' | 'delivery'>> & {
  provider?: Partial<Provider>;
  /** Leaves out the variables that point the agent at the model. */
  bare?: boolean;
  text?: string;
  forSubagents?: string;
  changes?: string;
  answer?(request: Request): Answer | null | Promise<Answer | null>;
};

/** Waits for a script to write its pid to a file. */
export const pidIn = (scratch: Scratch, file: string) =>
  vi.waitUntil(() => fs.existsSync(path.join(scratch.root, file)) && Number(scratch.read(file)), 60_000);

export function scratchForTest() {
  const scratch = createScratch();
  onTestFinished(scratch.remove);
  return scratch;
}

export async function modelForTest() {
  const model = await startModel();
  onTestFinished(model.close);
  return model;
}

export async function stage(agent: RealAgent, files: Record<string, string> = {}) {
  const scratch = scratchForTest();
  const model = await modelForTest();
  const repo = scratch.repo('shop', files);
  let sessions = 0;

  async function start({
    provider: changed,
    bare,
    text = '',
    forSubagents = '',
    changes,
    answer,
    ...rest
  }: Start = {}) {
    const real = realProvider(agent, { scratch, model, env: changed?.env });
    const { provider, env } = await resolveProvider(
      { ...real, ...changed, env: bare ? {} : real.env },
      { ...scratch.env, ...rest.env },
    );
    const events: AgentEvent[] = [];
    const requests: Request[] = [];
    const killer = new AbortController();
    const folder = scratch.folder(`private/${++sessions}`);
    const session = await (await adapterFor(agent))({
      folder: repo,
      trusted: true,
      mode: 'ask',
      model: undefined,
      resume: null,
      updateMemory: null,
      scratch: folder,
      signal: killer.signal,
      emit: (event) => events.push(event),
      async ask(request) {
        requests.push(request);
        return answer ? answer(request) : { option: 'allow' };
      },
      ...rest,
      provider,
      env,
      delivery: { text, forSubagents, changes: changes ?? null },
    });
    onTestFinished(() => {
      killer.abort();
      return session.ended;
    });

    const eventsOf = <Type extends AgentEvent['type']>(type: Type) =>
      events.filter((event): event is AgentEvent & { type: Type } => event.type === type);
    return {
      ...session,
      privateFolder: folder,
      requests,
      events,
      eventsOf,
      /** Runs a turn, and gives its last request. */
      async say(message: string) {
        await session.send({ text: message, images: [] });
        return model.lastTurn();
      },
      said: (type: 'text' | 'reasoning' = 'text') => eventsOf(type).reduce((all, { delta }) => all + delta, ''),
      /** Each tool call as it stands after all its events. */
      calls: (): ToolCall[] =>
        [...Map.groupBy(eventsOf('tool'), ({ id }) => id).values()].map((updates) =>
          Object.assign({}, ...updates.map(({ call }) => call)),
        ),
      resume: (fork = false) => ({ id: eventsOf('conversation').at(-1)?.id ?? 'never named', fork }),
    };
  }

  return { scratch, model, repo, start, inRepo: (file: string) => fs.existsSync(path.join(repo, file)) };
}
