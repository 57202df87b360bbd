// Only what it takes to open the window. The core loads while the window's own process starts.
import fs from 'node:fs';
import { enableCompileCache } from 'node:module';
import path from 'node:path';
import { CHANNELS } from '@preamble/contract';
import { app, ipcMain, Menu } from 'electron';
import { homeOf } from '../core/home.ts';
import { declarePage, servePage } from './page.ts';
import { openAppWindow } from './window.ts';

const home = homeOf(process.env);
/** Started by the command line, with no window until one is asked for. */
const background = process.argv.includes('--background');

async function start() {
  fs.mkdirSync(home.folder, { recursive: true, mode: 0o700 });
  // The single-instance lock lies there too, so each data folder has its own app.
  app.setPath('userData', path.join(home.folder, 'electron'));
  if (!app.requestSingleInstanceLock({ background })) return app.exit();
  enableCompileCache(path.join(app.getPath('userData'), 'compiled'));

  await app.whenReady();
  const window = openAppWindow();
  servePage();
  if (!background) window.show();
  app.on('activate', () => window.show());
  app.on('second-instance', (_, __, ___, other) => (other as { background: boolean }).background || window.show());

  const hosting = import('./host.ts').then(({ hostCore }) => hostCore(home, window));
  ipcMain.handle(CHANNELS.call, async (event, name, input) => {
    if (!window.isSender(event)) throw new Error('Only the window may call.');
    return JSON.stringify(await (await hosting).invoke(name, input, { author: 'window' }));
  });
  await hosting;
}

declarePage();
Menu.setApplicationMenu(null);
start().catch(async (error: Error) => {
  console.error(`preamble: ${error.message}`);
  if (!background) await (await import('./rescue.ts')).rescue(home, error.message);
  app.exit(1);
});
