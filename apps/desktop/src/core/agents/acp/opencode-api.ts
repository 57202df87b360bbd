import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import net, { type AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import type { Host, Server } from './profile.ts';

const LOOPBACK = '127.0.0.1';
const USER = 'preamble';

const asked = z.object({
  id: z.string(),
  sessionID: z.string(),
  permission: z.string(),
  patterns: z.array(z.string()),
  metadata: z.looseObject({ filepath: z.string().optional() }),
});
const eventSchema = z.object({
  directory: z.string(),
  payload: z.discriminatedUnion('type', [
    z.object({ type: z.literal('permission.asked'), properties: asked }),
    z.object({ type: z.literal('session.compacted'), properties: z.object({ sessionID: z.string() }) }),
  ]),
});
const WANTED = /"type":"(permission\.asked|session\.compacted)"/;

async function freePort(): Promise<number> {
  const probe = net.createServer().listen(0, LOOPBACK);
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/**
 * `opencode acp` also serves HTTP, by default to anyone on the machine. This locks that server, and takes from it two
 * things that ACP leaves out: compactions, and a subagent's requests for permission, which would wait for ever.
 */
export async function privateApi(): Promise<Required<Omit<Server, 'methods'>> & { config(): Promise<unknown> }> {
  const port = await freePort();
  const password = randomBytes(32).toString('base64url');

  async function call(path: string, body?: object): Promise<http.IncomingMessage> {
    const headers = { 'content-type': 'application/json' };
    const target = { host: LOOPBACK, port, path, auth: `${USER}:${password}`, headers, agent: false };
    const request = http.request({ ...target, method: body ? 'POST' : 'GET' }).end(body && JSON.stringify(body));
    // The connection breaks when the agent ends, and that is reported where its process is watched.
    request.on('error', () => {});
    const [response] = await once(request, 'response');
    if (response.statusCode === 200) return response;
    throw new Error(`OpenCode's own server answered ${path} with ${response.destroy().statusCode}.`);
  }

  async function onEvent(data: string, host: Host) {
    const { directory, payload } = eventSchema.parse(JSON.parse(data));
    const fromSubagent = payload.properties.sessionID !== host.sessionId();
    if (payload.type === 'session.compacted') return fromSubagent ? undefined : host.compacted();
    if (!fromSubagent) return;
    const { id, permission, patterns, metadata } = payload.properties;
    const allowed = await host.permits({
      toolCallId: id,
      title: `${permission} ${patterns.join(' ')}`,
      kind: permission === 'bash' ? 'execute' : permission === 'edit' ? 'edit' : 'other',
      locations: metadata.filepath ? [{ path: metadata.filepath }] : [],
      rawInput: metadata,
    });
    const path = `/permission/${id}/reply?directory=${encodeURIComponent(directory)}`;
    (await call(path, { reply: allowed ? 'once' : 'reject' })).resume();
  }

  return {
    args: [`--hostname=${LOOPBACK}`, `--port=${port}`, '--no-mdns'],
    env: { OPENCODE_SERVER_USERNAME: USER, OPENCODE_SERVER_PASSWORD: password },
    config: () => call('/config').then(json),
    async watch(host) {
      createInterface(await call('/global/event'))
        .on('error', () => {})
        .on('line', (line) => WANTED.test(line) && onEvent(line.replace(/^data:/, ''), host).catch(() => {}));
    },
  };
}
