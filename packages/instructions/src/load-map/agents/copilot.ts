// Copilot CLI: its own files and those of three other agents, all together, from the git root to the start folder.
import { isUtf8 } from 'node:buffer';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isFolder, orNull } from '../../disk.ts';
import { isInside } from '../../paths.ts';
import { realOrSame } from '../../place.ts';
import type { Exposure } from '../../vocabulary.ts';
import { fieldsByLine, patternsIn, splitFrontMatter } from '../front-matter.ts';
import { importedBy, OUTSIDE_THE_ROOT, openImports, tooDeep } from '../imports.ts';
import { isUtf16, type Ledger, type Origin, type Source, type Verdict, verdict } from '../ledger.ts';
import type { LoadRules } from '../rules.ts';
import { stringsIn } from '../settings.ts';
import { downFrom, gitRootOf, pathIn, type Start } from '../start.ts';
import { filesIn } from '../walk.ts';

const IMPORT_HOPS = 8;
const MOST_IMPORTS = 64;
const MOST_IMPORTED_BYTES = 1024 * 1024;
const EVERY_FILE = ['**', '**/*', '*'];
const INSTRUCTIONS = /\.instructions\.md$/i;

const IN_PROJECT = verdict('loaded', 'between the git root and the start folder');
const USERS = verdict('loaded', 'your own file');
const NOT_UTF8 = verdict('dropped', 'it is not valid UTF-8', 'file-unreadable');

/** One bad byte loses an import or a file of the user's. In the project's own files it is passed over. */
const isUndecodable = ({ raw, scope, namedBy }: Source) =>
  (scope === 'user' || namedBy !== undefined) && raw !== undefined && !isUtf8(raw);

/** Copilot goes line by line. It knows fences and backticks, but neither comments nor indented code. */
export function copilotImports(text: string): string[] {
  if (!text.includes('@')) return [];
  let fence: string | undefined;
  return text.split('\n').flatMap((line) => {
    const mark = /^\s*(```|~~~)/.exec(line)?.[1];
    if (mark && (fence ?? mark) === mark) fence = fence ? undefined : mark;
    if (mark || fence) return [];
    const prose = line.split(/`+/).filter((_, at) => at % 2 === 0);
    return [...prose.join(' ').matchAll(/(?<![\w.+%-])@([^\s"'<>]+)/g)]
      .map(([, typed = '']) => typed.replace(/(?<=[^.,;:!?)\]}])[.,;:!?)\]}]+$/, ''))
      .filter((typed) => /[./]/.test(typed));
  });
}

/** What keeps a rule out of the prompt, if anything does. */
function conditionOf(rule: Source): Verdict | undefined {
  if (isUndecodable(rule)) return NOT_UTF8;
  const { head } = splitFrontMatter(isUtf16(rule) ? '' : rule.text);
  const { applyTo, paths, excludeAgent } = /applyTo|paths|excludeAgent/.test(head) ? fieldsByLine(head) : {};
  if (stringsIn(excludeAgent).some((name) => name === 'coding-agent' || name === 'cloud-agent'))
    return verdict('skipped', 'its excludeAgent leaves out the CLI');
  if (patternsIn(applyTo ?? paths).every((pattern) => EVERY_FILE.includes(pattern))) return undefined;
  return verdict('conditional', 'only named in the prompt, for the model to read when a file matches');
}

const topOf = ({ folder, disk }: Start) => gitRootOf(folder, disk) ?? folder;

