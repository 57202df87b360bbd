// From a path as the user typed it to the files that it means.
import { basename, parse } from 'node:path';
import { type Disk, isFolder } from '../disk.ts';
import { absolute, isRelative, spellings } from '../paths.ts';
import { expandGlob, isGlob, isLitter } from './glob.ts';

export interface Match {
  path: string;
  /** Why this stands for no file to read. */
  problem?: string;
  /** Caught by a wildcard, but plainly no instruction file. */
  litter?: boolean;
  fromMainCheckout?: boolean;
}

/** Splits before the first wildcard. A folder that is really called `[id]` is no wildcard. */
function splitGlob(path: string, root: string, home: string, disk: Disk): { base: string; pattern: string } {
  const top = parse(path).root;
  const steps = path.slice(top.length).split('/').filter(Boolean);
  const upTo = (count: number) => absolute(top + steps.slice(0, count).join('/'), root, home);
  const first = steps.findIndex((step, index) => isGlob(step) && !isFolder(upTo(index + 1), disk));
  return { base: upTo(first), pattern: steps.slice(first).join('/') };
}

/** Never empty: what leads nowhere is a match too, so that the receipt can say why. */
export function matchTyped(typed: string, root: string, home: string, disk: Disk): Match[] {
  const readings = spellings(typed);
  const literal = readings.map((path) => absolute(path, root, home)).find((path) => disk.lstat(path).ok);
  if (literal) return [{ path: literal }];

  const reading = readings.at(-1) ?? typed;
  const path = absolute(reading, root, home);
  if (!isGlob(reading)) return [{ path }];
  const { base, pattern } = splitGlob(reading, root, home, disk);
  const found = expandGlob(base, pattern, isRelative(reading), disk);
  if (!found.ok) return [{ path, problem: found.cause }];
  const matches = found.value.map((file) => ({ path: file, litter: isLitter(basename(file), pattern) }));
  return matches.every(({ litter }) => litter) ? [{ path, problem: 'no file matches' }, ...matches] : matches;
}
