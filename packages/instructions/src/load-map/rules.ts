import type { Exposure } from '../vocabulary.ts';
import type { Ledger } from './ledger.ts';
import type { Start } from './start.ts';

/** How one agent finds its instruction files. */
export interface LoadRules {
  /** Records every file that the agent considers, in the order in which it loads them. */
  load(start: Start, ledger: Ledger): void;
  /** Why the user's settings would keep a file from the agent, for an agent that lets them exclude by pattern. */
  exclusions?(start: Start): (path: string) => string | undefined;
  /** In which projects it takes in files from below the start folder as it works. */
  loadsBelow?: 'trusted' | 'any';
  /** The files and folders in which a repository can give it commands to run: settings, hooks, plugins. */
  settings: string[];
  /** What else of the repository takes effect in this start without the user's word: hooks, plugins, settings. */
  exposures?(start: Start): Exposure[];
}
