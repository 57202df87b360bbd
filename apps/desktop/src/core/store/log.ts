import { type CheckedInput, Failure, type LogBody, type LogItem, type Output } from '@preamble/contract';
import type { Db } from './database.ts';

interface Row {
  id: number;
  thread_id: string | null;
  at: number;
  body: string;
}

const fromRow = ({ id, thread_id, at, body }: Row): LogItem => ({ ...JSON.parse(body), id, threadId: thread_id, at });

export interface ItemState {
  /** It still streams, runs or waits for an answer. */
  open?: boolean;
  /** How to take a change back. It never leaves the main process. */
  undo?: string;
}

export function addItem(
  db: Db,
  threadId: string | null,
  body: LogBody,
  { open = false, undo }: ItemState = {},
): LogItem {
  const at = Date.now();
  const id = db.run(
    'INSERT INTO log (thread_id, at, kind, open, undo, body) VALUES (?, ?, ?, ?, ?, ?)',
    ...[threadId, at, body.kind, Number(open), undo, JSON.stringify(body)],
  );
  return { ...body, id, threadId, at };
}

export function putItem(db: Db, { id, threadId: _, at: __, ...body }: LogItem, { open = false }: ItemState = {}): void {
  db.run('UPDATE log SET body = ?, open = ?, undo = NULL WHERE id = ?', JSON.stringify(body), Number(open), id);
}

export function getItem(db: Db, id: number): LogItem {
  const row = db.get<Row>('SELECT * FROM log WHERE id = ?', id);
  if (!row) throw new Failure('not_found', `There is no item ${id} in the work log.`);
  return fromRow(row);
}

export const undoOf = (db: Db, id: number): string | undefined =>
  db.get<{ undo: string | null }>('SELECT undo FROM log WHERE id = ?', id)?.undo ?? undefined;

export const openItems = (db: Db): LogItem[] => db.all<Row>('SELECT * FROM log WHERE open').map(fromRow);

/** A thread's own items, with the changes to the settings that were made in its lifetime. */
export function pageOf(db: Db, { threadId, before, after, limit }: CheckedInput<'log.page'>): Output<'log.page'> {
  const forward = after !== undefined && before === undefined;
  const range = 'id > @after AND id < @before';
  const rows = db.all<Row>(
    `SELECT id, thread_id, at, body FROM log WHERE thread_id = @threadId AND ${range}
     UNION ALL
     SELECT id, thread_id, at, body FROM log
       WHERE thread_id IS NULL AND ${range} AND at > (SELECT created_at FROM threads WHERE id = @threadId)
     ORDER BY id ${forward ? 'ASC' : 'DESC'} LIMIT @limit + 1`,
    { threadId, after: after ?? 0, before: before ?? Number.MAX_SAFE_INTEGER, limit },
  );
  const items = rows.slice(0, limit).map(fromRow);
  return { items: forward ? items : items.reverse(), more: rows.length > limit };
}

/** A page at a time, so that a long thread is never in memory whole. */
export function* newestFirst(db: Db, threadId: string, after = 0): Generator<LogItem> {
  for (let before = Number.MAX_SAFE_INTEGER, more = true; more; ) {
    const page = pageOf(db, { threadId, before, after, limit: 200 });
    yield* page.items.toReversed();
    before = page.items[0]?.id ?? 0;
    more = page.more;
  }
}

/** Changes stay behind: undoing one belongs to the thread that it changed. */
export const itemsToFork = (db: Db, threadId: string): number[] =>
  db
    .all<{ id: number }>(
      "SELECT id FROM log WHERE thread_id = ? AND NOT open AND kind != 'change' ORDER BY id",
      threadId,
    )
    .map(({ id }) => id);

export function copyItems(db: Db, ids: number[], to: string): void {
  db.run(
    `INSERT INTO log (thread_id, at, kind, open, body)
     SELECT ?, at, kind, 0, body FROM log WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id`,
    ...[to, JSON.stringify(ids)],
  );
}

export const hasMessages = (db: Db, threadId: string): boolean =>
  db.get("SELECT 1 FROM log WHERE thread_id = ? AND kind = 'user'", threadId) !== undefined;

export const lastItemId = (db: Db): number => db.get<{ id: number | null }>('SELECT max(id) AS id FROM log')?.id ?? 0;
