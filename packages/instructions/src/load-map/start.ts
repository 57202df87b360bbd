// One start of one agent: all that its load rules may depend on.
import { resolve } from 'node:path';
import { type Disk, isFolder } from '../disk.ts';
import { isInside, upFrom } from '../paths.ts';
import { realOrSame } from '../place.ts';
import type { Environment, Place } from '../vocabulary.ts';

export interface Start extends Place {
  home: string;
  env: Environment;
  args: string[];
  /** Whether the user trusts the project in Preamble. Undefined when the agent is started without Preamble. */
  trusted: boolean | undefined;
  disk: Disk;
  /** The folders below the start folder that hold one of these names. None, when only the start-up set is wanted. */
  below(...names: string[]): string[];
}

export const UNTRUSTED = 'you have not trusted this project';

/** The folders from `top` down to `folder`. */
export const downFrom = (top: string, folder: string): string[] =>
  upFrom(folder)
    .filter((at) => isInside(top, at))
    .reverse();

export const inProject = ({ root, project }: Place, path: string): boolean =>
  isInside(root, path) || isInside(project, path);

/** Whether the project has a say in where this leads: it holds the path, which may be a link, or the file that names it. */
export const projectLeadsTo = (place: Place, file: { path: string; namedBy?: string | undefined }): boolean =>
  inProject(place, file.path) || inProject(place, file.namedBy ?? file.path);

/** Whether the file's text is the project's, and so may be shown. That of a link out of the project is not. */
export const isProjectText = (start: Start, path: string): boolean => inProject(start, realOrSame(path, start.disk));

/** The nearest folder, from `folder` up, that holds one of `markers`. */
export const nearestWith = (markers: string[], folder: string, disk: Disk): string | undefined =>
  upFrom(folder).find((at) => markers.some((marker) => disk.stat(resolve(at, marker)).ok));

/** For agents that ask git, which passes over a stray `.git` inside a repository. */
export function gitRootOf(folder: string, disk: Disk): string | undefined {
  const marked = upFrom(folder).filter((at) => disk.stat(resolve(at, '.git')).ok);
  const isStray = (git: string) => isFolder(git, disk) && !disk.stat(resolve(git, 'HEAD')).ok;
  return marked.find((at) => !isStray(resolve(at, '.git'))) ?? marked[0];
}

/** The values of an option, given as `--name value`, `--name=value` or `-nvalue`. */
export const optionValues = (args: string[], ...names: string[]): string[] =>
  args.flatMap((arg, at) => {
    const [, name = '', joined] = /^(--[^=]+|-\w)(?:=?(.+)|=)?$/s.exec(arg) ?? [];
    if (!names.includes(name)) return [];
    return joined ?? (arg === name ? (args[at + 1] ?? []) : '');
  });

export const isOn = (value: unknown): boolean => /^(1|true|yes|on)$/i.test(String(value));

/** The path in an environment variable, if it is set. */
export const pathIn = ({ env, folder }: Pick<Start, 'env' | 'folder'>, name: string): string | undefined =>
  env[name] ? resolve(folder, env[name]) : undefined;
