import fs from 'node:fs';
import { type App, expect, test } from '../harness/app.ts';
import {
  addFile,
  button,
  chooseInRow,
  entryList,
  entryRow,
  expectOnceInOrder,
  field,
  openSettings,
  preview,
  toggleReach,
} from './panels.ts';

const storedOrder = async (app: App) =>
  (await app.call('settings.get', {})).entries.map((entry) => entry.file ?? entry.text ?? 'detect');

test('entries are added by typing, picker, drop and as text, and the preview is the payload', async ({
  app,
  scratch,
}) => {
  const { page } = app;
  scratch.folder('home/rules', { 'style.md': 'TYPED', 'security.md': 'PICKED', 'dropped.md': 'DROPPED' });
  const shop = scratch.repo('home/shop', { 'docs/api.md': 'IN-REPO' });
  await app.call('project.add', { folder: shop, trusted: true });
  await openSettings(app);
  await expect(preview(app)).toContainText('Nothing to add');
  await app.expectAccessible();

  const input = entryList(app).getByRole('combobox', { name: 'Add a file or glob' });
  await input.fill('~/rules/s');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText(['security.md', 'style.md']);
  await app.expectAccessible();
  for (const key of ['ArrowDown', 'ArrowDown', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(entryRow(app, '~/rules/style.md')).toContainText('Sent · 5 B');

  await app.pickNext(`${scratch.home}/rules/security.md`);
  await button(entryList(app), 'Browse…').click();
  await expect(entryRow(app, '~/rules/security.md')).toBeVisible();

  const { x, y } = await entryList(app).boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [`${scratch.home}/rules/dropped.md`], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, x: x + 50, y: y + 50, data });
  await expect(entryRow(app, '~/rules/dropped.md')).toBeVisible();

  await button(entryList(app), 'Text…').click();
  await field(page, 'Text').fill('<script>$& WRITTEN');
  await app.expectAccessible();
  await page.keyboard.press('Escape');

  await app.pickNext(`${shop}/docs/api.md`);
  await button(entryList(app, 'shop'), 'Browse…').click();
  await expect(entryRow(app, 'docs/api.md')).toContainText('Sent');

  const shown = await preview(app).locator('pre').textContent();
  expect(shown).toBe((await app.call('payload.preview', { providers: ['claude'], folder: shop })).text);
  expectOnceInOrder(shown, 'TYPED', 'PICKED', 'DROPPED', '<script>$& WRITTEN', 'IN-REPO');
  await app.expectAccessible();
  await preview(app).getByRole('tab', { name: 'Parts' }).click();
  await app.expectAccessible();
});

