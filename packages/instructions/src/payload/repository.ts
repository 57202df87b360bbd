// What counts as repository content, and where its links and imports may lead.
import { basename, dirname, join, resolve } from 'node:path';
import { type Disk, orNull } from '../disk.ts';
import { isInside, upFrom } from '../paths.ts';
import { realOrSame, worktreesOf } from '../place.ts';
import type { Scope } from './scope.ts';

export const TEXT_FILE = /\.(?:md|mdc|markdown|txt)$/i;

/** Where each link lies that opening `path` goes through. */
function linksOnTheWay(path: string, disk: Disk, links = new Set<string>()): Set<string> {
  if (orNull(disk.realpath(path)) === path) return links;
  for (const step of upFrom(path).reverse()) {
    if (!disk.lstat(step).ok) break;
    const target = disk.readlink(step);
    if (!target.ok) continue;
    const link = join(realOrSame(dirname(step), disk), basename(step));
    if (!links.has(link)) linksOnTheWay(resolve(dirname(link), target.value), disk, links.add(link));
  }
  return links;
}

export interface Repository {
  /** By name alone: touches nothing. */
  holds(path: string): boolean;
  /** The file lies in the project, or the project has a say in where the path leads. */
  controls(path: string): boolean;
  /** Why a repository file must not be read, if so. */
  objection(path: string, how: 'named' | 'imported'): string | null;
}

export const LEAVES = 'it leads out of the repository';

export function repositoryOf({ place, disk, home }: Scope): Repository {
  const checkouts = place ? [place.root, ...worktreesOf(place.project, disk).map(({ path }) => path)] : [];
  const holds = (path: string) => checkouts.some((checkout) => isInside(checkout, path));
  const realHome = realOrSame(home, disk);
  const spansHome = holds(realHome);
  const isThirdParty = (path: string) => holds(path) && !(spansHome && isInside(realHome, path));
  return {
    holds,
    controls: (path) => [path, realOrSame(path, disk), ...linksOnTheWay(path, disk)].some(isThirdParty),
    objection(path, how) {
      const real = orNull(disk.realpath(path));
      if (real === null || (how === 'named' && ![...linksOnTheWay(path, disk)].some(holds))) return null;
      if (!holds(real)) return LEAVES;
      return TEXT_FILE.test(real) ? null : 'it leads to a file that is not Markdown or text';
    },
  };
}
