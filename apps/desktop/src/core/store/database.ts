import fs from 'node:fs';
import { messageOf } from '@preamble/contract';
import Sqlite from 'better-sqlite3';
import type { Home } from '../home.ts';
import { copyDatabase } from './backups.ts';
import { migrations } from './migrations.ts';

export interface Db {
  get<Row>(sql: string, ...params: unknown[]): Row | undefined;
  all<Row>(sql: string, ...params: unknown[]): Row[];
  /** Gives the id of the row that it inserted. */
  run(sql: string, ...params: unknown[]): number;
  transaction<Value>(work: () => Value): Value;
  /** A transaction that is always rolled back. */
  rehearse<Value>(work: () => Value): Value;
  /** Runs now, or when the open transaction commits; never if it rolls back. */
  afterCommit(work: () => void): void;
  close(): void;
}

function wrap(sqlite: Sqlite.Database): Db {
  const statements = new Map<string, Sqlite.Statement>();
  const waiting: (() => void)[] = [];
  const prepared = (sql: string) => {
    const statement = statements.get(sql) ?? sqlite.prepare(sql);
    statements.set(sql, statement);
    return statement;
  };
  return {
    get: <Row>(sql: string, ...params: unknown[]) => prepared(sql).get(...params) as Row | undefined,
    all: <Row>(sql: string, ...params: unknown[]) => prepared(sql).all(...params) as Row[],
    run: (sql, ...params) => Number(prepared(sql).run(...params).lastInsertRowid),
    transaction(work) {
      const before = waiting.length;
      try {
        return sqlite.transaction(work)();
      } catch (error) {
        waiting.length = before;
        throw error;
      } finally {
        if (!sqlite.inTransaction) for (const next of waiting.splice(0)) next();
      }
    },
    rehearse(work) {
      sqlite.exec('BEGIN');
      try {
        return work();
      } finally {
        waiting.length = 0;
        if (sqlite.inTransaction) sqlite.exec('ROLLBACK');
      }
    },
    afterCommit: (work) => (sqlite.inTransaction ? void waiting.push(work) : work()),
    close: () => void sqlite.close(),
  };
}

const CAUSES: [code: RegExp, cause: string][] = [
  [/^SQLITE_FULL/, 'cannot be written: the disk is full. Free some space and try again'],
  [/^SQLITE_(READONLY|CANTOPEN|PERM)/, 'cannot be written: it is read-only, or not yours'],
  [/^SQLITE_(CORRUPT|NOTADB)/, 'is damaged. It was left as it is; a backup can be restored from the app'],
  [/^SQLITE_(BUSY|LOCKED)/, 'is in use by another program'],
  [/^SQLITE_IOERR/, 'cannot be written: the disk is full or failing'],
];

/** Any error in words for the user. SQLite's own words name neither the file nor the way out. */
export function explain(error: unknown, home: Home): string {
  const cause = error instanceof Sqlite.SqliteError && CAUSES.find(([code]) => code.test(error.code))?.[1];
  if (cause) return `The database ${home.database} ${cause}.`;
  return messageOf(error);
}

export function explained<Value>(home: Home, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw new Error(explain(error, home), { cause: error });
  }
}

/** Opens the database without the right to change it, and refuses one from a newer Preamble. */
function inspect(file: string, steps: string[]) {
  const sqlite = new Sqlite(file, { readonly: true });
  try {
    const version = Number(sqlite.pragma('user_version', { simple: true }));
    if (version <= steps.length) return { sqlite, version };
    throw new Error(
      `The database ${file} was written by a newer Preamble (format ${version}; this one reads up to ${steps.length}). ` +
        'It was left as it is. Update Preamble to open it.',
    );
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

function migrate(sqlite: Sqlite.Database, from: number, steps: string[]): Db {
  sqlite.pragma('foreign_keys = ON');
  for (const [index, step] of steps.entries()) {
    if (index >= from) sqlite.transaction(() => sqlite.exec(step).pragma(`user_version = ${index + 1}`))();
  }
  return wrap(sqlite);
}

/** For the main process, the only writer. */
export function openDatabase(home: Home, steps = migrations): Db {
  fs.mkdirSync(home.folder, { recursive: true, mode: 0o700 });
  // SQLite gives its journal files the mode of this one.
  if (!fs.existsSync(home.database)) fs.writeFileSync(home.database, '', { mode: 0o600 });
  const { sqlite: found, version } = inspect(home.database, steps);
  if (version > 0 && version < steps.length) copyDatabase(found, home, `before-format-${steps.length}`);
  found.close();

  const sqlite = new Sqlite(home.database, { timeout: 1000 });
  sqlite.pragma('journal_mode = WAL');
  sqlite.pragma('synchronous = NORMAL');
  return migrate(sqlite, version, steps);
}

/** For everyone else. A missing or older database is brought up to date in memory only. */
export function readDatabase(home: Home, steps = migrations): Db {
  if (!fs.existsSync(home.database)) return migrate(new Sqlite(':memory:'), 0, steps);
  const { sqlite, version } = inspect(home.database, steps);
  if (version === steps.length) return wrap(sqlite);
  // SQLite opens no image that is marked as WAL, which these two header bytes do.
  const image = version === 0 ? ':memory:' : sqlite.serialize().fill(1, 18, 20);
  sqlite.close();
  return migrate(new Sqlite(image), version, steps);
}
