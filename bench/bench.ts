// npm run bench [-- JOB... --seed N]: each job beside its baseline, in one run.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { createScratch } from '../e2e/harness/scratch.ts';
import type { Job, Line } from './job.ts';

/** Profile and tune on the first. The second shows whether that carries over. */
const SEEDS = ['1', '7919'];

const { values, positionals } = parseArgs({
  options: { seed: { type: 'string', multiple: true, default: SEEDS } },
  allowPositionals: true,
});
const all = fs.readdirSync(path.join(import.meta.dirname, 'jobs')).map((file) => path.parse(file).name);
const unknown = positionals.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no job "${unknown}". Choose from: ${all.join(', ')}.`);

function verdict({ ours, theirs, target }: Line): string[] {
  const met = (yes: boolean) => (yes ? 'met' : 'MISSED');
  return 'faster' in target
    ? [`${(theirs / ours).toFixed(1)}x faster`, `${target.faster}x faster`, met(theirs / ours >= target.faster)]
    : [`${(ours / theirs).toFixed(2)}x`, `at most ${target.atMost}x`, met(ours / theirs <= target.atMost)];
}

const print = (cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
const columns = ['Job', 'Seed', 'Preamble', 'Baseline', 'Its cost', 'Ratio', 'Target', 'Result'];

const load = os.loadavg()[0]?.toFixed(1);
console.log(
  `${os.availableParallelism()} x ${os.cpus()[0]?.model}, ${os.type()}, Node ${process.version}, load ${load}\n`,
);
print(columns);
print(columns.map(() => '---'));
for (const name of positionals.length > 0 ? positionals : all) {
  const job: Job = (await import(`./jobs/${name}.ts`)).default;
  for (const seed of values.seed) {
    const scratch = createScratch();
    try {
      for await (const line of job({ seed: Number(seed), scratch })) {
        const cost = (value: number) => `${value.toFixed(value < 10 ? 2 : 0)} ${line.unit ?? 'ms'}`;
        print([line.job, seed, cost(line.ours), line.baseline, cost(line.theirs), ...verdict(line)]);
      }
    } finally {
      scratch.remove();
    }
  }
}
