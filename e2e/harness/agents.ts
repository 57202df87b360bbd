// The five real agents, each pointed at the scripted model and kept from all other traffic.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { parse as parseToml, stringify as toToml } from 'smol-toml';
import type { Provider } from '../../packages/instructions/src/vocabulary.ts';
import type { Model, ModelRequest } from './model.ts';
import type { Scratch } from './scratch.ts';

export const REAL_AGENTS = ['claude', 'codex', 'gemini', 'opencode', 'copilot'] as const;
export type RealAgent = (typeof REAL_AGENTS)[number];

const INSTALLED = process.env.AGENT_VERSIONS === 'latest' ? 'agents-latest' : 'agents';
const MODULES = path.join(import.meta.dirname, '../../.tools', INSTALLED, 'node_modules');
const PLATFORM = `${process.platform}-${process.arch}`;

// The agents are installed without their scripts, so the launchers in .bin are placeholders.
const PROGRAMS: Record<RealAgent, string> = {
  claude: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
  codex: `@openai/codex-${PLATFORM}/vendor/*/bin/codex`,
  gemini: '@google/gemini-cli/bundle/gemini.js',
  opencode: `opencode-${PLATFORM}/bin/opencode`,
  copilot: `@github/copilot-${PLATFORM}/copilot`,
};

export function agentCommand(agent: RealAgent): string {
  const [program] = fs.globSync(PROGRAMS[agent], { cwd: MODULES });
  if (!program) throw new Error(`${agent} is not in ${MODULES}. \`npm test\` installs it.`);
  return fs.realpathSync(path.join(MODULES, program));
}

interface Stage {
  scratch: Scratch;
  model: Pick<Model, 'url'>;
  /** More variables for the provider. `CODEX_HOME` and `GEMINI_CLI_HOME` move what is written for it. */
  env?: Record<string, string> | undefined;
}

const textAt = (file: string) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');

/** Each writes what its agent needs into the home, keeping what a test has put there, and gives its variables. */
const SET_UP: Record<RealAgent, (stage: Stage) => Record<string, string>> = {
  claude: ({ model }) => ({
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: 'sk-dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    // As root, Claude Code skips permission prompts only in a container.
    ...(process.getuid?.() === 0 && { IS_SANDBOX: '1' }),
  }),

  codex({ scratch, model, env }) {
    const file = path.join(env?.CODEX_HOME ?? path.join(scratch.home, '.codex'), 'config.toml');
    const own = parseToml(textAt(file));
    const scripted = { name: 'scripted', base_url: `${model.url}/v1`, wire_api: 'responses', env_key: 'SCRIPTED_KEY' };
    const config = {
      ...own,
      model_provider: 'scripted',
      model_providers: { scripted: { ...scripted, request_max_retries: 0, stream_max_retries: 0 } },
      check_for_update_on_startup: false,
      analytics: { enabled: false },
      // Codex takes its shell from the password file; as a login shell that would read this machine's profile.
      allow_login_shell: false,
      features: { plugins: false, shell_snapshot: false, ...(own.features as object) },
    };
    scratch.write(file, toToml(config));
    return { SCRIPTED_KEY: 'dummy' };
  },

  gemini({ scratch, model, env }) {
    const file = path.join(env?.GEMINI_CLI_HOME ?? scratch.home, '.gemini/settings.json');
    const own = JSON.parse(textAt(file) || '{}');
    const general = { ...own.general, enableAutoUpdate: false, enableAutoUpdateNotification: false };
    scratch.write(file, JSON.stringify({ ...own, general, privacy: { usageStatisticsEnabled: false } }));
    return {
      GOOGLE_GEMINI_BASE_URL: model.url,
      GEMINI_API_KEY: 'dummy',
      GEMINI_MODEL: 'gemini-2.5-pro',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    };
  },

  opencode({ model }) {
    const scripted = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${model.url}/v1`, apiKey: 'dummy' },
      models: { m: { limit: { context: 1_000_000, output: 4096 } } },
    };
    const only = { model: 'scripted/m', small_model: 'scripted/m', enabled_providers: ['scripted'] };
    return {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...only, share: 'disabled', provider: { scripted } }),
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      // It looks for its plugin package at every start, and does without.
      npm_config_registry: `${model.url}/npm/`,
    };
  },

  copilot: ({ model }) => ({
    COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
    COPILOT_PROVIDER_API_KEY: 'dummy',
    COPILOT_MODEL: 'gpt-4.1',
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    // It unpacks 235 MB at its first start, so all tests share one cache.
    XDG_CACHE_HOME: path.join(MODULES, '.cache'),
  }),
};

/** Prepares the scratch home for the agent. Write the agent's own settings files first: they are kept. */
export function realProvider(agent: RealAgent, stage: Stage, id: string = agent): Provider {
  return { id, agent, command: agentCommand(agent), args: [], env: { ...SET_UP[agent](stage), ...stage.env } };
}

const HELLO = 'hello';
const BARE_ARGUMENTS: Record<RealAgent, string[]> = {
  claude: ['--print', HELLO],
  codex: ['exec', '--skip-git-repo-check', '--sandbox', 'read-only', HELLO],
  gemini: ['--acp'],
  opencode: ['acp'],
  copilot: ['--acp'],
};

/** Says hello to the agent without Preamble, and gives the first turn request. The agent is killed once that is in. */
export async function bareRequest(
  agent: RealAgent,
  stage: Stage & { model: Model; folder: string; args?: string[] | undefined },
): Promise<ModelRequest> {
  const { command, env } = realProvider(agent, stage);
  const arrival = stage.model.turn(stage.model.turns.length);
  const child = spawn(command, [...(stage.args ?? []), ...BARE_ARGUMENTS[agent]], {
    cwd: stage.folder,
    env: { ...stage.scratch.env, ...env },
    detached: true,
    timeout: 100_000,
  });
  const exit = once(child, 'exit');
  let said = '';
  child.stderr.on('data', (data) => (said += data));

  const call = (method: string, params: object) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: method, method, params })}\n`);
  readline.createInterface(child.stdout).on('line', (line) => {
    said += line;
    const { id, result, error } = line.startsWith('{') ? JSON.parse(line) : ({} as Record<string, never>);
    if (error) child.kill();
    else if (id === 'initialize') call('session/new', { cwd: stage.folder, mcpServers: [] });
    else if (id === 'session/new') {
      call('session/prompt', { sessionId: result.sessionId, prompt: [{ type: 'text', text: HELLO }] });
    }
  });
  if (BARE_ARGUMENTS[agent].includes(HELLO)) child.stdin.end();
  else call('initialize', { protocolVersion: 1, clientCapabilities: {} });

  const request = await Promise.race([arrival, exit.then(() => null)]);
  if (!request) throw new Error(`${agent} ended without a request: ${said}`);
  process.kill(-(child.pid as number), 'SIGKILL');
  await exit;
  return request;
}
