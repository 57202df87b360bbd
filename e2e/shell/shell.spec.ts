import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { DISPLAY, ELECTRON, ELECTRON_FLAGS, expect, test } from '../harness/app.ts';
import { ROOT } from '../harness/cli.ts';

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
