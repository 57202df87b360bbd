import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { homeOf } from '../../apps/desktop/src/core/home.ts';

const ps = (...args: string[]) => spawnSync('ps', args, { encoding: 'utf8' }).stdout.trim();

/** A zombie, which a container may never collect, counts as dead. */
export const isAlive = (pid: number): boolean => /^[^Z]/.test(ps('-o', 'stat=', '-p', String(pid)));

/** Every process below this one. */
export function descendantsOf(pid: number): number[] {
  const pairs = ps('-A', '-o', 'pid=,ppid=')
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const below = (parent: number): number[] =>
    pairs.filter(([, ppid]) => ppid === parent).flatMap(([child]) => [child, ...below(child)]);
  return below(pid);
}

/** The app that holds the single-instance lock of this world, a link whose target ends in its process id. */
export const appPid = (env: Record<string, string>): number =>
  Number(
    fs
      .readlinkSync(path.join(homeOf(env).folder, 'electron/SingletonLock'))
      .split('-')
      .at(-1),
  );
