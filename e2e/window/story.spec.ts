// The main job, from an empty window to the request that the model gets.
import { realProvider } from '../harness/agents.ts';
import { expect, test } from '../harness/app.ts';
import { startModel } from '../harness/model.ts';
import {
  addFile,
  button,
  closeSettings,
  details,
  entryRow,
  expectOnceInOrder,
  field,
  openSettings,
  openThread,
  preview,
  say,
  showThread,
  toggleReach,
  workLog,
} from './panels.ts';

for (const [agent, name, other] of [
  ['claude', 'Claude Code', 'codex'],
  ['codex', 'Codex', 'claude'],
] as const) {
  test(`${name} gets exactly the instructions set in the window, also after a restart and an edit`, async ({
    app,
    scratch,
    model,
    useAgent,
  }) => {
    scratch.folder('home/rules', {
      'style.md': 'STYLE-RULE',
      'own.md': 'OWN-RULE',
      'other.md': 'OTHER-RULE',
      'tests.md': 'TEST-RULE',
    });
    scratch.repo('home/shop', { 'AGENTS.md': 'REPO-AGENTS', 'CLAUDE.md': 'REPO-CLAUDE', 'docs/money.md': 'REPO-DOC' });
    await useAgent(agent);

    await test.step('add a project and trust it', async () => {
      await expect(app.page.getByRole('list', { name: 'Agents found' })).toHaveText(name);
      await app.page.getByLabel('Project folder').fill('~/shop');
      await expect(app.page.getByRole('list', { name: 'Files found' })).toContainText('AGENTS.md');
      await button(app.page, 'Trust and add').click();
      await expect(field(details(app), 'Instructions')).toBeEditable();
    });

    await test.step('list files in order, some for one provider only', async () => {
      await openSettings(app);
      await addFile(app, 'docs/*.md', 'shop');
      await addFile(app, '~/rules/style.md');
      await toggleReach(app, await addFile(app, '~/rules/own.md'), agent);
      await toggleReach(app, await addFile(app, '~/rules/other.md'), other);
      await addFile(app, '~/rules/tsets.md');
      await button(app.page, 'Move ~/rules/own.md').press('Home');
      await expect(preview(app)).toContainText(/OWN-RULE.*STYLE-RULE/s);
      await closeSettings(app);
    });

    await test.step('give the thread a role and memory, and send a message', async () => {
      await field(details(app), 'Instructions').fill('ROLE-ONE');
      await field(details(app), 'Memory').fill('THE-FACT');
      const request = await say(app, model, 'check the refund path');
      const repository = agent === 'claude' ? ['REPO-AGENTS', 'REPO-DOC'] : ['REPO-DOC'];
      expectOnceInOrder(
        request.system,
        ...['OWN-RULE', 'STYLE-RULE', 'ROLE-ONE', 'THE-FACT'],
        ...['<preamble-repository>', ...repository, '</preamble-repository>', '<preamble-reminder>'],
      );
      expect(['OTHER-RULE', 'REPO-AGENTS', 'REPO-CLAUDE'].map(request.count)).toEqual([
        0,
        1,
        agent === 'claude' ? 1 : 0,
      ]);

      await workLog(app)
        .getByRole('button', { name: /^Instructions: \d sent, 1 native, 1 skipped/ })
        .click();
      await expect(workLog(app).getByRole('listitem').filter({ hasText: 'other.md' })).toContainText('Filtered');
      await app.expectAccessible();
      await workLog(app).getByRole('tab', { name: 'Exact text' }).click();
      const receipt = await workLog(app).locator('pre').textContent();
      expect(receipt).toContain('ROLE-ONE');
      expect(request.system).toContain(receipt.trimEnd());
    });

    await test.step('see that a mistyped path was skipped, and mend it', async () => {
      await expect(workLog(app)).toContainText('Skipped ~/rules/tsets.md');
      await expect(workLog(app)).toContainText('Did you mean tests.md?');
      await button(workLog(app), 'Fix in settings').click();
      await button(entryRow(app, '~/rules/tsets.md'), 'Use tests.md').click();
      await expect(entryRow(app, '~/rules/tests.md')).toContainText('Sent');
      await closeSettings(app);
    });

    await test.step('restart the app, edit the role, and go on', async () => {
      await app.restart();
      await expect(field(details(app), 'Instructions')).toHaveValue('ROLE-ONE');
      await field(details(app), 'Instructions').fill('ROLE-TWO');
      const request = await say(app, model, 'and the invoices');
      expectOnceInOrder(request.text, 'check the refund path', 'Reply number 1.', 'and the invoices');
      expect(['STYLE-RULE', 'TEST-RULE', 'THE-FACT', 'OTHER-RULE'].map(request.count)).toEqual([1, 1, 1, 0]);
      // Codex keeps the old role in its history, and is told what replaces it.
      if (agent === 'codex') expectOnceInOrder(request.system, 'ROLE-ONE', 'ROLE-TWO');
      else expect(['ROLE-ONE', 'ROLE-TWO'].map(request.count)).toEqual([0, 1]);
    });
  });
}

test('stock claude and a claudex made in Settings each get only their own rules and backend', async ({
  app,
  scratch,
  model,
  useAgent,
}) => {
  const { page } = app;
  const proxy = await startModel();
  scratch.folder('home', { 'CLAUDEX.md': 'CLAUDEX-RULE', 'stock.md': 'STOCK-RULE', 'both.md': 'BOTH-RULE' });
  await useAgent('claude');
  const { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY, ...rest } = realProvider('claude', { scratch, model: proxy }).env;
  await openThread(app, scratch.repo('shop'), 'claude', 'Stock');

  const settings = await openSettings(app, 'Providers');
  await button(settings, 'New provider').click();
  await field(settings, 'Name').fill('claudex');
  await field(settings, 'Model').fill('gpt-5');
  await settings.getByLabel('Value of ANTHROPIC_BASE_URL').fill(proxy.url);
  await settings.getByLabel('Value of ANTHROPIC_AUTH_TOKEN').fill('proxy-token');
  for (const [name, value] of Object.entries(rest)) {
    await button(settings, 'Add variable').click();
    await page.keyboard.insertText(name);
    await settings.getByLabel(`Value of ${name}`).fill(value);
  }
  await settings.getByLabel('Rules file').fill('~/CLAUDEX.md');
  await button(settings, 'Create provider').click();
  await expect(settings.getByRole('heading', { name: 'claudex' })).toBeVisible();
  await openSettings(app);
  await toggleReach(app, await addFile(app, '~/stock.md'), 'claude');
  await toggleReach(app, await addFile(app, '~/both.md'), 'Any Claude Code');
  await closeSettings(app);

  const rules = ['STOCK-RULE', 'CLAUDEX-RULE', 'BOTH-RULE'];
  expect(rules.map((await say(app, model, 'hello')).count)).toEqual([1, 0, 1]);
  await page.keyboard.press('ControlOrMeta+n');
  await page.getByRole('dialog').getByLabel('Provider').selectOption('claudex');
  await button(page, 'Start thread').click();
  await expect(details(app)).toContainText('claudex');
  const request = await say(app, proxy, 'hello');
  expect(rules.map(request.count)).toEqual([0, 1, 1]);
  expect([request.body.model, request.headers.authorization]).toEqual(['gpt-5', 'Bearer proxy-token']);

  await showThread(app, 'Stock');
  expect(rules.map((await say(app, model, 'still there?')).count)).toEqual([1, 0, 1]);
  await proxy.close();
});
