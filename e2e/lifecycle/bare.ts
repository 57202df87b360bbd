// Each agent without Preamble, started by the same door that Preamble uses.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import readline from 'node:readline';
import { PassThrough } from 'node:stream';
import { query } from '@anthropic-ai/claude-agent-sdk';
import { bareRequest } from '../harness/agents.ts';
import type { ModelRequest } from '../harness/model.ts';
import type { World } from './world.ts';

async function bareClaude({ scratch, provider, repo }: World) {
  const { command, env } = provider();
  const prompt = new PassThrough({ objectMode: true });
  prompt.write({ type: 'user', message: { role: 'user', content: 'hello' }, parent_tool_use_id: null });
  const options = {
    cwd: repo,
    env: { ...scratch.env, ...env },
    pathToClaudeCodeExecutable: command,
    systemPrompt: { type: 'preset', preset: 'claude_code' },
    permissionMode: 'default',
    canUseTool: async () => ({ behavior: 'allow' }),
  };
  for await (const message of query({ prompt, options })) if (message.type === 'result') prompt.end();
}

async function bareCodex({ scratch, provider, repo }: World) {
  const { command, env } = provider();
  const stdio = ['pipe', 'pipe', 'ignore'];
  const codex = spawn(command, ['app-server'], { cwd: repo, env: { ...scratch.env, ...env }, stdio });
  const call = (method: string, params: object) =>
    codex.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
  call('initialize', { clientInfo: { name: 'preamble', version: '1' } });
  readline.createInterface(codex.stdout).on('line', (line) => {
    const { id, method, result } = JSON.parse(line);
    const input = [{ type: 'text', text: 'hello' }];
    if (id === 'initialize') call('thread/start', { approvalPolicy: 'untrusted', sandbox: 'read-only' });
    if (id === 'thread/start') call('turn/start', { threadId: result.thread.id, input });
    if (method === 'turn/completed') codex.stdin.end();
  });
  await once(codex, 'exit');
}

/** The request that "hello" makes in the trusted repository. */
export async function helloWithoutPreamble(world: World): Promise<ModelRequest> {
  const { agent, repo, model } = world;
  if (agent === 'claude') await bareClaude(world);
  else if (agent === 'codex') await bareCodex(world);
  else await bareRequest(agent, { ...world, folder: repo, args: agent === 'gemini' ? ['--skip-trust'] : [] });
  return model.lastTurn();
}