test('entries move by keyboard and by drag, and a deleted one comes back as it was', async ({ app }) => {
  const { page } = app;
  for (const text of ['A', 'B', 'C'])
    await app.call('entry.add', { projectId: null, source: { text }, for: ['agent:claude'], required: true });
  await openSettings(app);

  await button(page, 'Move C').focus();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowUp');
  await expect.poll(() => storedOrder(app)).toEqual(['detect', 'C', 'A', 'B']);
  await expect(button(page, 'Move C')).toBeFocused();
  await expect(entryList(app).getByText('C is now 2 of 4')).toBeAttached();

  const to = await button(page, 'Move B').boundingBox();
  await button(page, 'Move C').hover();
  await page.mouse.down();
  await page.mouse.move(to.x + 10, to.y + 12, { steps: 10 });
  await expect(entryRow(app, 'B')).toHaveAttribute('style', /translate3d\(0px, -60px/);
  await page.mouse.up();
  await expect.poll(() => storedOrder(app)).toEqual(['detect', 'A', 'B', 'C']);

  const before = await app.call('settings.export', {});
  await chooseInRow(app, entryRow(app, 'B'), 'Remove from the list');
  await expect.poll(() => storedOrder(app)).toEqual(['detect', 'A', 'C']);
  await button(page, 'Undo').click();
  await expect(entryRow(app, 'B')).toBeVisible();
  expect(await app.call('settings.export', {})).toBe(before);
});

test('filters, switches and "required" decide whom an entry reaches, and each row says so', async ({
  app,
  scratch,
}) => {
  scratch.write('home/rule.md', 'THE-RULE');
  for (const name of ['shop', 'site']) await app.call('project.add', { folder: scratch.repo(name), trusted: true });
  await app.call('provider.save', { provider: { id: 'claudex', agent: 'claude', command: 'claude' } });
  await openSettings(app);
  const choose = (name: string, label: string) =>
    preview(app).getByLabel(name, { exact: true }).selectOption({ label });
  const row = await addFile(app, '~/rule.md');

  await toggleReach(app, row, 'claudex');
  await expect(row).toContainText('Not for claude · 8 B');
  await expect(preview(app)).not.toContainText('THE-RULE');
  await choose('Provider', 'claudex');
  await expect(preview(app)).toContainText('THE-RULE');
  await toggleReach(app, row, 'claudex');
  await expect(row).toContainText('Nobody');
  await toggleReach(app, row, 'Any Claude Code');
  await expect(row).toContainText('Any Claude Code: claude, claudex');

  await chooseInRow(app, row, 'Off in shop');
  await expect(preview(app)).not.toContainText('THE-RULE');
  await choose('Project', 'site');
  await expect(preview(app)).toContainText('THE-RULE');
  await expect(row).toContainText('Off in 1 project');
  await row.getByRole('switch').click();
  await expect(preview(app)).not.toContainText('THE-RULE');

  const typo = await addFile(app, '~/rlue.md');
  await chooseInRow(app, typo, 'Required');
  await expect(preview(app).getByRole('alert')).toContainText('rlue.md');
  await app.expectAccessible();
  await toggleReach(app, typo, 'codex');
  await expect(preview(app).getByRole('alert')).toBeHidden();
  await expect(typo).toContainText(/not found/i);
});

test('statuses and the preview follow a file as it appears, is saved atomically and vanishes', async ({
  app,
  scratch,
}) => {
  await openSettings(app);
  const row = await addFile(app, '~/notes/later.md');
  await expect(row).toContainText(/not found/i);

  const file = scratch.write('home/notes/later.md', 'FIRST');
  await expect(preview(app)).toContainText('FIRST');
  fs.renameSync(scratch.write('home/notes/.later.tmp', 'THE SECOND'), file);
  await expect(preview(app)).toContainText('THE SECOND');
  await expect(row).toContainText('Sent · 10 B');

  fs.renameSync(file, file.replace('later', 'latter'));
  await expect(row).toContainText(/not found/i);
  await button(row, 'Use latter.md').click();
  await expect(preview(app)).toContainText('THE SECOND');

  scratch.write('home/other.md', 'OTHER');
  await entryRow(app, '~/notes/latter.md').getByLabel('Path').fill('~/other.md');
  await app.page.keyboard.press('Enter');
  await expect(preview(app)).toContainText('OTHER');
});

test('a text entry over the limit is refused, and its draft outlives the app', async ({ app }) => {
  const long = '字'.repeat(10_923);
  await openSettings(app);
  await button(entryList(app), 'Text…').click();
  await field(app.page, 'Text').fill(long);
  await button(app.page, 'Done').click();
  await expect(app.page.getByRole('dialog', { name: 'Add text' })).toContainText('1 byte over the limit');
  expect(await storedOrder(app)).toEqual(['detect']);

  await app.restart();
  await openSettings(app);
  await button(entryList(app), 'Text…').click();
  await expect(field(app.page, 'Text')).toHaveValue(long);
});

test('a list of 500 entries draws only the rows in sight, and one moves from end to end', async ({ app }) => {
  const entries = Array.from({ length: 500 }, (_, index) => ({ text: `Rule ${index}.` }));
  await app.call('settings.import', { text: JSON.stringify({ version: 1, entries }) });
  await openSettings(app);
  await button(app.page, 'Move Rule 1.').press('End');
  await expect.poll(async () => (await storedOrder(app)).at(-1)).toBe('Rule 1.');
  await expect(button(app.page, 'Move Rule 1.')).toBeFocused();
  await expect(entryRow(app, 'Rule 1.')).toBeInViewport();
  expect(await entryList(app).getByRole('listitem').count()).toBeLessThan(25);
});
