import path from 'node:path';
import { Worker } from 'node:worker_threads';

/** A worker's file lies beside the module that starts it: as TypeScript in the source, as JavaScript once built. */
export const startWorker = (starter: string, name: string, workerData: unknown): Worker =>
  new Worker(new URL(`${name}.worker${path.extname(starter)}`, starter), { workerData, execArgv: [] });
