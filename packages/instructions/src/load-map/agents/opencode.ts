// OpenCode: one global file, every file of one name up to the git root, and whatever its configuration lists.
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { orNull } from '../../disk.ts';
import { absolute, upFrom } from '../../paths.ts';
import type { Exposure } from '../../vocabulary.ts';
import { exclusion, type Ledger, MOST_READ, type Source, type Verdict, verdict } from '../ledger.ts';
import { expand } from '../patterns.ts';
import type { LoadRules } from '../rules.ts';
import { parse, readSettings, stringsIn, valueAt } from '../settings.ts';
import { downFrom, gitRootOf, inProject, isOn, isProjectText, pathIn, type Start, UNTRUSTED } from '../start.ts';
import { filesIn } from '../walk.ts';

const NAMES = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'];
const CONFIG_NAMES = ['opencode.json', 'opencode.jsonc'];

const configsIn = (folders: string[]) => folders.flatMap((at) => CONFIG_NAMES.map((name) => join(at, name)));

/** The nearest first. Outside git the walk goes on to the top of the disk. */
function foldersOf({ folder, disk }: Start): string[] {
  const top = gitRootOf(folder, disk);
  return top ? downFrom(top, folder).reverse() : upFrom(folder);
}

const projectConfigs = (start: Start) => {
  const folders = foldersOf(start);
  return configsIn([...folders.toReversed(), ...folders.map((at) => join(at, '.opencode'))]);
};

const globalFolderOf = (start: Start) =>
  join(pathIn(start, 'XDG_CONFIG_HOME') ?? join(start.home, '.config'), 'opencode');

/** Each entry of `instructions`, with the file that holds it. The lists add up, except within the global folder. */
function listedInstructions(start: Start, withProject: boolean): { typed: string; config?: string }[] {
  const { home, env, disk } = start;
  const listOf = (settings: unknown) => valueAt(settings, 'instructions');
  const listIn = (config: string) => listOf(readSettings('jsonc', config, disk));
  const globalFolder = globalFolderOf(start);
  const configs = [
    [join(globalFolder, 'config.json'), ...configsIn([globalFolder])].findLast(listIn),
    pathIn(start, 'OPENCODE_CONFIG'),
    ...(withProject ? projectConfigs(start) : []),
    ...configsIn(stringsIn([join(home, '.opencode'), pathIn(start, 'OPENCODE_CONFIG_DIR')])),
  ];
  const inline = env.OPENCODE_CONFIG_CONTENT && parse('jsonc', env.OPENCODE_CONFIG_CONTENT);
  return [
    ...stringsIn(configs).flatMap((config) => stringsIn(listIn(config)).map((typed) => ({ typed, config }))),
    ...stringsIn(listOf(inline)).map((typed) => ({ typed })),
  ];
}

const withVariables = (typed: string, { env }: Start) =>
  typed.replace(/\{env:([^}]+)\}/g, (_, name) => env[name] ?? '');

/** A relative pattern is tried in every folder of the walk. An absolute one is a pattern in its last name only. */
function matchesOf(typed: string, folders: string[], { home, disk }: Start): string[] {
  const pattern = typed.startsWith('~/') ? join(home, typed.slice(2)) : typed;
  return isAbsolute(pattern)
    ? expand(resolve(dirname(pattern)), basename(pattern), disk, { dot: false })
    : folders.flatMap((at) => expand(at, pattern, disk));
}

