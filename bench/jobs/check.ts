import assert from 'node:assert';
import { repository } from '../inputs.ts';
import { type Job, race } from '../job.ts';
import { PREAMBLE, peer, runOffline } from '../programs.ts';

export default (async function* ({ seed, scratch }) {
  const claudelint = [peer('.bin/claudelint'), 'validate-claude-md'];
  for (const files of [200, 10_000, 100_000]) {
    const root = repository(files, seed, scratch);
    const findsTheFault = (script: string[]) => () => assert.match(runOffline(script, root, scratch, 2), /missing\.md/);
    const times = await race(findsTheFault([PREAMBLE, 'check']), findsTheFault(claudelint), { rounds: 7 });
    yield {
      job: `preamble check, ${files} files`,
      baseline: 'claudelint validate-claude-md',
      ...times,
      target: { faster: 4 },
    };
  }
} satisfies Job);
