// One request per connection: the caller writes a line of JSON, and the app answers with one and hangs up.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import type { Reply } from '@preamble/contract';
import * as z from 'zod';
import type { Core } from '../core.ts';
import { requirePrivate } from './client.ts';

const MOST_BYTES = 64 * 1024 * 1024;

const envelope = z.object({
  name: z.string(),
  input: z.unknown(),
  caller: z.object({ author: z.enum(['cli', 'mcp']), thread: z.string().optional() }),
});
export type Envelope = z.infer<typeof envelope>;

async function answer(connection: net.Socket, core: Pick<Core, 'invoke'>): Promise<Reply> {
  const chunks: Buffer[] = [];
  for await (const chunk of connection.iterator({ destroyOnReturn: false })) {
    chunks.push(chunk);
    if (connection.bytesRead > MOST_BYTES) throw new Error(`it is over ${MOST_BYTES} bytes`);
    if (chunk.includes('\n')) break;
  }
  const { name, input, caller } = envelope.parse(JSON.parse(Buffer.concat(chunks).toString()));
  return core.invoke(name, input, caller);
}

/** The caller must hold the single-instance lock: whatever lies at the socket's path is then stale. */
export async function serveSocket(socket: string, core: Pick<Core, 'invoke'>): Promise<net.Server> {
  if (process.platform !== 'win32') {
    fs.mkdirSync(path.dirname(socket), { recursive: true, mode: 0o700 });
    requirePrivate(socket);
    fs.rmSync(socket, { force: true });
  }
  const server = net.createServer(async (connection) => {
    connection.on('error', () => {}); // The caller has left; what it started goes on.
    const reply = await answer(connection, core).catch(
      (error: Error): Reply => ({
        ok: false,
        code: 'invalid',
        message: `The request could not be read: ${error.message}`,
      }),
    );
    connection.end(JSON.stringify(reply)).resume();
  });
  await once(server.listen(socket), 'listening');
  if (process.platform !== 'win32') fs.chmodSync(socket, 0o600);
  return server;
}
