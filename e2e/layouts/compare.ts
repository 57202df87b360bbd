// `npm run layouts`: compares the load map with the five real agents on generated layouts.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { REAL_AGENTS } from '../harness/agents.ts';
import { generateLayout } from './generate.ts';
import { disagreements } from './prediction.ts';
import { readRecordings, record } from './recordings.ts';

const { values } = parseArgs({
  options: {
    /** The first seed. By default a fresh one. */
    seed: { type: 'string', default: String(1000 + Math.floor(Math.random() * 1e9)) },
    count: { type: 'string', default: '20' },
    /** A file to keep the recordings in. Seeds that it holds already are not run again. */
    recordings: { type: 'string' },
    /** Prints the first layout, and runs nothing. */
    show: { type: 'boolean' },
  },
});
const [first, count] = [Number(values.seed), Number(values.count)];
if (!Number.isInteger(first) || !Number.isInteger(count) || count < 1)
  throw new Error('--seed and --count take whole numbers.');

if (values.show) {
  console.log(JSON.stringify(generateLayout(first), null, 2));
} else {
  const kept = values.recordings ? readRecordings(values.recordings) : [];
  let wrong = 0;
  let runs = 0;
  for (let seed = first; seed < first + count; seed++) {
    const recording = kept.find((each) => each.seed === seed) ?? (await record(seed));
    if (values.recordings && !kept.includes(recording))
      fs.appendFileSync(values.recordings, `${JSON.stringify(recording)}\n`);
    const found = await disagreements(recording);
    wrong += found.length;
    runs += Object.keys(recording.loads).length;
    console.log(`Layout ${seed}: ${found.length ? 'differs' : 'agrees'}`);
    for (const { agent, real, map } of found) console.log(`  ${agent} loaded [${real}], and the map says [${map}]`);
  }
  const silent = count * REAL_AGENTS.length - runs;
  console.log(`The map agrees with ${runs - wrong} of ${runs} starts, in ${count} layouts.`);
  if (silent) console.log(`In ${silent} more, the agent sent no request.`);
  // More than a few silent starts mean that an agent is broken, and has not been compared.
  process.exitCode = wrong || silent > runs / 20 ? 1 : 0;
}
