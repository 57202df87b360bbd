import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { DISPLAY, ELECTRON, ELECTRON_FLAGS } from '../../e2e/harness/app.ts';
import { ROOT } from '../../e2e/harness/cli.ts';
import { descendantsOf } from '../../e2e/harness/processes.ts';
import { partsOf } from '../../e2e/window/conversation-stage.ts';
import { fillStore } from '../history.ts';
import { type Job, median } from '../job.ts';

/** Proportional set size, so that what the processes share counts once. */
const megabytes = (pid: number) =>
  Number(fs.readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8').match(/^Pss: +(\d+)/m)[1]) / 1024;

/** The first paint has the sidebar and the composer. The last paint of a larger text is a message of the open thread. */
const paints = () =>
  new Promise((resolve) =>
    new PerformanceObserver((largest) =>
      resolve({
        first: performance.timeOrigin + performance.getEntriesByName('first-contentful-paint')[0].startTime,
        last: performance.timeOrigin + largest.getEntries().at(-1).startTime,
      }),
    ).observe({ type: 'largest-contentful-paint', buffered: true }),
  );

/** Nothing is attached while it starts. Afterwards the page says when it was painted. */
async function launch(program: string, env: object, then?: (page: Page) => Promise<void>) {
  const start = Date.now();
  const child = spawn(ELECTRON, [program, ...ELECTRON_FLAGS, '--remote-debugging-port=0'], {
    env: { ...env, ...DISPLAY },
  });
  let said = '';
  child.stderr.on('data', (data) => (said += data));
  await sleep(3000);
  const memory = [child.pid, ...descendantsOf(child.pid)].reduce((sum, pid) => sum + megabytes(pid), 0);
  const [page] = (await chromium.connectOverCDP(said.match(/ws:\S+/)[0])).contexts()[0].pages();
  const { first, last } = await page.evaluate(paints);
  await then?.(page);
  child.kill();
  await once(child, 'exit');
  return { first: first - start, last: last - start, memory };
}

export default (async function* ({ seed, scratch }) {
  await fillStore(scratch, seed, { threads: Array(5000).fill(100) });
  // The first launch picks the thread that the others open with.
  await launch(ROOT, scratch.env, async (page) => {
    await partsOf(page).row('Thread 0').click();
    await sleep(1000);
  });
  const runs = { ours: [], theirs: [] };
  for (let round = 0; round < 7; round++) {
    runs.theirs.push(await launch(path.join(import.meta.dirname, '../empty-window.js'), scratch.env));
    runs.ours.push(await launch(ROOT, scratch.env));
  }
  const line = (job: string, what: string) => ({
    job: `Launch with 5,000 threads and 500,000 log items: ${job}`,
    baseline: 'an empty window',
    ours: median(runs.ours.map((run) => run[what])),
    theirs: median(runs.theirs.map((run) => run[what])),
  });
  yield { ...line('sidebar and composer', 'first'), target: { atMost: 1.5 } };
  yield { ...line('the open thread too', 'last'), target: { atMost: 1.5 } };
  yield { ...line('memory', 'memory'), unit: 'MB', target: { atMost: 1.6 } };
} satisfies Job);
