import path from 'node:path';
import { type Exposure, Failure, type Project } from '@preamble/contract';
import type { Db } from './database.ts';
import { newId } from './ids.ts';

export const listProjects = (db: Db): Project[] =>
  db
    .all<{ id: string; path: string; trusted: number }>('SELECT id, path, trusted FROM projects ORDER BY rowid')
    .map((row) => ({ ...row, name: path.basename(row.path) || row.path, trusted: Boolean(row.trusted) }));

export const projectAt = (db: Db, folder: string): Project | undefined =>
  listProjects(db).find((project) => project.path === folder);

export function getProject(db: Db, id: string): Project {
  const project = listProjects(db).find((each) => each.id === id);
  if (!project) throw new Failure('not_found', `There is no project ${id}.`);
  return project;
}

export function addProject(db: Db, folder: string, trusted: boolean, id = newId()): Project {
  db.run('INSERT INTO projects VALUES (?, ?, ?)', id, folder, Number(trusted));
  return getProject(db, id);
}

export function setTrust(db: Db, id: string, trusted: boolean): void {
  db.run('UPDATE projects SET trusted = ? WHERE id = ?', Number(trusted), id);
  if (!trusted) db.run('DELETE FROM consents WHERE project_id = ?', id);
}

/** Its threads' folders move along, but for worktrees that lie elsewhere. */
export function moveProject(db: Db, { id, path: from }: Project, to: string): void {
  db.run('UPDATE projects SET path = ? WHERE id = ?', to, id);
  db.run(
    `UPDATE threads SET folder = @to || substr(folder, length(@from) + 1)
     WHERE project_id = @id AND instr(folder || @separator, @from || @separator) = 1`,
    { id, from, to, separator: path.sep },
  );
}

export const deleteProject = (db: Db, id: string): void => void db.run('DELETE FROM projects WHERE id = ?', id);

// The reason names the agent or a link's target, so a yes does not carry over to another.
const consentKey = ({ path: file, reason }: Exposure) => JSON.stringify([file, reason]);

export const withoutConsent = (db: Db, id: string, exposures: Exposure[]): Exposure[] =>
  exposures.filter(
    (each) => !db.get('SELECT 1 FROM consents WHERE project_id = ? AND exposure = ?', id, consentKey(each)),
  );

export function consentTo(db: Db, id: string, exposures: Exposure[]): void {
  for (const each of exposures) db.run('REPLACE INTO consents VALUES (?, ?)', id, consentKey(each));
}

export function deleteUnusedProject(db: Db, id: string): void {
  db.run(
    `DELETE FROM projects WHERE id = @id AND NOT EXISTS (
       SELECT 1 FROM threads WHERE project_id = @id UNION ALL SELECT 1 FROM entries WHERE project_id = @id
       UNION ALL SELECT 1 FROM revisions WHERE owner = @id GROUP BY name HAVING max(number) AND text != '')`,
    { id },
  );
}
