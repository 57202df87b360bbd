import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { UpdateMemory } from './adapter.ts';

/** Not `preamble`, which is what users call `preamble mcp` when they register it with an agent. */
export const SESSION_SERVER = 'preamble_thread';
export const MEMORY_TOOL = 'memory_update';

interface Offer {
  instructions?: string | undefined;
  updateMemory?: UpdateMemory | null | undefined;
}

/** What a session's own agent gets over MCP. */
export function sessionMcpServer({ instructions, updateMemory }: Offer): McpServer {
  const mcp = new McpServer({ name: SESSION_SERVER, version: '1' }, instructions ? { instructions } : {});
  if (!updateMemory) {
    // Agents ask every server for its tools, and take "no such method" for a failure.
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [] }));
    return mcp;
  }
  mcp.registerTool(
    MEMORY_TOOL,
    {
      description:
        "Changes this thread's memory: short facts that you will be given again in later sessions and after " +
        'compaction. Save lasting facts and decisions, one per line, and never secrets. The user sees each change.',
      inputSchema: {
        add: z.string().optional().describe('Lines to add.'),
        remove: z.string().optional().describe('Lines to take out, exactly as they stand in the memory.'),
      },
      annotations: { destructiveHint: false, openWorldHint: false },
      // Claude Code would otherwise show the tool only to a model that searches for it.
      _meta: { 'anthropic/alwaysLoad': true },
    },
    (change) => ({ content: [{ type: 'text', text: updateMemory(change) }] }),
  );
  return mcp;
}

export interface SessionMcp {
  url: string;
  /** To be sent as `Authorization: Bearer TOKEN`. */
  token: string;
  /** Whether an agent has finished its handshake, and so has been given `instructions`. */
  connected(): boolean;
  close(): Promise<void>;
}

/** Serves `sessionMcpServer` on loopback, to the holder of a token that is new for each session. */
export async function serveSessionMcp(offer: Offer): Promise<SessionMcp> {
  const token = randomBytes(32).toString('base64url');
  const expected = Buffer.from(`Bearer ${token}`);
  let connected = false;

  async function answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<unknown> {
    const given = Buffer.from(request.headers.authorization ?? '');
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return response.writeHead(403).end();
    if (request.method !== 'POST') return response.writeHead(405, { allow: 'POST' }).end();
    // Without MCP sessions, the SDK wants a server and a transport for each request.
    const mcp = sessionMcpServer(offer);
    mcp.server.oninitialized = () => {
      connected = true;
    };
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    response.once('close', () => void mcp.close());
    await mcp.connect(transport);
    return transport.handleRequest(request, response);
  }

  const server = http.createServer((request, response) => answer(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    token,
    connected: () => connected,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
