import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import type { Reply } from '@preamble/contract';
import type { Envelope } from './server.ts';

/** A socket's folder may lie in /tmp, where somebody else could have made it first. */
export function requirePrivate(socket: string): void {
  const folder = path.dirname(socket);
  const stats = process.platform === 'win32' ? undefined : fs.lstatSync(folder, { throwIfNoEntry: false });
  if (stats && (stats.uid !== process.getuid?.() || stats.mode & 0o077)) {
    throw new Error(`${folder} must belong to you and be closed to others (chmod 700).`);
  }
}

/** Null if no app is listening. */
export async function callSocket(socket: string, envelope: Envelope): Promise<Reply | null> {
  requirePrivate(socket);
  const connection = net.connect(socket);
  try {
    await once(connection, 'connect');
  } catch (error) {
    if (['ENOENT', 'ECONNREFUSED'].includes((error as NodeJS.ErrnoException).code ?? '')) return null;
    throw error;
  }
  connection.write(`${JSON.stringify(envelope)}\n`);
  const answer = await text(connection).catch(() => '');
  return answer ? JSON.parse(answer) : { ok: false, code: 'failed', message: 'Preamble ended before it answered.' };
}
