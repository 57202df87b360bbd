import { type Author, Failure, type Field, type FieldRef, type Revision } from '@preamble/contract';
import type { Db } from './database.ts';

export const GLOBAL_MEMORY: FieldRef = { owner: 'global', name: 'memory' };

export interface Draft {
  text: string;
  agentLines: string[];
  author: Author;
  /** Saves that share this key make one revision. */
  edit?: string | undefined;
}

interface Row {
  id: number;
  number: number | null;
  text: string;
  agent_lines: string;
  author: Author;
  edit: string | null;
  at: number;
}

const newest = (db: Db, { owner, name }: FieldRef) =>
  db.get<Row>('SELECT * FROM revisions WHERE owner = ? AND name = ? AND number > 0 ORDER BY number DESC', owner, name);

export function getField(db: Db, { owner, name }: FieldRef): Field {
  const row = newest(db, { owner, name });
  return {
    owner,
    name,
    text: row?.text ?? '',
    revision: row?.number ?? 0,
    agentLines: JSON.parse(row?.agent_lines ?? '[]'),
  };
}

/** The number of the owner's last save, to either field. */
export const revisionOf = (db: Db, owner: string): number =>
  db.get<{ n: number | null }>('SELECT max(number) AS n FROM revisions WHERE owner = ?', owner)?.n ?? 0;

/** The same, leaving out what the agent wrote. */
export const userRevisionOf = (db: Db, owner: string): number =>
  db.get<{ n: number | null }>("SELECT max(number) AS n FROM revisions WHERE owner = ? AND author != 'agent'", owner)
    ?.n ?? 0;

function insert(db: Db, { owner, name }: FieldRef, draft: Draft, number: number | null): void {
  const threadId = db.get('SELECT 1 FROM threads WHERE id = ?', owner) ? owner : null;
  const projectId = db.get('SELECT 1 FROM projects WHERE id = ?', owner) ? owner : null;
  if (!threadId && !(name === 'memory' && (projectId || owner === GLOBAL_MEMORY.owner))) {
    throw new Failure('not_found', `There is nothing with the id ${owner} that has ${name}.`);
  }
  db.run(
    'INSERT INTO revisions (project_id, thread_id, name, number, author, edit, at, agent_lines, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
    ...[projectId, threadId, name, number, draft.author, draft.edit ?? null, Date.now()],
    ...[JSON.stringify(draft.agentLines), draft.text],
  );
}

export function putField(db: Db, ref: FieldRef, draft: Draft): Field {
  const last = newest(db, ref);
  insert(db, ref, draft, revisionOf(db, ref.owner) + 1);
  if (last && last.edit === draft.edit) db.run('DELETE FROM revisions WHERE id = ?', last.id);
  return getField(db, ref);
}

/** Keeps the text of a stale save in the history, without putting it in force. */
export function keepConflict(db: Db, ref: FieldRef, draft: Draft): void {
  db.run(
    'DELETE FROM revisions WHERE owner = ? AND name = ? AND number IS NULL AND edit = ?',
    ...[ref.owner, ref.name, draft.edit ?? null],
  );
  insert(db, ref, draft, null);
}

export const historyOf = (db: Db, { owner, name }: FieldRef): Revision[] =>
  db
    .all<Row>('SELECT * FROM revisions WHERE owner = ? AND name = ? ORDER BY id DESC', owner, name)
    .map(({ id, text, author, at, number }) => ({ id, text, author, at, conflict: number === null }));

export function getRevision(db: Db, { owner, name }: FieldRef, id: number): Pick<Field, 'text' | 'agentLines'> {
  const row = db.get<Row>('SELECT * FROM revisions WHERE id = ? AND owner = ? AND name = ?', id, owner, name);
  if (!row) throw new Failure('not_found', 'That revision is not in the history of this field.');
  return { text: row.text, agentLines: JSON.parse(row.agent_lines) };
}
