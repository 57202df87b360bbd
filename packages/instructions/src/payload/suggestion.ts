// "Did you mean ...?" for a path that leads to no file.
import { join, parse, relative, sep } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { type Disk, isFolder, orNull } from '../disk.ts';
import { spellings, upFrom } from '../paths.ts';

function nearestName(wanted: string, folder: string, disk: Disk): string | undefined {
  const plain = (name: string) => name.normalize().toLowerCase();
  const gap = (name: string) => {
    const lacksExtension = [wanted, parse(wanted).name].map(plain).includes(plain(parse(name).name));
    return Math.min(distance(plain(wanted), plain(name)), lacksExtension ? 1 : Number.POSITIVE_INFINITY);
  };
  const tolerance = wanted.length < 5 ? 1 : 2;
  return (orNull(disk.list(folder)) ?? [])
    .map(({ name }) => ({ name, gap: gap(name) }))
    .filter((near) => near.gap <= tolerance)
    .sort((a, b) => a.gap - b.gap)[0]?.name;
}

/** What to type in place of `typed`, which led to `path`. */
export function suggest(typed: string, path: string, disk: Disk): string | undefined {
  const steps = (spellings(typed).at(-1) ?? typed).replace(/\/+$/, '').split('/');
  if (isFolder(path, disk) && !typed.includes('*')) return [...steps, '*.md'].join('/');
  if (disk.lstat(path).ok) return undefined;

  const start = upFrom(path).find((folder) => isFolder(folder, disk));
  if (!start) return undefined;
  const names: string[] = [];
  for (const wanted of relative(start, path).split(sep)) {
    const name = nearestName(wanted, join(start, ...names), disk);
    if (!name) return undefined;
    names.push(name);
  }
  if (!orNull(disk.stat(join(start, ...names)))?.isFile()) return undefined;
  return [...steps.slice(0, -names.length), ...names].join('/');
}
