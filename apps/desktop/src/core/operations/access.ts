// What a caller outside the window may do. This guards against accidents; it is no sandbox.
import { type CheckedInput, Failure, type Operation, type PermissionMode, permissionMode } from '@preamble/contract';
import { getPreferences } from '../store/preferences.ts';
import { findThread, getThread } from '../store/threads.ts';
import { requireMemorySwitch } from '../threads/memory.ts';
import type { Scope } from './handlers.ts';

export const narrowest = (...modes: PermissionMode[]): PermissionMode =>
  permissionMode.options.find((mode) => modes.includes(mode)) ?? 'ask';

function forbid(message: string): never {
  throw new Failure('forbidden', message);
}

const anyone = () => {};

function userOnly(_: unknown, { caller }: Scope) {
  if (caller.thread || caller.author === 'mcp')
    forbid("Only the user can do that, not a thread's agent or an MCP client.");
}

function isDelegatedBy(core: Scope, ancestor: string, id: string): boolean {
  const parent = findThread(core.db, id)?.parent;
  return parent?.relation === 'child' && (parent.id === ancestor || isDelegatedBy(core, ancestor, parent.id));
}

function steer({ id }: { id: string }, core: Scope) {
  const { thread } = core.caller;
  getThread(core.db, id);
  if (thread && !isDelegatedBy(core, thread, id))
    forbid("A thread's agent can steer only the threads that it launched.");
}

/** For calls that decide what an agent is told to do. */
function direct(input: { id: string }, core: Scope) {
  steer(input, core);
  const { db, caller } = core;
  const { mode } = getThread(db, input.id);
  if ((caller.thread || caller.author === 'mcp') && narrowest(mode, getPreferences(db).mode) !== mode) {
    forbid("That thread has a wider permission mode than the user's default, so only the user can direct it.");
  }
}

/** An operation that is not listed here is for the window alone. */
const RULES: { [Name in Operation]?: (input: CheckedInput<Name>, core: Scope) => void } = {
  'thread.list': anyone,
  'thread.get': anyone,
  'thread.markdown': anyone,
  'field.get': anyone,
  'log.page': anyone,
  'payload.preview': anyone,
  'shell.show': anyone,

  'settings.export': userOnly,
  'settings.import': userOnly,
  'provider.unseal': userOnly,
  'thread.fork': userOnly,
  'shell.quit': userOnly,

  'thread.send': direct,
  'thread.stop': steer,
  'thread.compact': steer,
  'thread.reload': steer,
  'thread.launch'({ parent }, core) {
    if (parent !== undefined && parent !== core.caller.thread) steer({ id: parent }, core);
  },
  'thread.update'({ id, title: _, archived: __, ...rest }, core) {
    if (Object.keys(rest).length > 0) forbid(`${Object.keys(rest).join(', ')} can be changed only in the window.`);
    steer({ id }, core);
  },
  'thread.set'(input, core) {
    if (input.id !== core.caller.thread) return direct(input, core);
    if (input.instructions !== undefined) forbid("A thread's agent cannot change its own instructions.");
    requireMemorySwitch(core, input.id);
  },
};

export function authorize<Name extends Operation>(name: Name, input: CheckedInput<Name>, core: Scope): void {
  if (core.caller.author === 'window') return;
  const rule = RULES[name] ?? forbid(`${name} can be done only in the window.`);
  rule(input, core);
}
