import { changeSettings } from '../announce.ts';
import { exportSettings } from '../settings-file/export.ts';
import { importSettings } from '../settings-file/import.ts';
import { parseSettingsFile } from '../settings-file/parse.ts';
import { listBackups } from '../store/backups.ts';
import { setPreferences } from '../store/preferences.ts';
import { settingsOf, viewOf } from '../store/settings.ts';
import type { Handlers } from './handlers.ts';

export const settings = {
  'settings.get': (_, { db }) => viewOf(db),
  async 'settings.import'({ text, dryRun }, core) {
    const changes = await importSettings(core, parseSettingsFile(text), core.caller.author, dryRun);
    await core.runs.endDistrusted();
    return changes;
  },
  'settings.export': (_, { db, userHome }) => exportSettings(settingsOf(db), userHome),
  'preferences.set': (change, core) => changeSettings(core, () => setPreferences(core.db, change)),
  'backup.list': (_, { home }) => listBackups(home),
} satisfies Partial<Handlers>;
