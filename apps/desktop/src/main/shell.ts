import fs from 'node:fs/promises';
import path from 'node:path';
import { app, clipboard, dialog, shell } from 'electron';
import type { Shell } from '../core/core.ts';
import { type Home, userHome } from '../core/home.ts';
import { readText } from '../core/settings-file/read.ts';
import { backupPath } from '../core/store/backups.ts';
import { openPath } from './open-path.ts';
import type { AppWindow } from './window.ts';

export function shellFor(home: Home, window: AppWindow, restoreAfterQuit: (name: string) => void): Shell {
  function pick(options: Electron.OpenDialogOptions) {
    const parent = window.current();
    return (parent ? dialog.showOpenDialog(parent, options) : dialog.showOpenDialog(options)).then(
      ({ filePaths }) => filePaths,
    );
  }
  return {
    'shell.pick': ({ kind, from }) =>
      pick({
        defaultPath: from,
        properties:
          kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile', 'multiSelections', 'showHiddenFiles'],
      }),

    async 'shell.readFile'() {
      const [file] = await pick({
        properties: ['openFile'],
        filters: [{ name: 'Settings', extensions: ['json', 'jsonc'] }],
      });
      return file ? { name: path.basename(file), text: await readText(file) } : null;
    },

    async 'shell.saveFile'({ name, text }) {
      const { filePath } = await dialog.showSaveDialog({ defaultPath: name.replace(/[\\/:*?"<>|]/g, '-') });
      if (filePath) await fs.writeFile(filePath, text, { mode: 0o600 });
      return Boolean(filePath);
    },

    'shell.openPath': openPath,
    'shell.openLink': ({ url }) => shell.openExternal(url),
    'shell.copy': ({ text }) => clipboard.writeText(text),
    'shell.show': ({ folder }) => window.show(folder ? { type: 'reveal', target: { folder } } : undefined),

    'shell.ready'() {
      setImmediate(window.markListening);
      return { home: userHome(process.env), dataFolder: home.folder, version: app.getVersion() };
    },

    'shell.restoreBackup'({ name }) {
      backupPath(home, name);
      restoreAfterQuit(name);
      app.quit();
    },

    'shell.quit'() {
      // After the answer has gone out.
      setImmediate(() => app.quit());
      return { pid: process.pid };
    },
  };
}
