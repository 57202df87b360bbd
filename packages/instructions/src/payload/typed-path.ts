// From a path as the user typed it to the files that it means.
import { basename, parse } from 'node:path';
import { isFolder } from '../disk.ts';
import { absolute, isRelative, spellings } from '../paths.ts';
import { type Bounds, expandGlob, isLitter } from './glob.ts';
import { LEAVES } from './repository.ts';
import type { Scope } from './scope.ts';

export interface Match {
  path: string;
  /** Why this stands for no file to read. */
  problem?: string;
  /** Why a wildcard should not have caught it. The entry is whole without it. */
  stray?: string;
  fromMainCheckout?: boolean;
}

export const NO_MATCH = 'no file matches';
const LITTER = 'a hidden, system or backup file; name it in full to send it';

/** Splits before the first wildcard, if there is one. A folder that is really called `[id]` is none. */
function splitGlob(path: string, root: string, { home, disk }: Scope): { base: string; pattern: string } | null {
  const top = parse(path).root;
  const steps = path.slice(top.length).split('/').filter(Boolean);
  const upTo = (count: number) => absolute(top + steps.slice(0, count).join('/'), root, home);
  const first = steps.findIndex((step, index) => /[*?[{]/.test(step) && !isFolder(upTo(index + 1), disk));
  return first < 0 ? null : { base: upTo(first), pattern: steps.slice(first).join('/') };
}

/** Never empty: what leads nowhere is a match too, so that the receipt can say why. */
export function matchTyped(typed: string, root: string, scope: Scope, leadsOut: Bounds['leadsOut']): Match[] {
  const { home, disk } = scope;
  const readings = spellings(typed);
  const literal = readings.map((path) => absolute(path, root, home)).find((path) => disk.lstat(path).ok);
  if (literal) return [{ path: literal }];

  const reading = readings.at(-1) ?? typed;
  const path = absolute(reading, root, home);
  const glob = splitGlob(reading, root, scope);
  if (!glob) return [{ path }];
  if (leadsOut(glob.base)) return [{ path, problem: LEAVES }];
  const found = expandGlob(glob.base, glob.pattern, { oneRepository: isRelative(reading), leadsOut }, disk);
  if (!found.ok) return [{ path, problem: found.cause }];
  const matches = found.value.map((file): Match => {
    if (isFolder(file, disk) && leadsOut(file)) return { path: file, stray: LEAVES };
    return isLitter(basename(file), glob.pattern) ? { path: file, stray: LITTER } : { path: file };
  });
  return matches.every(({ stray }) => stray) ? [{ path, problem: NO_MATCH }, ...matches] : matches;
}
