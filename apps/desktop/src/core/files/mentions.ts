import path from 'node:path';
import { completePath, type Disk, walkProject } from '@preamble/instructions';
import { go, snapshot } from 'fuzzysort';
import ignore, { type Ignore } from 'ignore';

const MOST_PATHS = 100_000;
const MOST_MATCHES = 500;
const MOST_SHOWN = 30;
/** One walk serves all keystrokes until a pause this long. */
const KEPT_MS = 5_000;

let last: { base: string; search(typed: string): string[]; usedAt: number } | undefined;

/** A repository writes these, and matching time grows with the power of the stars. */
const isCheap = (pattern: string) => pattern.length < 500 && pattern.split(/\*+/).length <= 5;

/** Searches the paths from `base`, with a slash after each folder, but for what a `.gitignore` on the way names. */
function searcherOf(base: string, disk: Disk): (typed: string) => string[] {
  const rules: { head: string; ignored: Ignore }[] = [];
  const headOf = (folder: string) =>
    folder === base ? '' : `${path.relative(base, folder).replaceAll(path.sep, '/')}/`;
  const isKept = (file: string) =>
    !rules.some(
      ({ head, ignored }) => file.startsWith(head) && file !== head && ignored.ignores(file.slice(head.length)),
    );

  const paths: string[] = [];
  for (const { folder, entries } of walkProject(base, disk, { enters: (below) => isKept(headOf(below)) })) {
    const head = headOf(folder);
    for (const entry of entries) {
      if (entry.name !== '.git') paths.push(head + entry.name + (entry.isDirectory() ? '/' : ''));
      const own = entry.name === '.gitignore' ? disk.text(path.join(folder, entry.name)) : undefined;
      if (own?.ok)
        rules.push({ head, ignored: ignore({ allowRelativePaths: true }).add(own.value.split('\n').filter(isCheap)) });
    }
    if (paths.length >= MOST_PATHS) break;
  }
  const targets = snapshot(paths);
  // Files meet the rules only once they match: testing all would take longer than the walk.
  return (typed) =>
    go(typed, targets, { limit: MOST_MATCHES, threshold: 0.25 })
      .values()
      .map(({ target }) => target)
      .filter(isKept)
      .take(MOST_SHOWN)
      .toArray();
}

/** What an `@` may mean: the path finished as it was begun, then any below `base` that has these letters in order. */
export function findMentions(
  { typed, base, home }: { typed: string; base: string; home: string },
  disk: Disk,
): string[] {
  const begun = completePath({ typed, base, home, foldersOnly: false }, disk);
  if (/^$|^[~/]|^\.\.?\/|\/$/.test(typed)) return begun;
  const search = last?.base === base && Date.now() - last.usedAt < KEPT_MS ? last.search : searcherOf(base, disk);
  last = { base, search, usedAt: Date.now() };
  return [...new Set([...begun, ...search(typed)])];
}
