import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  type Author,
  type EntryRecord,
  type EntrySource,
  Failure,
  type FieldRef,
  type ImportChange,
  MASK,
} from '@preamble/contract';
import { absolute } from '@preamble/instructions';
import { changeSettings } from '../announce.ts';
import type { Context } from '../context.ts';
import { diffOf } from '../diff.ts';
import { writeField } from '../fields.ts';
import { entriesOf, getEntry, orderEntries, putEntry, sourceOf } from '../store/entries.ts';
import { GLOBAL_MEMORY, getField } from '../store/fields.ts';
import { newId } from '../store/ids.ts';
import { addProject, projectAt, setTrust } from '../store/projects.ts';
import { findProvider, putProvider } from '../store/providers.ts';
import { seal, unsealValue } from '../store/secrets.ts';
import { settingsOf } from '../store/settings.ts';
import { logChange } from '../threads/work-log.ts';
import type { UndoStep } from '../undo.ts';
import { exportSettings } from './export.ts';
import { mergeProvider, type SettingsFile } from './parse.ts';

type Change = ImportChange & { undo: UndoStep };

const identity = (entry: EntrySource) => JSON.stringify(sourceOf(entry));

function nameOf(entry: EntrySource): string {
  if ('file' in entry) return entry.file;
  return 'text' in entry
    ? `the text "${entry.text.trim().split('\n', 1).join().slice(0, 60).toWellFormed()}"`
    : 'auto-detect';
}

function* importProvider({ db, keychain }: Context, given: SettingsFile['providers'][number]): Generator<Change> {
  const before = findProvider(db, given.id);
  const merged = mergeProvider(given, before?.provider);
  for (const [name, secret] of Object.entries(before?.sealed ?? {})) {
    // `${NAME}` is how this very secret was exported.
    if ([`\${${name}}`, unsealValue(secret, keychain)].includes(merged.env[name])) merged.env[name] = MASK;
  }
  const after = seal(merged, before, keychain);
  if (isDeepStrictEqual(after, before)) return;
  putProvider(db, after);
  const what = `Provider ${given.id}, which runs ${[merged.command, ...merged.args].join(' ')}`;
  yield {
    action: before ? 'change' : 'add',
    what,
    undo: { step: 'provider', id: given.id, before: before ?? null, after },
  };
}

function* importProject({ db }: Context, folder: string, trusted: boolean | undefined): Generator<Change> {
  const before = projectAt(db, folder);
  if (before && (trusted === undefined || trusted === before.trusted)) return;
  const { id } = before ?? addProject(db, folder, false);
  setTrust(db, id, trusted ?? false);
  const what = `Project ${folder}, ${trusted ? 'trusted' : 'not trusted'}`;
  yield { action: before ? 'change' : 'add', what, undo: { step: 'project', id, before: before ?? null } };
}

function* importMemory(
  core: Context,
  ref: FieldRef,
  text: string | undefined,
  what: string,
  author: Author,
): Generator<Change> {
  const before = getField(core.db, ref);
  // An empty text would delete, and import never does.
  if (!text || text === before.text) return;
  writeField(core, ref, { text, author });
  yield { action: before.text ? 'change' : 'add', what, undo: { step: 'field', before, after: text } };
}

