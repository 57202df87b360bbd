import assert from 'node:assert';
import path from 'node:path';
import { repository } from '../inputs.ts';
import { type Job, race } from '../job.ts';
import { PREAMBLE, runOffline } from '../programs.ts';

export default (async function* ({ seed, scratch }) {
  const root = repository(100_000, seed, scratch);
  const map = () => runOffline([PREAMBLE, 'map', '--json'], root, scratch);
  const walk = () => runOffline([path.join(import.meta.dirname, '../walk.js')], root, scratch);
  const mapped = map();
  for (const file of walk().trim().split('\n')) assert(mapped.includes(file), `${file} is not on the map`);
  yield {
    job: 'preamble map, 100000 files',
    baseline: 'a bare walk',
    ...(await race(map, walk)),
    target: { atMost: 1.4 },
  };
} satisfies Job);
