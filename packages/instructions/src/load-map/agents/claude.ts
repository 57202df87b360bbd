// Claude Code: the managed and user files, then every folder from the top of the disk down to the start folder.
import { dirname, extname, join, relative } from 'node:path';
import { absolute, isInside, upFrom } from '../../paths.ts';
import { fieldsRequoted, patternsIn, splitFrontMatter } from '../front-matter.ts';
import { importedBy, openImports, tooDeep } from '../imports.ts';
import {
  exclusion,
  isUtf16,
  type Ledger,
  MOST_READ,
  mayArrive,
  type Source,
  type Verdict,
  verdict,
} from '../ledger.ts';
import type { LoadRules } from '../rules.ts';
import { type Start, UNTRUSTED } from '../start.ts';
import { filesIn } from '../walk.ts';
import { claudeSettings, type SettingSource } from './claude-settings.ts';
import { IMPORTED_TYPES, readAsClaude } from './claude-text.ts';

const IMPORT_HOPS = 4;
const AGENTS_FILES = ['AGENTS.md', '.claude/AGENTS.md'];

const AT_START = verdict('loaded', 'in the start folder or above it');
const ON_DEMAND = verdict('on_demand', 'loads when Claude reads a file in this folder');
const EXCLUDED = exclusion('matched by claudeMdExcludes');
const TOO_LARGE = verdict('skipped', 'larger than 4 MiB', 'file-too-large');
const OUTSIDE = verdict(
  'conditional',
  'outside the start folder: a terminal asks first, and a headless start drops it',
  'import-dropped',
);

function unreadType(path: string): string | undefined {
  const type = extname(path).slice(1).toLowerCase();
  return type && !IMPORTED_TYPES.has(type) ? type : undefined;
}

/** A rule with `paths:` waits for a matching file. Patterns that match everything do not count. */
function scopeOf({ text }: Source): Verdict | undefined {
  const { head } = splitFrontMatter(text);
  const patterns = head.includes('paths') ? patternsIn(fieldsRequoted(head).paths) : [];
  if (patterns.every((pattern) => pattern === '**' || pattern === '**/**')) return undefined;
  return verdict('conditional', 'loads when Claude reads a file that matches its paths');
}

/** Takes in one file with its imports, as far as the agent follows them. Each real file is taken once. */
function intake(start: Start, ledger: Ledger, settings: ReturnType<typeof claudeSettings>) {
  const { folder, home, disk } = start;
  const taken = new Map<string, string>();
  const texts = new Set<string>();

  const read = (file: Source) => readAsClaude(file.text, (name) => disk.lstat(join(dirname(file.real), name)).ok);

  const isOutside = ({ path, real }: Source) =>
    !(isInside(folder, path) && isInside(folder, real)) && !settings.allowsOutside();

  function refusalOf(file: Source, isRule: boolean): Verdict | undefined {
    const names = isRule ? [file.path, file.real] : [file.path];
    if (file.scope !== 'managed' && names.some(settings.isExcluded)) return EXCLUDED;
    return file.bytes > MOST_READ ? TOO_LARGE : undefined;
  }

  function take(top: Source, arrival: Verdict, kind: { isRule?: boolean; isUsers?: boolean; isAgents?: boolean } = {}) {
    const { isRule = false, isUsers = false, isAgents = false } = kind;

    function visit(file: Source, given: Verdict, hops: number) {
      const first = taken.get(file.real);
      // A CLAUDE.md that links to AGENTS.md does not hide it.
      const refusal = refusalOf(file, isRule) ?? (mayArrive(given) || (first && given.flaw) ? undefined : given);
      if (refusal) return ledger.record(file, refusal);
      if (first) return ledger.record(file, verdict('skipped', `the same file as ${relative(start.root, first)}`));
      taken.set(file.real, file.path);

      const { text, imports } = read(file);
      const stripped = Buffer.byteLength(file.text) - Buffer.byteLength(text);
      const scope = isRule && !isUtf16(file) ? scopeOf(file) : undefined;
      if (scope) ledger.record({ ...file, own: false }, scope);
      else if (file.raw && !text.trim())
        ledger.record({ ...file, own: false }, verdict('skipped', 'nothing but comments'));
      else if (isAgents && file.raw && texts.has(text.trim()))
        ledger.record(file, verdict('skipped', 'its text is loaded already'));
      else ledger.record(file, { ...given, loadedBytes: given.status === 'loaded' ? file.bytes - stripped : 0 });
      if (file.raw && !scope && !isAgents && given.status === 'loaded') texts.add(text.trim());

      const pathOf = (typed: string) => absolute(typed, dirname(file.real), home);
      for (const [target] of openImports(file, imports, pathOf, { ledger, disk })) {
        const type = unreadType(target.path);
        if (type) ledger.record(target, verdict('dropped', `.${type} files are not imported`, 'import-refused'));
        else if (hops === IMPORT_HOPS) ledger.record(target, tooDeep(IMPORT_HOPS));
        else if (!isUsers && isOutside(target) && !settings.isExcluded(target.path)) ledger.record(target, OUTSIDE);
        else visit(target, importedBy(file, arrival), hops + 1);
      }
    }

    // A linked rule is held to the same bounds as an import. A linked CLAUDE.md is not.
    const isHeldBack = isRule && !isUsers && mayArrive(arrival) && top.real !== top.path && isOutside(top);
    // An import goes by the link's own name, and a rule by its target's.
    const type = isRule && unreadType(top.real);
    if (type) ledger.record(top, verdict('skipped', `a link to a .${type} file, which Claude does not read as a rule`));
    else if (isHeldBack) ledger.record({ ...top, own: !scopeOf(top) }, refusalOf(top, isRule) ?? OUTSIDE);
    else visit(top, arrival, 0);
  }

  /** Whether it keeps AGENTS.md from being read. An empty or excluded file does not. */
  const hides = (file: Source) =>
    !refusalOf(file, false) && (file.raw ? read(file).text.trim() !== '' : file.bytes > 0);

  return { take, hides };
}

