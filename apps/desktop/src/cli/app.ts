import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Call, type Output, type Reply, unwrap } from '@preamble/contract';
import { locate } from '@preamble/instructions';
import { homeOf, THREAD_MARKER, userHome } from '../core/home.ts';
import { callSocket } from '../core/socket/client.ts';
import type { Envelope } from '../core/socket/server.ts';
import { startApp } from './start-app.ts';

const START_DEADLINE = 60_000;
const callerFor = (author: 'cli' | 'mcp') => ({ author, thread: process.env[THREAD_MARKER] || undefined });

async function deliver(envelope: Envelope): Promise<Reply> {
  const home = homeOf(process.env);
  let starting: Promise<void> | undefined;
  for (const deadline = Date.now() + START_DEADLINE; Date.now() < deadline; ) {
    const reply = await callSocket(home.socket, envelope);
    if (reply) return reply;
    // An app that yields to another exits at once. That other may itself be on its way out, so try again.
    starting ??= startApp(home).then(async () => {
      await sleep(1000, undefined, { ref: false });
      starting = undefined;
    });
    await Promise.race([starting, sleep(15)]);
  }
  throw new Error(`The app did not answer at ${home.socket}.`);
}

/** Calls the app by its socket, and starts it if need be. */
export const callAs =
  (author: 'cli' | 'mcp'): Call =>
  async (name, input) =>
    unwrap((await deliver({ name, input, caller: callerFor(author) })) as Reply<never>);

export const callApp = callAs('cli');

/** The app has another working folder, so it is given the real path. */
export const startFolder = (dir = '.'): string => locate(dir, { projects: [], home: userHome(process.env) }).folder;

export const openCommand = (dir: string | undefined) => callApp('shell.show', { folder: dir && startFolder(dir) });

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export async function quitCommand(): Promise<void> {
  const { socket } = homeOf(process.env);
  // The app closes this connection as the last thing that it does.
  const lifeline = net.connect(socket).resume();
  const closed = once(lifeline, 'close').catch(() => {});
  const reply = await callSocket(socket, { name: 'shell.quit', input: {}, caller: callerFor('cli') });
  if (!reply || (!reply.ok && reply.code === 'forbidden')) lifeline.destroy();
  await closed;
  if (!reply || (!reply.ok && reply.code === 'failed')) return; // Not running, or quitting already.
  const { pid } = unwrap(reply) as Output<'shell.quit'>;
  // Bounded, since in a container nobody may collect the ended process.
  for (let looks = 0; looks < 200 && exists(pid); looks++) await sleep(10);
}
