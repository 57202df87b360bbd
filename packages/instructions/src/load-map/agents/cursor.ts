// Cursor, by its documentation: rules whose front matter says when they apply, and AGENTS.md.
import { basename, join } from 'node:path';
import type { Exposure } from '../../vocabulary.ts';
import { fieldsWithBareGlobs, patternsIn, splitFrontMatter } from '../front-matter.ts';
import { type Ledger, type Source, type Verdict, verdict } from '../ledger.ts';
import type { LoadRules } from '../rules.ts';
import { stringsIn } from '../settings.ts';
import { downFrom, type Start } from '../start.ts';
import { filesIn } from '../walk.ts';

function kindOf({ path, text, raw }: Source): Verdict {
  if (path.endsWith('.md')) {
    const flaw = basename(path).toLowerCase() === 'readme.md' ? undefined : 'cursor-md-ignored';
    return verdict('skipped', 'only .mdc files are rules', flaw);
  }
  if (!raw) return verdict('unverified', 'its front matter was not read');
  const { alwaysApply, globs, description } = fieldsWithBareGlobs(splitFrontMatter(text).head);
  const patterns = patternsIn(globs);
  if (String(alwaysApply) === 'true') return verdict('loaded', 'always applied');
  if (patterns.length) return verdict('conditional', `attached to files that match ${patterns.join(' or ')}`);
  if (stringsIn(description).join('').trim()) return verdict('conditional', 'the agent picks it by its description');
  return verdict('conditional', 'manual: applies only when you mention it', 'cursor-rule-manual');
}

function load(start: Start, ledger: Ledger) {
  const { folder, root, disk } = start;
  const folders = downFrom(root, folder);

  for (const at of [...folders, ...start.below('.cursor')]) {
    for (const path of filesIn(join(at, '.cursor/rules'), /\.mdc?$/, disk, { followLinks: true })) {
      const rule = ledger.open(path);
      if (!rule) continue;
      const kind = kindOf(rule);
      const isSure = at === root || kind.status === 'skipped';
      const nested = verdict('unverified', `${kind.reason}, if Cursor reads rules below the root`, kind.flaw);
      ledger.record({ ...rule, own: kind.status === 'loaded' }, isSure ? kind : nested);
    }
  }

  for (const file of ledger.openAll(folders, ['AGENTS.md'], { own: true }))
    ledger.record(file, verdict('loaded', 'between the project root and the start folder'));
  for (const file of ledger.openAll(start.below('AGENTS.md'), ['AGENTS.md']))
    ledger.record(file, verdict('on_demand', 'applies when Cursor works in this folder'));
  for (const file of ledger.openAll([root], ['.cursorrules'], { own: true }))
    ledger.record(
      file,
      verdict('unverified', "a legacy file that Cursor's manual no longer names", 'cursor-legacy-file'),
    );
  for (const file of ledger.openAll([root], ['CLAUDE.md']))
    ledger.record(file, verdict('unverified', "Cursor's manual of rules does not say whether it reads this"));
}

const SETTINGS = ['.cursor/hooks.json', '.cursor/mcp.json', '.cursor/cli.json'];

/** No switch is known that keeps a repository out. */
const exposures = ({ root, trusted, disk }: Start): Exposure[] =>
  SETTINGS.map((name) => ({ path: join(root, name), reason: 'Cursor may apply this, and run what it names' })).filter(
    ({ path }) => trusted === false && disk.stat(path).ok,
  );

export const cursor: LoadRules = { load, exposures, loadsBelow: 'any', settings: SETTINGS };
