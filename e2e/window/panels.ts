// The ways into the panels, as a user finds them.
import type { Locator } from '@playwright/test';
import { type App, expect } from '../harness/app.ts';
import type { Model } from '../harness/model.ts';

export const button = (within: Pick<Locator, 'getByRole'>, name: string) =>
  within.getByRole('button', { name, exact: true });

export const field = (within: Pick<Locator, 'getByRole'>, name: string) =>
  within.getByRole('textbox', { name, exact: true });

export const details = ({ page }: App) => page.getByRole('complementary', { name: 'Thread details' });
export const workLog = ({ page }: App) => page.getByLabel('Work log');
export const preview = ({ page }: App) => page.getByRole('region', { name: 'Preview' });

/** The global list, or that of the named project. */
export const entryList = ({ page }: App, project?: string) =>
  page.getByRole('region', { name: project ? `Only in ${project}` : 'All projects' });

export const entryRow = ({ page }: App, name: string) => page.getByRole('listitem', { name, exact: true });

export async function openSettings({ page }: App, section = 'Instructions') {
  const settings = page.getByRole('dialog', { name: 'Settings', exact: true });
  if (!(await settings.isVisible())) await page.keyboard.press('ControlOrMeta+,');
  await settings.getByRole('tab', { name: section }).click();
  return settings;
}

export const closeSettings = ({ page }: App) => button(page, 'Close settings').click();

export async function addFile(app: App, file: string, project?: string) {
  const input = entryList(app, project).getByRole('combobox', { name: 'Add a file or glob' });
  await input.fill(file);
  await input.press('Enter');
  await expect(entryRow(app, file)).toBeVisible();
  return entryRow(app, file);
}

/** Ticks or unticks these in a row's filter menu. */
export async function toggleReach({ page }: App, row: Locator, ...names: string[]) {
  await row.getByRole('button', { name: /^For / }).click();
  for (const name of names) await page.getByRole('menuitemcheckbox', { name: new RegExp(`^${name}( |$)`) }).click();
  await page.keyboard.press('Escape');
}

export async function chooseInRow({ page }: App, row: Locator, item: string) {
  await row.getByRole('button', { name: /^More for / }).click();
  await page.getByRole('menu').getByText(item).click();
}

export async function showThread({ page }: App, title: string) {
  await page.getByRole('treeitem', { name: new RegExp(`^${title}(,|$)`) }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
}

/** Opens a new thread in a trusted project, and gives its id. */
export async function openThread(app: App, folder: string, provider = 'claude', title = 'Reviewer') {
  await app.call('project.add', { folder, trusted: true });
  const { id } = await app.call('thread.launch', { folder, provider, title });
  await showThread(app, title);
  await expect(field(details(app), 'Memory')).toBeEditable();
  return id;
}

/** Sends a message from the composer, waits for the reply, and gives the request that the model got. */
export async function say(app: App, model: Model, message: string) {
  const reply = `Reply number ${model.turns.length + 1}.`;
  model.reply(reply);
  await app.page.getByLabel('Message', { exact: true }).fill(message);
  await app.page.keyboard.press('Enter');
  await expect(workLog(app).getByText(reply)).toBeVisible({ timeout: 90_000 });
  await expect(button(app.page, 'Stop')).toBeHidden();
  return model.lastTurn();
}

/** Fails unless `text` holds each of these exactly once, in this order. */
export function expectOnceInOrder(text: string, ...needles: string[]) {
  const found = needles.flatMap((needle) =>
    [...text.matchAll(new RegExp(RegExp.escape(needle), 'g'))].map(({ index }) => ({ needle, index })),
  );
  expect(found.sort((a, b) => a.index - b.index).map(({ needle }) => needle)).toEqual(needles);
}
