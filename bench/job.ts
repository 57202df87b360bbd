import type { Scratch } from '../e2e/harness/scratch.ts';

/** One line of the table. */
export interface Line {
  job: string;
  baseline: string;
  ours: number;
  theirs: number;
  unit?: string;
  /** So many times faster than the baseline, or at most so many times its cost. */
  target: { faster: number } | { atMost: number };
}

/** A file in jobs/ exports one of these as its default. The scratch is its own, and is removed afterwards. */
export type Job = (stage: { seed: number; scratch: Scratch }) => AsyncIterable<Line>;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

/** Median milliseconds. The two take turns, so a busy machine slows both alike. Warm-up rounds are not counted. */
export async function race(ours: () => unknown, theirs: () => unknown, { rounds = 11, warmUp = 2 } = {}) {
  const times: [number[], number[]] = [[], []];
  for (let round = -warmUp; round < rounds; round++) {
    for (const [side, run] of [ours, theirs].entries()) {
      const start = performance.now();
      await run();
      if (round >= 0) times[side]?.push(performance.now() - start);
    }
  }
  return { ours: median(times[0]), theirs: median(times[1]) };
}
