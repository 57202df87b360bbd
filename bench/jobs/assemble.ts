import { rmSync } from 'node:fs';
import { startCore } from '../../e2e/harness/core.ts';
import { expectAll, RULE_SETS, ruleSet } from '../inputs.ts';
import { type Job, race } from '../job.ts';
import { PREAMBLE, peer, runOffline } from '../programs.ts';

export default (async function* ({ seed, scratch }) {
  // Ruler does no more than we do: one agent, and none of its extras.
  const ruler = [
    peer('.bin/ruler'),
    'apply',
    '--agents',
    'claude',
    '--no-mcp',
    '--no-gitignore',
    '--no-backup',
    '--no-skills',
  ];
  for (const size of RULE_SETS) {
    const { root, names, entries, label } = ruleSet(size, '.ruler', seed, scratch);
    const text = JSON.stringify({ version: 1, entries });
    const core = startCore(scratch);
    await core.call('settings.import', { text });
    await core.close();
    for (const [from, options] of Object.entries({
      'the store': [],
      'a settings file': ['--settings', scratch.write('settings.json', text)],
    })) {
      const assemble = [PREAMBLE, 'assemble', '--provider', 'claude', '--trust', ...options];
      const times = await race(
        () => expectAll(names, runOffline(assemble, root, scratch)),
        () => {
          runOffline(ruler, root, scratch);
          expectAll(names, scratch.read(`${root}/CLAUDE.md`));
          // Left there, it would be one more input for both.
          rmSync(`${root}/CLAUDE.md`);
        },
      );
      yield {
        job: `preamble assemble, ${label}, from ${from}`,
        baseline: 'ruler apply',
        ...times,
        target: { faster: 3 },
      };
    }
  }
} satisfies Job);
