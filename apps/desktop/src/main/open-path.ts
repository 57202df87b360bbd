import fs from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { type CheckedInput, EDITOR_NAMES, Failure, isDocument } from '@preamble/contract';
import { app, shell } from 'electron';

export async function openPath({ path, line, editor }: CheckedInput<'shell.openPath'>): Promise<void> {
  const real = await fs.realpath(path).catch(() => {
    throw new Failure('not_found', `${path} does not exist.`);
  });
  if (editor === 'system') {
    const opened = isDocument(real) && (await shell.openPath(real)) === '';
    return opened ? undefined : shell.showItemInFolder(path);
  }
  const link = `${editor}://file${pathToFileURL(real).pathname}${line ? `:${line}` : ''}`;
  // On Linux, a link that nothing takes fails without a word.
  if (!app.getApplicationNameForProtocol(link))
    throw new Failure('failed', `${EDITOR_NAMES[editor]} was not found. Choose another editor in Settings > General.`);
  await shell.openExternal(link);
}
