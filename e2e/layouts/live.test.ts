// The real agents, so that a new version that loads differently is noticed.
import { expect, test } from 'vitest';
import { REAL_AGENTS } from '../harness/agents.ts';
import { disagreements } from './prediction.ts';
import { record } from './recordings.ts';

test.each([1001, 1002, 1003])(
  'the map agrees with the five agents on layout %i',
  async (seed) => {
    const recording = await record(seed);
    expect(Object.keys(recording.loads)).toEqual(REAL_AGENTS);
    expect(await disagreements(recording)).toEqual([]);
  },
  300_000,
);
