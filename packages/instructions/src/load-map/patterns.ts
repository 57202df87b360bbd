// Glob patterns in the agents' settings. A repository writes some of them, so the work is bounded.
import { join } from 'node:path';
import { type Disk, orNull } from '../disk.ts';
import { picomatch } from '../parsers.cjs';

const MOST_FOLDERS = 5_000;
/** Matching time grows with the power of the stars. */
const MOST_STARS = 6;
const LONGEST = 4_096;

/** A pattern past the limits matches nothing. */
export function matcherOf(patterns: string[], { dot = true } = {}): (path: string) => boolean {
  const usable = patterns
    .filter((pattern) => pattern && pattern.length <= LONGEST && pattern.split(/\*+/).length <= MOST_STARS + 1)
    .map((pattern) => pattern.replace(/[()|]/g, '\\$&'));
  return usable.length ? picomatch()(usable, { dot, nonegate: true, noextglob: true }) : () => false;
}

/** The paths that `pattern` may stand for, name by name. A plain name costs no listing, and is not looked for. */
export function expand(base: string, pattern: string, disk: Disk, options = { dot: true }): string[] {
  const entriesIn = (folder: string) => orNull(disk.list(folder)) ?? [];

  function withDescendants(tops: string[]): string[] {
    const folders = new Set(tops);
    for (const folder of folders)
      for (const entry of entriesIn(folder))
        if (entry.isDirectory() && entry.name !== '.git' && folders.size < MOST_FOLDERS)
          folders.add(join(folder, entry.name));
    return [...folders];
  }

  const linksIn = (folder: string) =>
    entriesIn(folder).flatMap((entry) => (entry.isSymbolicLink() ? join(folder, entry.name) : []));

  function step(paths: string[], name: string, index: number): string[] {
    if (name === '**') {
      const folders = withDescendants(paths);
      // Unless it opens the pattern, it reaches a linked folder too, though not the folders in that.
      return index === 0 ? folders : [...folders, ...folders.flatMap(linksIn)];
    }
    if (!/[*?[{]/.test(name)) return paths.map((path) => join(path, name));
    const matches = matcherOf([name], options);
    return paths
      .slice(0, MOST_FOLDERS)
      .flatMap((path) => entriesIn(path).flatMap((entry) => (matches(entry.name) ? join(path, entry.name) : [])));
  }

  // A choice between whole paths, as in `{docs/a,b}.md`, is written out first.
  const [, before, choices, after] = /^([^{}]*)\{([^{}]*\/[^{}]*)\}([^{}]*(?:\{[^{}/]*\}[^{}]*)*)$/.exec(pattern) ?? [];
  return (choices?.split(',').map((choice) => before + choice + after) ?? [pattern]).flatMap((each) =>
    each
      .replace(/(?<=^|\/)\*\*$/, '**/*')
      .split('/')
      .reduce(step, [base]),
  );
}
