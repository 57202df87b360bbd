import type { Agent, FieldRef } from '@preamble/contract';
import type { Db } from './database.ts';

/** What is known of the agent's own side of a thread. */
export interface Conversation {
  /** The agent's id for it. With `fork`, it is still the parent's. */
  resume?: { agent: Agent; id: string; fork: boolean } | undefined;
  /** The agent lacks the history that the work log shows; the next message takes it along. */
  forgotten?: boolean;
  /** The last receipt, and a hash of each field as it was then. */
  receipt?: { id: number; fields: Record<FieldRef['name'], string> };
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

export function updateConversation(db: Db, threadId: string, change: Conversation): void {
  const merged = JSON.stringify({ ...getConversation(db, threadId), ...change });
  db.run('UPDATE threads SET conversation = ? WHERE id = ?', merged, threadId);
}

/**
 * An agent forks a conversation as it is now. So once a thread moves on, the forks that have not started
 * must take their history from their own log, or they would learn what the parent said afterwards.
 */
export function releaseForks(db: Db, threadId: string): void {
  db.run(
    `WITH RECURSIVE waiting (id) AS (
       VALUES (@threadId) UNION
       SELECT threads.id FROM threads JOIN waiting ON parent_id = waiting.id WHERE conversation ->> '$.resume.fork')
     UPDATE threads SET conversation = '{"forgotten":true}' WHERE id IN waiting AND id != @threadId`,
    { threadId },
  );
}
