import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { homeOf } from '../../apps/desktop/src/core/home.ts';
import { DISPLAY, ELECTRON, ELECTRON_FLAGS, expect, test } from '../harness/app.ts';
import { cliIn, ROOT } from '../harness/cli.ts';

test('the page has no Node, runs no foreign script, and goes nowhere', async ({ app, model }) => {
  const { page } = app;
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  const outcome = await page.evaluate(async (url) => {
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    const fetched = await fetch(url).then(
      () => 'fetched',
      () => 'blocked',
    );
    const opened = window.open(url);
    location.href = url;
    return [window.ran, fetched, opened];
  }, model.url);
  expect(outcome).toEqual([undefined, 'blocked', null]);
  await expect(app.call('shell.openLink', { url: 'file:///etc/hostname' })).rejects.toThrow('url');
  expect(await page.evaluate(() => location.origin)).toBe('app://preamble');
  expect(app.errors.splice(0).join()).toContain('Content Security Policy');
});

test('a page of another origin cannot call an operation', async ({ app }) => {
  const answer = await app.electron.evaluate(async ({ BrowserWindow }, preload) => {
    const other = new BrowserWindow({ show: false, webPreferences: { preload } });
    await other.loadURL('data:text/html,other');
    const said = await other.webContents.executeJavaScript("preamble.invoke('thread.list', {}).catch(String)");
    other.destroy();
    return said;
  }, `${ROOT}/dist/preload.cjs`);
  expect(answer).toContain('Only the window may call');
});

test('a second start yields to the first, and the window returns at its size', async ({ app, scratch }) => {
  await promisify(execFile)(ELECTRON, [ROOT, ...ELECTRON_FLAGS], { env: { ...scratch.env, ...DISPLAY } });
  expect(app.electron.windows()).toHaveLength(1);
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1010, 707));
  await app.restart();
  expect(await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize())).toEqual([
    1010, 707,
  ]);
});

test('a thread that finishes while the user looks elsewhere raises a notification, which leads to it', async ({
  app,
  scratch,
  useAgent,
}) => {
  await useAgent('codex');
  const { path: folder } = await app.call('project.add', { folder: scratch.repo('shop'), trusted: true });
  const { id } = await app.call('thread.launch', { folder, provider: 'codex', title: 'Docs' });
  await app.electron.evaluate(({ BrowserWindow, Notification }) => {
    BrowserWindow.getAllWindows()[0].isFocused = () => false;
    Notification.prototype.show = function () {
      globalThis.notified = [this.title, this.body];
      this.emit('click');
    };
  });
  await app.call('thread.send', { id, text: 'hello', wait: true });
  expect(await app.electron.evaluate(() => globalThis.notified)).toEqual(['Docs', 'Finished']);
  await expect(app.page.getByText('scripted reply').first()).toBeVisible();
});

test('preamble open brings the open window to a new folder', async ({ app, scratch }) => {
  await app.cli('open', scratch.repo('shop'));
  await expect(app.page.getByRole('dialog')).toContainText('shop');
});

test('the menu installs a launcher that runs the command, and leaves a stranger of that name alone', async ({
  app,
  scratch,
}) => {
  const install = () =>
    app.electron.evaluate(({ Menu, dialog }) => {
      const { promise, resolve } = Promise.withResolvers();
      dialog.showMessageBox = async ({ message }) => resolve(message);
      const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items);
      items.find(({ label }) => label.startsWith('Install')).click();
      return promise;
    });
  const launcher = `${scratch.home}/.local/bin/preamble`;
  expect(await install()).toBe('The preamble command is installed');
  expect(await cliIn(scratch, { command: [launcher] })('thread', 'list', '--json')).toContain('"threads": []');
  scratch.write(launcher, 'mine');
  expect([await install(), scratch.read(launcher)]).toEqual(['The command was not installed', 'mine']);
});

test('a damaged database is named at the start, and the backup that is offered takes its place', async ({
  app,
  scratch,
}) => {
  await app.call('field.append', { owner: 'global', name: 'memory', text: 'worth keeping' });
  await app.close();
  const home = homeOf(scratch.env);
  scratch.write(`${home.backups}/daily-1.db`, fs.readFileSync(home.database));
  scratch.write(home.database, 'damaged '.repeat(100));
  // The system's dialog is answered, and the relaunch left out, by a script that then starts the app.
  const main = scratch.write(
    'answering.mjs',
    `import { app, dialog } from 'electron';
     dialog.showMessageBox = async ({ detail }) => (console.log(detail), { response: 1 });
     app.relaunch = () => console.log('relaunched');
     await import(${JSON.stringify(`${ROOT}/dist/main.js`)});`,
  );
  const { stdout } = spawnSync(ELECTRON, [main, ...ELECTRON_FLAGS], {
    env: { ...scratch.env, ...DISPLAY },
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect(stdout).toMatch(/preamble\.db is damaged[\s\S]*relaunched/);
  expect(await app.cli('assemble', '--provider', 'claude')).toContain('worth keeping');
});
