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

/** Nothing is attached while it starts. Afterwards the page says when it was ready. */
async function launch(program: string, env: object, readyAt: (page: Page) => Promise<number>) {
  const start = Date.now();
  const child = spawn(ELECTRON, [program, ...ELECTRON_FLAGS, '--remote-debugging-port=0'], {
    env: { ...env, ...DISPLAY },
  });
  let said = '';
  child.stderr.on('data', (data) => (said += data));
  await sleep(4000);
  const memory = [child.pid, ...descendantsOf(child.pid)].reduce((sum, pid) => sum + megabytes(pid), 0);
  const browser = await chromium.connectOverCDP(said.match(/ws:\S+/)[0]);
  const time = (await readyAt(browser.contexts()[0].pages()[0])) - start;
  child.kill();
  await once(child, 'exit');
  return { time, memory };
}

/** The last time that a larger piece of text was painted. In Preamble that is a message of the open thread. */
const lastPaint = (page: Page) =>
  page.evaluate(
    () =>
      new Promise<number>((resolve) =>
        new PerformanceObserver((paints) =>
          resolve(performance.timeOrigin + paints.getEntries().at(-1).startTime),
        ).observe({
          type: 'largest-contentful-paint',
          buffered: true,
        }),
      ),
  );

export default (async function* ({ seed, scratch }) {
  await fillStore(scratch, seed, { threads: Array(5000).fill(100) });
  // The first launch picks the thread that the others open with.
  await launch(ROOT, scratch.env, (page) =>
    partsOf(page)
      .row('Thread 0')
      .click()
      .then(() => sleep(1000, 0)),
  );
  const runs = { ours: [], theirs: [] };
  for (let round = 0; round < 7; round++) {
    runs.theirs.push(await launch(path.join(import.meta.dirname, '../empty-window.js'), scratch.env, lastPaint));
    runs.ours.push(await launch(ROOT, scratch.env, lastPaint));
  }
  const medians = (what: string) => ({
    ours: median(runs.ours.map((run) => run[what])),
    theirs: median(runs.theirs.map((run) => run[what])),
  });
  const [job, baseline] = ['Launch, 5,000 threads and 500,000 log items', 'an empty window'];
  yield { job, baseline, ...medians('time'), target: { atMost: 1.5 } };
  yield { job: `${job}: memory`, baseline, ...medians('memory'), unit: 'MB', target: { atMost: 1.6 } };
} satisfies Job);
