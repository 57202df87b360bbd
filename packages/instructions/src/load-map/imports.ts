// What the agents that follow `@path` have in common. How each finds the paths is with its rules.
import { basename } from 'node:path';
import type { Disk } from '../disk.ts';
import { isUtf16, type Ledger, type Source, type Verdict, verdict } from './ledger.ts';

const MOST_MENTIONS = 1_000;
/** Meant as an import, unlike `@types/node`, `@/components` or a handle. */
const PLAINLY_A_PATH = /^\.\.?\/.*\w|\.(?:md|mdc|markdown|txt)\W{0,3}$/i;
/** Personal files, which most people will not have; patterns and placeholders; the text of a link. */
const MAY_BE_MISSING = /^~|\.local\.|[*{<$]|\]\(|^path\/to\//;
/** Some agents look for imports here too, but the writer did not mean one. */
const COMMENTED_OUT = /<!--[\s\S]*?(?:-->|$)|~~~[\s\S]*?(?:~~~|$)|\n(?: {4}|\t)(?![\s\d*+-]).*/g;

/** The files that `importer` names, one by one. Where one was plainly meant and is missing, that is recorded. */
export function* openImports(
  importer: Source,
  mentions: string[],
  pathOf: (typed: string) => string,
  { ledger, disk }: { ledger: Ledger; disk: Disk },
): Generator<[target: Source, typed: string]> {
  if (isUtf16(importer)) return;
  const origin = { namedBy: importer.path };
  let meant: string | undefined;
  for (const typed of [...new Set(mentions)].slice(0, MOST_MENTIONS)) {
    const path = pathOf(typed);
    const target = ledger.open(path, origin);
    if (target) yield [target, typed];
    // The path is part of the importer's text, which is shown only for files of the project.
    if (disk.lstat(path).ok || importer.scope !== 'project') continue;
    if (!PLAINLY_A_PATH.test(typed) || MAY_BE_MISSING.test(typed)) continue;
    meant ??= importer.text.replace(COMMENTED_OUT, '').replaceAll('\\ ', ' ');
    const hint = /[\w/]$/.test(typed) ? '' : `: the last "${typed.at(-1)}" counts as part of the path`;
    if (meant.includes(`@${typed}`))
      ledger.recordAbsent(path, origin, verdict('skipped', `not found${hint}`, 'import-broken'));
  }
}

/** An import arrives when its importer does. */
export const importedBy = (importer: Source, { status }: Verdict): Verdict =>
  verdict(status, `imported by ${basename(importer.path)}`);

export const tooDeep = (hops: number): Verdict =>
  verdict('dropped', `more than ${hops} imports deep`, 'import-too-deep');

export const OUTSIDE_THE_ROOT = verdict(
  'dropped',
  'imports from outside the project root are refused',
  'import-refused',
);
