import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Environment } from './vocabulary.ts';

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export const isInside = (folder: string, path: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === sep || folder.endsWith(sep));

/** `folder`, then each folder above it. */
export function upFrom(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; dirname(at) !== at; at = dirname(at)) folders.push(dirname(at));
  return folders;
}

export const homeOf = (env: Environment): string =>
  resolve((process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir());

/** Takes off what copying a path puts around it: spaces, quotes, direction marks, `file://`. `$HOME` becomes `~`. */
export function unwrap(typed: string): string {
  const bare = typed
    .replace(/[\u202a\u202c]/g, '')
    .trim()
    .replace(/^["'“‘](.*)["'”’]$/s, '$1')
    .replace(/^(?:\$HOME|\$\{HOME\}|%USERPROFILE%)(?=[\\/])/, '~');
  if (!bare.startsWith('file://')) return bare;
  try {
    return fileURLToPath(bare);
  } catch {
    return bare;
  }
}

/** What a typed path can mean, the most literal first: a backslash may be itself, a shell's escape or a separator. */
export function spellings(typed: string): string[] {
  const bare = unwrap(typed);
  return [...new Set([bare, bare.replace(/\\([ ()[\]&'])/g, '$1'), bare.replaceAll('\\ ', ' ').replaceAll('\\', '/')])];
}

const TILDE = /^~(?=$|[\\/])/;

export const isRelative = (path: string): boolean => !isAbsolute(path) && !TILDE.test(path);

export const absolute = (path: string, base: string, home: string): string =>
  TILDE.test(path) ? resolve(join(home, path.slice(1))) : resolve(base, path);
