import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { Failure } from '@preamble/contract';
import { serial } from '../serial.ts';
import { startWorker } from '../workers.ts';
import type { Job, JobInput, JobOutput } from './jobs.ts';
import { newPulse, pulseIn } from './pulse.ts';
import type { Dependencies, Order, Outcome } from './reader.worker.ts';

/** How long a path that hung is left alone. Each try at it costs a thread. */
const QUARANTINE = 5 * 60_000;
const MOST_TRIES = 6;
const WALKS: Partial<Record<Job, 'walk' | 'consent'>> = { map: 'walk', mentions: 'walk', exposures: 'consent' };

export interface Reader {
  /** With `watch`, a later change to any file that the job looked at is announced. */
  read<Name extends Job>(job: Name, input: JobInput<Name>, options?: { watch?: boolean }): Promise<JobOutput<Name>>;
  /** False if a worker is still held by a dead mount. Only a kill ends the process then. */
  close(): Promise<boolean>;
}

/** One worker, one order at a time. Gives the path that it hung on, if it does. */
function openLane(deadline: number) {
  let current: { worker: Worker; pulse: ReturnType<typeof pulseIn> } | undefined;
  const inTurn = serial();
  let ended: Promise<unknown> = Promise.resolve();

  function start() {
    const memory = newPulse();
    const worker = startWorker(import.meta.url, 'reader', memory);
    return { worker, pulse: pulseIn(memory) };
  }

  function retire() {
    ended = Promise.all([ended, current?.worker.terminate()]);
    current?.worker.unref();
    current = undefined;
    return ended;
  }

  async function carryOut(order: Order): Promise<Outcome | { hungOn: string }> {
    current ??= start();
    const { worker, pulse } = current;
    const hung = Promise.withResolvers<{ hungOn: string }>();
    let seen = { beats: -1, checks: 0 };
    const watchdog = setInterval(() => {
      seen = { beats: pulse.beats(), checks: pulse.beats() === seen.beats ? seen.checks + 1 : 0 };
      if (seen.checks < 4 || !pulse.path()) return;
      void retire();
      hung.resolve({ hungOn: pulse.path() });
    }, deadline / 4);
    try {
      worker.postMessage(order);
      return await Promise.race([once(worker, 'message').then(([outcome]): Outcome => outcome), hung.promise]);
    } catch (error) {
      void retire();
      throw error;
    } finally {
      clearInterval(watchdog);
    }
  }

  return { retire, order: (order: Order) => inTurn(() => carryOut(order)) };
}

export function openReader(deadline: number, watch: (dependencies: Dependencies) => void): Reader {
  // A message does not wait behind a panel, and only a walk behind the walk of a whole repository.
  const lanes = {
    actions: openLane(deadline),
    panels: openLane(deadline),
    walk: openLane(deadline),
    consent: openLane(deadline),
  };
  const unresponsive = new Set<string>();
  return {
    async read<Name extends Job>(job: Name, input: JobInput<Name>, options: { watch?: boolean } = {}) {
      const lane = lanes[WALKS[job] ?? (options.watch ? 'panels' : 'actions')];
      for (let tries = 1; ; tries++) {
        const outcome = await lane.order({ job, input, unresponsive, watch: options.watch ?? false });
        if ('hungOn' in outcome) {
          unresponsive.add(outcome.hungOn);
          setTimeout(() => unresponsive.delete(outcome.hungOn), QUARANTINE).unref();
          if (tries < MOST_TRIES) continue;
          throw new Failure(
            'failed',
            `These did not answer in time: ${[...unresponsive].join(', ')}. Is a drive disconnected?`,
          );
        }
        watch(outcome.dependencies);
        if ('error' in outcome) throw new Failure('failed', outcome.error);
        return outcome.value as JobOutput<Name>;
      }
    },
    close() {
      const ended = Promise.all(Object.values(lanes).map((lane) => lane.retire()));
      return Promise.race([ended.then(() => true), sleep(1000, false)]);
    },
  };
}
