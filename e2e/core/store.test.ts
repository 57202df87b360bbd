import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { homeOf } from '../../apps/desktop/src/core/home.ts';
import { listBackups, restoreBackup } from '../../apps/desktop/src/core/store/backups.ts';
import { explain, openDatabase, readDatabase } from '../../apps/desktop/src/core/store/database.ts';
import { migrations } from '../../apps/desktop/src/core/store/migrations.ts';
import { startCore } from '../harness/core.ts';
import { test } from './world.ts';

const MEMORY = { owner: 'global', name: 'memory' } as const;
const NEXT_FORMAT = [...migrations, 'ALTER TABLE projects ADD COLUMN colour TEXT'];

test('the store uses WAL and foreign keys, and only the user can read its files', async ({ scratch, core }) => {
  await core.call('field.save', { ...MEMORY, text: 'private', base: 0 });
  await core.keepUp();
  const home = homeOf(scratch.env);
  const files = fs.readdirSync(home.folder, { recursive: true }).map((name) => path.join(home.folder, name));
  expect(files).toContain(`${home.database}-wal`);
  for (const file of [home.folder, ...files]) expect(fs.statSync(file).mode & 0o077, file).toBe(0);
  const db = openDatabase(home);
  expect(() => db.run("INSERT INTO queue (thread_id, message) VALUES ('nobody', '')")).toThrow('FOREIGN KEY');
  db.close();
});

test('a newer database is refused by name and left untouched', ({ scratch }) => {
  const home = homeOf(scratch.env);
  openDatabase(home, NEXT_FORMAT).close();
  const before = fs.readFileSync(home.database);
  for (const open of [openDatabase, readDatabase]) {
    expect(() => open(home)).toThrow(`${home.database} was written by a newer Preamble`);
  }
  expect(fs.readFileSync(home.database).equals(before)).toBe(true);
});

test('a migration is preceded by a backup, and one that fails changes nothing', ({ scratch }) => {
  const home = homeOf(scratch.env);
  openDatabase(home).close();
  expect(() => openDatabase(home, [...migrations, 'DELETE FROM entries; nonsense'])).toThrow('syntax');
  const db = openDatabase(home, NEXT_FORMAT);
  expect(db.all('SELECT id FROM entries')).toHaveLength(1);
  db.close();
  const backup = new Sqlite(path.join(home.backups, listBackups(home)[0].name), { readonly: true });
  expect(backup.pragma('user_version', { simple: true })).toBe(migrations.length);
});

test('a reader sees an older database in the present format without changing it', ({ scratch }) => {
  const home = homeOf(scratch.env);
  const old = openDatabase(home);
  old.run("INSERT INTO projects VALUES ('p', '/shop', 1)");
  old.close();
  const before = fs.readFileSync(home.database);
  expect(readDatabase(home, NEXT_FORMAT).all('SELECT path, colour FROM projects')).toEqual([
    { path: '/shop', colour: null },
  ]);
  expect(fs.readFileSync(home.database).equals(before)).toBe(true);
});

test('a damaged database is named and never overwritten, and the daily backup brings the data back', async ({
  scratch,
}) => {
  const home = homeOf(scratch.env);
  const core = startCore(scratch);
  await core.call('field.save', { ...MEMORY, text: 'worth keeping', base: 0 });
  await core.keepUp();
  await core.keepUp();
  const backups = await core.call('backup.list', {});
  expect(backups).toHaveLength(1);
  await core.close();

  const damaged = fs.readFileSync(home.database).fill('x', 0, 4096);
  fs.writeFileSync(home.database, damaged);
  const error = await Promise.try(() => openDatabase(home)).catch((thrown) => thrown);
  expect(explain(error, home)).toContain(`${home.database} is damaged`);

  restoreBackup(home, backups[0].name);
  const [aside] = fs.globSync(path.join(home.folder, 'replaced-*.db'));
  expect(fs.readFileSync(aside).equals(damaged)).toBe(true);
  const again = startCore(scratch);
  expect((await again.call('field.get', MEMORY)).text).toBe('worth keeping');
  await again.close();
});

test('a deleted thread can be restored until the upkeep of a later day', async ({ scratch, core, shop }) => {
  const launch = async () =>
    (await core.call('thread.launch', { folder: shop, provider: 'claude', memory: 'kept' })).id;
  const [today, lastWeek] = [await launch(), await launch()];
  for (const id of [today, lastWeek]) await core.call('thread.delete', { id });
  new Sqlite(homeOf(scratch.env).database).prepare('UPDATE threads SET deleted_at = 1 WHERE id = ?').run(lastWeek);
  await core.keepUp();
  await core.call('thread.restore', { id: today });
  expect((await core.call('field.get', { owner: today, name: 'memory' })).text).toBe('kept');
  await expect(core.call('thread.restore', { id: lastWeek })).rejects.toThrow('no thread');
  expect(await core.call('field.history', { owner: lastWeek, name: 'memory' })).toEqual([]);
});
