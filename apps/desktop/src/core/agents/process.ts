import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import path from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { spawn } from 'cross-spawn';
import { messageLines } from './message-lines.ts';
import { startWatchdog } from './watchdog.ts';

const TAIL_LENGTH = 2000;
/** Agents save their transcripts and exit within a second of their input closing. */
const EXIT_GRACE_MS = 2000;
/** After the exit, a stray child may hold the pipes open for ever. */
const DRAIN_MS = 500;

export interface AgentCommand {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string | undefined>;
  /** Removed once the agent has ended. */
  scratch?: string | undefined;
  /** Aborting it kills the agent at once. */
  signal: AbortSignal;
}

export interface AgentProcess {
  stdin: Writable;
  /** One Buffer for each line that opens a JSON object. It ends with the agent, and never fails. */
  stdout: Readable;
  /** Why it ended, with the last that it printed. By then its children and its scratch folder are gone. */
  ended: Promise<string>;
  /** Closes its input, and kills it if it does not take the hint. */
  close(): Promise<void>;
}

/** The command was found before it was started, so what the system misses is a script's interpreter. */
export const notStarted = ({ code, message }: NodeJS.ErrnoException): string =>
  `could not be started (${message})${code === 'ENOENT' ? '. If it is a script, check its #! line, which must not end in CRLF' : ''}`;

export function spawnAgent({ command, args, cwd, env, scratch, signal }: AgentCommand): AgentProcess {
  signal.throwIfAborted();
  const watchdog = startWatchdog(scratch);
  let child: ChildProcessWithoutNullStreams;
  try {
    const detached = process.platform !== 'win32';
    const options = { cwd, env: { ...env, ...watchdog.env }, detached, windowsHide: true };
    child = spawn(command, args, options);
  } catch (error) {
    void watchdog.release();
    throw error;
  }
  if (child.pid) watchdog.watch(child.pid);
  // A write to an agent that has just died fails; `ended` tells the story.
  child.stdin.on('error', () => {});

  let tail = '';
  const keep = (text: string) => {
    tail = (tail + text).slice(-TAIL_LENGTH);
  };
  child.stderr.setEncoding('utf8').on('data', keep);

  const cause = Promise.withResolvers<string>();
  const stop = () => cause.resolve('was stopped');
  signal.addEventListener('abort', stop);
  child.on('error', (error) => cause.resolve(notStarted(error)));
  child.once('exit', (code, by) => cause.resolve(by ? `was ended by ${by}` : `exited with code ${code}`));
  const drained = new Promise((resolve) => child.once('close', resolve));

  const stdout = child.stdout.pipe(messageLines(keep, cause.resolve), { end: false });

  const ended = cause.promise.then(async (how) => {
    signal.removeEventListener('abort', stop);
    await watchdog.release();
    child.kill('SIGKILL');
    await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
    child.stdout.unpipe(stdout).destroy();
    child.stderr.destroy();
    stdout.end();
    const said = stripVTControlCharacters(tail).trim();
    return `${path.basename(command)} ${how}${said ? `:\n${said}` : '.'}`;
  });

  return {
    stdin: child.stdin,
    stdout,
    ended,
    async close() {
      child.stdin.end();
      const timer = setTimeout(stop, EXIT_GRACE_MS);
      await ended;
      clearTimeout(timer);
    },
  };
}
