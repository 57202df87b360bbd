import { AGENT_NAMES, type Agent, effectOf, type Message, type PermissionMode } from '@preamble/contract';
import type { AgentEvent } from '../agents/adapter.ts';
import { announceThread } from '../announce.ts';
import type { Context } from '../context.ts';
import { conversationOf, getConversation } from '../store/conversations.ts';
import { putOffers } from '../store/providers.ts';
import { carryOver } from './carry-over.ts';
import { updateMemory } from './memory.ts';
import { openRedactor } from './redact.ts';
import type { openRequests } from './requests.ts';
import type { Listener, Running } from './session.ts';
import { openTranscript } from './transcript.ts';
import type { Unprompted } from './unprompted.ts';
import { logItem } from './work-log.ts';

/** The exchange with a thread's agent: what goes to it, what comes back, and what it is known to have heard. */
export function openConversation(
  core: Context,
  threadId: string,
  requests: ReturnType<typeof openRequests>,
  unprompted: Unprompted,
  on: { compaction(): void; leftPlan(mode: PermissionMode): void },
) {
  const { db } = core;
  const { redact, learn } = openRedactor();
  const transcript = openTranscript(core, threadId, redact);
  const known = conversationOf(db, threadId);
  let provider: { id: string; agent: Agent } | undefined;
  let exchange: { stop: AbortSignal; silence: NodeJS.Timeout; onHeard?: (() => void) | undefined } | undefined;

  const stopping = () => exchange?.stop.aborted || unprompted.isStopping();

  function heard() {
    const onHeard = exchange?.onHeard;
    if (exchange) exchange.onHeard = undefined;
    onHeard?.();
  }

  function hear(event: AgentEvent) {
    exchange?.silence.refresh();
    if (!provider) return;
    if (event.type === 'conversation') return known.named(provider.agent, event.id);
    if (event.type === 'unprompted') return unprompted.set(event.working);
    if (event.type === 'leftPlan') return on.leftPlan(event.mode);
    if (event.type === 'context' || event.type === 'offers') {
      if (event.type === 'offers') putOffers(db, provider.id, event.offers);
      else known.measured(event.used, event.size);
      return void announceThread(core, threadId);
    }
    if (event.type !== 'note' && event.type !== 'error') heard();
    if (event.type === 'compacted') {
      known.compacted();
      on.compaction();
    }
    if (!stopping()) transcript.record(event);
  }

  /** Runs one call to the agent, ending it by force if it ignores Stop or falls silent. */
  async function supervise(running: Running, stop: AbortSignal, call: () => Promise<void>, lacksBefore?: number) {
    stop.throwIfAborted();
    known.sending();
    let fellSilent = false;
    const silence = setTimeout(() => {
      fellSilent = !transcript.toolRuns() && !requests.first();
      fellSilent ? running.kill() : silence.refresh();
    }, core.timing.silence);
    let force: NodeJS.Timeout | undefined;
    const interrupt = () => {
      force = setTimeout(running.kill, core.timing.stop);
      running.session.interrupt();
    };
    stop.addEventListener('abort', interrupt);
    exchange = { stop, silence, onHeard: () => known.answered(lacksBefore) };
    try {
      await call();
      if (!stop.aborted && !fellSilent) heard();
    } catch (error) {
      if (!fellSilent) throw error;
    } finally {
      exchange = undefined;
      clearTimeout(silence);
      clearTimeout(force);
      stop.removeEventListener('abort', interrupt);
    }
    if (fellSilent) {
      const name = AGENT_NAMES[running.plan.stored.provider.agent];
      throw new Error(
        `${name} gave no sign of life for ${core.timing.silence / 1000} seconds, and was ended. Send a message to go on.`,
      );
    }
  }

  const listener: Listener = {
    resolved(resolved, env) {
      provider = resolved;
      learn(resolved, env);
    },
    updateMemory: (change) => updateMemory(core, threadId, redact(change)),
    emit(event) {
      try {
        hear(event);
      } catch (error) {
        core.report(error);
      }
    },
    async ask(request, callId) {
      if (stopping()) return null;
      heard();
      const edits = request.type === 'approval' && request.edits;
      const onCall = transcript.markCall(callId, { approval: 'open', ...(edits && { edits }) });
      const answer = await requests.ask(redact(request), onCall);
      if (onCall) transcript.markCall(callId, { approval: effectOf(request, answer) });
      return answer;
    },
  };

  return {
    listener,
    redact,
    finish: transcript.finish,

    send(running: Running, { text, images }: Message, itemId: number, stop: AbortSignal) {
      const { lacksBefore } = getConversation(db, threadId);
      const gap = lacksBefore && Math.min(lacksBefore, itemId);
      // A slash command works only at the very start of a message, so the history waits for the next.
      if (/^\/[\w:-]+(\s|$)/.test(text))
        return supervise(running, stop, () => running.session.send({ text, images }), gap);
      return supervise(running, stop, () => {
        const carried = gap ? carryOver(db, threadId, gap) : null;
        if (carried) logItem(core, threadId, { kind: 'note', text: carried.note });
        return running.session.send({ text: (carried?.prefix ?? '') + text, images });
      });
    },

    compact: (running: Running, stop: AbortSignal) =>
      supervise(running, stop, () => running.session.compact(), getConversation(db, threadId).lacksBefore),
  };
}
