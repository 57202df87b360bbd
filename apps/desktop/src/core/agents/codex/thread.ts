import * as z from 'zod';
import { THREAD_MARKER } from '../../home.ts';
import type { SessionOptions } from '../adapter.ts';
import { joinAdditions } from '../additions.ts';
import { SESSION_SERVER, type SessionMcp } from '../session-mcp.ts';
import type { Configured, Overrides } from './configuration.ts';
import type { Skill } from './offers.ts';

const ASKING = { approvalPolicy: 'untrusted', sandbox: 'read-only', approvalsReviewer: 'user' };
const MODES = {
  plan: ASKING,
  ask: ASKING,
  edit: { approvalPolicy: 'on-request', sandbox: 'workspace-write' },
  full: { approvalPolicy: 'never', sandbox: 'danger-full-access' },
};
const SUBAGENTS = 'features.multi_agent_v2';
const LOST = /no rollout found|thread not found|invalid (thread|session) id/i;
/** Only a fork can take a conversation to another model provider. */
const MOVED = /Cannot change this thread's model provider/;
/** By these, `preamble` knows which thread is calling. Codex hands an MCP server only the variables listed for it. */
const THREAD_MARKERS = [THREAD_MARKER, 'PREAMBLE_HOME'];

const threadReply = z.object({
  thread: z.object({ id: z.string() }),
  model: z.string(),
  reasoningEffort: z.string().nullish(),
  collaborationMode: z.object({ mode: z.string() }).nullish(),
  instructionSources: z.array(z.string()).optional(),
});

interface Setting extends Configured {
  memory: SessionMcp | null;
  skills: Skill[];
}

interface Thread {
  id: string;
  loaded: string[] | null;
  /** False for a thread that began in this session. */
  hasHistory: boolean;
  /** What each turn is started with. */
  turnSettings: object;
}

/** Planning is set by the turn, and stays until a turn ends it. A thread that never planned is told of no mode. */
function turnSettingsOf({ mode }: SessionOptions, reply: z.infer<typeof threadReply>): object {
  if (mode !== 'plan' && reply.collaborationMode?.mode !== 'plan') return {};
  const settings = { model: reply.model, reasoning_effort: reply.reasoningEffort, developer_instructions: null };
  return { collaborationMode: { mode: mode === 'plan' ? 'plan' : 'default', settings } };
}

function overridesFor({ env, trusted }: SessionOptions, setting: Setting): Overrides {
  const overrides = { ...setting.overrides };
  const markers = THREAD_MARKERS.filter((name) => env[name]);
  for (const name of markers) overrides[`shell_environment_policy.set.${name}`] = env[name];
  for (const [server, variables] of Object.entries(setting.mcpVariables)) {
    if (!server.includes('.')) overrides[`mcp_servers.${server}.env_vars`] = [...variables, ...markers];
  }
  if (setting.memory) {
    overrides[`mcp_servers.${SESSION_SERVER}`] = {
      url: setting.memory.url,
      http_headers: { Authorization: `Bearer ${setting.memory.token}` },
      default_tools_approval_mode: 'approve',
      required: true,
    };
  }
  // Codex lists a repository's skills to the model even when it distrusts the repository.
  if (!trusted && setting.skills.some((skill) => skill.scope === 'repo')) {
    const off = setting.skills.filter((skill) => skill.scope === 'repo' || !skill.enabled);
    overrides['skills.config'] = off.map(({ path }) => ({ path, enabled: false }));
  }
  return overrides;
}

/** Subagents would inherit the thread's role. The last of these is the newest, and the first to go for an older Codex. */
function forSubagents({ delivery }: SessionOptions, { ownInstructions }: Setting): [string, unknown][] {
  if (delivery.text === delivery.forSubagents) return [];
  return [
    [`${SUBAGENTS}.subagent_developer_instructions`, joinAdditions(ownInstructions, delivery.forSubagents) ?? ''],
    // For the sake of the prompt cache, a forked subagent would get both texts.
    [`${SUBAGENTS}.preserve_fork_prefix`, false],
  ];
}

const on = (cause: RegExp, instead: () => Promise<Thread>) => (error: Error) =>
  cause.test(error.message) ? instead() : Promise.reject(error);

/** Starts, resumes or forks the thread. Codex forgets the instructions and the overrides, so they are given each time. */
export function openThread(options: SessionOptions, setting: Setting): Promise<Thread> {
  const params = {
    ...MODES[options.mode],
    model: options.model,
    // Unless one of these two is given, a resumed thread stays with the server and the model that it last had.
    modelProvider: setting.modelProvider,
    developerInstructions: joinAdditions(setting.ownInstructions, options.delivery.text),
  };
  async function load(method: string, more: object, optional = forSubagents(options, setting)): Promise<Thread> {
    const config = { ...overridesFor(options, setting), ...Object.fromEntries(optional) };
    try {
      const reply = await setting.server.call(method, { ...params, ...more, config }, threadReply);
      return {
        id: reply.thread.id,
        loaded: reply.instructionSources ?? null,
        hasHistory: method !== 'thread/start',
        turnSettings: turnSettingsOf(options, reply),
      };
    } catch (error) {
      if (!optional.length || !String(error).includes(SUBAGENTS)) throw error;
      return load(method, more, optional.slice(0, -1));
    }
  }
  // Given a `cwd`, thread/start writes trust into the user's config.toml. Without one it takes the process's.
  const start = () => load('thread/start', {});
  if (!options.resume) return start();
  const { id: threadId, fork } = options.resume;
  const past = { threadId, excludeTurns: true, cwd: options.folder };
  const branch = () => load('thread/fork', past);
  return (fork ? branch() : load('thread/resume', past).catch(on(MOVED, branch))).catch(on(LOST, start));
}
