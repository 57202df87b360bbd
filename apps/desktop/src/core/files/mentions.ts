import path from 'node:path';
import { completePath, type Disk, walkProject } from '@preamble/instructions';
import { go, type Snapshot, snapshot } from 'fuzzysort';

const MOST_PATHS = 100_000;
const MOST_SHOWN = 30;
/** One walk serves the keystrokes of a name. */
const KEPT_MS = 5_000;

let walked: { base: string; paths: Snapshot; at: number } | undefined;

function* pathsBelow(base: string, disk: Disk): Generator<string> {
  for (const { folder, entries } of walkProject(base, disk, { hidden: false })) {
    const head = folder === base ? '' : `${path.relative(base, folder).replaceAll(path.sep, '/')}/`;
    for (const entry of entries) if (entry.name !== '.git') yield head + entry.name + (entry.isDirectory() ? '/' : '');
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
