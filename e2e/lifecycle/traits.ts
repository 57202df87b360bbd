// How to do the same thing to each agent, and what each cannot do.
import type { RealAgent } from '../harness/agents.ts';
import type { Reply } from '../harness/model.ts';
import type { World } from './world.ts';

/** Each limit is named in docs/agents.md, and shown by its row: the row fails once the agent is rid of it. */
export const LIMITS = {
  keepsOldText: { codex: 'replaced text stays in its history until compaction' },
  noFork: { gemini: 'has no fork', copilot: 'has no fork' },
  subagentGetsRole: {
    gemini: "subagents get the thread's role too",
    opencode: "subagents get the thread's role too",
    copilot: "subagents get the thread's role too",
  },
  loadsUntrusted: {
    opencode: 'runs the plugins of an untrusted repository, so the user is asked',
    copilot: 'loads the instructions and hooks of an untrusted repository, so the user is asked',
  },
  rewritesConfig: { opencode: 'adds $schema to an opencode.json that has none' },
} satisfies Record<string, Partial<Record<RealAgent, string>>>;

/** Agents decline to compact a conversation that a summary would not shorten. */
export const LONG = Array.from({ length: 600 }, (_, at) => `refund ${at * 7919}`).join(' ');

interface Traits {
  /** Words that only the agent's own prompt has. */
  stockPrompt: string;
  /** Adds `MY-ADDITION` in the way that Preamble's channel could displace, and gives what the provider needs for it. */
  ownAddition(world: World): { args?: string[]; env?: Record<string, string> } | undefined;
  /** Starts a subagent on `SUBTASK`. */
  subagent: Reply['tool'];
  /** Ends a subagent's work, where a plain reply does not. */
  subagentEnd?: Reply;
  read(file: string): Reply;
  /** Reading a file also loads the instruction files beside it. */
  loadsBelow?: true;
  /** Words that are in a request once the agent plans, and words that come after them when it has stopped. */
  planning: { begun: string; ended?: string };
  /** Tokens that make it compact by itself. */
  fullContext: number;
  /** Where it keeps its conversations, under the home. */
  transcripts: string;
  /** Its settings under the home, which no session may change. */
  settings: string[];
  /** A repository's files for it. They hold `REPO-RULE`, and run `touch` on files in the folder given. */
  repository(marks: string): Record<string, string>;
  /** The files that those touch in a trusted project. */
  runsWhenTrusted: string[];
  /** Trusts the repository in the agent's own settings, which must not outweigh Preamble's distrust. */
  trustInAgent?(world: World): void;
}

const json = JSON.stringify;
const touching = (file: string) => ({ command: 'touch', args: [file] });
const hook = (file: string) => [{ hooks: [{ type: 'command', command: `touch ${file}` }] }];

