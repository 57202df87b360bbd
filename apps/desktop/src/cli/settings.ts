import { Failure, type Provider, type Settings } from '@preamble/contract';
import { findProvider } from '@preamble/instructions';
import { homeOf } from '../core/home.ts';
import type { Db } from '../core/store/database.ts';

/** Reads the store, whether or not the app is running. */
export async function fromStore<Value>(read: (db: Db) => Value): Promise<Value> {
  const { explained, readDatabase } = await import('../core/store/database.ts');
  const home = homeOf(process.env);
  return explained(home, () => {
    const db = readDatabase(home);
    const value = db.transaction(() => read(db));
    db.close();
    return value;
  });
}

/** The settings file if one is named, else the store. A stored secret reads as `MASK`. */
export async function loadSettings(file?: string): Promise<Settings> {
  if (file === undefined) return fromStore((await import('../core/store/settings.ts')).settingsOf);
  const { readText } = await import('../core/settings-file/read.ts');
  const { asSettings, parseSettingsFile } = await import('../core/settings-file/parse.ts');
  return asSettings(parseSettingsFile(await readText(file)));
}

/** Naming a provider that does not exist is a wrong call. */
export function namedProvider(settings: Settings, id: string): Provider {
  try {
    return findProvider(settings, id);
  } catch (error) {
    throw new Failure('invalid', (error as Error).message);
  }
}
