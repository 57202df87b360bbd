// Gemini CLI: GEMINI.md and any other configured name, in the home folder and, once trusted, up to the project root.
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { type Disk, openDisk } from '../../disk.ts';
import { absolute, homeOf, isInside } from '../../paths.ts';
import { realOrSame } from '../../place.ts';
import type { Environment } from '../../vocabulary.ts';
import { importedBy, OUTSIDE_THE_ROOT, openImports, tooDeep } from '../imports.ts';
import { exclusion, type Ledger, mayArrive, type Source, type Verdict, verdict } from '../ledger.ts';
import type { LoadRules } from '../rules.ts';
import { isTable, lastValueAt, readSettings, stringsIn, valueAt } from '../settings.ts';
import { downFrom, nearestWith, optionValues, pathIn, type Start, UNTRUSTED } from '../start.ts';

const IMPORT_HOPS = 5;
const MOST_IMPORTED = 1_000;
const TRUST_LEVELS: unknown[] = ['TRUST_FOLDER', 'TRUST_PARENT', 'DO_NOT_TRUST'];
const SYSTEM: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
};

type Surroundings = Pick<Start, 'folder' | 'env' | 'disk'>;

const userFolderOf = (at: Surroundings) => join(pathIn(at, 'GEMINI_CLI_HOME') ?? homeOf(at.env), '.gemini');

/** The weakest first. */
function settingsLayers(at: Surroundings, ofProject?: unknown): unknown[] {
  const system = SYSTEM[process.platform] ?? '/etc/gemini-cli';
  const read = (folder: string, name: string) => readSettings('jsonc', join(folder, name), at.disk);
  return [
    read(system, 'system-defaults.json'),
    read(userFolderOf(at), 'settings.json'),
    ofProject,
    read(system, 'settings.json'),
  ];
}

/** Gemini's own word on a folder. Undefined if nothing is written about it. */
function ownTrust(at: Surroundings): boolean | undefined {
  const { folder, env, disk } = at;
  if (env.GEMINI_RESTRICTED_MODE === 'true' || env.GEMINI_CLI_TRUST_WORKSPACE === 'false') return false;
  if (env.GEMINI_CLI_TRUST_WORKSPACE === 'true') return true;
  if (lastValueAt(settingsLayers(at), 'security', 'folderTrust', 'enabled') === false) return true;

  const file = pathIn(at, 'GEMINI_CLI_TRUSTED_FOLDERS_PATH') ?? join(userFolderOf(at), 'trustedFolders.json');
  if (!disk.lstat(file).ok) return undefined;
  const listed = readSettings('jsonc', file, disk);
  if (!isTable(listed) || !Object.values(listed).every((level) => TRUST_LEVELS.includes(level))) return false;
  const [longest] = Object.entries(listed)
    .map(([path, level]) => ({ path: resolve(folder, path), level }))
    .filter(({ path, level }) => isInside(realOrSame(level === 'TRUST_PARENT' ? dirname(path) : path, disk), folder))
    .sort((a, b) => b.path.length - a.path.length);
  return longest && longest.level !== 'DO_NOT_TRUST';
}

/** Whether the user has told Gemini not to trust this folder, or its list cannot be read. Preamble never overrides that. */
export const geminiDistrusts = (folder: string, env: Environment, disk: Disk = openDisk()): boolean =>
  ownTrust({ folder: realOrSame(folder, disk), env, disk }) === false;

function refusalOf(start: Start): Verdict | undefined {
  if (start.trusted === false) return verdict('skipped', UNTRUSTED);
  const trust = ownTrust(start);
  if (trust === false) return { ...exclusion('Gemini is set not to trust this folder'), flaw: 'gemini-untrusted' };
  // Preamble vouches for a folder that Gemini has not been asked about.
  if (trust || start.trusted || start.args.includes('--skip-trust')) return undefined;
  return verdict('skipped', 'the folder is not in trustedFolders.json');
}

