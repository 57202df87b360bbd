import { type EntryRecord, type EntrySource, Failure } from '@preamble/contract';
import type { Db } from './database.ts';

interface Row {
  id: string;
  project_id: string | null;
  source: string;
  filters: string;
  enabled: number;
  required: number;
  off_in: string;
}

const SELECT = `
  SELECT *, (SELECT json_group_array(project_id) FROM entries_off WHERE entry_id = id) AS off_in FROM entries`;

const fromRow = (row: Row): EntryRecord => ({
  ...JSON.parse(row.source),
  id: row.id,
  projectId: row.project_id,
  for: JSON.parse(row.filters),
  enabled: Boolean(row.enabled),
  required: Boolean(row.required),
  offIn: JSON.parse(row.off_in),
});

export function sourceOf(entry: EntrySource): EntrySource {
  if ('file' in entry) return { file: entry.file };
  return 'text' in entry ? { text: entry.text } : { detect: true };
}

export const listEntries = (db: Db): EntryRecord[] =>
  db.all<Row>(`${SELECT} ORDER BY project_id, position`).map(fromRow);

export const entriesOf = (db: Db, projectId: string | null): EntryRecord[] =>
  db.all<Row>(`${SELECT} WHERE project_id IS ? ORDER BY position`, projectId).map(fromRow);

export function findEntry(db: Db, id: string): EntryRecord | undefined {
  const row = db.get<Row>(`${SELECT} WHERE id = ?`, id);
  return row && fromRow(row);
}

export function getEntry(db: Db, id: string): EntryRecord {
  const entry = findEntry(db, id);
  if (!entry) throw new Failure('not_found', 'That entry is no longer in the list.');
  return entry;
}

/** A new entry goes to the end of its list. */
export function putEntry(db: Db, entry: EntryRecord): void {
  db.run(
    `INSERT INTO entries VALUES (
       @id, @projectId, (SELECT coalesce(max(position) + 1, 0) FROM entries), @source, @filters, @enabled, @required)
     ON CONFLICT DO UPDATE SET source = @source, filters = @filters, enabled = @enabled, required = @required`,
    {
      id: entry.id,
      projectId: entry.projectId,
      source: JSON.stringify(sourceOf(entry)),
      filters: JSON.stringify(entry.for),
      enabled: Number(entry.enabled),
      required: Number(entry.required),
    },
  );
  db.run('DELETE FROM entries_off WHERE entry_id = ?', entry.id);
  db.run(
    'INSERT INTO entries_off SELECT ?, id FROM projects WHERE id IN (SELECT value FROM json_each(?))',
    entry.id,
    JSON.stringify(entry.offIn),
  );
}

export function orderEntries(db: Db, ids: string[]): void {
  db.run('UPDATE entries SET position = key FROM json_each(?) WHERE entries.id = value', JSON.stringify(ids));
}

export function moveEntry(db: Db, { id, projectId }: EntryRecord, index: number): void {
  const others = entriesOf(db, projectId).flatMap((entry) => (entry.id === id ? [] : entry.id));
  orderEntries(db, others.toSpliced(index, 0, id));
}

export const deleteEntry = (db: Db, id: string): void => void db.run('DELETE FROM entries WHERE id = ?', id);
