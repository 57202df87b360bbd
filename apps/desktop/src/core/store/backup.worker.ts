import { workerData } from 'node:worker_threads';
import { messageOf } from '@preamble/contract';
import Sqlite from 'better-sqlite3';
import type { Home } from '../home.ts';
import { copyDatabase } from './backups.ts';

const home: Home = workerData;
const sqlite = new Sqlite(home.database, { readonly: true });
try {
  // Copies of a damaged database would push the good ones out.
  if (sqlite.pragma('quick_check(1)', { simple: true }) !== 'ok') {
    throw new Error(`the database ${home.database} is damaged. Restore a backup in Settings.`);
  }
  copyDatabase(sqlite, home, 'daily');
} catch (error) {
  // SQLite's own error class does not survive the way to the main thread.
  throw new Error(messageOf(error));
} finally {
  sqlite.close();
}
