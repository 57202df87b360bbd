import type { AgentCapabilities, McpServer, NewSessionRequest } from '@agentclientprotocol/sdk';
import type { AgentEvent, SessionOptions } from '../adapter.ts';
import { SESSION_SERVER, type SessionMcp, serveSessionMcp } from '../session-mcp.ts';
import type { Launched } from './launch.ts';
import type { Profile } from './profile.ts';

export const CHANNELS = {
  systemPrompt: "system prompt, by ACP's systemPrompt",
  mcp: "the agent's opening context, as an MCP server's instructions",
  prefix: 'a prefix to your message, renewed after compaction',
  none: 'none: there is nothing to send',
};

export interface Offer {
  /** For opening a conversation, new or old. */
  params: NewSessionRequest;
  mcp: SessionMcp | undefined;
  /** The channel by which an opened conversation has the payload. Undefined if it needs a prefix. */
  taken(sessionId: string): Promise<string | undefined>;
}

const mcpServer = ({ url, token }: SessionMcp): McpServer => ({
  type: 'http',
  name: SESSION_SERVER,
  url,
  headers: [{ name: 'Authorization', value: `Bearer ${token}` }],
});

/** A wrapper script may have replaced the variable that names the file. */
async function hasReadFile({ listener, connection }: Launched, { listsFiles }: Profile, sessionId: string) {
  if (!listsFiles || !listener.hasCommand(listsFiles.command)) return true;
  let listing = '';
  const emit = (event: AgentEvent) => {
    if (event.type === 'text') listing += event.delta;
  };
  listener.listen({ sessionId, emit, mayAct: false });
  await connection.request('session/prompt', { sessionId, prompt: [{ type: 'text', text: `/${listsFiles.command}` }] });
  return listing.includes(listsFiles.ours);
}

/** Offers the payload by the best channel that lasts outside the history, and the memory tool if it is allowed. */
export async function offerPayload(
  { delivery: { text }, folder, updateMemory }: SessionOptions,
  profile: Profile,
  agent: Launched,
  can: AgentCapabilities,
): Promise<Offer> {
  // An agent that does not advertise systemPrompt accepts it all the same, and drops it.
  const bySystemPrompt = !agent.fileChannel && can.sessionCapabilities?.systemPrompt;
  const instructions = !bySystemPrompt && profile.readsMcpInstructions ? text : '';
  const wantsMcp = (instructions || updateMemory) && can.mcpCapabilities?.http;
  const mcp = wantsMcp ? await serveSessionMcp({ instructions, updateMemory }) : undefined;
  const params: NewSessionRequest = { cwd: folder, mcpServers: mcp ? [mcpServer(mcp)] : [] };
  if (bySystemPrompt && text) params.systemPrompt = { mode: 'append', content: [{ type: 'text', text }] };

  async function taken(sessionId: string) {
    if (bySystemPrompt) return CHANNELS.systemPrompt;
    // Gemini connects while it opens a conversation, or never: not in an untrusted folder, nor past an allow list.
    if (!agent.fileChannel) return instructions && mcp?.connected() ? CHANNELS.mcp : undefined;
    return !text || (await hasReadFile(agent, profile, sessionId)) ? agent.fileChannel : undefined;
  }

  return { params, mcp, taken };
}
