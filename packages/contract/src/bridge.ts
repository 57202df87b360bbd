import type { AppEvent } from './events.ts';
import type { Input, Operation, Output } from './operations.ts';

export type FailureCode = 'invalid' | 'not_found' | 'conflict' | 'forbidden' | 'failed';

/** An operation that was turned down, with a message for the user. */
export class Failure extends Error {
  readonly code: FailureCode;

  constructor(code: FailureCode, message: string) {
    super(message);
    this.code = code;
  }
}

export type Reply<Value = unknown> = { ok: true; value: Value } | { ok: false; code: FailureCode; message: string };

export function unwrap<Value>(reply: Reply<Value>): Value {
  if (!reply.ok) throw new Failure(reply.code, reply.message);
  return reply.value;
}

/** Runs an operation, and rejects with a `Failure`. */
export type Call = <Name extends Operation>(name: Name, input: Input<Name>) => Promise<Output<Name>>;

/** All that the window can reach, as `window.preamble`. */
export interface Bridge {
  /** Gives the `Reply` as JSON: text crosses into the page many times faster than objects do. */
  invoke(name: Operation, input: object): Promise<string>;
  subscribe(listener: (event: AppEvent) => void): () => void;
  /** The path of a dropped file. */
  pathOf(file: File): string;
  platform: string;
}

export const CHANNELS = { call: 'preamble:call', event: 'preamble:event' } as const;
