import { type AgentCapabilities, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';
import type { Agent } from '@preamble/contract';
import type { Adapter, Session, SessionOptions } from '../adapter.ts';
import { CHANNELS, type Offer, offerPayload } from './channel.ts';
import { CAPABILITIES } from './client.ts';
import { configure, readBookmark, reopen } from './conversation.ts';
import { type Launched, launch } from './launch.ts';
import { withoutMentions } from './prefix.ts';
import type { Profile } from './profile.ts';
import { PROFILES } from './profiles.ts';
import { runTurns } from './turns.ts';

async function initialize({ connection, name }: Launched): Promise<AgentCapabilities> {
  const { protocolVersion, agentCapabilities = {} } = await connection.request('initialize', {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: CAPABILITIES,
  });
  if (protocolVersion === PROTOCOL_VERSION) return agentCapabilities;
  throw new Error(`${name} speaks version ${protocolVersion} of ACP, and Preamble version ${PROTOCOL_VERSION}.`);
}

/** The thread's conversation if the agent can go on with it, and then with its `bookmark`; else a new one. */
async function openConversation(
  { resume }: SessionOptions,
  { connection }: Launched,
  can: AgentCapabilities,
  offer: Offer,
) {
  const bookmark = resume && readBookmark(resume.id);
  if (bookmark) {
    const opened = await reopen(connection, can, { ...offer.params, sessionId: bookmark.sessionId }, resume.fork);
    const channel = opened && (await offer.taken(opened.sessionId));
    // A history that holds the payload as a prefix would have it twice, and keep it through every edit.
    if (opened && !(channel && bookmark.held)) return { opened, channel, bookmark };
  }
  const opened = await connection.request('session/new', offer.params);
  return { opened, channel: await offer.taken(opened.sessionId) };
}

async function openSession(options: SessionOptions, profile: Profile, agent: Launched): Promise<Session> {
  const { delivery, emit } = options;
  const { child, connection } = agent;
  const can = await initialize(agent);
  const offer = await offerPayload(options, profile, agent, can);
  const ended = child.ended.then(() => offer.mcp?.close());
  const { opened, channel, bookmark } = await openConversation(options, agent, can, offer);
  await agent.server.watch?.(agent.listener.host);
  emit({ type: 'offers', offers: { models: await configure(connection, opened, options, profile) } });

  const quote = async (text: string) => (profile.keepsMentions ? text : withoutMentions(text, options));
  const held = bookmark?.held ?? '';
  // A context that shrinks because the payload did has not been compacted.
  const used = bookmark && !(channel && delivery.changes) ? bookmark.used : 0;
  const inHistory = !channel && !!(delivery.text || held);
  const turns = runTurns({
    agent,
    profile,
    emit,
    start: { sessionId: opened.sessionId, held, used },
    resumed: !!bookmark,
    prefix: channel
      ? { text: '', changes: null }
      : { text: await quote(delivery.text), changes: delivery.changes && (await quote(delivery.changes)) },
    takesImages: !!can.promptCapabilities?.image,
    lacksMemoryTool: () => !!options.updateMemory && !offer.mcp?.connected(),
    async openAnother() {
      const another = await connection.request('session/new', offer.params);
      await configure(connection, another, options, profile);
      return another.sessionId;
    },
  });

  return {
    ...turns,
    channel: channel ?? (inHistory ? CHANNELS.prefix : CHANNELS.none),
    loaded: null,
    remembers: !options.resume || !!bookmark,
    keepsOldText: inHistory,
    backgroundCommands: agent.background.running,
    ended,
    close: () => child.close().then(() => ended),
  };
}

export const startAcp: Adapter = async (options) => {
  const profiles: Partial<Record<Agent, Profile>> = PROFILES;
  const profile = profiles[options.provider.agent] ?? PROFILES.acp;
  const agent = await launch(options, profile);
  try {
    return await openSession(options, profile, agent);
  } catch (error) {
    await agent.child.close();
    throw error;
  }
};
