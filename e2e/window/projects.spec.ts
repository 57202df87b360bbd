import fs from 'node:fs';
import { type App, expect, test } from '../harness/app.ts';
import {
  addFile,
  button,
  closeSettings,
  details,
  field,
  openSettings,
  openThread,
  preview,
  workLog,
} from './panels.ts';

/** The cell of the load map for a file and a provider. */
async function cell({ page }: App, file: string, provider: string) {
  const map = page.getByRole('table', { name: 'Load map' });
  await expect(map).toBeVisible();
  const column = (await map.getByRole('columnheader').allTextContents()).indexOf(provider);
  const row = map.getByRole('row').filter({ has: page.getByText(file, { exact: true }) });
  return row.getByRole('cell').nth(column - 1);
}

test('with no agent installed, the first minute leads to a load map and a preview that work', async ({
  app,
  scratch,
}) => {
  const { page } = app;
  scratch.repo('home/shop', { 'AGENTS.md': 'FOR-ALL', 'CLAUDE.md': 'FOR-CLAUDE', '.mcp.json': '{}' });
  await expect(page.getByText('No agent was found')).toBeVisible();
  await app.expectAccessible();

  await page.getByLabel('Project folder').fill('~/shpo');
  await expect(page.getByRole('main')).toContainText(/shpo.*(not exist|not found|no folder)/);
  await expect(button(page, 'Trust and add')).toBeHidden();
  await page.getByLabel('Project folder').fill('~/shop/');
  await expect(page.getByRole('main')).toContainText('press Enter to use this folder');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'Files found' }).getByRole('listitem')).toHaveText([
    /^.mcp.jsonCan run commands/,
    /AGENTS.md/,
    /CLAUDE.md/,
  ]);
  await expect(page.getByText('Its settings can run commands')).toBeInViewport();
  const agents = page.getByRole('list', { name: 'What each agent would get' }).getByRole('listitem');
  await expect(agents.filter({ hasText: 'Claude Code' })).toContainText('Would miss AGENTS.md');
  await expect(agents.filter({ hasText: 'Codex' })).toContainText('Reads AGENTS.md by itself');
  await app.expectAccessible();

  await button(page, 'Add without trust').click();
  await expect(await cell(app, 'CLAUDE.md', 'claude')).toHaveText('Loaded');
  await openSettings(app);
  await expect(preview(app)).toContainText('shop is not trusted');
  await expect(preview(app)).not.toContainText('FOR-ALL');
  await button(preview(app), 'Review').click();
  await button(page, 'Trust…').click();
  await expect(page.getByRole('dialog', { name: 'Trust shop?' })).toContainText('3 files for agents found');
  await app.expectAccessible();
  await button(page, 'Trust').click();
  await openSettings(app);
  await expect(preview(app)).toContainText('FOR-ALL');
});

test('the load map shows a cut from the start folder, gives reasons and follows the disk', async ({ app, scratch }) => {
  const lines = (count: number, word: string) => `${word.padEnd(49, '.')}\n`.repeat(count);
  const shop = scratch.repo('home/shop', { 'AGENTS.md': lines(600, 'root'), 'pkg/AGENTS.md': lines(100, 'pkg') });
  await app.call('project.add', { folder: shop, trusted: true });
  const settings = await openSettings(app, 'Projects');
  await expect(await cell(app, 'AGENTS.md', 'codex')).toHaveText('Loaded');

  await settings.getByLabel('Start folder').fill('~/shop/pkg');
  const cut = await cell(app, 'pkg/AGENTS.md', 'codex');
  await expect(cut).toHaveText('CutAdded');

  await expect(settings.getByRole('table')).toContainText('It reads 2.7 KiB of 4.9 KiB');
  await expect(settings.getByRole('table')).not.toContainText('Loaded:');
  await settings.getByRole('switch', { name: 'Explain loaded files too' }).click();
  await expect(settings.getByRole('table')).toContainText('Loaded:');
  await app.expectAccessible();

  const opened = await app.electron.evaluateHandle(({ shell }) => {
    const paths: string[] = [];
    shell.openPath = async (path) => {
      paths.push(path);
      return '';
    };
    return paths;
  });
  await button(settings, 'Open AGENTS.md in your editor').last().click();
  await expect.poll(() => opened.jsonValue()).toEqual([`${shop}/pkg/AGENTS.md`]);

  await settings.getByRole('tab', { name: 'Findings' }).click();
  const findings = settings.getByRole('list', { name: 'Findings' }).getByRole('listitem');
  await expect(findings.filter({ hasText: 'Codex · pkg/AGENTS.md' })).toContainText('Preamble adds it');
  await app.expectAccessible();
  await settings.getByRole('tab', { name: 'Load map' }).click();

  scratch.write('home/shop/AGENTS.md', 'short');
  await expect(cut).toHaveText('Loaded');
  scratch.write('home/shop/GEMINI.md', 'new');
  await expect(await cell(app, 'GEMINI.md', 'gemini')).toBeVisible();
});

