// What is known of the agent's own side of a thread. Each change to it is named for what happened.
import type { Agent, FieldRef } from '@preamble/contract';
import type { Db } from './database.ts';

interface Conversation {
  /** The agent's id for it. With `fork`, it is still the parent's. */
  resume?: { agent: Agent; id: string; fork: boolean } | undefined;
  /** The agent lacks the history before this item of the work log. The next message takes it along. */
  lacksBefore?: number | undefined;
  /** The last receipt, with hashes of the fields, and of the files that the agent loaded itself, as they were then. */
  receipt?: { id: number; fields: Record<FieldRef['name'], string>; native: string[] };
  /** The receipts of which one is in the agent's history. Several, if a session died before it answered. */
  told?: number[];
  keepsOldText?: boolean;
  oldTextInHistory?: boolean;
  context?: { used: number; size: number };
}

export function getConversation(db: Db, threadId: string): Conversation {
  const row = db.get<{ conversation: string }>('SELECT conversation FROM threads WHERE id = ?', threadId);
  return JSON.parse(row?.conversation ?? '{}');
}

export function conversationOf(db: Db, threadId: string) {
  function update(change: (now: Conversation) => Conversation) {
    const now = getConversation(db, threadId);
    db.run('UPDATE threads SET conversation = ? WHERE id = ?', JSON.stringify({ ...now, ...change(now) }), threadId);
  }
  const last = ({ receipt }: Conversation) => (receipt ? [receipt.id] : []);

  return {
    named: (agent: Agent, id: string) => update(() => ({ resume: { agent, id, fork: false } })),
    measured: (used: number, size: number) => update(() => ({ context: { used, size } })),
    compacted: () => update(() => ({ oldTextInHistory: false })),

    begunAnew: () =>
      update(() => ({ resume: undefined, told: [], lacksBefore: Number.MAX_SAFE_INTEGER, oldTextInHistory: false })),

    delivered: (receipt: NonNullable<Conversation['receipt']>, keepsOldText: boolean, leavesOldText: boolean) =>
      update((now) => ({ receipt, keepsOldText, oldTextInHistory: now.oldTextInHistory || leavesOldText })),

    /** Until the agent answers, its history may hold the old payload or the new one. */
    sending: () => update((now) => ({ told: [...new Set([...(now.told ?? []), ...last(now)])] })),
    answered: (lacksBefore: number | undefined) => update((now) => ({ told: last(now), lacksBefore })),

    forkedFrom(parentId: string) {
      const parent = getConversation(db, parentId);
      update(() => (parent.resume ? { ...parent, resume: { ...parent.resume, fork: true } } : {}));
    },

    /**
     * An agent forks a conversation as it is now. So the forks that have not started must take their history from
     * their own log from here on, or they would learn what this thread said afterwards.
     */
    movesOn() {
      db.run(
        `WITH RECURSIVE waiting (id) AS (
           VALUES (@threadId) UNION
           SELECT threads.id FROM threads JOIN waiting ON parent_id = waiting.id WHERE conversation ->> '$.resume.fork')
         UPDATE threads SET conversation = json_remove(conversation, '$.resume') WHERE id IN waiting AND id != @threadId`,
        { threadId },
      );
    },
  };
}
