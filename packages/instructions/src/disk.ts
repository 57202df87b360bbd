// Every file-system call of the library. Each is made once per Disk, and a failure is a value.
/// <reference types="node" preserve="true" />
import {
  constants,
  type Dirent,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isInside } from './paths.ts';
import { LIMITS } from './vocabulary.ts';

interface Failure {
  ok: false;
  code: 'missing' | 'denied' | 'loop' | 'irregular' | 'large' | 'binary' | 'unresponsive' | 'unreadable';
  /** Words for the user, such as "not found". */
  cause: string;
}

export type Result<T> = { ok: true; value: T } | Failure;

export interface Disk {
  /** Follows links. */
  stat(path: string): Result<Stats>;
  lstat(path: string): Result<Stats>;
  /** A link's target as written. Fails for anything but a link. */
  readlink(path: string): Result<string>;
  realpath(path: string): Result<string>;
  /** Sorted by name. */
  list(path: string): Result<Dirent[]>;
  /** Opens only a regular file of at most `limit` bytes, by default `LIMITS.file`. */
  bytes(path: string, limit?: number): Result<Buffer>;
  /** As `bytes`, through `decodeText`. Fails for a binary file. */
  text(path: string, limit?: number): Result<string>;
}

export interface DiskOptions {
  /** Called before each real call, for absent paths too. */
  onTouch?: ((path: string, how: 'file' | 'listing') => void) | undefined;
  /** Nothing in or below these paths is touched. */
  unresponsive?: ReadonlySet<string> | undefined;
}

/** A file's text, the same whether it was saved with a BOM, as UTF-16 or with CRLF. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes).replace(/\r\n?/g, '\n');

export const orNull = <T>(result: Result<T>): T | null => (result.ok ? result.value : null);

export const isFolder = (path: string, disk: Disk): boolean => orNull(disk.stat(path))?.isDirectory() ?? false;

const failure = (code: Failure['code'], cause: string): Failure => ({ ok: false, code, cause });

const MISSING = failure('missing', 'not found');
const DENIED = failure('denied', 'permission denied');
const BY_ERRNO: Record<string, Failure> = {
  ENOENT: MISSING,
  ENOTDIR: MISSING,
  EACCES: DENIED,
  EPERM: DENIED,
  ELOOP: failure('loop', 'a loop of links'),
  ENAMETOOLONG: failure('unreadable', 'the path is too long'),
  ERR_INVALID_ARG_VALUE: failure('unreadable', 'the path holds a NUL character'),
};

function irregular(stats: Stats): Failure {
  const kind = stats.isDirectory() ? 'folder' : stats.isFIFO() ? 'named pipe' : stats.isSocket() ? 'socket' : 'device';
  return failure('irregular', `a ${kind}, not a regular file`);
}

const tooLarge = (size: number, limit: number) =>
  failure('large', `too large: ${size} bytes, and the limit is ${limit}`);

export function openDisk({ onTouch, unresponsive }: DiskOptions = {}): Disk {
  const dead = [...(unresponsive ?? [])];

  function once<T>(how: 'file' | 'listing', call: (path: string) => T | undefined): (path: string) => Result<T> {
    const results = new Map<string, Result<T>>();
    const attempt = (path: string): Result<T> => {
      if (dead.some((folder) => isInside(folder, path))) return failure('unresponsive', 'did not answer in time');
      onTouch?.(path, how);
      try {
        const value = call(path);
        return value === undefined ? MISSING : { ok: true, value };
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (!code) throw error;
        return BY_ERRNO[code] ?? failure('unreadable', `unreadable (${code})`);
      }
    };
    return (path) => {
      let result = results.get(path);
      if (!result) {
        result = attempt(path);
        results.set(path, result);
      }
      return result;
    };
  }

  const lstat = once('file', (path) => lstatSync(path, { throwIfNoEntry: false }));
  const statTarget = once('file', (path) => statSync(path, { throwIfNoEntry: false }));
  const readlink = once('file', (path) => readlinkSync(path));
  const realpath = once('file', (path) => realpathSync.native(path));
  const list = once('listing', (path) =>
    readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1)),
  );
  // O_NONBLOCK: a file that has become a pipe since it was measured must not hold us.
  const flag = (constants.O_RDONLY | constants.O_NONBLOCK) as unknown as string;
  const read = once('file', (path) => readFileSync(path, { flag }));
  const texts = new Map<Buffer, string>();

  const isLink = (path: string) => orNull(lstat(path))?.isSymbolicLink();
  const stat = (path: string) => (isLink(path) ? statTarget(path) : lstat(path));

  function bytes(path: string, limit = LIMITS.file): Result<Buffer> {
    const stats = stat(path);
    if (!stats.ok) return stats;
    if (!stats.value.isFile()) return irregular(stats.value);
    if (stats.value.size > limit) return tooLarge(stats.value.size, limit);
    // Files under /proc claim to be empty, and some never end.
    return stats.value.size === 0 ? { ok: true, value: Buffer.alloc(0) } : read(path);
  }

  function text(path: string, limit?: number): Result<string> {
    const raw = bytes(path, limit);
    if (!raw.ok) return raw;
    const value = texts.get(raw.value) ?? decodeText(raw.value);
    texts.set(raw.value, value);
    return value.includes('\0')
      ? failure('binary', 'binary, or UTF-16 without a byte order mark')
      : { ok: true, value };
  }

  return {
    stat,
    lstat,
    list,
    bytes,
    text,
    readlink: (path) => (isLink(path) ? readlink(path) : failure('irregular', 'not a link')),
    realpath(path) {
      const stats = stat(path);
      return stats.ok ? realpath(path) : stats;
    },
  };
}
