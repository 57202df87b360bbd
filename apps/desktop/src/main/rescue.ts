import { app, dialog } from 'electron';
import type { Home } from '../core/home.ts';
import { listBackups, restoreBackup } from '../core/store/backups.ts';

export function restoreAndRestart(home: Home, name: string): void {
  restoreBackup(home, name);
  app.relaunch({ args: process.argv.slice(1).filter((argument) => argument !== '--background') });
}

/** The store would not open. Says why, and offers the newest backup. */
export async function rescue(home: Home, cause: string): Promise<void> {
  await app.whenReady();
  const [backup] = listBackups(home);
  const restore = backup ? [`Restore the backup of ${new Date(backup.at).toLocaleString()}`] : [];
  const { response } = await dialog.showMessageBox({
    type: 'error',
    message: 'Preamble cannot open its data',
    detail: backup ? `${cause}\n\nRestoring keeps the present file, under another name, in ${home.folder}.` : cause,
    buttons: ['Quit', ...restore],
  });
  if (backup && response === 1) restoreAndRestart(home, backup.name);
}
