import type { Locator } from '@playwright/test';
import { CHANNELS } from '@preamble/contract';
import { PROPOSALS } from '../harness/proposals.ts';
import { expect, FULL_TURN, partsOf, test } from './conversation-stage.ts';
import { openSettings } from './panels.ts';

test('axe finds nothing on the frame, the log, its menus and its dialogs, in either theme', async ({ app, shop }) => {
  await expect(app.page.getByText('No thread is open')).toBeVisible();
  await app.expectAccessible();
  shop.past([{ title: 'Refunds', log: FULL_TURN }]);
  await app.restart();
  await app.resize(1280, 1150);
  const { page, row, button, dialog } = partsOf(app.page);
  await row('Refunds').click();
  for (const name of [/earlier steps/, /exit 1/, /^Edit refund/, 'Reasoning', /^Thread memory/])
    await button(name).click();
  await app.expectAccessible();

  await button('Thread actions').click();
  await app.expectAccessible();
  await page.getByRole('menuitem', { name: 'Rename…' }).click();
  await app.expectAccessible();
  await page.keyboard.press('Escape');

  await page.keyboard.press('Control+n');
  await expect(button('Set it up')).toBeVisible();
  await app.expectAccessible();
  await page.keyboard.press('Control+k');
  await app.expectAccessible();
  await page.keyboard.type('twice');
  await expect(dialog.getByRole('option').first()).toContainText('twice');
  await app.expectAccessible();
  await page.keyboard.type(' never');
  await expect(dialog.getByText('Nothing matches')).toBeVisible();
  await app.expectAccessible();
});

test('at 900 px and 200% zoom nothing overflows, and both side panels open over the conversation', async ({
  app,
  shop,
}) => {
  shop.past([{ title: 'A thread with a title that is far too long for a narrow window', log: FULL_TURN }]);
  await app.restart();
  await app.resize(900, 700, 2);
  const { page, row, button, dialog, message, log } = partsOf(app.page);
  await button('Threads').press('Enter');
  await app.expectAccessible();
  await page.getByRole('tree').press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(row(/far too long/)).toBeHidden();
  await expect(message).toBeFocused();

  for (const part of [message, button('Send'), button('Thread actions'), button('Open provider settings')]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  expect(await log.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await app.expectAccessible();

  await page.keyboard.press('Control+i');
  await expect(dialog.getByRole('textbox', { name: 'Instructions' })).toBeVisible();
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await expect(message).toBeFocused();
});

test('the sections of Settings fit at 900 px, also at 200% zoom', async ({ app, shop, scratch }) => {
  scratch.write(`${shop.folder}/AGENTS.md`, 'Rules.');
  await app.call('provider.save', { provider: { id: 'claudex', agent: 'claude', command: 'claude' } });
  const sideways = (settings: Locator) =>
    settings
      .locator('.overflow-y-auto, :has(> table)')
      .evaluateAll((boxes) =>
        boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.firstElementChild?.ariaLabel),
      );
  const sections = {
    Instructions: 'Exact text',
    Memory: 'Memory for shop',
    Providers: 'Arguments',
    Projects: 'Tokens it loads itself',
    'Thread details': 'Lineage',
    Appearance: 'Theme',
    General: 'Default permission mode',
    Data: 'Export settings',
  };
  for (const zoom of [1, 2]) {
    await app.resize(900, 700, zoom);
    for (const [section, text] of Object.entries(sections)) {
      const settings = await openSettings(app, section);
      await expect(settings).toContainText(text);
      expect(await sideways(settings), section).toEqual([]);
      if (zoom === 2) await app.expectAccessible();
    }
  }
});

test('F6 goes round the areas of the window, and a letter typed in the log starts a message', async ({ app, shop }) => {
  await shop.open('Keys');
  const { page, message, log } = partsOf(app.page);
  const role = page.getByRole('textbox', { name: 'Instructions' });
  await expect(role).toBeVisible();
  for (const area of [role, page.getByRole('tree'), log, message]) {
    await page.keyboard.press('F6');
    await expect(area).toBeFocused();
  }
  await log.focus();
  await page.keyboard.type('Hi there');
  await expect(message).toHaveValue('Hi there');
});

test('a dialog that a menu opens has the focus, and a menu that is closed gives it back', async ({ app, shop }) => {
  await shop.open('Focus');
  const { page, choose, button, dialog } = partsOf(app.page);
  for (const [item, field] of [
    ['Change folder…', 'Folder'],
    ['Rename…', 'Title'],
    ['Change folder…', 'Folder'],
  ]) {
    await choose('Thread actions', item);
    await expect(page.getByRole('menu')).toBeHidden();
    await page.evaluate(() => new Promise((done) => setTimeout(done, 50)));
    await expect(dialog.getByLabel(field, { exact: true })).toBeFocused();
    await button('Cancel').click();
  }
  await button('Thread actions').click();
  await page.getByRole('menu').press('Escape');
  await expect(button('Thread actions')).toBeFocused();
});

test('with reduced motion, nothing moves', async ({ app, shop, model }) => {
  await shop.open('Motion', 'claude');
  const { page, say, log } = partsOf(app.page);
  const moving = () => page.evaluate(() => document.getAnimations().length);
  model.reply({ hold: true });
  await say('Wait');
  await expect(log.getByText('Working…')).toBeVisible();
  expect(await moving()).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(moving).toBe(0);
});

test('axe finds nothing on a plan that waits for approval', async ({ app, shop, model }) => {
  await shop.open('Plan', 'claude');
  const { say, request } = partsOf(app.page);
  model.reply({ tool: { name: 'EnterPlanMode', input: {} } }, ...PROPOSALS.claude);
  await say('Plan it');
  await expect(request.getByRole('heading', { name: 'Refunds' })).toBeVisible();
  await app.expectAccessible();
});

test('axe finds nothing on the screen of a crash, and Try again recovers', async ({ app, shop }) => {
  await shop.open('Crash');
  const { page, button, row } = partsOf(app.page);
  await app.electron.evaluate(({ BrowserWindow }, channel) => {
    BrowserWindow.getAllWindows()[0].webContents.send(channel, { type: 'settings', settings: { projects: null } });
  }, CHANNELS.event);
  await expect(page.getByText('The window ran into trouble')).toBeVisible();
  await app.expectAccessible();
  await button('Try again').click();
  await expect(row('Crash')).toBeVisible();
  expect(app.errors.splice(0).join()).toContain('null');
});
