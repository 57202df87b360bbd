import path from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '@preamble/contract';
import { type Disk, openDisk } from '@preamble/instructions';
import { type Job, jobs } from './jobs.ts';
import { pulseIn } from './pulse.ts';

export interface Order {
  job: Job;
  input: unknown;
  unresponsive: ReadonlySet<string>;
  watch: boolean;
}

/** For each folder, the names in it that a result depends on; `*` for all. */
export type Dependencies = Map<string, Set<string>>;

export type Outcome = { dependencies: Dependencies } & ({ value: unknown } | { error: string });

const pulse = pulseIn(workerData);

/** What does not exist yet is awaited in the nearest folder that does. */
function dependenciesOf(touched: string[], disk: Disk): Dependencies {
  const dependencies: Dependencies = new Map();
  for (let file of touched) {
    while (path.dirname(file) !== file && !disk.stat(path.dirname(file)).ok) file = path.dirname(file);
    const names = dependencies.get(path.dirname(file)) ?? new Set();
    dependencies.set(path.dirname(file), names.add(path.basename(file)));
  }
  return dependencies;
}

function carryOut({ job, input, unresponsive, watch }: Order): Outcome {
  const files = new Set<string>();
  const listed = new Set<string>();
  const disk = openDisk({
    unresponsive,
    onTouch(file, how) {
      pulse.beat(file);
      if (watch) (how === 'file' ? files : listed).add(file);
    },
  });
  let result: { value: unknown } | { error: string };
  try {
    result = { value: jobs[job](input as never, disk) };
  } catch (error) {
    result = { error: messageOf(error) };
  }
  // An edit to a link's target shows only in the target's folder.
  const targets = [...files].map((file) => disk.realpath(file)).flatMap((real) => (real.ok ? real.value : []));
  // A load map lists the whole tree, which is too much to watch.
  const folders = job === 'map' ? [...listed].filter((folder) => /[\\/]\.\w/.test(folder)) : [...listed];
  const touched = [...files, ...targets, ...folders.map((folder) => path.join(folder, '*'))];
  return { ...result, dependencies: dependenciesOf(touched, disk) };
}

parentPort?.on('message', (order: Order) => {
  parentPort?.postMessage(carryOut(order));
  pulse.beat('');
});
