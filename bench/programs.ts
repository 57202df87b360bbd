// The programs that are timed, ours and the peers', all started the same way: with a scratch home and no network.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import type { Scratch } from '../e2e/harness/scratch.ts';
import { run, say } from '../scripts/shell.js';

const PEERS = { '@intellectronica/ruler': '0.3.44', 'claude-code-lint': '0.5.0', '@google/gemini-cli-core': '0.61.0' };
const FOLDER = path.join(import.meta.dirname, '../.tools/peers');

export const PREAMBLE = path.join(import.meta.dirname, '../bin/preamble.js');

/** A path below the peers' node_modules. They are installed at the first call. */
export function peer(file: string): string {
  const installed = ([name, version]: [string, string]) => {
    const manifest = path.join(FOLDER, 'node_modules', name, 'package.json');
    return fs.existsSync(manifest) && JSON.parse(fs.readFileSync(manifest, 'utf8')).version === version;
  };
  if (!Object.entries(PEERS).every(installed)) {
    say('Installing the peers for the benchmark into .tools/peers');
    fs.mkdirSync(FOLDER, { recursive: true });
    fs.writeFileSync(path.join(FOLDER, 'package.json'), JSON.stringify({ dependencies: PEERS }));
    run(['npm', 'install', '--prefix', FOLDER, '--ignore-scripts', '--omit=optional', '--silent']);
  }
  return path.join(FOLDER, 'node_modules', file);
}

const OFFLINE =
  process.platform === 'darwin'
    ? [which.sync('sandbox-exec'), '-p', '(version 1)(allow default)(deny network*)']
    : [which.sync('unshare'), '--map-root-user', '--net'];

/** Runs a Node script and gives all that it printed. `worst` is the highest exit code that is no failure. */
export function runOffline(script: string[], cwd: string, { env }: Scratch, worst = 0): string {
  const [command = '', ...args] = [...OFFLINE, process.execPath, ...script];
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status === null || status > worst) throw new Error(`${script.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}
