import { DEFAULT_PREFERENCES, type Preferences } from '@preamble/contract';
import type { Db } from './database.ts';

export function getPreferences(db: Db): Preferences {
  const rows = db.all<{ name: string; value: string }>('SELECT name, value FROM preferences');
  return { ...DEFAULT_PREFERENCES, ...Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) };
}

export function setPreferences(db: Db, change: Partial<Preferences>): void {
  for (const [name, value] of Object.entries(change)) {
    if (value !== undefined) db.run('REPLACE INTO preferences VALUES (?, ?)', name, JSON.stringify(value));
  }
}
