// Every other operation, at a usual size and at ten times that.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { launchApp } from '../../e2e/harness/app.ts';
import { BIN } from '../../e2e/harness/cli.ts';
import { createScratch, type Scratch } from '../../e2e/harness/scratch.ts';
import { fillStore } from '../history.ts';
import { type Job, race } from '../job.ts';

/** The usual size is 300 threads, 20 entries and a thread of 1,000 items. */
async function openWorld(scratch: Scratch, seed: number, scale: number) {
  const { path: folder } = await fillStore(scratch, seed, {
    threads: [1000 * scale, ...Array(300 * scale).fill(50)],
    entries: 20 * scale,
  });
  const app = await launchApp(scratch);
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], env: scratch.env }));
  async function mcp(name: string, input: object) {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(JSON.stringify(result.content));
  }
  const exported = scratch.write('settings.json', await app.call('settings.export', {}));
  return { ...app, mcp, folder, exported, close: () => client.close().then(app.close) };
}

let saves = 0;
const fresh = () => `Fact ${++saves}`;
const [id, provider] = ['t0', 'claude'];
const memory = { owner: id, name: 'memory' };

/** The work of these does not grow with the store. */
const STEADY = {
  'window: save a field': ({ call }) => call('field.save', { ...memory, text: fresh(), base: 1e9, edit: 'typing' }),
  'window: keep a draft': ({ call }) => call('thread.draft', { id, text: '' }),
  'window: a page of the log': ({ call }) => call('log.page', { threadId: id }),
  'window: launch, rename, delete': async ({ call, folder }) => {
    const made = { id: (await call('thread.launch', { folder, provider })).id };
    await call('thread.update', { ...made, title: fresh() });
    await call('thread.delete', made);
  },
  'CLI: thread launch': ({ cli, folder }) => cli('thread', 'launch', folder, '--provider', provider),
  'CLI: thread set': ({ cli }) => cli('thread', 'set', id, '--memory', fresh()),
  'MCP: thread_launch': ({ mcp, folder }) => mcp('thread_launch', { path: folder, provider }),
  'MCP: thread_update': ({ mcp }) => mcp('thread_update', { id, memory: fresh() }),
  'MCP: thread_read': ({ mcp }) => mcp('thread_read', { id }),
};

/** The work of these grows tenfold. */
const GROWING = {
  'window: move an entry': ({ call }) => call('entry.move', { id: 'auto-detect', index: ++saves % 20 }),
  'window: preview': ({ call, folder }) => call('payload.preview', { folder, providers: [provider] }),
  'window: what a thread gets': ({ call }) => call('thread.standing', { id }),
  'window: load map': ({ call, folder }) => call('project.map', { folder }),
  'window: fork': ({ call }) => call('thread.fork', { id }),
  'window: export as Markdown': ({ call }) => call('thread.markdown', { id }),
  'CLI: thread list': ({ cli }) => cli('thread', 'list'),
  'CLI: thread show --json': ({ cli }) => cli('thread', 'show', id, '--json'),
  'CLI: export': ({ cli }) => cli('export'),
  'CLI: import': ({ cli, exported }) => cli('import', exported),
  'MCP: thread_list': ({ mcp }) => mcp('thread_list', {}),
  'MCP: instructions_preview': ({ mcp, folder }) => mcp('instructions_preview', { path: folder, provider }),
};

export default (async function* ({ seed, scratch }) {
  const other = createScratch();
  const [large, usual] = [await openWorld(scratch, seed, 10), await openWorld(other, seed, 1)];
  for (const [table, atMost] of [
    [STEADY, 2],
    [GROWING, 10],
  ] as const) {
    for (const [name, run] of Object.entries(table)) {
      const times = await race(
        () => run(large),
        () => run(usual),
        { rounds: 7, warmUp: 1 },
      );
      yield { job: `${name}, tenfold`, baseline: 'usual size', ...times, target: { atMost } };
    }
  }
  await Promise.all([large.close(), usual.close()]);
  other.remove();
} satisfies Job);
