import { launchApp } from '../../e2e/harness/app.ts';
import { partsOf } from '../../e2e/window/conversation-stage.ts';
import { fillStore } from '../history.ts';
import { type Job, median } from '../job.ts';

export default (async function* ({ seed, scratch }) {
  const [long, short] = [50_000, 50];
  const each = Array.from({ length: 10 }, (_, n) => (n % 2 ? short : long));
  await fillStore(scratch, seed, { threads: [...each, ...Array(4990).fill(20)] });
  const app = await launchApp(scratch);

  /** From the click to the frame after the one that shows its log. */
  const open = (title: string) =>
    partsOf(app.page)
      .row(title)
      .evaluate(async (row: HTMLElement, wanted) => {
        const start = performance.now();
        row.click();
        const shown = () =>
          document.querySelector('h1')?.textContent === wanted &&
          document.querySelector('[role=log]')?.textContent.includes('Note');
        do await new Promise(requestAnimationFrame);
        while (!shown());
        await new Promise(requestAnimationFrame);
        return performance.now() - start;
      }, title);
  const times = [[], []];
  for (let n = 0; n < 30; n++) times[n % 2].push(await open(`Thread ${n % 10}`));
  const [ours, theirs] = times.map((list) => median(list.slice(1)));
  yield { job: 'Opening a thread of 50,000 items', baseline: 'a thread of 50', ours, theirs, target: { atMost: 1.5 } };

  const searches = [];
  for (const query of ['schema', 'Note 317', 'migration cache review', 'no such words', 'zq', 'Thread 4711']) {
    const start = performance.now();
    await app.call('thread.search', { query });
    searches.push(performance.now() - start);
  }
  const job = 'Search in 500,000 items, the slowest of six';
  yield { job, baseline: 'the budget', ours: Math.max(...searches), theirs: 100, target: { atMost: 1 } };
  await app.close();
} satisfies Job);
