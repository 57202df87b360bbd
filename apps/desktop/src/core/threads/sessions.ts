import { isDeepStrictEqual } from 'node:util';
import type { PermissionMode } from '@preamble/contract';
import { changeThread } from '../announce.ts';
import type { Context } from '../context.ts';
import { serial } from '../serial.ts';
import { revisionOf } from '../store/fields.ts';
import { type Asker, mayRestart, requireConsent, searchExposures } from './consent.ts';
import { type Inputs, inputsOf, type Plan, planSession } from './plan.ts';
import { logReceipt } from './receipt.ts';
import { type Listener, type Running, resumeOf, startSession } from './session.ts';

export interface Need extends Omit<Asker, 'ask'> {
  /** `reload` always starts anew. `compaction` also takes in what the agent wrote to memory. */
  occasion: 'message' | 'compaction' | 'reload';
}

/** Decides when a thread's agent is started, kept, replaced and ended. A thread has at most one at a time. */
export function openSessions(core: Context, threadId: string, listener: Listener, onEnded: () => void) {
  let running: Running | undefined;
  /** The thread's revision when its agent last compacted. What the agent wrote up to then is due. */
  let compactedAt = 0;
  let idle: NodeJS.Timeout | undefined;
  let ahead: AbortController | undefined;
  let failedAhead: string | undefined;
  /** The user may have installed the agent or set a variable since, so the login shell is asked again. */
  let failedToStart = false;
  const inTurn = serial();

  const background = async () => (running?.taken ? running.session.backgroundCommands().catch(() => []) : []);

  function noteCompaction() {
    compactedAt = revisionOf(core.db, threadId);
  }

  async function end() {
    const ending = running;
    running = undefined;
    clearTimeout(idle);
    await ending?.close();
  }

  function rest() {
    clearTimeout(idle);
    if (!running) return;
    const timer = setTimeout(
      async () => {
        const busy = (await background()).length > 0;
        if (idle !== timer) return;
        if (busy) rest();
        else inTurn(end).catch(core.report);
      },
      running.taken ? core.timing.idle : core.timing.unused,
    );
    idle = timer;
  }

  /** The user has saved nothing since it started, so it keeps its text whatever the files say now. */
  const isCurrent = ({ taken, plan, superseded }: Running, inputs: Inputs) =>
    taken && !superseded && plan.key === inputs.key && plan.thread.revision >= compactedAt;

  /** Before its first message, the conversation that it opened can cease to be the thread's. */
  const isOrphan = ({ plan, resume, taken }: Running) =>
    (taken ? resume?.fork && !resumeOf(core, plan) : !isDeepStrictEqual(resume, resumeOf(core, plan))) === true;

  /** It was started just as the plan would start it. */
  const serves = ({ plan: old, taken, superseded }: Running, plan: Plan) =>
    !superseded &&
    old.launchKey === plan.launchKey &&
    old.payload.sha256 === plan.payload.sha256 &&
    (taken || isDeepStrictEqual(old.native, plan.native));

  async function start(plan: Plan, signal: AbortSignal): Promise<Running> {
    signal.throwIfAborted();
    await end();
    const started = await startSession(core, plan, listener, signal).catch((error) => {
      failedToStart = !signal.aborted;
      throw error;
    });
    running = started;
    started.session.ended
      .then(() => {
        if (running === started) running = undefined;
        onEnded();
      })
      .catch(core.report);
    return started;
  }

  /** Where the agent's own report of what it loaded changes the payload, it is started again with the right one. */
  async function startAndCorrect(plan: Plan, signal: AbortSignal): Promise<Running> {
    const started = await start(plan, signal);
    if (!started.session.loaded) return started;
    const corrected = await planSession(core, plan, started.session.loaded);
    return serves(started, corrected) ? Object.assign(started, { plan: corrected }) : start(corrected, signal);
  }

  function take(next: Running): Running {
    logReceipt(core, next);
    next.take();
    failedAhead = undefined;
    return next;
  }

  async function ready({ occasion, ...need }: Need): Promise<Running> {
    clearTimeout(idle);
    idle = undefined;
    if (occasion === 'compaction') noteCompaction();
    if (failedToStart) await core.userEnv(true);
    failedToStart = false;
    const inputs = inputsOf(core, threadId);
    const old = running && occasion !== 'reload' && !isOrphan(running) ? running : undefined;
    if (old && isCurrent(old, inputs)) return old;

    const asker = { ...need, ask: listener.ask };
    const sameLaunch = old?.plan.launchKey === inputs.launchKey && !old.superseded;
    const reported = sameLaunch ? old.session.loaded : null;
    const exposures = searchExposures(core, inputs);
    const plan = await planSession(core, inputs, reported);
    // Only what the agent loads as it starts must be asked about first. The search for the rest runs beside the start.
    if (plan.exposures.length > 0) await requireConsent(core, inputs, await exposures, asker);

    const kept = old && old === running && serves(old, plan) ? old : undefined;
    // The user may narrow the mode while a card is open, and that holds for this message.
    const again = () => ready({ occasion, ...need });
    if (old && !kept && !(await mayRestart(await background(), sameLaunch, asker)))
      return old.superseded ? again() : old;
    // What the old session loaded says nothing about the next.
    const next = kept ?? (await startAndCorrect(reported ? await planSession(core, inputs) : plan, need.signal));

    await requireConsent(core, inputs, await exposures, asker);
    if (inputsOf(core, threadId).launchKey !== inputs.launchKey) return again();
    if (kept) kept.plan = { ...plan, native: kept.plan.native };
    return take(next);
  }

  async function startAhead(signal: AbortSignal) {
    const inputs = inputsOf(core, threadId);
    if (running && (running.taken ? isCurrent(running, inputs) : running.plan.key === inputs.key)) return;
    if (!inputs.trusted || failedAhead === inputs.key || (await background()).length > 0) return;
    // Until it has worked, it is not tried again: the message itself will show the cause.
    failedAhead = inputs.key;
    const plan = await planSession(core, inputs);
    if (plan.exposures.length > 0 || (running?.taken && serves(running, plan))) return;
    // So that the search at Enter finds its worker running and the folders cached.
    void searchExposures(core, inputs);
    await startAndCorrect(plan, signal);
    failedAhead = undefined;
  }

  return {
    rest,
    background,
    /** The session that messages go to, if there is one. */
    current: () => (running?.taken ? running : undefined),
    runsTrusted: () => running?.plan.trusted ?? false,
    noteCompaction,

    /** No agent can be told to forget a grant, so the next message gets a new session. */
    noteModeChosen() {
      if (running?.taken) running.superseded = true;
    },

    /** The agent has left its plan for this mode. The thread follows, and the session stays. */
    leavePlan(mode: PermissionMode) {
      const before = inputsOf(core, threadId);
      if (before.thread.mode !== 'plan') return;
      changeThread(core, threadId, { mode });
      const after = inputsOf(core, threadId);
      for (const name of ['launchKey', 'key'] as const)
        if (running?.plan[name] === before[name]) running.plan[name] = after[name];
    },

    /** A session with the current payload, its receipt logged. */
    ready(need: Need) {
      need.signal.addEventListener('abort', () => ahead?.abort());
      return inTurn(() => ready(need));
    },

    /** Starts the agent while the user types, in a trusted project. `ready` checks that its payload still holds. */
    startAhead() {
      if (ahead) return;
      ahead = new AbortController();
      const { signal } = ahead;
      void inTurn(async () => {
        await startAhead(signal).catch(() => {});
        ahead = undefined;
        rest();
      });
    },

    end() {
      ahead?.abort();
      return inTurn(end);
    },
  };
}
