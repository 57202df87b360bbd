import { test as base } from '../core/world.ts';
import { type RealAgent, realProvider } from '../harness/agents.ts';
import { cliIn } from '../harness/cli.ts';

interface World {
  preamble: ReturnType<typeof cliIn>;
  /** Imports a provider for the real agent and a trusted repository, and gives the repository. */
  setUp(agent: RealAgent, settings?: object): Promise<string>;
}

export const test = base.extend<World>({
  async preamble({ scratch }, use) {
    const preamble = cliIn(scratch);
    await use(preamble);
    await preamble('quit');
  },
  async setUp({ scratch, model, preamble }, use) {
    await use(async (agent, settings) => {
      const shop = scratch.repo('shop');
      const file = {
        version: 1,
        providers: [realProvider(agent, { scratch, model })],
        projects: [{ path: shop, trusted: true }],
        ...settings,
      };
      await preamble('import', scratch.write('settings.json', JSON.stringify(file)));
      return shop;
    });
  },
});
