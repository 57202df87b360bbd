// What Preamble says of a layout, in the terms of a recording.
import fs from 'node:fs';
import { mapLoads } from '@preamble/instructions';
import { REAL_AGENTS, type RealAgent } from '../harness/agents.ts';
import { digestOf, inLayout, type Recording, type Stage, summary } from './recordings.ts';

function predicted({ scratch, folder, env }: Stage): Recording['loads'] {
  const agents = REAL_AGENTS.map((agent) => ({ agent, env: { ...scratch.env, ...env } }));
  return Object.fromEntries(
    mapLoads({ folder, agents }).agents.map(({ agent, files }) => {
      const texts = files
        .filter(({ status }) => status === 'loaded' || status === 'truncated')
        // Outside git, OpenCode's patterns are tried up to the top of the disk, and so reach other tests' folders.
        .filter(({ path }) => path.startsWith(scratch.root))
        .map(({ path, status, loadedBytes }) =>
          fs.readFileSync(path).subarray(0, status === 'loaded' ? undefined : loadedBytes),
        );
      return [agent, summary(texts.join('\n'))];
    }),
  );
}

export interface Disagreement {
  seed: number;
  agent: RealAgent;
  real: string | undefined;
  map: string | undefined;
}

export async function disagreements({ seed, digest, loads }: Recording): Promise<Disagreement[]> {
  if (digest !== digestOf(seed)) throw new Error(`The generator has changed since layout ${seed} was recorded.`);
  const map = await inLayout(seed, predicted);
  return REAL_AGENTS.map((agent) => ({ seed, agent, real: loads[agent], map: map[agent] })).filter(
    ({ real, map }) => real !== undefined && real !== map,
  );
}