/** Whatever lies between equal runs of backticks is code, and a path runs to the next space, full stop and all. */
export function geminiImports(text: string): string[] {
  if (!text.includes('@')) return [];
  const prose = text.replace(/(`{1,16})[\s\S]*?\1/g, (code) => code.replaceAll('@', '`'));
  return [...prose.matchAll(/(?<=^|[ \t\r\n])@([A-Za-z./][^ \t\r\n]*)/g)].map(([, typed = '']) => typed);
}

function load(start: Start, ledger: Ledger) {
  const { folder, root, home, args, disk } = start;
  const refusal = refusalOf(start);
  // Only the start folder's settings count, not those at the root.
  const projectSettings = join(folder, '.gemini/settings.json');
  const ofProject = refusal ? undefined : readSettings('jsonc', projectSettings, disk);
  const layers = settingsLayers(start, ofProject);
  const setting = (name: string) => lastValueAt(layers, 'context', name);
  const names = [...new Set([...stringsIn(setting('fileName')).map((name) => name.trim()), 'GEMINI.md'])];
  const markers = stringsIn(setting('memoryBoundaryMarkers') ?? '.git').filter(
    (marker) => !isAbsolute(marker) && !marker.includes('..'),
  );
  const topOf = (at: string) => nearestWith(markers, at, disk) ?? at;
  const mostHops = setting('importFormat') === 'flat' ? Number.POSITIVE_INFINITY : IMPORT_HOPS;

  function takeImports(top: Source, arrival: Verdict) {
    const bounds = realOrSame(topOf(dirname(top.path)), disk);
    // Gemini follows every chain, so a file is in reach if its shortest chain is.
    const queue = [{ file: top, hops: 0 }];
    const reached = new Set<string>();
    for (const { file, hops } of queue) {
      // The raw text, because a byte order mark hides an import that follows it.
      const mentions = geminiImports(file.raw?.toString() ?? '');
      const pathOf = (typed: string) => resolve(dirname(file.path), typed);
      for (const [target] of openImports(file, mentions, pathOf, { ledger, disk })) {
        // A link to a folder above gives one file endless names.
        if (reached.has(target.path) || reached.size >= MOST_IMPORTED) continue;
        reached.add(target.path);
        if (!isInside(bounds, target.real)) ledger.record(target, OUTSIDE_THE_ROOT);
        else if (hops === mostHops) ledger.record(target, tooDeep(IMPORT_HOPS));
        else {
          ledger.record(target, importedBy(file, arrival));
          queue.push({ file: target, hops: hops + 1 });
        }
      }
    }
  }

  const taken = new Map<string, string>();
  function take(files: Source[], arrival: Verdict) {
    // Of two names for one file the first is kept, and its imports are looked for beside that name.
    for (const file of files) {
      const first = taken.get(file.real);
      if (!mayArrive(arrival)) ledger.record(file, arrival);
      else if (first) ledger.record(file, verdict('skipped', `the same file as ${relative(root, first)}`));
      else {
        taken.set(file.real, file.path);
        ledger.record(file, arrival);
        takeImports(file, arrival);
      }
    }
  }

  // A project can configure any name, such as a path that leads out of it or the file that holds Gemini's login.
  const namedBy = valueAt(ofProject, 'context', 'fileName') ? projectSettings : undefined;
  const userFolder = userFolderOf(start);
  const userFiles = names.flatMap((name) =>
    ledger.openAll([userFolder], [name], { scope: 'user', namedBy: /^[^\\/]+\.md$/.test(name) ? undefined : namedBy }),
  );
  take(userFiles, verdict('loaded', 'your own file'));

  const folders = downFrom(topOf(folder), folder);
  const beyondTop = downFrom(root, folder).filter((at) => !folders.includes(at));
  const own = { own: true, namedBy };
  take(ledger.openAll(beyondTop, names, own), refusal ?? verdict('skipped', 'above the memory boundary'));
  const arrival = refusal ?? verdict('loaded', 'between the project root and the start folder');
  take(ledger.openAll(folders, names, own), arrival);

  const includedBy = (layer: unknown) => stringsIn(valueAt(layer, 'context', 'includeDirectories'));

  const flagged = optionValues(args, '--include-directories').flatMap((list) => list.split(','));
  for (const typed of new Set([...layers.flatMap(includedBy), ...flagged])) {
    const at = realOrSame(absolute(typed, folder, home), disk);
    const origin = { namedBy: includedBy(ofProject).includes(typed) ? projectSettings : undefined };
    take(ledger.openAll(downFrom(topOf(at), at), names, origin), refusal ?? verdict('loaded', 'in an included folder'));
  }

  const onDemand = refusal ?? verdict('on_demand', 'loads when a tool touches this folder');
  take(ledger.openAll(start.below(...names), names), onDemand);

  if (names.includes('AGENTS.md')) return;
  const unread = verdict('skipped', 'read only if context.fileName names it');
  for (const file of ledger.openAll([...downFrom(root, folder), ...start.below('AGENTS.md')], ['AGENTS.md'], own))
    ledger.record(file, refusal?.excluded ? { ...refusal, flaw: undefined } : unread);
}

export const gemini: LoadRules = { load, loadsBelow: 'trusted', settings: ['.gemini/settings.json'] };
