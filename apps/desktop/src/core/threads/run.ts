import { Failure, type LogItem, type Output, type ThreadStatus, type TurnResult } from '@preamble/contract';
import { announceThread, changeThread } from '../announce.ts';
import type { Context } from '../context.ts';
import { serial } from '../serial.ts';
import { conversationOf, getConversation } from '../store/conversations.ts';
import { explain } from '../store/database.ts';
import { lastItemId } from '../store/log.ts';
import { enqueue, nextInQueue, type Sent, unqueue } from '../store/queue.ts';
import { touchThread } from '../store/threads.ts';
import { openConversation } from './conversation.ts';
import { Refusal } from './plan.ts';
import { describeRequest, openRequests } from './requests.ts';
import { resultOf } from './result.ts';
import type { Running } from './session.ts';
import { type Need, openSessions } from './sessions.ts';
import { trackUnprompted } from './unprompted.ts';
import { logItem } from './work-log.ts';

interface Turn {
  stop: AbortController;
  /** The id of the last log item before it. */
  since: number;
  /** A reload or a compaction does not set off follow-ups that were being held back. */
  holdsQueue: boolean;
  /** Takes the first word on how the turn went: its end, or that it needs the user. */
  settle(result: TurnResult): void;
}

const titleFrom = (text: string) => {
  const words = [...text.trim().slice(0, 200).split('\n', 1).join().replace(/\s+/g, ' ')];
  return (words.length > 60 ? `${words.slice(0, 59).join('')}…` : words.join('')) || null;
};