function load(start: Start, ledger: Ledger) {
  const { home, env } = start;
  const readsClaude = !isOn(env.OPENCODE_DISABLE_CLAUDE_CODE) && !isOn(env.OPENCODE_DISABLE_CLAUDE_CODE_PROMPT);
  const userFolder = pathIn(start, 'OPENCODE_CONFIG_DIR') ?? globalFolderOf(start);
  const folders = foldersOf(start);

  let refusal: Verdict | undefined;
  if (isOn(env.OPENCODE_DISABLE_PROJECT_CONFIG)) refusal = exclusion('switched off by OPENCODE_DISABLE_PROJECT_CONFIG');
  if (start.trusted === false) refusal = verdict('skipped', UNTRUSTED);

  const taken = new Set<string>();
  function take(file: Source, arrival: Verdict) {
    if (!taken.has(file.path)) ledger.record(file, arrival);
    if (arrival.status === 'loaded') taken.add(file.path);
  }

  /** Only the first group with anything at its paths is taken, be that an empty file or a folder. */
  function takeFirst(groups: string[][], arrival: Verdict, scope?: 'user') {
    const isOff = (path: string) => !readsClaude && basename(path) === 'CLAUDE.md';
    const chosen = groups.find((paths) => paths.some((path) => !isOff(path) && start.disk.stat(path).ok));
    for (const path of groups.flat()) {
      const file = ledger.open(path, { scope, own: basename(path) === 'AGENTS.md' });
      if (!file) continue;
      if (isOff(path)) take(file, verdict('skipped', "OpenCode is set not to read Claude Code's files"));
      else if (chosen?.includes(path)) take(file, arrival);
      else take(file, verdict('skipped', `only a fallback for ${basename(chosen?.[0] ?? '')}`));
    }
  }

  const byName = (among: string[]) => NAMES.map((name) => among.map((at) => join(at, name)));

  takeFirst(
    [[join(userFolder, 'AGENTS.md')], [join(home, '.claude/CLAUDE.md')]],
    verdict('loaded', 'your own file'),
    'user',
  );
  takeFirst(byName(folders), refusal ?? verdict('loaded', 'between the start folder and the git root'));

  for (const { typed, config } of listedInstructions(start, !refusal)) {
    const origin = { namedBy: config };
    // A setting is shown only if it belongs to the project. The user's own list serves many, and may hold a token.
    const isShown = config !== undefined && isProjectText(start, config);
    if (/^https?:\/\//.test(typed)) {
      if (isShown) ledger.recordAbsent(typed, origin, verdict('unverified', 'fetched at every start'));
      continue;
    }
    const paths = matchesOf(withVariables(typed, start), refusal ? [userFolder] : folders, start);
    const files = paths.flatMap((path) => ledger.open(path, origin) ?? []);
    for (const file of files) take(file, verdict('loaded', 'listed under "instructions"'));
    if (isShown && files.length === 0) {
      const path = absolute(typed, dirname(config).replace(/[\\/]\.opencode$/, ''), home);
      ledger.recordAbsent(path, origin, verdict('skipped', 'matches no file', 'opencode-instructions-missing'));
    }
  }

  // OPENCODE_DISABLE_PROJECT_CONFIG does not cover these.
  for (const at of start.below(...NAMES))
    takeFirst(byName([at]), verdict('on_demand', 'attached when OpenCode reads a file in this folder'));
}

const configsOfProject = (start: Start) => projectConfigs(start).filter((config) => inProject(start, config));

/** OPENCODE_DISABLE_PROJECT_CONFIG does not keep a repository's plugins from running. */
function plugins(start: Start): Exposure[] {
  const { disk } = start;
  const scripts = foldersOf(start)
    .filter((at) => inProject(start, at))
    .flatMap((at) => ['plugin', 'plugins'].flatMap((name) => filesIn(join(at, '.opencode', name), /\.[jt]s$/, disk)));
  const namesPlugins = (config: string) =>
    ['plugin', 'plugins'].some((key) => [valueAt(readSettings('jsonc', config, disk), key) ?? []].flat().length > 0);
  return [
    ...scripts.map((path) => ({ path, reason: 'OpenCode runs this plugin' })),
    ...configsOfProject(start)
      .filter(namesPlugins)
      .map((path) => ({ path, reason: 'OpenCode runs the plugins that this lists' })),
  ];
}

/** `{file:path}` anywhere in a configuration stands for that file's text. */
function inlinedFromOutside(start: Start): Exposure[] {
  const { home, disk } = start;
  return configsOfProject(start).flatMap((config) =>
    [...(orNull(disk.text(config, MOST_READ)) ?? '').matchAll(/\{file:([^{}]+)\}/g)]
      .map(([, typed = '']) => absolute(withVariables(typed, start), dirname(config), home))
      .filter((path) => disk.stat(path).ok && !isProjectText(start, path))
      .map((path) => ({ path, reason: `${config} makes OpenCode read this file from outside the project` })),
  );
}

const exposures = (start: Start): Exposure[] => (start.trusted === false ? plugins(start) : inlinedFromOutside(start));

export const opencode: LoadRules = { load, exposures, loadsBelow: 'any', settings: [...CONFIG_NAMES, '.opencode'] };
