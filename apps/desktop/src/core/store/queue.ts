import type { Author, Message, Thread } from '@preamble/contract';
import type { Db } from './database.ts';

export interface Sent extends Message {
  author: Author;
}

export const listQueue = (db: Db, threadId: string): Thread['queue'] =>
  db.all("SELECT id, message ->> 'text' AS text FROM queue WHERE thread_id = ? ORDER BY id", threadId);

export const enqueue = (db: Db, threadId: string, message: Sent): number =>
  db.run('INSERT INTO queue (thread_id, message) VALUES (?, ?)', threadId, JSON.stringify(message));

export function nextInQueue(db: Db, threadId: string): { id: number; message: Sent } | undefined {
  const row = db.get<{ id: number; message: string }>('SELECT * FROM queue WHERE thread_id = ? ORDER BY id', threadId);
  return row && { id: row.id, message: JSON.parse(row.message) };
}

export function unqueue(db: Db, threadId: string, id: number): Sent | null {
  const row = db.get<{ message: string }>(
    'DELETE FROM queue WHERE thread_id = ? AND id = ? RETURNING message',
    threadId,
    id,
  );
  return row ? JSON.parse(row.message) : null;
}
