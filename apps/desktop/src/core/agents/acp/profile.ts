import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { Environment, PermissionMode, PlanStep } from '@preamble/contract';
import type { SessionOptions } from '../adapter.ts';

export type Variables = Record<string, string>;

/** A start of an agent, for a thread or in a terminal. */
export interface Launch {
  env: Environment;
  folder: string;
  trusted: boolean;
  /** A private folder for the payload's file. */
  scratch: string;
  /** The payload. When empty, none is added. */
  text: string;
}

export interface McpTool {
  server: string;
  tool: string;
}

/** What a profile can do in a running session. */
export interface Host {
  ask: SessionOptions['ask'];
  /** Whether the permission mode, or else the user, allows this call. */
  permits(call: ToolCallUpdate): Promise<boolean>;
  sessionId(): string;
  plan(steps: PlanStep[]): void;
  compacted(): void;
}

/** What one start of an agent's ACP server needs. */
export interface Server {
  /** All of them, the provider's included. */
  args: string[];
  env?: Variables;
  /** Follows what the agent does not say over ACP, its compactions included. Rejects if the start went wrong. */
  watch?(host: Host): Promise<void>;
  /** Answers to the agent's own extension methods. */
  methods?: Record<string, (params: unknown, host: Host) => Promise<unknown>>;
}

/** How an agent differs from plain ACP. */
export interface Profile {
  /** Ends the sentence "To log in, ...". */
  login: string;
  /** Writes the payload's file, and gives the variables that name it and that carry the project's trust. */
  environment(launch: Launch): Promise<Variables>;
  /** Names the channel that `environment` opens, if it can open one to this folder. */
  fileChannel?(scratch: string): string | undefined;
  /** A command that lists the instruction files in force with no call to the model, and the name of `environment`'s. */
  listsFiles?: { command: string; ours: string };
  /** The agent reads an MCP server's instructions anew at each start and compaction. */
  readsMcpInstructions?: true;
  /** The agent is known to leave `@path` in a message alone. */
  keepsMentions?: true;
  /** `memory` is the tool that the user has allowed already. */
  server(start: SessionOptions & { memory: McpTool | null }): Promise<Server>;
  /** `server` passes the model as an argument. */
  choosesModel?: true;
  /** The agent's own name for each permission mode. Without these it asks, and Preamble answers as the mode says. */
  modes?: Record<Exclude<PermissionMode, 'plan'>, string>;
  /** The plan that a request for permission asks to go ahead with. */
  planIn?(call: ToolCallUpdate): Promise<string | undefined>;
  /** The MCP tool that a request for permission is about. */
  mcpToolOf?(call: ToolCallUpdate): McpTool | undefined;
  /** The agent has `/compact`, although it may not list it. */
  compacts?: true;
  /** The share of its context at which the agent compacts, unannounced, before its next request. */
  compactsAt?: number;
  /** Tells the agent's own errors and warnings from the model's words, where it sends both as replies. */
  noticeIn?(text: string): { kind: 'error' | 'note'; text: string } | undefined;
}
