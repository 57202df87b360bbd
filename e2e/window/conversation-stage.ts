// What the specs of the frame and the conversation share.
import type { Locator, Page } from '@playwright/test';
import type { LogBody, Thread } from '@preamble/contract';
import Database from 'better-sqlite3';
import { homeOf } from '../../apps/desktop/src/core/home.ts';
import { type RealAgent, realProvider } from '../harness/agents.ts';
import { test as base, expect } from '../harness/app.ts';

export { expect };

export const partsOf = (page: Page) => ({
  page,
  log: page.getByRole('log'),
  message: page.getByRole('textbox', { name: 'Message', exact: true }),
  request: page.getByRole('region', { name: 'Request' }),
  queue: page.getByRole('region', { name: 'Queued messages' }),
  dialog: page.getByRole('dialog'),
  title: page.getByRole('heading', { level: 1 }),
  button: (name: string | RegExp) => page.getByRole('button', { name, exact: true }),
  row: (name: string | RegExp) => page.getByRole('treeitem', { name, exact: true }),
  async say(text: string) {
    await page.getByRole('textbox', { name: 'Message', exact: true }).fill(text);
    await page.keyboard.press('Enter');
  },
  async choose(menu: string | RegExp, item: string | RegExp) {
    await page.getByRole('button', { name: menu, exact: true }).click();
    await page.getByRole('menu').getByText(item, { exact: true }).click();
  },
});

export const distanceToEnd = (log: Locator) =>
  log.evaluate((box) => box.scrollHeight - box.clientHeight - box.scrollTop);

interface Shop {
  folder: string;
  /** Launches a thread there, and opens it. With an agent, that is the real one. */
  open(title: string, agent?: RealAgent): Promise<Thread>;
  /** Writes a past straight into the store, for sizes that no turn could reach in time. Restart the app to see it. */
  past(threads: { title: string; log?: LogBody[] }[]): void;
}

/** With a trusted project, shop. */
export const test = base.extend<{ shop: Shop }>({
  async shop({ app, scratch, model }, use) {
    const folder = scratch.repo('home/shop', { 'refund.ts': 'export const refund = (cents: number) => cents * 2;\n' });
    const project = await app.call('project.add', { folder, trusted: true });
    await app.resize(1280, 800);
    await use({
      folder,
      async open(title, agent) {
        if (agent) await app.call('provider.save', { provider: realProvider(agent, { scratch, model }) });
        const thread = await app.call('thread.launch', { folder, title, provider: agent ?? 'claude' });
        const { row, title: heading } = partsOf(app.page);
        await row(title).click();
        await expect(heading).toHaveText(title);
        return thread;
      },
      past(threads) {
        const db = new Database(homeOf(scratch.env).database);
        const addThread = db.prepare(
          `INSERT INTO threads (id, project_id, title, provider, folder, mode, created_at, active_at)
           VALUES (?, ?, ?, 'claude', ?, 'ask', 0, ?)`,
        );
        const addItem = db.prepare('INSERT INTO log (thread_id, at, kind, open, body) VALUES (?, ?, ?, 0, ?)');
        const now = Date.now();
        db.transaction(() => {
          for (const [index, { title, log = [] }] of threads.entries()) {
            const id = crypto.randomUUID();
            addThread.run(id, project.id, title, folder, now - index);
            for (const body of log) addItem.run(id, now, body.kind, JSON.stringify(body));
          }
        })();
        db.close();
      },
    });
  },
});

export const said = (text: string): LogBody => ({ kind: 'user', text, images: [], author: 'window' });

/** Questions and replies in turn, each with its number. */
export const chatter = (count: number): LogBody[] =>
  Array.from({ length: count }, (_, index) =>
    index % 2 ? { kind: 'assistant', text: `Reply **${index}**.\n\n- one\n- two` } : said(`Question ${index}.`),
  );

const call = (action: 'read' | 'search' | 'command', title: string, rest = {}): LogBody => ({
  ...{ kind: 'tool', action, title, state: 'done', input: title, output: 'ok' },
  ...rest,
});

const PATCH = `@@ -12,3 +12,3 @@
 export function refund(order: Order) {
-  return order.cents * 2;
+  return order.cents;
 }`;

export const REPLY = `## The refund is applied twice

\`refund()\` doubles the amount, and the **webhook** calls it again on a retry. See [the docs](https://example.org/docs).

\`\`\`ts
// Amounts are in cents.
export function refund(order: Order): number {
  return order.refunded ? 0 : Math.round(order.cents) ?? 'none';
}
\`\`\`

| Case | Before | After |
|---|---|---|
| First call | 2400 | 1200 |
| Retry | 2400 | 0 |

- [x] Fix the amount
- [ ] Add a test for the retry

> Old refunds are not corrected.`;

/** A turn with most kinds of item in it. */
export const FULL_TURN: LogBody[] = [
  said('Check the refund path. Customers say that they get twice their money back.'),
  { kind: 'reasoning', text: 'The amount is likely doubled somewhere.' },
  call('search', 'Search for refund'),
  call('read', 'Read refund.ts'),
  call('read', 'Read webhook.ts'),
  call('command', 'npm test', {
    state: 'failed',
    exitCode: 1,
    output: 'FAIL refund.test.ts\n  expected 1200, got 2400',
  }),
  call('read', 'Edit refund.ts', { action: 'edit', edits: [{ path: 'refund.ts', patch: PATCH }] }),
  call('command', 'npm test', { exitCode: 0 }),
  {
    kind: 'plan',
    steps: [
      { text: 'Find the cause', state: 'done' },
      { text: 'Fix the amount', state: 'active' },
      { text: 'Test the retry', state: 'pending' },
    ],
  },
  { kind: 'compaction' },
  { kind: 'assistant', text: REPLY },
  { kind: 'change', author: 'cli', what: 'Thread memory', diff: '@@ -0,0 +1 @@\n+Amounts are in cents.', undone: true },
  { kind: 'note', text: 'Stopped.' },
  { kind: 'error', text: 'claude was not found on your PATH. Install it, or give its path.', fixIn: 'providers' },
];
