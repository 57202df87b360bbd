// What the agents that follow `@path` have in common. How each finds the paths is with its rules.
import { basename } from 'node:path';
import { type Ledger, type Source, type Verdict, verdict } from './ledger.ts';

/** Meant as an import, unlike `@types/node`, `@/components` or a handle. */
const PLAINLY_A_PATH = /^\.\.?\/.*\w|\.(?:md|mdc|markdown|txt)\W{0,3}$/i;
/** Personal files are imported in the knowledge that most people have none. */
const OPTIONAL = /^~|\.local\./;

/** Opens the file that an import names. If there is none, and one was plainly meant, that is recorded. */
export function openImport(typed: string, path: string, importer: Source, ledger: Ledger): Source | undefined {
  const origin = { namedBy: importer.path };
  const file = ledger.open(path, origin);
  // The path is part of the importer's text, which is shown only for files of the project.
  if (!file && importer.scope === 'project' && PLAINLY_A_PATH.test(typed) && !OPTIONAL.test(typed)) {
    const hint = /\w$/.test(typed) ? '' : `: the last "${typed.at(-1)}" counts as part of the path`;
    ledger.recordAbsent(path, origin, verdict('skipped', `not found${hint}`, 'import-broken'));
  }
  return file;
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