function load(start: Start, ledger: Ledger) {
  const { folder, root, project, disk } = start;
  const settings = claudeSettings(start);
  const { mode, switchedOffBy } = settings;
  const { take, hides } = intake(start, ledger, settings);

  const rulesIn = (rules: string) => filesIn(rules, /\.md$/, disk, { followLinks: true });

  /** The verdict for a file of this source, once the switches have had their say. */
  function allowed(source: SettingSource | 'managed', arrival: Verdict): Verdict {
    if (switchedOffBy) return exclusion(`switched off by ${switchedOffBy}`);
    if (source === 'managed') return arrival;
    if (!settings.uses(source))
      return start.trusted === false ? verdict('skipped', UNTRUSTED) : exclusion('left out by --setting-sources');
    return mode === 'managed-only' && arrival.status === 'loaded'
      ? exclusion('instructionFiles is managed-only')
      : arrival;
  }

  function takeSet(at: string, scope: 'managed' | 'user', rules: string) {
    const arrival = allowed(scope, verdict('loaded', scope === 'user' ? 'your own file' : 'set by an administrator'));
    for (const file of ledger.openAll([at], ['CLAUDE.md'], { scope })) take(file, arrival, { isUsers: true });
    for (const path of rulesIn(join(at, rules))) {
      const rule = ledger.open(path, { scope });
      if (rule) take(rule, arrival, { isUsers: true, isRule: true });
    }
  }

  /** A worktree that lies inside its main checkout gets only CLAUDE.local.md from there. */
  const isMainCheckout = (at: string) => isInside(project, at) && !isInside(root, at);

  /** Takes a folder's own files, and gives the first that hides AGENTS.md. */
  function takeFolder(at: string, arrival: Verdict): Source | undefined {
    const own = { own: true };
    const shared = isMainCheckout(at) ? [] : [at];
    const files = ledger
      .openAll(shared, ['CLAUDE.md', '.claude/CLAUDE.md'], own)
      .filter(({ path }) => !(settings.uses('user') && dirname(path) === settings.userFolder));
    const local = ledger.openAll([at], ['CLAUDE.local.md'], own);
    for (const file of files) take(file, allowed('project', arrival));
    for (const path of shared.flatMap(() => rulesIn(join(at, '.claude/rules')))) {
      const rule = ledger.open(path, own);
      if (rule) take(rule, allowed('project', arrival), { isRule: true });
    }
    for (const file of local) take(file, allowed('local', arrival));
    return [...files, ...local].find(hides);
  }

  function takeAgentsFiles(folders: string[], arrival: Verdict, hider: Source | undefined) {
    let given = allowed('project', arrival);
    if (mayArrive(given) && mode === 'claude-md')
      given = exclusion('your settings tell Claude never to read AGENTS.md');
    else if (mayArrive(given) && hider && mode !== 'claude-md-and-agents-md') {
      const flaw = arrival === AT_START ? 'claude-agents-md-hidden' : 'claude-nested-agents-md-hidden';
      given = verdict(
        'skipped',
        `hidden by ${hider.scope === 'project' ? relative(root, hider.path) : hider.path}`,
        flaw,
      );
    }
    for (const file of ledger.openAll(folders, AGENTS_FILES, { own: true })) take(file, given, { isAgents: true });
  }

  takeSet(settings.managedFolder, 'managed', '.claude/rules');
  takeSet(settings.userFolder, 'user', 'rules');

  const above = upFrom(folder).reverse();
  const hider = above.map((at) => takeFolder(at, AT_START)).findLast(Boolean);
  takeAgentsFiles(
    above.filter((at) => !isMainCheckout(at)),
    AT_START,
    hider,
  );

  for (const at of start.below('CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude'))
    takeAgentsFiles([at], ON_DEMAND, takeFolder(at, ON_DEMAND) ?? hider);
}

function exclusions(start: Start) {
  const { isExcluded } = claudeSettings(start);
  return (path: string) => (isExcluded(path) ? EXCLUDED.reason : undefined);
}

export const claude: LoadRules = {
  load,
  exclusions,
  loadsBelow: 'trusted',
  settings: ['.claude/settings.json', '.claude/settings.local.json', '.mcp.json'],
};
