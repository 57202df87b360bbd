import fs from 'node:fs/promises';
import path from 'node:path';
import { AGENT_NAMES, type Environment, type Provider } from '@preamble/contract';
import { describeChanges } from '@preamble/instructions';
import type { AgentEvent, Session, SessionOptions, UpdateMemory } from '../agents/adapter.ts';
import { adapterFor } from '../agents/adapters.ts';
import { resolveProvider } from '../agents/providers.ts';
import type { Context } from '../context.ts';
import { THREAD_MARKER } from '../home.ts';
import { getConversation } from '../store/conversations.ts';
import { getReceipt } from '../store/receipts.ts';
import { unseal } from '../store/secrets.ts';
import { type Plan, Refusal } from './plan.ts';

export interface Listener extends Pick<SessionOptions, 'emit' | 'ask'> {
  /** The provider and the agent's environment, with their final values. */
  resolved(provider: Provider, env: Environment): void;
  updateMemory: UpdateMemory;
}

export interface Running {
  session: Session;
  plan: Plan;
  /** The conversation that it was asked to go on with. */
  resume: SessionOptions['resume'];
  /** False if the agent begins with no history. */
  remembers: boolean;
  /** Its payload differs from the one in the agent's history. */
  replacesText: boolean;
  /** False while it is only started ahead, and has left no trace. */
  taken: boolean;
  /** The user has chosen a mode since, which ends all that was allowed, or begun by the agent, for the session. */
  superseded?: true;
  /** Lets through the events that were held back. */
  take(): void;
  kill(): void;
  close(): Promise<void>;
}

export const resumeOf = (core: Context, { thread, stored }: Plan) => {
  const { resume } = getConversation(core.db, thread.id);
  return resume?.agent === stored.provider.agent ? resume : null;
};

function changesFor(core: Context, { thread, payload }: Plan): string | null {
  const told = (getConversation(core.db, thread.id).told ?? []).map((id) => getReceipt(core.db, id));
  const changes = told.filter(({ sha256 }) => sha256 !== payload.sha256).map((old) => describeChanges(old, payload));
  return [...new Set(changes)].join('\n\n') || null;
}

/** Starts the agent with the plan's payload. `cancel` counts only during the start. */
export async function startSession(
  core: Context,
  plan: Plan,
  listener: Listener,
  cancel: AbortSignal,
): Promise<Running> {
  const { thread, stored } = plan;
  const life = new AbortController();
  const kill = () => life.abort();
  const held: AgentEvent[] = [];
  let emit = (event: AgentEvent) => (event.type === 'offers' ? listener.emit(event) : void held.push(event));
  const scratch = path.join(core.home.sessions, thread.id);
  const resume = resumeOf(core, plan);
  const changes = resume && changesFor(core, plan);

  async function start() {
    const { provider, env } = await resolveProvider(unseal(stored, core.keychain), await core.userEnv());
    listener.resolved(provider, env);
    const adapter = await adapterFor(provider.agent);
    await fs.mkdir(scratch, { recursive: true, mode: 0o700 });
    life.signal.throwIfAborted();
    return adapter({
      provider,
      env: { ...env, [THREAD_MARKER]: thread.id, PREAMBLE_HOME: core.home.folder },
      folder: thread.folder,
      trusted: plan.trusted,
      mode: thread.mode,
      model: thread.model ?? provider.model,
      delivery: { text: plan.payload.text, forSubagents: plan.forSubagents, changes },
      resume,
      updateMemory: thread.agentWritesMemory ? listener.updateMemory : null,
      scratch,
      signal: life.signal,
      emit: (event) => emit(event),
      ask: listener.ask,
    });
  }

  cancel.throwIfAborted();
  cancel.addEventListener('abort', kill);
  const deadline = setTimeout(kill, core.timing.start);
  const session = await start()
    .catch(async (error) => {
      const late = `${AGENT_NAMES[stored.provider.agent]} did not answer within ${core.timing.start / 1000} seconds of its start, and was ended. Try ${stored.provider.command} in a terminal.`;
      const cause = life.signal.aborted ? late : error;
      kill();
      await fs.rm(scratch, { recursive: true, force: true });
      throw new Refusal('providers', cause);
    })
    .finally(() => {
      clearTimeout(deadline);
      cancel.removeEventListener('abort', kill);
    });

  const running: Running = {
    session,
    plan,
    resume,
    remembers: resume !== null && session.remembers,
    replacesText: changes !== null && session.remembers,
    taken: false,
    take() {
      running.taken = true;
      emit = listener.emit;
      for (const event of held.splice(0)) emit(event);
    },
    kill,
    async close() {
      const force = setTimeout(kill, core.timing.stop);
      await Promise.all([session.ended, session.close()]).finally(() => clearTimeout(force));
    },
  };
  return running;
}
