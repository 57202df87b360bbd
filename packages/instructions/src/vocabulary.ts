// The words of the product. No Node here: the window shares this file through the contract.

export const NAMED_AGENTS = ['claude', 'codex', 'gemini', 'opencode', 'copilot', 'cursor', 'aider'] as const;
export const AGENTS = [...NAMED_AGENTS, 'acp'] as const;
export type NamedAgent = (typeof NAMED_AGENTS)[number];
export type Agent = (typeof AGENTS)[number];

export const AGENT_NAMES: Record<Agent, string> = {
  claude: 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  opencode: 'OpenCode',
  copilot: 'Copilot CLI',
  cursor: 'Cursor',
  aider: 'Aider',
  acp: 'ACP agent',
};

/** In UTF-8 bytes, except the two counts. */
export const LIMITS = { file: 256 * 1024, payload: 512 * 1024, field: 32 * 1024, globFiles: 500, importHops: 5 };

export const estimateTokens = (bytes: number): number => Math.ceil(bytes / 4);

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Provider {
  id: string;
  agent: Agent;
  command: string;
  args: string[];
  /** A value may hold `${NAME}`, which is taken from the user's environment. */
  env: Record<string, string>;
  model?: string | undefined;
  /** Variables that are secret although their names do not say so. */
  secrets?: string[] | undefined;
}

export const defaultProvider = (agent: NamedAgent): Provider => ({
  id: agent,
  agent,
  command: agent === 'cursor' ? 'cursor-agent' : agent,
  args: [],
  env: {},
});

export type EntrySource = { file: string } | { text: string } | { detect: true };

export type Entry = EntrySource & {
  /** Copied to the parts that this entry yields. */
  id?: string | undefined;
  /** `*`, a provider id or `agent:NAME`. Absent means everyone; an empty list means nobody. */
  for?: string[] | undefined;
  enabled?: boolean | undefined;
  required?: boolean | undefined;
  /** Paths of the projects that have switched this global entry off. */
  offIn?: string[] | undefined;
};

export const reaches = (filters: Entry['for'], provider: Pick<Provider, 'id' | 'agent'>): boolean =>
  filters?.some((filter) => filter === '*' || filter === provider.id || filter === `agent:${provider.agent}`) ?? true;

export interface ProjectSettings {
  path: string;
  trusted: boolean;
  entries: Entry[];
  memory: string;
}

export interface Settings {
  providers: Provider[];
  entries: Entry[];
  memory: string;
  projects: ProjectSettings[];
}

export interface ThreadFields {
  instructions: string;
  memory: string;
  /** The lines of the thread's memory that its agent wrote. They rank below the user's rules. */
  agentMemory: string;
}

export type PartStatus = 'sent' | 'native' | 'duplicate' | 'filtered' | 'disabled' | 'skipped';

export interface Part {
  /** A file's absolute path, or a name such as "Thread instructions". */
  source: string;
  kind: 'file' | 'text' | 'instructions' | 'memory';
  origin: 'user' | 'repository';
  status: PartStatus;
  bytes: number;
  reason?: string;
  /** The reason of this part deserves a note, as that of a skipped part does: bad bytes, for example. */
  notable?: true;
  entryId?: string | undefined;
  /** For an import: the file that names it. */
  importedBy?: string;
  /** The path as the user typed it. */
  typed?: string;
  /** For a missing file: a near match that exists, fit to replace `typed`. */
  suggestion?: string;
  /** For a sent part: where it stands in the payload's text, header included. */
  span?: [start: number, end: number];
}

export interface Payload {
  text: string;
  sha256: string;
  bytes: number;
  parts: Part[];
  /** Set when a required entry cannot reach the agent. The session must not start. */
  refusal?: string;
}

export type LoadStatus = 'loaded' | 'truncated' | 'dropped' | 'skipped' | 'on_demand' | 'conditional' | 'unverified';

export interface MappedFile {
  path: string;
  scope: 'managed' | 'user' | 'project';
  status: LoadStatus;
  bytes: number;
  loadedBytes: number;
  reason: string;
}

export interface AgentMap {
  agent: NamedAgent;
  files: MappedFile[];
}

export interface LoadMap {
  agents: AgentMap[];
}

export interface Finding {
  code: string;
  severity: 'problem' | 'warning' | 'info';
  agent: NamedAgent;
  path: string;
  message: string;
  fix: string;
  /** The project entry that mends it, where one does. */
  entry?: { file: string; for: string[] };
}

/** A file that an agent will load by itself although the user has not vouched for it. */
export interface Exposure {
  path: string;
  reason: string;
}

/** Where a start folder lies. All three are real paths. */
export interface Place {
  folder: string;
  /** The folder's own worktree; outside git, the project folder. */
  root: string;
  /** The main checkout, which names the project. */
  project: string;
}
