import { LIMITS, type TurnResult } from '@preamble/contract';
import type { Command } from 'commander';
import { readText } from '../core/settings-file/read.ts';
import { callApp, startFolder } from './app.ts';
import { note, print, printJson } from './output.ts';
import { listThreads, readThread } from './thread-views.ts';

interface FieldOptions {
  instructions?: string;
  instructionsFile?: string;
  memory?: string;
  memoryFile?: string;
}

// UTF-16 with CRLF takes up to four times the room of the text.
const fieldFrom = (file: string) => readText(file, 4 * LIMITS.field + 2);

const fieldsFrom = async ({ instructions, instructionsFile, memory, memoryFile }: FieldOptions) => ({
  instructions: instructionsFile === undefined ? instructions : await fieldFrom(instructionsFile),
  memory: memoryFile === undefined ? memory : await fieldFrom(memoryFile),
});

function report({ status, text, notes }: TurnResult): void {
  notes.forEach(note);
  if (status === 'failed') throw new Error(text);
  if (status === 'needs_you') print(`The thread needs you. Answer in the window (preamble open):\n${text}`);
  else if (text) print(text);
  if (status === 'stopped') throw new Error('The turn did not finish.');
}

export async function launch(dir: string | undefined, options: FieldOptions & { provider: string; title?: string }) {
  const { provider, title } = options;
  print(
    (await callApp('thread.launch', { folder: startFolder(dir), provider, title, ...(await fieldsFrom(options)) })).id,
  );
}

export const send = async (id: string, text: string, { wait }: { wait: boolean }) =>
  report(await callApp('thread.send', { id, text, wait }));

export async function set(id: string, options: FieldOptions & { ifRevision?: number }, command: Command) {
  const fields = await fieldsFrom(options);
  if (fields.instructions === undefined && fields.memory === undefined)
    command.error('error: give --instructions or --memory');
  await callApp('thread.set', { id, ...fields, ifRevision: options.ifRevision });
}

export const fork = async (id: string, { provider }: { provider?: string }) =>
  print((await callApp('thread.fork', { id, provider })).id);

export const stop = (id: string) => callApp('thread.stop', { id });
export const compact = async (id: string) => report(await callApp('thread.compact', { id }));
export const archive = (id: string) => callApp('thread.update', { id, archived: true });

export async function reload(id: string, { force }: { force?: boolean }) {
  const { wouldKill, notes } = await callApp('thread.reload', { id, force });
  notes.forEach(note);
  if (wouldKill.length > 0)
    throw new Error(`A reload would end these commands. Add --force to do so:\n${wouldKill.join('\n')}`);
}

export async function show(id: string, { json }: { json?: boolean }) {
  if (json) printJson(await readThread(callApp, id));
  else print((await callApp('thread.markdown', { id })).trimEnd());
}

export async function list({ all, json }: { all?: boolean; json?: boolean }) {
  const { threads } = await listThreads(callApp, all);
  if (json) return printJson({ threads });
  if (threads.length === 0) return note('There are no threads. `preamble thread launch` makes one.');
  const width = threads.reduce((most, { provider }) => Math.max(most, provider.length), 0);
  const row = ({ id, status, provider, title, archived }: (typeof threads)[number]) =>
    [id, (archived ? 'archived' : status).padEnd(9), provider.padEnd(width), title].join('  ');
  print(threads.map(row).join('\n'));
}
