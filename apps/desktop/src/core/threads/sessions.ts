import { AGENT_NAMES, type Approval, Failure } from '@preamble/contract';
import type { Context } from '../context.ts';
import { updateConversation } from '../store/conversations.ts';
import { revisionOf } from '../store/fields.ts';
import { consentTo } from '../store/projects.ts';
import { type Inputs, inputsOf, type Plan, planSession } from './plan.ts';
import { logReceipt } from './receipt.ts';
import { type Listener, type Running, resumeOf, startSession } from './session.ts';

export interface Need {
  signal: AbortSignal;
  /** False for a call from the CLI or MCP. */
  canAsk: boolean;
  /** `reload` always starts anew. `compaction` also takes in what the agent wrote to memory. */
  occasion: 'message' | 'compaction' | 'reload';
}

const choice = (title: string, lines: string[], yes: string, no: string): Approval => ({
  type: 'approval',
  title,
  detail: lines.join('\n'),
  options: [
    { id: 'yes', label: yes, effect: 'allow' },
    { id: 'no', label: no, effect: 'deny' },
  ],
});

/** Decides when a thread's agent is started, kept, replaced and ended. A thread has at most one at a time. */
export function openSessions(core: Context, threadId: string, listener: Listener, onEnded: () => void) {
  let running: Running | undefined;
  /** The thread's revision when its agent last compacted. What the agent wrote up to then is due. */
  let compactedAt = 0;
  let idle: NodeJS.Timeout | undefined;
  let ahead: AbortController | undefined;
  let failedAhead: string | undefined;
  let last: Promise<unknown> = Promise.resolve();

  function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const next = last.then(work);
    last = next.catch(() => {});
    return next;
  }

  const background = async () => (running?.taken ? running.session.backgroundCommands().catch(() => []) : []);

  function noteCompaction() {
    compactedAt = revisionOf(core.db, threadId);
  }

  async function agrees(request: Approval) {
    const answer = await listener.ask(request);
    return answer !== null && 'option' in answer && answer.option === 'yes';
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
  const isCurrent = ({ taken, plan }: Running, inputs: Inputs) =>
    taken && plan.key === inputs.key && plan.thread.revision >= compactedAt;

  /** It was started just as the plan would start it. */
  const serves = ({ plan: old, taken, resumed }: Running, plan: Plan) =>
    old.launchKey === plan.launchKey &&
    old.payload.sha256 === plan.payload.sha256 &&
    (taken ||
      (resumed === JSON.stringify(resumeOf(core, plan)) &&
        Object.values(old.native).join() === Object.values(plan.native).join()));

  async function start(plan: Plan, signal: AbortSignal): Promise<Running> {
    await end();
    const started = await startSession(core, plan, listener, signal);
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

  async function getConsent({ exposures, thread, stored }: Plan, canAsk: boolean) {
    if (exposures.length === 0) return;
    const title = `${AGENT_NAMES[stored.provider.agent]} would load files that you have not vouched for`;
    const lines = exposures.map(({ path, reason }) => `${path}: ${reason}`);
    if (!canAsk)
      throw new Failure('forbidden', `${title}:\n${lines.join('\n')}\nSend a message from the window to decide.`);
    if (!(await agrees(choice(title, lines, 'Start with these files', 'Do not start')))) {
      throw new Failure('forbidden', 'The agent was not started, so it has not seen this message.');
    }
    consentTo(core.db, thread.projectId, exposures);
  }

  async function mayRestart() {
    const commands = await background();
    const title = 'Applying your changes restarts the agent, which ends its background commands';
    return commands.length === 0 || agrees(choice(title, commands, 'Restart', 'Send without the changes'));
  }

  async function ready({ signal, canAsk, occasion }: Need): Promise<Running> {
    clearTimeout(idle);
    idle = undefined;
    if (occasion === 'compaction') noteCompaction();
    const inputs = inputsOf(core, threadId);
    const old = occasion === 'reload' ? undefined : running;
    if (old && isCurrent(old, inputs)) return old;

    let plan = await planSession(core, inputs, old?.plan.launchKey === inputs.launchKey ? old.session.loaded : null);
    await getConsent(plan, canAsk);
    let next = old && old === running && serves(old, plan) ? old : undefined;
    if (next) next.plan = next.taken ? { ...plan, native: next.plan.native } : plan;
    else {
      if (old && !(await mayRestart())) return old;
      signal.throwIfAborted();
      // What the old session loaded says nothing about the next.
      if (old?.session.loaded) plan = await planSession(core, inputs);
      next = await startAndCorrect(plan, signal);
    }
    signal.throwIfAborted();
    logReceipt(core, next);
    if (!next.taken && !next.remembers) {
      updateConversation(core.db, threadId, { resume: undefined, told: [], forgotten: true, oldTextInHistory: false });
    }
    next.take();
    failedAhead = undefined;
    return next;
  }

  async function startAhead(signal: AbortSignal) {
    const inputs = inputsOf(core, threadId);
    if (running && (running.taken ? isCurrent(running, inputs) : running.plan.key === inputs.key)) return;
    if (!inputs.trusted || failedAhead === inputs.key || (await background()).length > 0) return;
    // Until it has worked, it is not tried again: the message itself will show the cause.
    failedAhead = inputs.key;
    const plan = await planSession(core, inputs);
    if (plan.exposures.length > 0 || (running?.taken && serves(running, plan))) return;
    await startAndCorrect(plan, signal);
    failedAhead = undefined;
  }

  return {
    rest,
    background,
    /** The session that messages go to, if there is one. */
    current: () => (running?.taken ? running : undefined),
    noteCompaction,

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
