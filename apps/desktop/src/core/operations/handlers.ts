import type { CheckedInput, CoreOperation, Output } from '@preamble/contract';
import type { Context } from '../context.ts';
import type { Runs } from '../threads/runs.ts';

export interface Caller {
  author: 'window' | 'cli' | 'mcp';
  /** The thread whose agent made the call, by the marker in its environment. */
  thread?: string | undefined;
}

export interface Scope extends Context {
  runs: Runs;
  caller: Caller;
}

export type Handlers = {
  [Name in CoreOperation]: (input: CheckedInput<Name>, core: Scope) => Output<Name> | Promise<Output<Name>>;
};
