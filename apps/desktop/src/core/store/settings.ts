import type { Entry, Settings, SettingsView, ThreadFields } from '@preamble/contract';
import type { Db } from './database.ts';
import { listEntries } from './entries.ts';
import { GLOBAL_MEMORY, getField } from './fields.ts';
import { getPreferences } from './preferences.ts';
import { listProjects } from './projects.ts';
import { isBuiltIn, listProviders } from './providers.ts';

/** The store as the library takes it. Secrets read as `MASK`. */
export function settingsOf(db: Db): Settings {
  const projects = listProjects(db);
  const lists = Map.groupBy(listEntries(db), (entry) => entry.projectId);
  const entriesOf = (projectId: string | null): Entry[] =>
    (lists.get(projectId) ?? []).map(({ projectId: _, offIn, ...entry }) => ({
      ...entry,
      offIn: projects.filter(({ id }) => offIn.includes(id)).map(({ path }) => path),
    }));
  return {
    providers: listProviders(db).map(({ provider }) => provider),
    entries: entriesOf(null),
    memory: getField(db, GLOBAL_MEMORY).text,
    projects: projects.map(({ id, path, trusted }) => ({
      path,
      trusted,
      entries: entriesOf(id),
      memory: getField(db, { owner: id, name: 'memory' }).text,
    })),
  };
}

export function fieldsOf(db: Db, threadId: string): ThreadFields {
  const memory = getField(db, { owner: threadId, name: 'memory' });
  const byAgent = new Set(memory.agentLines);
  const lines = Object.groupBy(memory.text.split('\n'), (line) => (byAgent.has(line) ? 'agent' : 'user'));
  return {
    instructions: getField(db, { owner: threadId, name: 'instructions' }).text,
    memory: lines.user?.join('\n') ?? '',
    agentMemory: lines.agent?.join('\n') ?? '',
  };
}

/** The store as the window takes it. */
export const viewOf = (db: Db): SettingsView => ({
  providers: listProviders(db).map(({ provider }) => ({ ...provider, builtIn: isBuiltIn(provider.id) })),
  projects: listProjects(db),
  entries: listEntries(db),
  preferences: getPreferences(db),
});
