import { AGENT_NAMES, type Agent, type Message } from '@preamble/contract';
import type { AgentEvent } from '../agents/adapter.ts';
import { announceThread } from '../announce.ts';
import type { Context } from '../context.ts';
import { type Conversation, getConversation, updateConversation } from '../store/conversations.ts';
import { putOffers } from '../store/providers.ts';
import { carryOver } from './carry-over.ts';
import { openRedactor } from './redact.ts';
import type { openRequests } from './requests.ts';
import type { Listener, Running } from './session.ts';
import { openTranscript } from './transcript.ts';
import { logItem } from './work-log.ts';

/** The exchange with a thread's agent: what goes to it, what comes back, and what it is known to have heard. */
export function openConversation(
  core: Context,
  threadId: string,
  requests: ReturnType<typeof openRequests>,
  onCompaction: () => void,
) {
  const { db } = core;
  const { redact, learn } = openRedactor();
  const transcript = openTranscript(core, threadId, redact);
  const update = (change: Conversation) => updateConversation(db, threadId, change);
  let provider: { id: string; agent: Agent } | undefined;
  let exchange: { stop: AbortSignal; silence: NodeJS.Timeout; onHeard?: (() => void) | undefined } | undefined;

  function heard() {
    const onHeard = exchange?.onHeard;
    if (exchange) exchange.onHeard = undefined;
    onHeard?.();
  }

  function hear(event: AgentEvent) {
    exchange?.silence.refresh();
    if (!provider) return;
    if (event.type === 'conversation') return update({ resume: { agent: provider.agent, id: event.id, fork: false } });
    if (event.type === 'context' || event.type === 'offers') {
      if (event.type === 'offers') putOffers(db, provider.id, event.offers);
      else update({ context: { used: event.used, size: event.size } });
      return void announceThread(core, threadId);
    }
    if (event.type !== 'note' && event.type !== 'error') heard();
    if (event.type === 'compacted') {
      update({ oldTextInHistory: false });
      onCompaction();
    }
    if (!exchange?.stop.aborted) transcript.record(event);
  }

  /** Runs one call to the agent, ending it by force if it ignores Stop or falls silent. */
  async function supervise(running: Running, stop: AbortSignal, call: () => Promise<void>, onHeard?: () => void) {
    const { receipt, told = [], oldTextInHistory } = getConversation(db, threadId);
    const now = receipt ? [receipt.id] : [];
    // Until the agent answers, its history may hold the old payload or the new one.
    update({
      told: [...new Set([...told, ...now])],
      oldTextInHistory: oldTextInHistory || (running.replacesText && running.session.keepsOldText),
    });
    running.replacesText = false;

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
    exchange = {
      stop,
      silence,
      onHeard() {
        update({ told: now });
        onHeard?.();
      },
    };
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
    resolved(resolved) {
      provider = resolved;
      learn(resolved);
    },
    emit(event) {
      try {
        hear(event);
      } catch (error) {
        core.report(error);
      }
    },
    ask: async (request) => (exchange?.stop.aborted ? null : requests.ask(redact(request))),
  };

  return {
    listener,
    redact,
    finish: transcript.finish,

    send(running: Running, message: Message, itemId: number, stop: AbortSignal) {
      // A slash command works only at the very start of a message.
      const isCommand = /^\/[\w:-]+(\s|$)/.test(message.text);
      const forgotten = getConversation(db, threadId).forgotten && !isCommand;
      const carried = forgotten ? carryOver(db, threadId, itemId) : null;
      if (carried) logItem(core, threadId, { kind: 'note', text: carried.note });
      const text = (carried?.prefix ?? '') + message.text;
      const onHeard = () => forgotten && update({ forgotten: false });
      return supervise(running, stop, () => running.session.send({ text, images: message.images }), onHeard);
    },

    compact: (running: Running, stop: AbortSignal) => supervise(running, stop, () => running.session.compact()),
  };
}
