import fs from 'node:fs';
import path from 'node:path';
import { assemble, defaultProvider, mapLoads, upFrom } from '@preamble/instructions';
import { expect, test } from 'vitest';
import { REAL_AGENTS, type RealAgent } from '../harness/agents.ts';
import { generateLayout } from './generate.ts';
import { arrivals } from './layout.ts';
import { disagreements } from './prediction.ts';
import { inLayout, KEPT, type Recording, readRecordings, type Stage } from './recordings.ts';

const recordings = readRecordings(KEPT);

test('the map says what the five agents were recorded to load', async () => {
  expect(recordings.length).toBeGreaterThan(0);
  const found = [];
  for (const recording of recordings) found.push(...(await disagreements(recording)));
  expect(found).toEqual([]);
});

/** The causes for which the user, not the agent, keeps an AGENTS.md out. */
const USERS_CHOICE =
  /claudeMdExcludes|never to read|managed-only|switched off by|not to trust|as untrusted|max_bytes is 0|^AGENTS.override.md takes/;

/** Checks one start with auto-detect on, and gives the number of AGENTS.md files that had to arrive. */
function checkAutoDetect({ seed, loads }: Recording, agent: RealAgent, { scratch, folder, env: own }: Stage): number {
  const env = { ...scratch.env, ...own };
  const root = path.join(scratch.root, generateLayout(seed).root);
  const mapped = (trusted?: boolean) =>
    mapLoads({ folder, project: root, agents: [{ agent, env }], trusted }).agents[0].files;
  // Preamble trusts a folder that Gemini has not listed, so the recording of that bare start says nothing here.
  if (agent === 'gemini' && JSON.stringify(mapped(true)) !== JSON.stringify(mapped())) return 0;

  const projects = [{ path: root, trusted: true, entries: [], memory: '' }];
  const settings = { providers: [defaultProvider(agent)], entries: [{ detect: true as const }], memory: '', projects };
  const { text } = assemble({ settings, folder, providers: [agent], env, trust: true });
  const native = loads[agent]?.split(' ') ?? [];
  const where = `${agent} in layout ${seed}`;

  const sent = arrivals(text);
  expect(sent.cut, where).toEqual([]);
  expect(
    sent.whole.filter((mark) => native.includes(`${mark}`) || native.includes(`${mark}-`)),
    where,
  ).toEqual([]);

  const due = upFrom(folder)
    .filter((at) => at.startsWith(root))
    .map((at) => path.join(at, 'AGENTS.md'))
    .filter((file) => fs.existsSync(file) && fs.statSync(file).isFile() && fs.realpathSync(file).startsWith(root))
    .filter((file) => !USERS_CHOICE.test(mapped(true).find((each) => each.path === file)?.reason ?? ''))
    .flatMap((file) => arrivals(fs.readFileSync(file, 'latin1').replaceAll('\0', '')).whole);
  const arrives = (mark: number) =>
    native.includes(`${mark}`) ||
    (native.includes(`${mark}-`) ? text.includes(`END${mark}Z`) : sent.whole.includes(mark));
  expect(
    due.filter((mark) => !arrives(mark)),
    where,
  ).toEqual([]);
  return due.length;
}

test('with auto-detect, each AGENTS.md down to the start folder arrives whole, and nothing native is repeated', async () => {
  let checked = 0;
  for (const recording of recordings)
    await inLayout(recording.seed, (stage) => {
      for (const agent of REAL_AGENTS)
        if (agent in recording.loads) checked += checkAutoDetect(recording, agent, stage);
    });
  expect(checked).toBeGreaterThan(recordings.length * 3);
});
