// A glob's files, by a walk that always ends.
import { join } from 'node:path';
import { type Disk, isFolder, type Result } from '../disk.ts';
import { picomatch } from '../parsers.cjs';
import { isInside } from '../paths.ts';
import { realOrSame } from '../place.ts';
import { LIMITS } from '../vocabulary.ts';

const MOST_FOLDERS = 20_000;
const MOST_NAMES = 200_000;
const MOST_FOLDER_LINKS = 1000;
/** Matching time grows with the power of the stars in a name. */
const MOST_STARS = 5;

/** Files that systems and editors leave beside the real ones. */
const LITTER = /^(?:\..*|desktop\.ini|thumbs\.db|#.*#|.*(?:~|\.sw[a-p]))$/is;

/** Whether a wildcard caught this name by accident. A pattern that starts with a dot asks for hidden files. */
export const isLitter = (name: string, pattern: string): boolean =>
  LITTER.test(/(?:^|[/{,])\.[^/.][^/]*$/.test(pattern) ? name.replace(/^\./, '') : name);

const refused = (cause: string): Result<string[]> => ({ ok: false, code: 'large', cause });

export interface Bounds {
  /** Keeps the walk out of repositories nested in this one. */
  oneRepository: boolean;
  /** Such a link is listed in place of what lies behind it. */
  leadsOut(link: string): boolean;
}

/** The matches of `pattern` below `base`, sorted by path. A wildcard enters no hidden folder and no `node_modules`. */
export function expandGlob(base: string, pattern: string, bounds: Bounds, disk: Disk): Result<string[]> {
  const steps = pattern.split('/');
  if (steps.some((step) => step.split(/\*+/).length > MOST_STARS + 1))
    return refused(`a name in a pattern may hold at most ${MOST_STARS} stars`);
  const options = { dot: true, nonegate: true, noextglob: true, windows: false, flags: 's' };
  const matches = picomatch()(pattern.replace(/[()|]/g, '\\$&'), options);
  const depth = pattern.includes('**') ? Number.POSITIVE_INFINITY : steps.length;
  const spelledOut = new Set(pattern.split(/[/{},]/));
  const mayEnter = (name: string) => spelledOut.has(name) || !(name.startsWith('.') || name === 'node_modules');

  const found: string[] = [];
  const queue = [{ below: '', level: 1, route: [realOrSame(base, disk)] }];
  let names = 0;
  let links = 0;
  for (const { below, level, route } of queue) {
    const listing = disk.list(join(base, below));
    if (!listing.ok) {
      // Reading it as a file fails for the same cause, which puts the folder in the receipt.
      if (listing.code !== 'missing') found.push(below);
      continue;
    }
    if (bounds.oneRepository && below && listing.value.some(({ name }) => name === '.git')) continue;
    names += listing.value.length;
    for (const entry of listing.value) {
      const path = below + entry.name;
      if (entry.isDirectory() || (entry.isSymbolicLink() && isFolder(join(base, path), disk))) {
        if (level >= depth || !mayEnter(entry.name)) continue;
        const isLink = entry.isSymbolicLink();
        const real = isLink ? realOrSame(join(base, path), disk) : join(route.at(-1) ?? '', entry.name);
        // A link back up would loop, and on its way sweep in all that lies beside the rules.
        if (isLink && route.some((passed) => isInside(real, passed))) continue;
        if (isLink) links++;
        if (isLink && bounds.leadsOut(join(base, path))) found.push(path);
        else queue.push({ below: `${path}/`, level: level + 1, route: [...route, real] });
      } else if (matches(path)) found.push(path);
    }
    if (found.length > LIMITS.globFiles) return refused(`it matches more than ${LIMITS.globFiles} files; narrow it`);
    if (queue.length > MOST_FOLDERS || names > MOST_NAMES || links > MOST_FOLDER_LINKS)
      return refused('it covers too many folders; narrow it');
  }
  return { ok: true, value: found.sort().map((path) => join(base, path)) };
}
