import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import os from 'node:os';
import type { Environment } from '@preamble/contract';

const MOST_OUTPUT = 4 * 1024 * 1024;
/** Oh My Zsh would otherwise ask about updates, or start tmux. */
const UNATTENDED = { DISABLE_AUTO_UPDATE: 'true', ZSH_TMUX_AUTOSTART: 'false', ZSH_TMUX_AUTOSTARTED: 'true' };
const ABOUT_THAT_SHELL = new Set(['_', 'PWD', 'OLDPWD', 'SHLVL', ...Object.keys(UNATTENDED)]);

/** The output of `env -0` after the user's profile has run; empty if the shell fails or hangs. */
function askLoginShell(env: Environment, timeoutMs: number): Promise<string> {
  const fence = randomUUID();
  const script = `echo ${fence}; /usr/bin/env -0; echo ${fence}`;
  // Interactive too: version managers set PATH in .bashrc and .zshrc.
  const shell = spawn(env.SHELL || os.userInfo().shell || '/bin/sh', ['-l', '-i', '-c', script], {
    cwd: env.HOME,
    env: { ...env, ...UNATTENDED },
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  });
  const { promise, resolve } = Promise.withResolvers<string>();
  const giveUp = () => {
    if (shell.pid && shell.exitCode === null && !shell.signalCode) process.kill(-shell.pid, 'SIGKILL');
    resolve('');
  };
  const timer = setTimeout(giveUp, timeoutMs);
  let output = '';
  shell.stdout.setEncoding('utf8').on('data', (text: string) => {
    output += text;
    const [, variables = '', after] = output.split(`${fence}\n`);
    // Not on 'close': a daemon that the profile started may hold the pipe open.
    if (after !== undefined) resolve(variables);
    else if (output.length > MOST_OUTPUT) giveUp();
  });
  shell.once('error', giveUp).once('close', giveUp);
  return promise.finally(() => {
    clearTimeout(timer);
    shell.stdout.destroy();
  });
}

/** An app started from an icon lacks what the user's terminal has, above all its PATH. This lays that over `env`. */
export async function loginEnvironment(
  env: Environment,
  timeoutMs: number,
  before?: Promise<Record<string, string>>,
): Promise<Record<string, string>> {
  const merged: Record<string, string> = {};
  const windows = process.platform === 'win32';
  for (const [name, value] of Object.entries(env)) {
    // Windows ignores the case of names, and spells it `Path`; a plain object does not.
    if (value !== undefined) merged[windows ? name.toUpperCase() : name] = value;
  }
  if (windows) return merged;
  const said = await askLoginShell(env, timeoutMs);
  // A shell that is slow this once must not cost what it gave before.
  if (!said && before) return before;
  for (const variable of said.split('\0')) {
    const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(variable) ?? [];
    if (name && !ABOUT_THAT_SHELL.has(name)) merged[name] = value;
  }
  // A profile may set PATH afresh, which would hide an agent that the terminal which started the app could find.
  const folders = [merged.PATH, env.PATH].flatMap((list) => list?.split(':') ?? []);
  return folders.length > 0 ? { ...merged, PATH: [...new Set(folders)].join(':') } : merged;
}
