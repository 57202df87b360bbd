import { AGENT_NAMES } from '@preamble/contract';
import type { SessionOptions } from '../adapter.ts';
import { spawnAgent } from '../process.ts';
import { MEMORY_TOOL, SESSION_SERVER } from '../session-mcp.ts';
import { trackBackground } from './background.ts';
import { acpClient } from './client.ts';
import { connect } from './connection.ts';
import { createListener } from './listener.ts';
import type { Profile } from './profile.ts';

/** Starts the agent's process and speaks to it. Nothing is yet said about a conversation. */
export async function launch(options: SessionOptions, profile: Profile) {
  const { provider, folder, scratch, signal } = options;
  const name = provider.agent === 'acp' ? provider.id : AGENT_NAMES[provider.agent];
  const memory = options.updateMemory && { server: SESSION_SERVER, tool: MEMORY_TOOL };
  const background = trackBackground();
  const fileChannel = profile.fileChannel?.(scratch);
  const text = fileChannel ? options.delivery.text : '';
  const env = { ...options.env, ...(await profile.environment({ ...options, text })), ...background.env };
  const server = await profile.server({ ...options, env, memory });
  const child = spawnAgent({
    command: provider.command,
    // A user may well have put `acp` among the provider's arguments too.
    args: server.args.filter((arg, at, all) => !/^(--)?acp$/.test(arg) || all.indexOf(arg) === at),
    cwd: folder,
    env: { ...env, ...server.env },
    scratch,
    signal,
  });
  const listener = createListener(options, profile, memory);
  const client = acpClient({ ...listener, name, methods: server.methods });
  return {
    name,
    child,
    server,
    listener,
    background,
    fileChannel,
    connection: connect(client, child, { name, login: profile.login }),
  };
}

export type Launched = Awaited<ReturnType<typeof launch>>;
