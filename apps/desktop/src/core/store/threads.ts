import { Failure, type PermissionMode, type Thread, type ThreadStatus, type ThreadSummary } from '@preamble/contract';
import { getConversation } from './conversations.ts';
import type { Db } from './database.ts';
import { revisionOf } from './fields.ts';
import { newId } from './ids.ts';
import { getOffers } from './providers.ts';
import { listQueue } from './queue.ts';

type Relative = NonNullable<Thread['parent']>;

interface Row extends Omit<ThreadSummary, 'unread' | 'archived'> {
  unread: number;
  archived: number;
}

const TITLE = "coalesce(title, 'New thread') AS title";
const SUMMARY = `id, project_id AS projectId, ${TITLE}, provider, status, unread, archived, active_at AS activeAt`;

const fromRow = (row: Row): ThreadSummary => ({ ...row, unread: Boolean(row.unread), archived: Boolean(row.archived) });

export const listThreads = (db: Db): ThreadSummary[] =>
  db
    .all<Row>(`SELECT ${SUMMARY} FROM threads WHERE deleted_at IS NULL ORDER BY active_at DESC, rowid DESC`)
    .map(fromRow);

export function findThread(db: Db, id: string): Thread | undefined {
  const row = db.get<Row & Pick<Thread, 'folder' | 'mode' | 'model' | 'draft'> & { agentWritesMemory: number }>(
    `SELECT ${SUMMARY}, folder, mode, model, draft, agent_writes_memory AS agentWritesMemory
     FROM threads WHERE id = ? AND deleted_at IS NULL`,
    id,
  );
  if (!row) return undefined;
  const parent = db.get<Relative>(
    `SELECT id, ${TITLE}, own.relation FROM threads
     JOIN (SELECT parent_id, relation FROM threads WHERE id = ?) AS own ON id = own.parent_id WHERE deleted_at IS NULL`,
    id,
  );
  return {
    ...row,
    ...fromRow(row),
    ...getOffers(db, row.provider),
    agentWritesMemory: Boolean(row.agentWritesMemory),
    revision: revisionOf(db, id),
    parent: parent ?? null,
    children: db.all<Relative>(
      `SELECT id, ${TITLE}, relation FROM threads WHERE parent_id = ? AND deleted_at IS NULL`,
      id,
    ),
    queue: listQueue(db, id),
    context: getConversation(db, id).context ?? null,
  };
}

export function getThread(db: Db, id: string): Thread {
  const thread = findThread(db, id);
  if (!thread) throw new Failure('not_found', `There is no thread ${id}.`);
  return thread;
}

export const threadOfRequest = (db: Db, requestId: string): string | undefined =>
  db.get<{ id: string }>('SELECT id FROM threads WHERE request_id = ?', requestId)?.id;

export interface NewThread extends Pick<Thread, 'projectId' | 'provider' | 'folder' | 'mode'> {
  /** Without one, the first message names it. */
  title?: string | undefined;
  parent?: Pick<Relative, 'id' | 'relation'> | undefined;
  requestId?: string | undefined;
}

export function addThread(db: Db, { projectId, parent, requestId, title, provider, folder, mode }: NewThread): string {
  const id = newId();
  const now = Date.now();
  db.run(
    `INSERT INTO threads (id, project_id, parent_id, relation, request_id, title, provider, folder, mode, created_at, active_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[id, projectId, parent?.id, parent?.relation, requestId, title, provider, folder, mode, now, now],
  );
  return id;
}

export interface ThreadChange {
  projectId?: string;
  provider?: string;
  title?: string;
  folder?: string;
  mode?: PermissionMode;
  model?: string | null;
  agentWritesMemory?: boolean;
  status?: ThreadStatus;
  unread?: boolean;
  archived?: boolean;
  draft?: string;
  deletedAt?: number | null;
  requestId?: null;
}

export function updateThread(db: Db, id: string, change: ThreadChange): void {
  for (const [key, value] of Object.entries(change)) {
    if (value === undefined) continue;
    const column = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    db.run(`UPDATE threads SET ${column} = ? WHERE id = ?`, typeof value === 'boolean' ? Number(value) : value, id);
  }
}

/** A turn brings the thread to the top, and its first message names it if nobody has. */
export function touchThread(db: Db, id: string, title: string | null): void {
  db.run(
    'UPDATE threads SET title = coalesce(title, ?), active_at = ?, archived = 0 WHERE id = ?',
    title,
    Date.now(),
    id,
  );
}

const SET_UP = 'folder, provider, mode, coalesce(model, 0), agent_writes_memory, archived, coalesce(parent_id, 0)';

export const isBlankTwin = (db: Db, id: string, twin: string): boolean =>
  db.get(
    `SELECT 1 FROM threads WHERE id = @id AND deleted_at IS NULL AND title IS NULL AND draft = ''
       AND (${SET_UP}) = (SELECT ${SET_UP} FROM threads WHERE id = @twin)
       AND NOT EXISTS (SELECT 1 FROM log WHERE thread_id = @id)
       AND NOT EXISTS (SELECT 1 FROM revisions WHERE thread_id = @id)
       AND NOT EXISTS (SELECT 1 FROM threads WHERE parent_id = @id)`,
    { id, twin },
  ) !== undefined;

export const busyThreads = (db: Db): string[] =>
  db.all<{ id: string }>("SELECT id FROM threads WHERE status IN ('working', 'needs_you')").map(({ id }) => id);

export function purgeThreads(db: Db, deletedBefore: number): void {
  db.run('DELETE FROM threads WHERE deleted_at < ?', deletedBefore);
}
