import { type AppEvent, type SettingsView, unwrap } from '@preamble/contract';
import { app, dialog, Menu, nativeTheme } from 'electron';
import { type Core, openCore } from '../core/core.ts';
import type { Home } from '../core/home.ts';
import { serveSocket } from '../core/socket/server.ts';
import { explain } from '../core/store/database.ts';
import { installCommand } from './install-command.ts';
import { keychain } from './keychain.ts';
import { appMenu } from './menu.ts';
import { openNotifier } from './notifications.ts';
import { restoreAndRestart } from './rescue.ts';
import { shellFor } from './shell.ts';
import type { AppWindow } from './window.ts';

/** Opens the core, and ties it to the window, the socket and the life of the app. */
export async function hostCore(home: Home, window: AppWindow): Promise<Core> {
  let notify = false;
  let backupToRestore: string | undefined;
  const notifier = openNotifier(window, () => notify);

  function apply({ preferences }: SettingsView) {
    notify = preferences.notifications;
    nativeTheme.themeSource = preferences.theme;
  }

  function emit(event: AppEvent) {
    if (event.type === 'settings') apply(event.settings);
    if (event.type === 'thread') notifier.hear(event.thread);
    if (event.type === 'trouble') console.error(`preamble: ${event.message}`);
    window.send(event);
  }

  // Electron's own handler opens a dialog that stops every thread until it is closed.
  process.on('uncaughtException', (error) => emit({ type: 'trouble', message: explain(error, home) }));
  const shell = shellFor(home, window, (name) => {
    backupToRestore = name;
  });
  const core = openCore({ env: process.env, emit, keychain, shell });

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
    if (!notifier.anyBusy() || (await dialog.showMessageBox(question)).response === 1) app.quit();
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => app.quit());

  apply(unwrap(await core.invoke('settings.get', {}, { author: 'window' })) as SettingsView);
  await serveSocket(home.socket, core);
  Menu.setApplicationMenu(appMenu({ installCommand, command: (command) => window.show({ type: 'menu', command }) }));
  setTimeout(core.keepUp, 20_000);
  setInterval(core.keepUp, 60 * 60_000);
  return core;
}
