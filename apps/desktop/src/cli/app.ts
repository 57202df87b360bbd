import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Call, type Reply, unwrap } from '@preamble/contract';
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

export async function quitCommand(): Promise<void> {
  const { socket } = homeOf(process.env);
  // The system closes this connection when the app's process is gone.
  const lifeline = net.connect(socket).resume();
  const gone = once(lifeline, 'close').catch(() => {});
  try {
    const reply = await callSocket(socket, { name: 'shell.quit', input: {}, caller: callerFor('cli') });
    if (reply && !reply.ok && reply.code === 'forbidden') unwrap(reply);
    await gone;
  } finally {
    lifeline.destroy();
  }
}
