// Which project a folder belongs to, read from git's own files. No git is started.
import { basename, dirname, join, resolve } from 'node:path';
import { type Disk, isFolder, openDisk, orNull } from './disk.ts';
import { absolute, spellings, upFrom } from './paths.ts';
import type { Place } from './vocabulary.ts';

/** The real path that one of git's one-line files points to. */
function pointedTo(file: string, disk: Disk): string | null {
  const target = orNull(disk.text(file))
    ?.replace(/^gitdir:/, '')
    .trim();
  return target ? orNull(disk.realpath(resolve(dirname(file), target))) : null;
}

function gitFolderOf(root: string, disk: Disk): string | null {
  const marker = join(root, '.git');
  return isFolder(marker, disk) ? marker : pointedTo(marker, disk);
}

function mainCheckoutOf(root: string, disk: Disk): string {
  const own = gitFolderOf(root, disk);
  // Any folder can claim to be a worktree of a trusted project, so the repository must name it in return.
  if (!own || basename(dirname(own)) !== 'worktrees' || pointedTo(join(own, 'gitdir'), disk) !== join(root, '.git'))
    return root;
  const shared = dirname(dirname(own));
  // A submodule's git folder lies in the outer repository, and names its checkout. A bare repository has none.
  const [, named = '..'] = orNull(disk.text(join(shared, 'config')))?.match(/^\s*worktree\s*=\s*"?(.+?)"?$/m) ?? [];
  const checkout = resolve(shared, named);
  return gitFolderOf(checkout, disk) === shared ? checkout : shared;
}

function realFolder(typed: string, home: string, disk: Disk): string {
  const paths = spellings(typed).map((path) => absolute(path, process.cwd(), home));
  const path = [resolve(typed), ...paths].find((candidate) => isFolder(candidate, disk)) ?? paths.at(-1) ?? typed;
  const real = disk.realpath(path);
  if (real.ok && isFolder(path, disk)) return real.value;
  throw new Error(`Cannot open the folder ${path}: ${real.ok ? 'it is a file' : real.cause}.`);
}

/** The real path of `path`, or `path` itself if it leads nowhere. */
export const realOrSame = (path: string, disk: Disk): string => orNull(disk.realpath(path)) ?? path;

function gitRootOf(folder: string, home: string, disk: Disk): string | undefined {
  const above = upFrom(folder);
  // A repository of dotfiles must not swallow every folder of its owner.
  const atHome = above.indexOf(realOrSame(home, disk));
  return (atHome < 0 ? above : above.slice(0, atHome)).find((at) => disk.stat(join(at, '.git')).ok);
}

/** Where a path in the settings lies. It need not exist. */
export function placeNamedBy(path: string, home: string, disk: Disk): Place {
  const folder = realOrSame(absolute(path, home, home), disk);
  const root = isFolder(folder, disk) && gitRootOf(folder, home, disk);
  return root ? { folder, root, project: mainCheckoutOf(root, disk) } : { folder, root: folder, project: folder };
}

/** Throws an Error for the user if `typed` names no folder. */
export function locate(
  typed: string,
  { projects, home }: { projects: string[]; home: string },
  disk = openDisk(),
): Place {
  const folder = realFolder(typed, home, disk);
  const root = gitRootOf(folder, home, disk);
  if (root) return { folder, root, project: mainCheckoutOf(root, disk) };

  const known = new Set(projects.map((path) => realOrSame(absolute(path, home, home), disk)));
  const project = upFrom(folder).find((at) => known.has(at)) ?? folder;
  return { folder, root: project, project };
}

/** The main checkout first, then each linked worktree that still exists. A plain folder is its own only one. */
export function worktreesOf(project: string, disk = openDisk()): { path: string; branch: string | null }[] {
  const shared = gitFolderOf(project, disk) ?? project;
  const branchIn = (git: string) => orNull(disk.text(join(git, 'HEAD')))?.match(/^ref: refs\/heads\/(.+)/)?.[1] ?? null;
  const linked = (orNull(disk.list(join(shared, 'worktrees'))) ?? []).flatMap(({ name }) => {
    const git = join(shared, 'worktrees', name);
    const marker = pointedTo(join(git, 'gitdir'), disk);
    return marker && pointedTo(marker, disk) === git ? [{ path: dirname(marker), branch: branchIn(git) }] : [];
  });
  return [{ path: project, branch: branchIn(shared) }, ...linked];
}
