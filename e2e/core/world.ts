import { test as base } from 'vitest';
import { type RealAgent, realProvider } from '../harness/agents.ts';
import { startCore, type TestCore } from '../harness/core.ts';
import { type Model, startModel } from '../harness/model.ts';
import { createScratch, type Scratch } from '../harness/scratch.ts';

interface World {
  scratch: Scratch;
  model: Model;
  core: TestCore;
  /** A trusted repository. */
  shop: string;
  /** Launches a thread in `shop` on the real agent, and gives its id. */
  launch(agent: RealAgent, fields?: { instructions?: string; memory?: string }): Promise<string>;
}

export const test = base.extend<World>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
  async scratch({}, use) {
    const scratch = createScratch();
    await use(scratch);
    scratch.remove();
  },
  async model({ scratch: _ }, use) {
    const model = await startModel();
    await use(model);
    await model.close();
  },
  async core({ scratch }, use) {
    const core = startCore(scratch);
    await use(core);
    await core.close();
  },
  async shop({ scratch, core }, use) {
    await use((await core.call('project.add', { folder: scratch.repo('shop'), trusted: true })).path);
  },
  async launch({ scratch, model, core, shop }, use) {
    await use(async (agent, fields) => {
      await core.call('provider.save', { provider: realProvider(agent, { scratch, model }) });
      return (await core.call('thread.launch', { folder: shop, provider: agent, ...fields })).id;
    });
  },
});