test('one click gives an agent that reads nothing another agent’s file', async ({ app, scratch }) => {
  const folder = scratch.repo('shop', { 'CLAUDE.md': 'FOR-CLAUDE' });
  await app.call('project.add', { folder, trusted: true });
  const codexGets = async () => (await app.call('payload.preview', { providers: ['codex'], folder })).text;
  const settings = await openSettings(app, 'Projects');
  expect(await codexGets()).toBe('');

  await settings.getByRole('tab', { name: 'Findings' }).click();
  await button(settings, 'Add CLAUDE.md for Codex').click();
  await expect(button(settings, 'Add CLAUDE.md for Codex')).toBeHidden();
  await settings.getByRole('tab', { name: 'Load map' }).click();
  await expect(await cell(app, 'CLAUDE.md', 'codex')).toHaveText('Added');
  expect(await codexGets()).toContain('FOR-CLAUDE');
  await button(app.page, 'Undo').click();
  await expect.poll(codexGets).toBe('');
});

test('a thread starts in a worktree of a project that was added from the dialog', async ({
  app,
  scratch,
  useAgent,
}) => {
  const { page } = app;
  await useAgent('claude');
  const shop = scratch.repo('home/shop');
  scratch.git(shop, 'worktree', 'add', '-b', 'refunds', '../shop-refunds');
  await page.keyboard.press('ControlOrMeta+o');
  const dialog = page.getByRole('dialog', { name: 'Add a project' });
  await app.pickNext(shop);
  await button(dialog, 'Browse…').click();
  await expect(dialog).toContainText('No files for agents found');
  await app.expectAccessible();
  await button(dialog, 'Trust and add').click();

  await button(page, 'Worktree').click();
  await page.getByRole('menuitemcheckbox', { name: /^refunds/ }).click();
  await button(page, 'Start thread').click();
  await expect(details(app)).toContainText('~/shop-refunds');
});

test('a project that has moved keeps its entries and threads; a deleted one keeps its folder', async ({
  app,
  scratch,
}) => {
  const { page } = app;
  const shop = scratch.repo('home/shop', { 'docs/api.md': 'THE-API' });
  await openThread(app, shop);
  await openSettings(app);
  await addFile(app, 'docs/api.md', 'shop');
  fs.renameSync(shop, `${scratch.home}/store`);

  const settings = await openSettings(app, 'Projects');
  await button(settings, 'Move…').click();
  await page.getByLabel('Project folder').fill('~/store');
  await button(page, 'Trust and move').click();
  await openSettings(app);
  await expect(preview(app)).toContainText('THE-API');
  await closeSettings(app);
  await expect(details(app)).toContainText('~/store');

  await openSettings(app, 'Projects');
  await button(settings, 'Delete…').click();
  await expect(page.getByRole('dialog', { name: /^Delete/ })).toContainText('1 thread');
  await button(page, 'Delete project').click();
  await expect(settings).toContainText('No projects yet');
  await app.expectAccessible();
  expect(await app.call('thread.list', {})).toEqual([]);
  expect(scratch.read('home/store/docs/api.md')).toBe('THE-API');
});

test('a trusted project that is pointed at other files shows them, and is trusted only if the user says so', async ({
  app,
  scratch,
}) => {
  const { page } = app;
  await app.call('project.add', { folder: scratch.repo('home/shop'), trusted: true });
  scratch.repo('home/stranger', { 'AGENTS.md': 'STRANGE-RULE' });
  await button(await openSettings(app, 'Projects'), 'Move…').click();
  await page.getByLabel('Project folder').fill('~/stranger');
  await expect(page.getByRole('list', { name: 'Files found' })).toContainText('AGENTS.md');
  await app.expectAccessible();
  await button(page, 'Move without trust').click();
  await expect(page.getByText('Not trusted', { exact: true })).toBeVisible();
  await openSettings(app);
  await expect(preview(app)).toContainText('is not trusted');
  await expect(preview(app)).not.toContainText('STRANGE-RULE');
});

test('from the first minute, a thread changes provider with all that was typed, and leads back to trust', async ({
  app,
  scratch,
  model,
  useAgent,
}) => {
  const { page } = app;
  await useAgent('claude');
  await useAgent('codex');
  scratch.repo('home/shop', { 'AGENTS.md': 'FOR-ALL' });
  await page.getByLabel('Project folder').fill('~/shop');
  await button(page, 'Add without trust').click();
  await field(details(app), 'Instructions').fill('THE-ROLE');
  await field(page, 'Message').fill('Hello');
  await expect(workLog(app)).toContainText('This project is not trusted');
  await button(page, 'Change provider').click();
  await app.expectAccessible();
  await page.getByRole('menuitemcheckbox', { name: 'Codex' }).click();
  await expect(details(app)).toContainText('codex · Codex');
  await field(page, 'Message').press('Enter');

  const request = await model.turn(0);
  expect(request.format).toBe('responses');
  expect(request.latest).toContain('Hello');
  expect(['THE-ROLE', 'FOR-ALL'].map(request.count)).toEqual([1, 0]);
  expect(await app.call('thread.list', {})).toMatchObject([{ provider: 'codex', title: 'Hello' }]);
  await expect(workLog(app)).toContainText('the project is not trusted');
  await button(workLog(app), 'Review trust').click();
  await expect(button(page, 'Trust…')).toBeVisible();
});
