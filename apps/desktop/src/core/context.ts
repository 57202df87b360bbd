import type { AppEvent, Environment } from '@preamble/contract';
import type { Reader } from './files/reader.ts';
import type { Home } from './home.ts';
import type { Db } from './store/database.ts';
import type { Keychain } from './store/secrets.ts';

/** In milliseconds. */
export const TIMING = {
  /** A file-system call that takes longer is taken for a dead mount. */
  file: 4_000,
  /** For the login shell to give its environment. */
  shell: 10_000,
  start: 60_000,
  /** From Stop until the agent is killed. */
  stop: 3_000,
  /** A turn with no sign of life, while no tool runs and no question is open. */
  silence: 10 * 60_000,
  idle: 15 * 60_000,
  /** A session that was started ahead and got no message. */
  unused: 3 * 60_000,
};

/** What every part of the core works with. */
export interface Context {
  home: Home;
  /** The user's home folder. */
  userHome: string;
  /** The login shell's environment. The shell is slow, so it is asked again only with `anew`. */
  userEnv(anew?: boolean): Promise<Environment>;
  db: Db;
  keychain: Keychain;
  read: Reader['read'];
  timing: typeof TIMING;
  /** Inside a transaction, the event waits for the commit. */
  emit(event: AppEvent): void;
  /** For an error that has no caller to go to. */
  report(error: unknown): void;
}
