import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import { spawn } from 'cross-spawn';
import { notStarted } from '../../core/agents/process.ts';

const PASSED_ON: NodeJS.Signals[] = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP'];

/** The terminal sends these to the agent too, and a second Ctrl-C means "quit" to it. A raw terminal sends none. */
function mayBeFromKeyboard(signal: NodeJS.Signals): boolean {
  if (!isatty(0) || (signal !== 'SIGINT' && signal !== 'SIGQUIT')) return false;
  return !spawnSync('stty', ['-a'], { stdio: ['inherit', 'pipe', 'ignore'] }).stdout?.includes('-isig');
}

/** Hands the terminal to a program, and gives its exit code as a shell would. */
export async function inForeground(command: string, args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const child = spawn(command, args, { env, stdio: 'inherit' });
  const passOn = (signal: NodeJS.Signals) => mayBeFromKeyboard(signal) || child.kill(signal);
  for (const signal of PASSED_ON) process.on(signal, passOn);
  try {
    await once(child, 'exit').catch((error) => {
      throw new Error(`${command} ${notStarted(error)}.`);
    });
    return child.signalCode ? 128 + constants.signals[child.signalCode] : (child.exitCode ?? 1);
  } finally {
    for (const signal of PASSED_ON) process.off(signal, passOn);
  }
}
