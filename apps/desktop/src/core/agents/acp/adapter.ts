import { type McpServer, type NewSessionRequest, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';
import type { Agent } from '@preamble/contract';
import type { Adapter, Session, SessionOptions } from '../adapter.ts';
import { SESSION_SERVER, type SessionMcp, serveSessionMcp } from '../session-mcp.ts';
import { CAPABILITIES } from './client.ts';
import { configure, readBookmark, reopen } from './conversation.ts';
import { type Launched, launch } from './launch.ts';
import { withoutMentions } from './prefix.ts';
import type { Profile } from './profile.ts';
import { PROFILES } from './profiles.ts';
import { runTurns } from './turns.ts';

const CHANNELS = {
  systemPrompt: "system prompt, by ACP's systemPrompt",
  mcp: "the agent's opening context, as an MCP server's instructions",
  prefix: 'a prefix to your message, renewed after compaction',
};

const mcpServer = ({ url, token }: SessionMcp): McpServer => ({
  type: 'http',
  name: SESSION_SERVER,
  url,
  headers: [{ name: 'Authorization', value: `Bearer ${token}` }],
});

async function open(options: SessionOptions, profile: Profile, agent: Launched, byFile?: string): Promise<Session> {
  const { delivery, resume, updateMemory } = options;
  const { child, connection } = agent;
  const { protocolVersion, agentCapabilities: can = {} } = await connection.request('initialize', {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: CAPABILITIES,
  });
  if (protocolVersion !== PROTOCOL_VERSION) {
    throw new Error(
      `${agent.name} speaks version ${protocolVersion} of ACP, and Preamble version ${PROTOCOL_VERSION}.`,
    );
  }

  // An agent that does not advertise systemPrompt accepts it all the same, and drops it.
  const bySystemPrompt = !byFile && !!can.sessionCapabilities?.systemPrompt;
  const instructions = !bySystemPrompt && profile.readsMcpInstructions ? delivery.text : '';
  const wantsMcp = (instructions || updateMemory) && can.mcpCapabilities?.http;
  const mcp = wantsMcp ? await serveSessionMcp({ instructions, updateMemory }) : undefined;
  const ended = child.ended.then(() => mcp?.close());
  const params: NewSessionRequest = { cwd: options.folder, mcpServers: mcp ? [mcpServer(mcp)] : [] };
  if (bySystemPrompt && delivery.text) {
    params.systemPrompt = { mode: 'append', content: [{ type: 'text', text: delivery.text }] };
  }
  // Gemini connects while it opens a conversation, or never: not in an untrusted folder, nor past an allow list.
  const standingChannel = () =>
    byFile ?? (bySystemPrompt ? CHANNELS.systemPrompt : instructions && mcp?.connected() ? CHANNELS.mcp : undefined);

  const bookmark = resume ? readBookmark(resume.id) : undefined;
  const reopened =
    bookmark && (await reopen(connection, can, { ...params, sessionId: bookmark.sessionId }, !!resume?.fork));
  // A history that holds the payload as a prefix would have it twice, and keep it through every edit.
  const resumed = bookmark?.held && standingChannel() ? undefined : reopened;
  const opened = resumed ?? (await connection.request('session/new', params));
  const [models] = await Promise.all([
    configure(connection, opened, options, profile),
    agent.server.watch?.(agent.listener.host),
  ]);
  options.emit({ type: 'offers', offers: { models } });

  const channel = standingChannel();
  const quote = async (text: string) => (profile.keepsMentions ? text : withoutMentions(text, options));
  // A context that shrinks because the payload did has not been compacted.
  const used = resumed && bookmark && !(channel && delivery.changes) ? bookmark.used : 0;
  const held = (resumed && bookmark?.held) || '';
  const inHistory = !channel && !!(delivery.text || held);
  const turns = runTurns({
    agent,
    profile,
    emit: options.emit,
    start: { sessionId: opened.sessionId, held, used },
    resumed: !!resumed,
    prefix: channel
      ? { text: '', changes: null }
      : { text: await quote(delivery.text), changes: delivery.changes && (await quote(delivery.changes)) },
    takesImages: !!can.promptCapabilities?.image,
    lacksMemoryTool: () => !!updateMemory && !mcp?.connected(),
    async openAnother() {
      const another = await connection.request('session/new', params);
      await configure(connection, another, options, profile);
      return another.sessionId;
    },
  });

  return {
    ...turns,
    channel: channel ?? (inHistory ? CHANNELS.prefix : 'none: there is nothing to send'),
    loaded: null,
    remembers: !resume || !!resumed,
    keepsOldText: inHistory,
    backgroundCommands: agent.background.running,
    ended,
    close: () => child.close().then(() => ended),
  };
}

export const startAcp: Adapter = async (options) => {
  const profiles: Partial<Record<Agent, Profile>> = PROFILES;
  const profile = profiles[options.provider.agent] ?? PROFILES.acp;
  const byFile = profile.fileChannel?.(options.scratch);
  const agent = await launch(options, profile, byFile ? options.delivery.text : '');
  try {
    return await open(options, profile, agent, byFile);
  } catch (error) {
    await agent.child.close();
    throw error;
  }
};
