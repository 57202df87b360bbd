import { expect, test } from '../harness/app.ts';
import { button, details, field, openThread, say, workLog } from './panels.ts';

test('a file that changes on disk shows with its diff, and reaches the agent only after Reload', async ({
  app,
  scratch,
  model,
  useAgent,
}) => {
  const { page } = app;
  await useAgent('claude');
  await app.call('entry.add', { projectId: null, source: { file: scratch.write('home/style.md', 'OLD-STYLE\n') } });
  await openThread(app, scratch.repo('shop'));
  await say(app, model, 'first');

  scratch.write('home/style.md', 'NEW-STYLE\n');
  await expect(page.getByText('changed since this session started')).toBeVisible();
  await app.expectAccessible();
  await button(page, 'Show changes').click();
  await expect(page.getByRole('dialog')).toContainText('-OLD-STYLE+NEW-STYLE');
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  expect((await say(app, model, 'second')).text).not.toContain('NEW-STYLE');

  await button(page, 'Reload').click();
  await expect(button(page, 'Reload')).toBeHidden();
  const request = await say(app, model, 'third');
  expect(['NEW-STYLE', 'OLD-STYLE'].map(request.count)).toEqual([1, 0]);
  await workLog(app)
    .getByRole('button', { name: /^Instructions.*Changed/ })
    .click();
  await workLog(app).getByRole('tab', { name: 'Changes' }).click();
  await expect(workLog(app)).toContainText('-OLD-STYLE+NEW-STYLE');
});

test('Reload asks first when it would end a background command', async ({ app, scratch, model, useAgent }) => {
  const { page } = app;
  await useAgent('claude');
  await app.call('preferences.set', { mode: 'full' });
  await app.call('entry.add', { projectId: null, source: { file: scratch.write('home/style.md', 'OLD-STYLE') } });
  await openThread(app, scratch.repo('shop'));
  model.reply({ tool: { name: 'Bash', input: { command: 'tail -f /dev/null', run_in_background: true } } });
  await say(app, model, 'start the server');

  scratch.write('home/style.md', 'NEW-STYLE');
  await button(page, 'Reload').click();
  await expect(page.getByRole('dialog')).toContainText('tail -f /dev/null');
  await app.expectAccessible();
  await button(page, 'Cancel').click();
  await button(page, 'Reload').click();
  await button(page, 'End them and reload').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(button(page, 'Reload')).toBeHidden();
  expect((await say(app, model, 'again')).count('NEW-STYLE')).toBe(1);
});

test('an edit shows as not sent yet with its cost, and the text that Codex keeps can be dropped', async ({
  app,
  scratch,
  model,
  useAgent,
}) => {
  const { page } = app;
  await useAgent('codex');
  await openThread(app, scratch.repo('shop'), 'codex');
  await field(details(app), 'Instructions').fill('ROLE-ONE');
  await say(app, model, 'first');
  await expect(page.getByText('Not sent yet')).toHaveCount(0);

  await field(details(app), 'Instructions').fill('ROLE-TWO');
  await expect(page.getByRole('main')).toContainText(/Not sent yet.*~\d+ tokens will miss the prompt cache/);
  await expect(details(app)).toContainText('Not sent yet');
  expect(['ROLE-TWO', 'ROLE-ONE'].map((await say(app, model, 'second')).count)).toEqual([1, 1]);

  await button(page, 'Compact now').click();
  await expect(button(page, 'Compact now')).toBeHidden();
  await expect(button(page, 'Stop')).toBeHidden();
  expect(['ROLE-TWO', 'ROLE-ONE'].map((await say(app, model, 'third')).count)).toEqual([1, 0]);
});

test('with its switch on, what the agent writes shows in the open memory field', async ({
  app,
  scratch,
  model,
  useAgent,
}) => {
  await useAgent('claude');
  await openThread(app, scratch.repo('shop'));
  await field(details(app), 'Memory').fill('Mine.');
  await details(app).getByRole('switch', { name: 'Let the agent write this memory' }).click();
  model.reply({ tool: { name: 'memory_update', input: { add: 'Amounts are in cents.' } } });
  await say(app, model, 'remember it');
  await expect(field(details(app), 'Memory')).toHaveValue('Mine.\nAmounts are in cents.');
  await expect(details(app)).toContainText('1 line by the agent');
  await button(app.page, 'View payload').click();
  await expect(app.page.getByRole('dialog')).toContainText('Amounts are in cents.');
  await app.page.keyboard.press('Escape');
  await expect(details(app)).not.toContainText('Not sent yet');
  await button(app.page, 'History of Memory').click();
  await expect(app.page.getByRole('dialog').getByRole('tab')).toHaveText([/^By the agent/, /^By you/]);
});
