import fs from 'node:fs';
import path from 'node:path';
import { app, dialog } from 'electron';
import { userHome } from '../core/home.ts';

const quote = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
const SIGNATURE = 'Installed by Preamble';

/** Writes a launcher that runs the command on the app's own Node. Gives its path. */
function writeLauncher(): string {
  const script = path.join(app.getAppPath(), 'bin/preamble.js');
  const windows = process.platform === 'win32';
  // WindowsApps is the one folder of the user's own that Windows has on the PATH.
  const launcher = windows
    ? path.join(process.env.LOCALAPPDATA ?? '', 'Microsoft/WindowsApps/preamble.cmd')
    : path.join(userHome(process.env), '.local/bin/preamble');
  if (fs.existsSync(launcher) && !fs.readFileSync(launcher, 'utf8').includes(SIGNATURE)) {
    throw new Error(`${launcher} exists already, and was left as it is.`);
  }
  const lines = windows
    ? [
        '@echo off',
        `rem ${SIGNATURE}`,
        'setlocal',
        'set ELECTRON_RUN_AS_NODE=1',
        `"${process.execPath}" "${script}" %*`,
      ]
    : ['#!/bin/sh', `# ${SIGNATURE}`, `ELECTRON_RUN_AS_NODE=1 exec ${quote(process.execPath)} ${quote(script)} "$@"`];
  fs.mkdirSync(path.dirname(launcher), { recursive: true });
  fs.writeFileSync(launcher, lines.join(windows ? '\r\n' : '\n'), { mode: 0o755 });
  return launcher;
}

export function installCommand(): void {
  try {
    const launcher = writeLauncher();
    const detail = `It is ${launcher}. If a new terminal does not find it, add ${path.dirname(launcher)} to your PATH.`;
    void dialog.showMessageBox({ message: 'The preamble command is installed', detail });
  } catch (error) {
    void dialog.showMessageBox({
      type: 'error',
      message: 'The command was not installed',
      detail: (error as Error).message,
    });
  }
}
