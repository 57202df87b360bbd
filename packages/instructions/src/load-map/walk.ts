// The two walks of the load map. Both are bounded, and neither enters a folder twice.
import { join, sep } from 'node:path';
import { type Disk, isFolder, orNull } from '../disk.ts';
import { realOrSame } from '../place.ts';
import { LIMITS } from '../vocabulary.ts';
import type { Start } from './start.ts';

export const MOST_FOLDERS = 50_000;
/** Folders that tools fill. */
export const GENERATED = new Set('.git node_modules .venv venv __pycache__ .tox target .next .cache'.split(' '));
/** Also other people's code, build output, and the agents' own folders, which their rules look into by name. */
const NOT_ENTERED = new Set([...GENERATED, 'vendor', 'dist', '.claude', '.cursor', '.gemini']);
const MAY_MATTER = /^\.|\.(?:md|txt)$/;

interface Bounds {
  /** Asked after the folder above has been given. */
  enters?(folder: string): boolean;
  /** Enters every folder but those of these names: other people's code and nested repositories too. */
  allBut?: ReadonlySet<string>;
  /** Called if the walk ends at its limit. */
  onCut?(): void;
}

/** The project's folders from `top` down, nearest first. */
export function* walkProject(top: string, disk: Disk, { enters = () => true, allBut, onCut }: Bounds = {}) {
  const queue = [top];
  for (const [count, folder] of queue.entries()) {
    if (count === MOST_FOLDERS) return onCut?.();
    const entries = orNull(disk.list(folder)) ?? [];
    // A nested repository or worktree is another project.
    if (!allBut && folder !== top && entries.some(({ name }) => name === '.git')) continue;
    yield { folder, entries };
    const prefix = folder.endsWith(sep) ? folder : folder + sep;
    for (const entry of entries) {
      const open = entry.isDirectory() && !(allBut ?? NOT_ENTERED).has(entry.name);
      if (open && enters(prefix + entry.name)) queue.push(prefix + entry.name);
    }
  }
}

/** Walks the project below `top` at the first question, and answers all agents from that one walk. */
export function foldersBelow(top: string, disk: Disk, bounds?: Bounds): Start['below'] {
  let holders: Map<string, string[]> | undefined;

  function walk() {
    const found = new Map<string, string[]>();
    for (const { folder, entries } of walkProject(top, disk, bounds).drop(1))
      for (const { name } of entries)
        if (MAY_MATTER.test(name)) found.get(name)?.push(folder) ?? found.set(name, [folder]);
    return found;
  }

  return (...names) => {
    const known = holders ?? walk();
    holders = known;
    return [...new Set(names.flatMap((name) => known.get(name) ?? []))].sort();
  };
}

/** The files at any depth of a folder of rules, by name. */
export function filesIn(
  top: string,
  wanted: RegExp,
  disk: Disk,
  { followLinks = false, hidden = true } = {},
): string[] {
  const entered = new Set<string>();
  function enter(folder: string): string[] {
    if (!isFolder(folder, disk)) return [];
    const real = realOrSame(folder, disk);
    if (entered.has(real) || entered.size >= LIMITS.globFiles) return [];
    entered.add(real);
    return (orNull(disk.list(folder)) ?? []).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!hidden && entry.name.startsWith('.')) return [];
      if (entry.isDirectory() || (followLinks && entry.isSymbolicLink() && isFolder(path, disk))) return enter(path);
      return wanted.test(entry.name) ? [path] : [];
    });
  }
  return enter(top);
}