function load(start: Start, ledger: Ledger) {
  const { folder, root, home, env, disk } = start;
  const userFolder = pathIn(start, 'COPILOT_HOME') ?? join(home, '.copilot');
  const top = topOf(start);

  /** The name as written wins; else it may be in any case. */
  function openAnyCase(at: string, name: string, origin?: Origin): Source[] {
    if (!isFolder(at, disk)) return [];
    const spelled = disk.lstat(join(at, name)).ok
      ? name
      : orNull(disk.list(at))?.find((entry) => entry.name.toLowerCase() === name.toLowerCase())?.name;
    return spelled ? ledger.openAll([at], [spelled], origin) : [];
  }

  function importsOf(first: Source, bounds: string): [Source, Verdict][] {
    const found: [Source, Verdict][] = [];
    const taken = new Set([first.real]);
    function follow(file: Source, from: string, hops: number) {
      const pathOf = (typed: string) => resolve(from, typed);
      for (const [target, typed] of openImports(file, copilotImports(file.text), pathOf, { ledger, disk })) {
        // `a/../b.md` needs `a` to exist.
        if (taken.has(target.real) || !disk.stat(isAbsolute(typed) ? typed : from + sep + typed).ok) continue;
        const refuse = (reason: string) => found.push([target, verdict('dropped', reason, 'import-refused')]);
        if (!isInside(bounds, target.real)) found.push([target, OUTSIDE_THE_ROOT]);
        else if (isAbsolute(typed)) refuse('absolute paths are not imported');
        else if (hops === IMPORT_HOPS) found.push([target, tooDeep(IMPORT_HOPS)]);
        else if (taken.size > MOST_IMPORTS) refuse(`a file may import at most ${MOST_IMPORTS} others`);
        else if (target.bytes > MOST_IMPORTED_BYTES) refuse('too large to import');
        else if (isUndecodable(target)) found.push([target, NOT_UTF8]);
        else {
          taken.add(target.real);
          found.push([target, importedBy(file, IN_PROJECT)]);
          follow(target, dirname(target.real), hops + 1);
        }
      }
    }
    follow(first, dirname(first.path), 0);
    return found;
  }

  const firstWithText = new Map<string, string>();
  function takeMain(file: Source, arrival: Verdict, bounds: string) {
    if (isUndecodable(file)) return ledger.record(file, NOT_UTF8);
    const imports = basename(file.path).toLowerCase() === 'gemini.md' ? [] : importsOf(file, realOrSame(bounds, disk));
    // Files are compared with their imports written out.
    const inlined = imports.filter(([, { status }]) => status === 'loaded').map(([{ text }]) => text);
    const whole = [file.raw?.toString() ?? file.real, ...inlined].join('\0');
    const first = firstWithText.get(whole);
    if (first) return ledger.record(file, verdict('skipped', `the same text as ${relative(root, first)}`));
    firstWithText.set(whole, file.path);
    ledger.record(file, arrival);
    for (const [target, given] of imports) ledger.record(target, given);
  }

  function takeRules(at: string, wanted: RegExp, arrival: Verdict, origin: Origin = {}) {
    for (const path of filesIn(at, wanted, disk, { hidden: false })) {
      const rule = ledger.open(path, origin);
      const condition = rule && conditionOf(rule);
      if (rule) ledger.record(condition ? { ...rule, own: false } : rule, condition ?? arrival);
    }
  }

  const own = { own: true };
  const users = { scope: 'user' } as const;
  for (const file of openAnyCase(userFolder, 'copilot-instructions.md', users)) takeMain(file, USERS, userFolder);
  takeRules(join(userFolder, 'instructions'), INSTRUCTIONS, USERS, users);

  const folders = downFrom(top, folder);
  for (const at of folders) {
    const isBetween = at !== top && at !== folder;
    const files = [
      ...openAnyCase(join(at, '.github'), 'copilot-instructions.md', own),
      ...openAnyCase(at, 'AGENTS.md', own),
      ...openAnyCase(at, 'CLAUDE.md'),
      ...(isBetween ? openAnyCase(join(at, '.claude'), 'CLAUDE.md') : []),
      ...openAnyCase(at, 'GEMINI.md'),
    ];
    for (const file of files) takeMain(file, IN_PROJECT, top);
    const arrival = isBetween
      ? verdict('skipped', 'rules are read only at the git root and in the start folder')
      : IN_PROJECT;
    takeRules(join(at, '.github/instructions'), INSTRUCTIONS, arrival, own);
    takeRules(join(at, '.claude/rules'), /\.md$/i, arrival);
  }

  for (const extra of (env.COPILOT_CUSTOM_INSTRUCTIONS_DIRS ?? '').split(',').filter((typed) => typed.trim()))
    takeRules(resolve(folder, extra.trim()), INSTRUCTIONS, verdict('loaded', 'in COPILOT_CUSTOM_INSTRUCTIONS_DIRS'));

  const beyondTop = downFrom(root, folder).filter((at) => !folders.includes(at));
  const names = ['.github/copilot-instructions.md', 'AGENTS.md'];
  for (const file of ledger.openAll(beyondTop, names, own))
    ledger.record(file, verdict('skipped', 'outside git, only the start folder is read'));
  for (const file of ledger.openAll(start.below('.github', 'AGENTS.md'), names))
    ledger.record(file, verdict('skipped', 'Copilot loads nothing from below the start folder'));
}

const ALWAYS_USED = {
  '.github/hooks': 'Copilot runs these hooks',
  '.github/skills': 'Copilot shows these skills to the model',
  '.github/agents': 'Copilot shows these agents to the model',
  '.mcp.json': 'Copilot starts these servers if it trusts the folder',
  '.github/extensions': 'Copilot runs these extensions if it trusts the folder',
  '.github/copilot': 'Copilot applies these settings if it trusts the folder',
  '.claude/settings.json': 'Copilot applies these settings if it trusts the folder',
  '.claude/settings.local.json': 'Copilot applies these settings if it trusts the folder',
};

/** Copilot has no switch that keeps a repository out. */
function exposures(start: Start): Exposure[] {
  if (start.trusted !== false) return [];
  return downFrom(topOf(start), start.folder)
    .flatMap((at) => Object.entries(ALWAYS_USED).map(([name, reason]) => ({ path: join(at, name), reason })))
    .filter(({ path }) => start.disk.stat(path).ok);
}

export const copilot: LoadRules = { load, exposures, settings: Object.keys(ALWAYS_USED) };
