import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { bareRequest, REAL_AGENTS, realProvider } from '../../e2e/harness/agents.ts';
import { launchApp } from '../../e2e/harness/app.ts';
import { startModel } from '../../e2e/harness/model.ts';
import { partsOf } from '../../e2e/window/conversation-stage.ts';
import { expectAll, RULE_SETS, repository, ruleSet } from '../inputs.ts';
import { type Job, median } from '../job.ts';

/** From the first key to Enter. */
const TYPING = 4000;
const ROUNDS = 3;

export default (async function* ({ seed, scratch }) {
  const model = await startModel();
  const app = await launchApp(scratch);
  const { row, message } = partsOf(app.page);
  const { root, names, entries } = ruleSet(RULE_SETS[0], 'rules', seed, scratch);
  const large = repository(100_000, seed, scratch);
  fs.cpSync(`${root}/rules`, `${large}/rules`, { recursive: true });
  const providers = REAL_AGENTS.map((agent) => realProvider(agent, { scratch, model }));
  const settings = { version: 1, providers, entries, projects: [root, large].map((path) => ({ path, trusted: true })) };
  await app.call('settings.import', { text: JSON.stringify(settings) });

  /** Ends the session afterwards, so that the next message has to resume. */
  async function typeAndSend(id: string, title: string) {
    await row(title).click();
    await message.fill('hello');
    await sleep(TYPING);
    const arrival = model.turn(model.turns.length);
    const enter = performance.now();
    await app.page.keyboard.press('Enter');
    const { at, text } = await arrival;
    expectAll(names, text);
    while ((await app.call('thread.get', { id })).status === 'working') await sleep(50);
    for (const archived of [true, false]) await app.call('thread.update', { id, archived, unread: false });
    return at - enter;
  }

  const cases = [
    ...REAL_AGENTS.map((agent) => ({ agent, folder: root, label: agent })),
    { agent: 'claude', folder: large, label: 'claude among 100,000 files' },
  ] as const;
  for (const { agent, folder, label } of cases) {
    const times = { cold: [], new: [], resumed: [] };
    await bareRequest(agent, { scratch, model, folder });
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      times.cold.push((await bareRequest(agent, { scratch, model, folder })).at - start);
      const { id, title } = await app.call('thread.launch', { folder, provider: agent, title: `${label} ${round}` });
      times.new.push(await typeAndSend(id, title));
      times.resumed.push(await typeAndSend(id, title));
    }
    for (const kind of ['new', 'resumed']) {
      const job = `Enter to first request, ${label}, ${kind} thread`;
      yield {
        job,
        baseline: 'the agent, cold',
        ours: median(times[kind]),
        theirs: median(times.cold),
        target: { atMost: 0.5 },
      };
    }
  }
  await app.close();
  await model.close();
} satisfies Job);
