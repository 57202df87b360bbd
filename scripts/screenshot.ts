// Writes docs/screenshot.png: the real app and the real Claude Code at work in a small shop. Only the model is scripted.

import path from 'node:path';
import { realProvider } from '../e2e/harness/agents.ts';
import { ELECTRON, launchApp } from '../e2e/harness/app.ts';
import { ROOT } from '../e2e/harness/cli.ts';
import { startModel } from '../e2e/harness/model.ts';
import { createScratch } from '../e2e/harness/scratch.ts';

const RULES = {
  'style.md': 'Prefer small functions with plain names.\nSay why in a comment, never what.\n',
  'reviews.md':
    'Lead with the most serious finding.\nQuote the lines that you mean.\nPropose the smallest fix, and a test that fails without it.\nSay plainly what you did not check.\n',
  'CLAUDEX.md': 'Run at most two tools at a time.\nDo not use tool search: every tool is already listed.\n',
};

const SHOP = {
  'AGENTS.md':
    '# Shop\n\nOrders, invoices and refunds live in src/billing.\nEvery change to money goes through the ledger.\nRun the tests with `node --test` before you finish.\nNever call the payment gateway from a test.\n',
  'CLAUDE.md': 'Plan before you edit more than one file.\n',
  'src/billing/refund.ts':
    'export async function refund(order, amount, { gateway, ledger }) {\n  await gateway.refund(order.id, amount);\n  await ledger.record(order.id, -amount);\n}\n',
  'src/billing/refund.test.ts':
    "import { equal } from 'node:assert';\nimport { test } from 'node:test';\nimport { refund } from './refund.ts';\n\ntest('a refund is recorded', () =>\n  refund({ id: 1 }, 500, { gateway: { refund() {} }, ledger: { record: (_, cents) => equal(cents, -500) } }));\n",
};

const FINDING = `**A retried refund is paid twice.** \`refund\` calls the gateway before it writes to the ledger, so a retry after a timeout finds no record and pays again.

The smallest fix is to reserve the refund first, and pass its key to the gateway:

\`\`\`ts
const { key } = await ledger.reserve(order.id, -amount);
await gateway.refund(order.id, amount, { idempotencyKey: key });
await ledger.settle(key);
\`\`\`

The tests pass because none of them retries. Two smaller things:

- Nothing stops a refund that is larger than the order.
- Refunds above 500 EUR should wait for approval, and this path does not check.

I have not changed any file.`;

const scratch = createScratch();
const model = await startModel();
scratch.folder('home/rules', RULES);
scratch.write('home/.claude/settings.json', JSON.stringify({ permissions: { allow: ['Bash(node --test)'] } }));
const shop = scratch.repo('home/src/shop', SHOP);
const site = scratch.repo('home/src/site');
const app = await launchApp(scratch, { command: [ELECTRON, ROOT, '--force-device-scale-factor=1.4'] });
try {
  const { call, page } = app;
  await app.resize(1280, 840);
  await call('preferences.set', { theme: 'light' });
  await call('provider.save', {
    provider: { ...realProvider('claude', { scratch, model }, 'claudex'), model: 'gpt-5' },
  });
  await call('entry.add', { projectId: null, source: { file: '~/rules/CLAUDEX.md' }, for: ['claudex'] });
  for (const file of ['~/rules/reviews.md', '~/rules/styel.md'])
    await call('entry.add', { projectId: null, source: { file } });
  for (const folder of [shop, site]) await call('project.add', { folder, trusted: true });
  for (const [folder, provider, title] of [
    [site, 'gemini', 'Pricing page copy'],
    [site, 'claude', 'Accessibility audit'],
    [shop, 'claude', 'Release notes'],
    [shop, 'codex', 'API docs'],
  ] as const)
    await call('thread.launch', { folder, provider, title });

  const { id } = await call('thread.launch', {
    folder: shop,
    provider: 'claudex',
    title: 'Billing reviewer',
    instructions:
      'You review billing code. Look for lost or doubled money first. Suggest fixes, but do not edit files.',
    memory: 'Amounts are in cents.\nThe gateway times out after 10 s.\nRefunds above 500 EUR need approval.',
  });
  await page.getByRole('treeitem', { name: /^Billing reviewer/ }).click();
  model.reply(
    { tool: { name: 'Read', input: { file_path: path.join(shop, 'src/billing/refund.ts') } } },
    { shell: 'node --test' },
    { text: FINDING, usage: { input: 31_000 } },
  );
  await call('thread.send', { id, text: 'Check the refund path.' });

  await page.getByLabel('Work log').getByText('I have not changed any file').waitFor({ timeout: 90_000 });
  await page.getByRole('button', { name: 'Stop', exact: true }).waitFor({ state: 'hidden' });

  if ((await page.locator('body').innerText()).includes(scratch.root)) throw new Error('A scratch path is on screen.');
  await page.mouse.move(0, 0);
  await page.screenshot({ path: path.join(ROOT, 'docs/screenshot.png'), animations: 'disabled' });
} finally {
  await app.close();
  await model.close();
  scratch.remove();
}
