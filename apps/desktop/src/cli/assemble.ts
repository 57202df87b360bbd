import { assemble } from '@preamble/instructions';
import { noteOn } from '../core/notes.ts';
import { note, print, printJson } from './output.ts';
import { fromStore, loadSettings, namedProvider } from './settings.ts';

interface Options {
  provider: string[];
  thread?: string;
  settings?: string;
  trust?: boolean;
  json?: boolean;
}

async function loadThread(id: string) {
  const { fieldsOf } = await import('../core/store/settings.ts');
  const { getThread } = await import('../core/store/threads.ts');
  return fromStore((db) => ({ folder: getThread(db, id).folder, fields: fieldsOf(db, id) }));
}

export async function assembleCommand(dir: string | undefined, options: Options): Promise<number> {
  const thread = options.thread === undefined ? undefined : await loadThread(options.thread);
  const settings = await loadSettings(options.settings);
  const payload = assemble({
    settings,
    folder: dir ?? thread?.folder ?? process.cwd(),
    providers: options.provider.map((id) => namedProvider(settings, id).id),
    env: process.env,
    thread: thread?.fields,
    trust: options.trust,
  });
  for (const part of payload.parts) if (part.status === 'skipped' || part.notable) note(noteOn(part));
  if (payload.refusal) note(payload.refusal);
  if (options.json) printJson(payload);
  // Piped, it is the very bytes that the hash is of.
  else if (!payload.refusal) process.stdout.isTTY ? print(payload.text) : process.stdout.write(payload.text);
  return payload.refusal ? 1 : 0;
}
