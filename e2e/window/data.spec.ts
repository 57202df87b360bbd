import { expect, launchApp, test } from '../harness/app.ts';
import { startCore } from '../harness/core.ts';
import { button, openSettings, preview } from './panels.ts';

test('an import shows its changes first, changes nothing the second time, and names a bad field', async ({
  app,
  scratch,
}) => {
  const { page } = app;
  const settings = await openSettings(app, 'Data');
  const untouched = await app.call('settings.export', {});
  async function choose(text: string) {
    await app.pickNext(scratch.write('in.json', text));
    await button(settings, 'Import…').click();
  }

  await choose('{ "version": 1, "memory": "LOST", "entries": [{ "text": "x", "enabled": "yes" }] }');
  await expect(settings.getByRole('alert')).toContainText('entries[0].enabled');
  await app.expectAccessible();

  const file = '\uFEFF{\r\n// mine\r\n"version": 1, "memory": "A-FACT", "entries": [{ "text": "A-RULE" },],\r\n}';
  await choose(file);
  await expect(page.getByRole('list', { name: 'Changes' }).getByRole('listitem')).toHaveText([/A-RULE/, /memory/]);
  await app.expectAccessible();
  expect(await app.call('settings.export', {})).toBe(untouched);
  await button(page, 'Make 2 changes').click();

  await choose(file);
  await expect(page.getByText('Nothing to import')).toBeVisible();
  await openSettings(app);
  await expect(preview(app)).toContainText(/A-RULE.*A-FACT/s);
});

test('a backup is restored from the window', async ({ scratch }) => {
  const memory = { owner: 'global', name: 'memory' } as const;
  const core = startCore(scratch);
  await core.call('field.append', { ...memory, text: 'BEFORE' });
  await core.keepUp();
  await core.call('field.append', { ...memory, text: 'AFTER' });
  await core.close();

  const app = await launchApp(scratch);
  // The test opens the app again itself: one that Electron relaunches is beyond its reach.
  await app.electron.evaluate(({ app }) => void Object.assign(app, { relaunch() {} }));
  const settings = await openSettings(app, 'Data');
  await settings.getByRole('button', { name: /^Restore daily-/ }).click();
  await app.expectAccessible();
  await Promise.all([
    app.electron.waitForEvent('close'),
    button(app.page, 'Restore and restart').evaluate((restore: HTMLElement) => void setTimeout(() => restore.click())),
  ]);

  const restored = await launchApp(scratch);
  expect((await restored.call('field.get', memory)).text).toBe('BEFORE');
  await restored.close();
});

test('the theme, notifications and default permission mode take effect at once', async ({ app, scratch }) => {
  const settings = await openSettings(app, 'General');
  await app.page.keyboard.press('ArrowUp');
  await expect(settings.getByRole('heading', { name: 'Appearance' })).toBeVisible();
  await app.expectAccessible();
  for (const [theme, background] of [
    ['Dark', 'rgb(25, 26, 29)'],
    ['Light', 'rgb(255, 255, 255)'],
  ]) {
    await settings.getByLabel('Theme').selectOption(theme);
    await expect(app.page.locator('body')).toHaveCSS('background-color', background);
  }
  await openSettings(app, 'General');
  await settings.getByRole('switch', { name: 'Notifications' }).click();
  await settings.getByLabel('Default permission mode').selectOption('edit');
  expect((await app.call('settings.get', {})).preferences.notifications).toBe(false);
  expect((await app.call('thread.launch', { folder: scratch.repo('shop'), provider: 'claude' })).mode).toBe('edit');
});
