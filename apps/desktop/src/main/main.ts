import fs from 'node:fs';
import path from 'node:path';
import { type AppEvent, CHANNELS, type Preferences, type SettingsView, unwrap } from '@preamble/contract';
import { app, dialog, ipcMain, Menu, nativeTheme } from 'electron';
import { type Core, openCore } from '../core/core.ts';
import { homeOf } from '../core/home.ts';
import { serveSocket } from '../core/socket/server.ts';
import { explain } from '../core/store/database.ts';
import { installCommand } from './install-command.ts';
import { keychain } from './keychain.ts';
import { appMenu } from './menu.ts';
import { openNotifier } from './notifications.ts';
import { declarePage, servePage } from './page.ts';
import { rescue, restoreAndRestart } from './rescue.ts';
import { shellFor } from './shell.ts';
import { openAppWindow } from './window.ts';

const home = homeOf(process.env);
/** Started by the command line, with no window until one is asked for. */
const background = process.argv.includes('--background');
const window = openAppWindow();
let preferences: Preferences | undefined;
let backupToRestore: string | undefined;
const notifier = openNotifier(window, () => preferences?.notifications ?? false);

function apply({ preferences: saved }: SettingsView) {
  preferences = saved;
  nativeTheme.themeSource = saved.theme;
}

function emit(event: AppEvent) {
  if (event.type === 'settings') apply(event.settings);
  if (event.type === 'thread') notifier.hear(event.thread);
  if (event.type === 'trouble') console.error(`preamble: ${event.message}`);
  window.send(event);
}

function quitThrough(core: Core) {
  // After the window has closed, so that its last saves are in.
  app.once('will-quit', async (event) => {
    event.preventDefault();
    try {
      const clean = await core.close();
      if (backupToRestore) restoreAndRestart(home, backupToRestore);
      if (!clean) process.kill(process.pid, 'SIGKILL');
    } finally {
      app.exit();
    }
  });
  app.on('window-all-closed', async () => {
    if (process.platform === 'darwin') return;
    const question = { message: 'Agents are still working', buttons: ['Let them finish', 'Stop them and quit'] };
    if (!notifier.anyWorking() || (await dialog.showMessageBox(question)).response === 1) app.quit();
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => app.quit());
}

async function start() {
  fs.mkdirSync(home.folder, { recursive: true, mode: 0o700 });
  // The single-instance lock lies there too, so each data folder has its own app.
  app.setPath('userData', path.join(home.folder, 'electron'));
  if (!app.requestSingleInstanceLock({ background })) return app.exit();

  const shell = shellFor(home, window, (name) => {
    backupToRestore = name;
  });
  const core = openCore({ env: process.env, emit, keychain, shell });
  const asWindow = (name: unknown, input: unknown) => core.invoke(name, input, { author: 'window' });
  quitThrough(core);
  ipcMain.handle(CHANNELS.call, (event, name, input) => {
    if (!window.isSender(event)) throw new Error('Only the window may call.');
    return asWindow(name, input);
  });

  await app.whenReady();
  apply(unwrap(await asWindow('settings.get', {})) as SettingsView);
  servePage();
  if (!background) window.show();
  await serveSocket(home.socket, core);
  Menu.setApplicationMenu(appMenu({ installCommand, command: (command) => window.show({ type: 'menu', command }) }));
  app.on('activate', () => window.show());
  app.on('second-instance', (_, __, ___, other) => (other as { background: boolean }).background || window.show());
  setTimeout(core.keepUp, 20_000);
  setInterval(core.keepUp, 60 * 60_000);
}

// Electron's own handler opens a dialog that stops every thread until it is closed.
process.on('uncaughtException', (error) => emit({ type: 'trouble', message: explain(error, home) }));
declarePage();
Menu.setApplicationMenu(null);
start().catch(async (error) => {
  const cause = explain(error, home);
  console.error(`preamble: ${cause}`);
  if (!background) await app.whenReady().then(() => rescue(home, cause));
  app.exit(1);
});
