import { EventEmitter } from 'node:events';
import fs from 'node:fs/promises';
import path from 'node:path';
import { PassThrough } from 'node:stream';
import { type Options, type Query, query, type SpawnedProcess } from '@anthropic-ai/claude-agent-sdk/core';
import type { SessionOptions } from '../adapter.ts';
import { elicit } from '../cards.ts';
import { type AgentProcess, spawnAgent } from '../process.ts';
import { SESSION_SERVER, sessionMcpServer } from '../session-mcp.ts';
import { readClaudeArguments } from './arguments.ts';
import { MODES } from './modes.ts';
import { askBeforeTools } from './requests.ts';

export interface Launch {
  claude: Query;
  /** Takes the user's messages. */
  input: PassThrough;
  agent: AgentProcess;
}

/** The SDK wants a child process. Exits are reported as clean, because `ended` gives a better account than its errors. */
function asChild(agent: AgentProcess): SpawnedProcess {
  const kill = () => {
    void agent.close();
    return true;
  };
  const { stdin, stdout } = agent;
  const child = Object.assign(new EventEmitter(), { stdin, stdout, kill, killed: false, exitCode: null });
  void agent.ended.then(() => {
    Object.assign(child, { exitCode: 0 });
    child.emit('exit', 0, null);
  });
  return child;
}

/** A file, because inline settings would show the provider's token in `ps`. */
async function settingsFile(settings: string, scratch: string): Promise<string> {
  const file = path.join(scratch, 'settings.json');
  await fs.mkdir(scratch, { recursive: true, mode: 0o700 });
  await fs.writeFile(file, settings, { mode: 0o600 });
  return file;
}

export async function launch(options: SessionOptions): Promise<Launch> {
  const { provider, env, folder, delivery, resume, updateMemory, scratch, signal, mode } = options;
  const { rest, append, appendForSubagents, settings } = await readClaudeArguments(options, delivery);
  const spawned = Promise.withResolvers<AgentProcess>();
  const input = new PassThrough({ objectMode: true });
  const sdkOptions: Options & { appendSubagentSystemPrompt: string | undefined } = {
    cwd: folder,
    model: options.model,
    resume: resume?.id,
    forkSession: resume?.fork,
    settings: settings && (await settingsFile(settings, scratch)),
    settingSources: options.trusted ? undefined : ['user'],
    systemPrompt: {
      type: 'preset',
      preset: 'claude_code',
      append,
      // By default a resumed conversation keeps the prompt of its first request.
      snapshot: false,
    },
    // Subagents do not inherit `append`. This option is not in the SDK's types, and is ignored without the variable.
    appendSubagentSystemPrompt: appendForSubagents,
    env: { ...env, ...(appendForSubagents && { CLAUDE_CODE_ENABLE_APPEND_SUBAGENT_PROMPT: '1' }) },
    includePartialMessages: true,
    permissionMode: MODES[mode],
    allowDangerouslySkipPermissions: mode === 'full',
    canUseTool: askBeforeTools(options),
    onElicitation: (request) => elicit(options.ask, request),
    ...(updateMemory && {
      mcpServers: {
        [SESSION_SERVER]: { type: 'sdk', name: SESSION_SERVER, instance: sessionMcpServer({ updateMemory }) },
      },
    }),
    // Only keeps the SDK from looking for a copy of its own: the provider's command is what runs.
    pathToClaudeCodeExecutable: 'claude',
    spawnClaudeCodeProcess(sdk) {
      const args = [...rest, ...sdk.args];
      const agent = spawnAgent({ command: provider.command, args, cwd: folder, env: sdk.env, scratch, signal });
      spawned.resolve(agent);
      return asChild(agent);
    },
  };
  const claude = query({ prompt: input, options: sdkOptions });
  return { claude, input, agent: await spawned.promise };
}
