import { execFile } from 'node:child_process';
import path from 'node:path';
import type { Scratch } from './scratch.ts';

export const ROOT = path.join(import.meta.dirname, '../..');
export const BIN = path.join(ROOT, 'bin/preamble.js');

export interface CliOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** Another install's command, in place of this checkout's. */
  command?: string[];
}

/** The built command, in the scratch world. It starts the app if it needs it, so end with `quit`. */
export function cliIn(scratch: Scratch, defaults: CliOptions = {}) {
  function attempt(args: string[], options: CliOptions = {}) {
    const { cwd = scratch.root, command: [file, ...first] = [process.execPath, BIN] } = { ...defaults, ...options };
    const env = { ...scratch.env, ...defaults.env, ...options.env };
    return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
      execFile(file, [...first, ...args], { cwd, env, maxBuffer: 1 << 30 }, (error, stdout, stderr) =>
        resolve({ code: error ? Number(error.code) : 0, stdout, stderr }),
      );
    });
  }
  /** Gives stdout without its last newline; throws unless the exit code is 0. */
  async function preamble(...args: string[]) {
    const { code, stdout, stderr } = await attempt(args);
    if (code !== 0) throw new Error(`preamble ${args.join(' ')} exited with ${code}: ${stderr}`);
    return stdout.replace(/\n$/, '');
  }
  return Object.assign(preamble, { attempt });
}
