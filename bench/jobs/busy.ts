import { realProvider } from '../../e2e/harness/agents.ts';
import { launchApp } from '../../e2e/harness/app.ts';
import { startModel } from '../../e2e/harness/model.ts';
import { partsOf } from '../../e2e/window/conversation-stage.ts';
import { entryList, openSettings } from '../../e2e/window/panels.ts';
import { fillStore } from '../history.ts';
import { markdown, seeded } from '../inputs.ts';
import type { Job } from '../job.ts';

const SENTENCE = 'Check the refund path, and say what a retry does to the ledger.';

export default (async function* ({ seed, scratch }) {
  const { path: folder } = await fillStore(scratch, seed, { threads: Array(300).fill(50), entries: 500 });
  const model = await startModel();
  const app = await launchApp(scratch);
  const { page, row, message } = partsOf(app.page);
  await app.call('provider.save', { provider: realProvider('codex', { scratch, model }) });
  const go = Promise.withResolvers();
  const text = markdown('Reply', 100_000, seeded(seed)).match(/.{1,20}/gs);
  model.script(() => go.promise.then(() => ({ text, delay: 25 })));
  for (let n = 0; n < 8; n++)
    await app.call('thread.launch', { folder, provider: 'codex', title: `Busy ${n}`, message: 'Go' });
  await model.turn(7);
  await row('Busy 7, working').click();
  go.resolve(null);
  await page.getByRole('log').getByRole('heading', { name: 'Reply' }).waitFor();

  /** The longest task of the page, from a trace, and the longest wait of the main process's event loop. */
  async function* during(doing: string, work: () => Promise<void>) {
    const devtools = await page.context().newCDPSession(page);
    const events = [];
    devtools.on('Tracing.dataCollected', ({ value }) => events.push(...value));
    await devtools.send('Tracing.start', {
      traceConfig: { includedCategories: ['disabled-by-default-devtools.timeline'] },
    });
    await app.electron.evaluate(() => {
      globalThis.delays = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
      globalThis.delays.enable();
    });
    await work();
    const main = await app.electron.evaluate(() => globalThis.delays.disable() && globalThis.delays.max / 1e6);
    await Promise.all([
      new Promise((done) => devtools.once('Tracing.tracingComplete', done)),
      devtools.send('Tracing.end'),
    ]);
    const { tid } = events.find(({ name, args }) => name === 'thread_name' && args.name === 'CrRendererMain');
    const renderer = events.reduce(
      (most, event) => (event.name === 'RunTask' && event.tid === tid ? Math.max(most, event.dur ?? 0) : most),
      0,
    );
    for (const [where, ours] of [
      ['renderer', renderer / 1000],
      ['main process', main],
    ]) {
      const job = `Longest task, ${doing} while eight threads stream: ${where}`;
      yield { job, baseline: 'the budget', ours, theirs: 50, target: { atMost: 1 } };
    }
  }

  await message.focus();
  yield* during('typing', () => page.keyboard.type(SENTENCE, { delay: 80 }));

  await openSettings(app);
  const handle = await entryList(app)
    .getByRole('button', { name: /^Move / })
    .nth(1)
    .boundingBox();
  await page.waitForTimeout(1500);
  const order = async () => (await app.call('settings.get', {})).entries.map(({ id }) => id).join();
  const before = await order();
  yield* during('dragging among 500 entries', async () => {
    await page.mouse.move(handle.x + 5, handle.y + 5);
    await page.mouse.down();
    await page.mouse.move(handle.x + 5, handle.y + 400, { steps: 60 });
    await page.mouse.up();
    await page.waitForTimeout(1500);
  });
  if (before === (await order())) throw new Error('Nothing was dragged, so the timing would mean nothing.');
  await app.close();
  await model.close();
} satisfies Job);
