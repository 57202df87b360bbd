import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { serveSessionMcp } from './session-mcp.ts';

async function serve(offer: Parameters<typeof serveSessionMcp>[0]) {
  const server = await serveSessionMcp(offer);
  onTestFinished(server.close);
  return server;
}

async function connect(url: string, token: string) {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return client;
}

test('gives the instructions, and no tool while memory is closed to the agent', async () => {
  const server = await serve({ instructions: 'Be brief.' });
  expect(server.connected()).toBe(false);
  const client = await connect(server.url, server.token);

  expect(client.getInstructions()).toBe('Be brief.');
  expect((await client.listTools()).tools).toEqual([]);
  expect(server.connected()).toBe(true);
});

test("one session's token does not open another's memory", async () => {
  const mine = await serve({ updateMemory: ({ add }) => `Added ${add}` });
  const other = await serve({});

  await expect(connect(mine.url, other.token)).rejects.toMatchObject({ code: 403 });
  expect(mine.connected()).toBe(false);
  const client = await connect(mine.url, mine.token);
  const { content } = await client.callTool({ name: 'memory_update', arguments: { add: 'a fact' } });
  expect(content).toEqual([{ type: 'text', text: 'Added a fact' }]);
});
