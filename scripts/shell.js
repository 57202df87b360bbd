import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const say = (text) => console.error(`preamble: ${text}`);

export function fail(text) {
  say(text);
  process.exit(1);
}

export const attempt = ([command, ...args], options) =>
  // npm and its tools are .cmd files on Windows, which only a shell can start.
  spawnSync(command, args, {
    encoding: 'utf8',
    shell: process.platform === 'win32' && !/\.exe$/.test(command),
    ...options,
  });

export const succeeds = (command) => attempt(command).status === 0;

/** Ends this process too if the command fails. */
export function run(command, options) {
  const { status, error } = attempt(command, { stdio: 'inherit', ...options });
  if (error) fail(`could not run ${command[0]}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export const runTool = (tool, args, wrapper = [], options = {}) =>
  run([...wrapper, path.join('node_modules', '.bin', tool), ...args], options);