function* importEntries(
  { db }: Context,
  list: { projectId: string | null; name: string; entries: SettingsFile['entries'] },
  idOf: (project: string) => string | undefined,
): Generator<Change> {
  const unmatched = Map.groupBy(entriesOf(db, list.projectId), identity);
  // Rows that name the same file for different providers find their own counterparts first.
  const claim = (given: EntrySource, fits: (old: EntryRecord) => boolean) => {
    const twins = unmatched.get(identity(given)) ?? [];
    const index = twins.findIndex(fits);
    return index < 0 ? undefined : twins.splice(index, 1)[0];
  };
  const exact = list.entries.map((given) => claim(given, (old) => isDeepStrictEqual(old.for, given.for ?? ['*'])));
  const named: string[] = [];
  for (const [index, given] of list.entries.entries()) {
    const before = exact[index] ?? claim(given, () => true);
    if (!before && 'detect' in given && given.enabled === false && !list.projectId) continue;
    const after: EntryRecord = {
      ...sourceOf(given),
      id: before?.id ?? newId(),
      projectId: list.projectId,
      for: given.for ?? before?.for ?? ['*'],
      enabled: given.enabled ?? before?.enabled ?? true,
      required: given.required ?? before?.required ?? false,
      offIn: [...new Set([...(before?.offIn ?? []), ...(given.offIn ?? []).flatMap((project) => idOf(project) ?? [])])],
    };
    named.push(after.id);
    if (isDeepStrictEqual(after, before)) continue;
    putEntry(db, after);
    const what = `In ${list.name}: ${nameOf(given)}`;
    yield {
      action: before ? 'change' : 'add',
      what,
      undo: { step: 'entry', id: after.id, before: before ?? null, after: getEntry(db, after.id) },
    };
  }

  // The rows that the file names take its order; the others keep their places.
  const before = entriesOf(db, list.projectId).map(({ id }) => id);
  const isNamed = new Set(named);
  const after = before.map((id) => (isNamed.has(id) ? (named.shift() ?? id) : id));
  if (isDeepStrictEqual(after, before)) return;
  orderEntries(db, after);
  yield { action: 'change', what: `The order of ${list.name}`, undo: { step: 'order', before } };
}

function* merge(core: Context, file: SettingsFile, folders: Map<string, string>, author: Author): Generator<Change> {
  const folderOf = (typed: string) => folders.get(typed) ?? typed;
  const idOf = (typed: string) => projectAt(core.db, folderOf(typed))?.id;
  for (const provider of file.providers) yield* importProvider(core, provider);
  for (const project of file.projects) yield* importProject(core, folderOf(project.path), project.trusted);
  // A switch that is off for a project must stay off, so that project has to be known.
  for (const typed of folders.keys()) yield* importProject(core, folderOf(typed), undefined);

  yield* importEntries(core, { projectId: null, name: 'the global list', entries: file.entries }, idOf);
  yield* importMemory(core, GLOBAL_MEMORY, file.memory, 'Global memory', author);
  for (const { path: typed, entries, memory } of file.projects) {
    const [id = '', name] = [idOf(typed), path.basename(folderOf(typed))];
    yield* importEntries(core, { projectId: id, name: `the list of ${name}`, entries }, idOf);
    yield* importMemory(core, { owner: id, name: 'memory' }, memory, `Memory of ${name}`, author);
  }
}

/** Each project path of the file, as the store would name it. A folder that is not there yet keeps its path. */
async function locateProjects(core: Context, file: SettingsFile): Promise<Map<string, string>> {
  const typed = new Set([
    ...file.projects.map((project) => project.path),
    ...file.entries.flatMap(({ offIn }) => offIn ?? []),
  ]);
  const located = [...typed].map(async (each) => {
    const folder = absolute(each, core.userHome, core.userHome);
    const place = await core.read('locate', { folder, projects: [], home: core.userHome }).catch(() => null);
    const trusts = file.projects.some((project) => project.path === each && project.trusted);
    if (trusts && place && place.folder !== place.root) {
      throw new Failure(
        'failed',
        `In the settings file, ${each} is only a folder of the repository ${place.root}. Trust is given to a whole repository: name its root.`,
      );
    }
    return [each, place?.project ?? folder] as const;
  });
  return new Map(await Promise.all(located));
}

/** Merges a settings file into the store, all or nothing. A dry run does the same and rolls it back. */
export async function importSettings(
  core: Context,
  file: SettingsFile,
  author: Author,
  dryRun: boolean,
): Promise<ImportChange[]> {
  const folders = await locateProjects(core, file);
  const snapshot = () => exportSettings(settingsOf(core.db), core.userHome);
  const apply = () => {
    const before = snapshot();
    const changes = [...merge(core, file, folders, author)];
    if (author !== 'window' && changes.length > 0) {
      const undo = changes.map((change) => change.undo);
      logChange(core, null, { author, what: 'Settings', diff: diffOf(before, snapshot()) }, undo);
    }
    return changes.map(({ action, what }) => ({ action, what }));
  };
  return dryRun ? core.db.rehearse(apply) : changeSettings(core, apply);
}
