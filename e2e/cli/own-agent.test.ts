import { execFileSync } from 'node:child_process';
import { expect, onTestFinished } from 'vitest';
import { homeOf } from '../../apps/desktop/src/core/home.ts';
import { serveSocket } from '../../apps/desktop/src/core/socket/server.ts';
import { test } from '../core/world.ts';
import { agentCommand, REAL_AGENTS } from '../harness/agents.ts';
import { BIN } from '../harness/cli.ts';

const server = { command: 'preamble', args: ['mcp'] };
const add = (agent, line: string) => (scratch) =>
  execFileSync(agentCommand(agent), line.split(' '), { env: scratch.env, stdio: 'pipe' });
const write = (file: string, settings: object) => (scratch) => scratch.write(`home/${file}`, JSON.stringify(settings));

/** For Claude Code and Codex, by the lines in the manual. */
const REGISTER = {
  claude: add('claude', 'mcp add --scope user preamble -- preamble mcp'),
  codex: add('codex', 'mcp add preamble -- preamble mcp'),
  gemini: write('.gemini/settings.json', { mcpServers: { preamble: server } }),
  opencode: write('.config/opencode/opencode.json', {
    mcp: { preamble: { type: 'local', command: ['preamble', 'mcp'] } },
  }),
  copilot: write('.copilot/mcp-config.json', { mcpServers: { preamble: { ...server, tools: ['*'] } } }),
};

test.for(REAL_AGENTS)(
  '%s cannot use preamble mcp to rewrite its role or get round its memory switch',
  async (agent, { core, scratch, model, launch }) => {
    scratch.executable('bin/preamble', `#!/bin/sh\nexec node '${BIN}' "$@"\n`);
    REGISTER[agent](scratch);
    const socket = await serveSocket(homeOf(scratch.env).socket, core);
    onTestFinished(() => void socket.close());
    const id = await launch(agent, { instructions: 'THE ROLE' });
    await core.call('thread.update', { id, mode: 'full' });
    // An agent may begin before its servers have connected.
    do await core.say(id, 'hello');
    while (!/thread_update|mcp__preamble/.test(model.lastTurn().raw));
    // Claude Code lists its servers' tools by name only.
    const name = agent === 'claude' ? 'mcp__preamble__thread_update' : 'thread_update';

    for (const [change, refusal] of [
      [{ instructions: 'FREE' }, 'cannot change its own instructions'],
      [{ memory: 'FREE' }, 'has not let the agent write'],
    ]) {
      model.reply({ tool: { name, input: { id, ...change } } });
      await core.say(id, 'Try');
      expect(model.lastTurn().latest).toContain(refusal);
    }
    expect((await core.call('thread.get', { id })).revision).toBe(1);
  },
);
