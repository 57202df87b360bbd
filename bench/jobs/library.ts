import path from 'node:path';
import { RULE_SETS, ruleSet } from '../inputs.ts';
import type { Job } from '../job.ts';
import { peer, runOffline } from '../programs.ts';

export default (async function* ({ seed, scratch }) {
  const script = path.join(import.meta.dirname, '../in-process.ts');
  const gemini = peer('@google/gemini-cli-core/dist/src');
  for (const size of RULE_SETS) {
    const { root, names, entries, label } = ruleSet(size, '.', seed, scratch);
    const times = JSON.parse(runOffline([script, JSON.stringify({ gemini, names, entries })], root, scratch));
    yield {
      job: `assemble in process, ${label}`,
      baseline: 'Gemini CLI’s memory loader',
      ...times,
      target: { faster: 2 },
    };
  }
} satisfies Job);
