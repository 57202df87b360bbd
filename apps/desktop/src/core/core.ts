import fs from 'node:fs';
import {
  type AppEvent,
  type CheckedInput,
  type Environment,
  Failure,
  type Operation,
  type Output,
  operations,
  type Reply,
  type ShellOperation,
  shellOperations,
} from '@preamble/contract';
import { loginEnvironment } from './agents/environment.ts';
import { checked } from './checked.ts';
import { type Context, TIMING } from './context.ts';
import { openReader } from './files/reader.ts';
import { homeOf, userHome } from './home.ts';
import { authorize } from './operations/access.ts';
import { entries } from './operations/entries.ts';
import { fields } from './operations/fields.ts';
import type { Caller, Handlers } from './operations/handlers.ts';
import { log } from './operations/log.ts';
import { projects } from './operations/projects.ts';
import { providers } from './operations/providers.ts';
import { settings } from './operations/settings.ts';
import { threads } from './operations/threads.ts';
import { turns } from './operations/turns.ts';
import { explain, explained, openDatabase } from './store/database.ts';
import { type Keychain, NO_KEYCHAIN } from './store/secrets.ts';
import { keepUp } from './store/upkeep.ts';
import { openRuns } from './threads/runs.ts';
import { openWatcher } from './watch/watcher.ts';

const handlers: Handlers = {
  ...settings,
  ...providers,
  ...projects,
  ...entries,
  ...fields,
  ...threads,
  ...turns,
  ...log,
};
const schemas = { ...operations, ...shellOperations };
const isOperation = (name: unknown): name is Operation => typeof name === 'string' && Object.hasOwn(schemas, name);

export type Shell = { [Name in ShellOperation]: (input: CheckedInput<Name>) => Output<Name> | Promise<Output<Name>> };

export interface CoreOptions {
  /** The environment that the app was started with. */
  env: Environment;
  emit(event: AppEvent): void;
  shell?: Shell;
  keychain?: Keychain;
  timing?: Partial<typeof TIMING>;
}

export interface Core {
  /** The one way in, for the window, the CLI and MCP alike. It checks the name, the input and the caller. */
  invoke(name: unknown, input: unknown, caller: Caller): Promise<Reply>;
  /** The daily backup, if it is due. */
  keepUp(): Promise<void>;
  /** Ends every agent, then closes the store. False if a thread is stuck on a dead mount. */
  close(): Promise<boolean>;
}

export function openCore({ env, emit, shell, keychain = NO_KEYCHAIN, ...options }: CoreOptions): Core {
  const home = homeOf(env);
  const db = explained(home, () => openDatabase(home));
  fs.rmSync(home.sessions, { recursive: true, force: true });
  const timing = { ...TIMING, ...options.timing };
  const watcher = openWatcher(() => emit({ type: 'files' }));
  const reader = openReader(timing.file, watcher.add);
  let userEnv: ReturnType<typeof loginEnvironment> | undefined;
  let reported = { message: '', at: 0 };
  let closing = false;

  const context: Context = {
    home,
    db,
    keychain,
    timing,
    read: reader.read,
    userHome: userHome(env),
    userEnv(anew) {
      if (anew || !userEnv) userEnv = loginEnvironment(env, timing.shell, userEnv);
      return userEnv;
    },
    emit: (event) => db.afterCommit(() => emit(event)),
    report(error) {
      const message = explain(error, home);
      // A full disk fails every flush of every stream.
      if (message === reported.message && Date.now() - reported.at < 10_000) return;
      reported = { message, at: Date.now() };
      emit({ type: 'trouble', message });
    },
  };
  const runs = openRuns(context);
  const table: Partial<Record<Operation, (input: never, scope: never) => unknown>> = { ...handlers, ...shell };

  return {
    async invoke(name, input, caller) {
      try {
        if (closing) throw new Failure('failed', 'Preamble is quitting.');
        const handler = isOperation(name) && table[name];
        if (!handler) throw new Failure('invalid', `There is no operation ${String(name)}.`);
        const valid = checked(schemas[name].input, input);
        const scope = { ...context, runs, caller };
        authorize(name, valid, scope);
        return { ok: true, value: await handler(valid as never, scope as never) };
      } catch (error) {
        return { ok: false, code: error instanceof Failure ? error.code : 'failed', message: explain(error, home) };
      }
    },
    keepUp: () => keepUp(db, home).catch(context.report),
    async close() {
      closing = true;
      watcher.close();
      await runs.end();
      db.close();
      return reader.close();
    },
  };
}
