import fs from 'node:fs';
import path from 'node:path';
import type Sqlite from 'better-sqlite3';
import type { Home } from '../home.ts';

const DAILY_KEPT = 7;
const stamp = () => new Date().toISOString().replace(/[:.]/g, '-');

/** Newest first. */
export function listBackups(home: Home) {
  const names = fs.existsSync(home.backups) ? fs.readdirSync(home.backups) : [];
  return names
    .filter((name) => name.endsWith('.db'))
    .map((name) => {
      const { mtimeMs, size } = fs.statSync(path.join(home.backups, name));
      return { name, at: Math.round(mtimeMs), bytes: size };
    })
    .sort((a, b) => b.at - a.at);
}

export const dailyBackups = (home: Home) => listBackups(home).filter(({ name }) => name.startsWith('daily-'));

export function copyDatabase(sqlite: Sqlite.Database, home: Home, label: string): void {
  fs.mkdirSync(home.backups, { recursive: true, mode: 0o700 });
  const partial = path.join(home.backups, 'partial');
  try {
    fs.rmSync(`${partial}-journal`, { force: true });
    fs.writeFileSync(partial, '', { mode: 0o600 });
    sqlite.prepare('VACUUM INTO ?').run(partial);
    fs.renameSync(partial, path.join(home.backups, `${label}-${stamp()}.db`));
  } finally {
    fs.rmSync(partial, { force: true });
  }
  for (const { name } of dailyBackups(home).slice(DAILY_KEPT)) fs.rmSync(path.join(home.backups, name));
}

export function backupPath(home: Home, name: string): string {
  if (!listBackups(home).some((backup) => backup.name === name)) throw new Error(`There is no backup named ${name}.`);
  return path.join(home.backups, name);
}

/** The database must be closed. It is moved aside, never overwritten. */
export function restoreBackup(home: Home, name: string): void {
  const incoming = `${home.database}.incoming`;
  fs.copyFileSync(backupPath(home, name), incoming);
  const aside = path.join(home.folder, `replaced-${stamp()}.db`);
  for (const suffix of ['', '-wal', '-shm']) {
    if (fs.existsSync(home.database + suffix)) fs.renameSync(home.database + suffix, aside + suffix);
  }
  fs.renameSync(incoming, home.database);
}
