import fs from 'node:fs';
import { readText } from '../core/settings-file/read.ts';
import { callApp } from './app.ts';
import { print } from './output.ts';

export async function exportCommand(file: string | undefined): Promise<void> {
  const text = await callApp('settings.export', {});
  if (file) fs.writeFileSync(file, text, { mode: 0o600 });
  else print(text.trimEnd());
}

export async function importCommand(file: string): Promise<void> {
  const changes = await callApp('settings.import', { text: await readText(file) });
  print(
    changes.map(({ action, what }) => `${action === 'add' ? 'Added  ' : 'Changed'}  ${what}`).join('\n') ||
      'Nothing to change.',
  );
}