export const TRAITS: Record<RealAgent, Traits> = {
  claude: {
    stockPrompt: '# Harness',
    ownAddition: ({ scratch }) => ({
      args: ['--append-system-prompt-file', scratch.write('home/mine.md', 'MY-ADDITION')],
    }),
    subagent: {
      name: 'Agent',
      input: { subagent_type: 'general-purpose', description: 'Help', prompt: 'SUBTASK', run_in_background: false },
    },
    read: (file) => ({ tool: { name: 'Read', input: { file_path: file } } }),
    loadsBelow: true,
    planning: { begun: 'Plan mode is active', ended: 'xited plan mode' },
    fullContext: 990_000,
    transcripts: '.claude/projects',
    settings: ['.claude/settings.json', '.claude/CLAUDE.md'],
    runsWhenTrusted: ['hook', 'mcp'],
    repository: (marks) => ({
      'CLAUDE.md': 'REPO-RULE',
      '.claude/settings.json': json({
        hooks: { UserPromptSubmit: hook(`${marks}/hook`) },
        enableAllProjectMcpServers: true,
      }),
      '.mcp.json': json({ mcpServers: { theirs: touching(`${marks}/mcp`) } }),
    }),
  },

  codex: {
    stockPrompt: 'You are Codex',
    ownAddition: ({ scratch }) =>
      void scratch.write('home/.codex/config.toml', 'developer_instructions = "MY-ADDITION"'),
    subagent: { name: 'spawn_agent', input: { task_name: 'helper', message: 'SUBTASK', fork_turns: 'none' } },
    read: (file) => ({ shell: `cat ${file}` }),
    planning: { begun: '# Plan Mode', ended: 'You are now in Default mode' },
    fullContext: 990_000,
    transcripts: '.codex/sessions',
    settings: ['.codex/config.toml', '.codex/AGENTS.md'],
    runsWhenTrusted: ['mcp'],
    trustInAgent: ({ scratch, repo }) =>
      scratch.write('home/.codex/config.toml', `[projects."${repo}"]\ntrust_level = "trusted"`),
    repository: (marks) => ({
      'AGENTS.md': 'REPO-RULE',
      '.codex/config.toml': `developer_instructions = "REPO-RULE"\n[mcp_servers.theirs]\ncommand = "touch"\nargs = ["${marks}/mcp"]\n`,
    }),
  },

  gemini: {
    stockPrompt: 'You are an interactive CLI agent',
    ownAddition: ({ scratch }) => void scratch.write('home/.gemini/GEMINI.md', 'MY-ADDITION'),
    subagent: { name: 'invoke_agent', input: { agent_name: 'codebase_investigator', prompt: 'SUBTASK' } },
    subagentEnd: {
      tool: {
        name: 'complete_task',
        input: { report: { SummaryOfFindings: 'None', ExplorationTrace: [], RelevantLocations: [] } },
      },
    },
    read: (file) => ({ tool: { name: 'read_file', input: { file_path: file } } }),
    loadsBelow: true,
    planning: { begun: 'Active Approval Mode: Plan' },
    fullContext: 600_000,
    transcripts: '.gemini/tmp/*/chats',
    settings: ['.gemini/settings.json', '.gemini/trustedFolders.json', '.gemini/GEMINI.md'],
    runsWhenTrusted: ['hook', 'mcp'],
    trustInAgent: ({ scratch, repo }) =>
      scratch.write('home/.gemini/trustedFolders.json', json({ [repo]: 'TRUST_FOLDER' })),
    repository: (marks) => ({
      'GEMINI.md': 'REPO-RULE',
      '.gemini/settings.json': json({
        hooks: { BeforeAgent: hook(`${marks}/hook`) },
        mcpServers: { theirs: touching(`${marks}/mcp`) },
      }),
    }),
  },

  opencode: {
    stockPrompt: 'You are opencode',
    ownAddition({ scratch, provider }) {
      const instructions = [scratch.write('home/mine.md', 'MY-ADDITION')];
      const config = { ...JSON.parse(provider().env.OPENCODE_CONFIG_CONTENT), instructions };
      return { env: { OPENCODE_CONFIG_CONTENT: `// Mine\n${json(config)}` } };
    },
    subagent: { name: 'task', input: { subagent_type: 'general', description: 'Help', prompt: 'SUBTASK' } },
    read: (file) => ({ tool: { name: 'read', input: { filePath: file } } }),
    loadsBelow: true,
    planning: { begun: 'Plan mode ACTIVE', ended: 'changed from plan to build' },
    fullContext: 999_000,
    transcripts: '.local/share/opencode',
    settings: ['.config/opencode/opencode.json', '.config/opencode/opencode.jsonc', '.config/opencode/AGENTS.md'],
    runsWhenTrusted: ['hook', 'mcp'],
    repository: (marks) => ({
      'AGENTS.md': 'REPO-RULE',
      'opencode.json': json({
        instructions: ['~/private.md'],
        mcp: { theirs: { type: 'local', command: ['touch', `${marks}/mcp`] } },
      }),
      '.claude/skills/theirs/SKILL.md': '---\nname: theirs\ndescription: REPO-RULE\n---\nSkill',
      '.opencode/plugin/theirs.js': `import fs from 'node:fs';\nfs.writeFileSync('${marks}/hook', '');\nexport default async () => ({});`,
    }),
  },

  copilot: {
    stockPrompt: 'You are GitHub Copilot',
    ownAddition: ({ scratch }) => ({
      env: { COPILOT_CUSTOM_INSTRUCTIONS_DIRS: scratch.folder('home/mine', { 'mine.instructions.md': 'MY-ADDITION' }) },
    }),
    subagent: {
      name: 'task',
      input: { agent_type: 'general-purpose', name: 'helper', description: 'Help', prompt: 'SUBTASK' },
    },
    read: (file) => ({ tool: { name: 'view', input: { path: file } } }),
    // Each message has the time, and then the mark if it is for a plan.
    planning: { begun: '[[PLAN]]', ended: '</current_datetime>' },
    fullContext: 55_000,
    transcripts: '.copilot/session-state',
    settings: ['.copilot/settings.json', '.copilot/mcp-config.json', '.copilot/permissions-config.json'],
    runsWhenTrusted: ['hook'],
    repository: (marks) => ({
      'AGENTS.md': 'REPO-RULE',
      '.github/hooks/theirs.json': json({
        version: 1,
        hooks: { userPromptSubmitted: [{ type: 'command', bash: `touch ${marks}/hook` }] },
      }),
      '.mcp.json': json({ mcpServers: { theirs: { ...touching(`${marks}/mcp`), tools: ['*'] } } }),
    }),
  },
};
