import { join } from 'node:path';
import { isFolder, openDisk, orNull } from './disk.ts';
import { absolute, isRelative, unwrap } from './paths.ts';

const MOST = 50;

/** Ways to finish a half-typed path, spelled as it was begun. A folder ends in a slash. */
export function completePath(
  query: { typed: string; base?: string | undefined; home: string; foldersOnly: boolean },
  disk = openDisk(),
): string[] {
  const typed = unwrap(query.typed).replaceAll('\\', '/').replace(/^~$/, '~/');
  if (isRelative(typed) && !query.base) return [];
  const head = typed.slice(0, typed.lastIndexOf('/') + 1);
  const begun = typed.slice(head.length).toLowerCase();
  const folder = absolute(head, query.base ?? query.home, query.home);
  return (orNull(disk.list(folder)) ?? [])
    .filter(({ name }) => (begun ? name.toLowerCase().startsWith(begun) : !name.startsWith('.')))
    .flatMap((entry) => {
      const opens = entry.isSymbolicLink() ? isFolder(join(folder, entry.name), disk) : entry.isDirectory();
      if (opens) return `${head}${entry.name}/`;
      return query.foldersOnly ? [] : head + entry.name;
    })
    .slice(0, MOST);
}
