import path from 'node:path';
import type { Environment } from '@preamble/contract';
import { homeOf as userHome } from '@preamble/instructions';

/** A session's environment names its thread in this variable. */
export const THREAD_MARKER = 'PREAMBLE_THREAD';

/** Where Preamble keeps what it has. */
export interface Home {
  folder: string;
  database: string;
  backups: string;
  /** A private folder for each running session. */
  sessions: string;
  socket: string;
}

export { userHome };

function defaultFolder(env: Environment): string {
  const home = userHome(env);
  if (process.platform === 'darwin') return path.join(home, 'Library/Application Support/Preamble');
  if (process.platform === 'win32') return path.join(env.LOCALAPPDATA || path.join(home, 'AppData/Local'), 'Preamble');
  return path.join(env.XDG_DATA_HOME || path.join(home, '.local/share'), 'preamble');
}

function socketOf(folder: string): string {
  const inside = path.join(folder, 'run/socket');
  // A socket's path has room for 103 bytes on macOS.
  if (process.platform !== 'win32' && Buffer.byteLength(inside) <= 103) return inside;
  const { createHash } = process.getBuiltinModule('node:crypto');
  const name = `preamble-${createHash('sha256').update(folder).digest('hex').slice(0, 16)}`;
  return process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : `/tmp/${name}/socket`;
}

export function homeOf(env: Environment): Home {
  const folder = path.resolve(env.PREAMBLE_HOME || defaultFolder(env));
  return {
    folder,
    database: path.join(folder, 'preamble.db'),
    backups: path.join(folder, 'backups'),
    sessions: path.join(folder, 'sessions'),
    get socket() {
      return socketOf(folder);
    },
  };
}