/** A thread at work: one turn at a time, with follow-ups queued behind it. */
export function openRun(core: Context, threadId: string) {
  const { db } = core;
  const requests = openRequests(core, threadId, showStatus);
  const unprompted = trackUnprompted(core.timing.stop, showUnprompted);
  const conversation = openConversation(core, threadId, requests, unprompted, {
    compaction: () => sessions.noteCompaction(),
    leftPlan: (mode) => sessions.leavePlan(mode),
  });
  const sessions = openSessions(core, threadId, conversation.listener, () => {
    // What an agent began in the background ends with it.
    unprompted.set(false);
    if (!turn) stop();
    conversation.finish();
  });
  /** Callers that wait for a queued message, by its id in the queue. */
  const waiting = new Map<number, Turn['settle']>();
  let turn: Turn | undefined;
  /** A stopped turn is over for the user at once, while its agent may take a moment longer. */
  const afterLastTurn = serial();

  function settleQueue(result: TurnResult) {
    for (const settle of waiting.values()) settle(result);
    waiting.clear();
  }

  const statusNow = (working = turn !== undefined || unprompted.goesOn()): ThreadStatus =>
    requests.first() ? 'needs_you' : working ? 'working' : 'idle';

  function showUnprompted() {
    if (turn) return;
    const over = !unprompted.goesOn();
    if (over) {
      requests.lapse();
      conversation.finish({ background: true });
    }
    changeThread(core, threadId, { status: statusNow(), ...(over && { unread: true }) });
  }

  function showStatus() {
    const request = requests.first();
    changeThread(core, threadId, { status: statusNow(), ...(request && { unread: true }) });
    if (!request || !turn) return;
    const result = resultOf(db, threadId, turn.since, 'needs_you', describeRequest(request));
    turn.settle(result);
    settleQueue(result);
  }

  function finish(ended: Turn, outcome: 'done' | 'stopped' | { error: unknown }, note = '') {
    if (turn !== ended) return;
    turn = undefined;
    const cause = typeof outcome === 'object' ? conversation.redact(explain(outcome.error, core.home)) : undefined;
    let result: TurnResult;
    try {
      if (outcome !== 'done') unprompted.stop(sessions.current());
      // A subagent that goes on may be the one that asks.
      if (!unprompted.goesOn()) requests.lapse();
      conversation.finish({ background: outcome === 'done' });
      if (outcome === 'stopped') logItem(core, threadId, { kind: 'note', text: note });
      else if (outcome !== 'done') {
        const fixIn = outcome.error instanceof Refusal ? outcome.error.fixIn : undefined;
        logItem(core, threadId, { kind: 'error', text: cause ?? '', fixIn });
      }
      result = resultOf(db, threadId, ended.since, typeof outcome === 'string' ? outcome : 'failed', cause);
      const status = result.status === 'failed' ? 'failed' : statusNow();
      if (result.status !== 'done' || ended.holdsQueue || !sendNext())
        changeThread(core, threadId, { status, unread: outcome !== 'stopped' });
    } catch (error) {
      core.report(error);
      result = { status: 'failed', text: explain(error, core.home), notes: [] };
    }
    ended.settle(result);
    if (!turn) settleQueue({ ...result, text: 'The message stays in the queue: the turn before it did not finish.' });
  }

  function begin(
    need: Omit<Need, 'signal'>,
    since: number,
    work: (running: Running, stop: AbortSignal) => Promise<void>,
  ) {
    const { promise, resolve } = Promise.withResolvers<TurnResult>();
    const holdsQueue = need.occasion !== 'message' && nextInQueue(db, threadId) !== undefined;
    const begun: Turn = { stop: new AbortController(), since, holdsQueue, settle: resolve };
    const { signal } = begun.stop;
    turn = begun;
    void afterLastTurn(async () => {
      try {
        await unprompted.stopped();
        signal.throwIfAborted();
        await work(await sessions.ready({ ...need, signal }), signal);
        finish(begun, 'done');
      } catch (error) {
        finish(begun, { error });
      }
      sessions.rest();
    });
    return promise;
  }

  function markWorking(title: string | null = null) {
    touchThread(db, threadId, title);
    conversationOf(db, threadId).movesOn();
    changeThread(core, threadId, { status: statusNow(true) });
  }

  function sendNow(message: Sent, queued?: number) {
    const item: LogItem = db.transaction(() => {
      if (queued) unqueue(db, threadId, queued);
      const logged = logItem(core, threadId, { kind: 'user', ...message });
      markWorking(titleFrom(message.text));
      return logged;
    });
    return begin({ occasion: 'message', canAsk: message.author === 'window' }, item.id, (running, stop) =>
      conversation.send(running, message, item.id, stop),
    );
  }

  function sendNext(): boolean {
    const next = turn ? undefined : nextInQueue(db, threadId);
    if (!next) return false;
    const settle = waiting.get(next.id);
    waiting.delete(next.id);
    void sendNow(next.message, next.id).then(settle);
    return true;
  }

  function interpose(occasion: 'compaction' | 'reload', canAsk: boolean, work: Parameters<typeof begin>[2]) {
    if (turn) throw new Failure('conflict', 'The thread is in the middle of a turn. Wait for it, or stop it.');
    markWorking();
    return begin({ occasion, canAsk }, lastItemId(db), work);
  }

  function stop(why = 'Stopped.') {
    const stopped = turn;
    stopped?.stop.abort();
    if (stopped) return finish(stopped, 'stopped', why);
    if (unprompted.goesOn()) {
      unprompted.stop(sessions.current());
      conversation.finish();
      logItem(core, threadId, { kind: 'note', text: why });
    } else if (!requests.first()) return;
    requests.lapse();
    showStatus();
  }

  return {
    stop,
    sendNext,
    requests: requests.all,
    answer: requests.answer,
    noteModeChosen: sessions.noteModeChosen,
    current: sessions.current,
    runsTrusted: sessions.runsTrusted,
    startAhead: () => void (turn ?? afterLastTurn(() => statusNow() === 'idle' && sessions.startAhead())),

    /** The message is in the store when this returns. */
    send(message: Sent): Promise<TurnResult> {
      if (!turn) return sendNow(message);
      const id = enqueue(db, threadId, message);
      announceThread(core, threadId);
      const { promise, resolve } = Promise.withResolvers<TurnResult>();
      waiting.set(id, resolve);
      if (requests.first()) showStatus();
      return promise;
    },

    unqueue(id: number) {
      const message = unqueue(db, threadId, id);
      announceThread(core, threadId);
      waiting.get(id)?.({ status: 'stopped', text: 'The message was taken out of the queue.', notes: [] });
      waiting.delete(id);
      return message;
    },

    compact(canAsk: boolean) {
      if (!getConversation(db, threadId).resume)
        throw new Failure('failed', 'The agent has no history to compact yet.');
      return interpose('compaction', canAsk, conversation.compact);
    },

    async reload(force: boolean, canAsk: boolean): Promise<Output<'thread.reload'>> {
      const wouldKill = force ? [] : await sessions.background();
      const result = wouldKill.length > 0 ? undefined : await interpose('reload', canAsk, async () => {});
      if (result?.status === 'failed') throw new Failure('failed', result.text);
      return { wouldKill, notes: result?.notes ?? [] };
    },

    /** Stops the turn and ends the agent's process. Work that `quitting` cuts off waits for the user as unread. */
    async end({ quitting = false } = {}) {
      const cutOff = quitting && statusNow() !== 'idle';
      stop(cutOff ? 'Stopped, because Preamble was quit. Send a message to go on.' : undefined);
      if (cutOff) changeThread(core, threadId, { unread: true });
      await afterLastTurn(sessions.end);
    },
  };
}

export type Run = ReturnType<typeof openRun>;
