import path from 'node:path';
import { completePath, type Disk, walkProject } from '@preamble/instructions';
import { go, type Snapshot, snapshot } from 'fuzzysort';
import ignore, { type Ignore } from 'ignore';

const MOST_PATHS = 100_000;
const MOST_SHOWN = 30;
/** One walk serves the keystrokes of a name. */
const KEPT_MS = 5_000;

let walked: { base: string; paths: Snapshot; at: number } | undefined;

/** A repository writes these, and matching time grows with the power of the stars. */
const isCheap = (pattern: string) => pattern.length < 500 && pattern.split(/\*+/).length <= 5;

/** From `base`, with a slash after each folder, and without what a `.gitignore` on the way down names. */
function* pathsBelow(base: string, disk: Disk): Generator<string> {
  const rules: { head: string; ignored: Ignore }[] = [];
  const headOf = (folder: string) =>
    folder === base ? '' : `${path.relative(base, folder).replaceAll(path.sep, '/')}/`;
  const isKept = (file: string) =>
    !rules.some(
      ({ head, ignored }) => file.startsWith(head) && file !== head && ignored.ignores(file.slice(head.length)),
    );

  for (const { folder, entries } of walkProject(base, disk, (below) => isKept(headOf(below)))) {
    const head = headOf(folder);
    const listed = entries.find(({ name }) => name === '.gitignore');
    const own = listed && disk.text(path.join(folder, listed.name));
    if (own?.ok)
      rules.push({ head, ignored: ignore({ allowRelativePaths: true }).add(own.value.split('\n').filter(isCheap)) });
    for (const entry of entries) {
      const file = head + entry.name + (entry.isDirectory() ? '/' : '');
      if (entry.name !== '.git' && isKept(file)) yield file;
    }
  }
}

/** What an `@` may mean: the path finished as it was begun, then any below `base` that has these letters in order. */
export function findMentions(
  { typed, base, home }: { typed: string; base: string; home: string },
  disk: Disk,
): string[] {
  const begun = completePath({ typed, base, home, foldersOnly: false }, disk);
  if (/^$|^[~/]|^\.\.?\/|\/$/.test(typed)) return begun;
  if (walked?.base !== base || Date.now() - walked.at > KEPT_MS)
    walked = { base, paths: snapshot(pathsBelow(base, disk).take(MOST_PATHS).toArray()), at: Date.now() };
  const alike = go(typed, walked.paths, { limit: MOST_SHOWN, threshold: 0.25 }).map(({ target }) => target);
  return [...new Set([...begun, ...alike])];
}
