import type {
  Answer,
  Message,
  Offers,
  PermissionMode,
  PlanStep,
  Provider,
  Request,
  ToolCall,
} from '@preamble/contract';

/** `id` ties together the events of one reply, thought or tool call. It need only be unique within a turn. */
export type AgentEvent =
  | { type: 'text' | 'reasoning'; id: string; delta: string }
  /** The first event of a call starts it; later ones change the fields that they name. */
  | { type: 'tool'; id: string; call: Partial<ToolCall> }
  | { type: 'plan'; steps: PlanStep[] }
  /** The user has agreed to the plan of a session in Plan, which goes on in this mode. */
  | { type: 'leftPlan'; mode: PermissionMode }
  | { type: 'compacted' }
  | { type: 'cleared' }
  /** Whether it works with no message to answer: a subagent has outlasted its turn, or set off another. */
  | { type: 'unprompted'; working: boolean }
  | { type: 'context'; used: number; size: number }
  | { type: 'offers'; offers: Partial<Offers> }
  /** The id to resume this conversation by. Sent once there is something to resume, and when it changes. */
  | { type: 'conversation'; id: string }
  | { type: 'note' | 'error'; text: string };

/** What the agent is to be told. An adapter carries these texts and decides nothing about them. */
export interface Delivery {
  /** The payload. When empty, nothing is sent. */
  text: string;
  /** The payload without the thread's own fields, for the agent's subagents. */
  forSubagents: string;
  /** For a resumed conversation whose payload has changed: only the changed parts, each saying what it replaces. */
  changes: string | null;
}

/** Adds lines to the thread's memory or takes some out. Gives the answer for the agent; throws to refuse. */
export type UpdateMemory = (change: { add?: string | undefined; remove?: string | undefined }) => string;

export interface SessionOptions {
  /** `command` is an absolute path, and `env` holds the provider's own variables with their final values. */
  provider: Provider;
  /** The agent's whole environment, the provider's included. */
  env: Record<string, string>;
  /** A real path. */
  folder: string;
  trusted: boolean;
  /** `approvePlan` moves it on from `plan`. */
  mode: PermissionMode;
  model: string | undefined;
  delivery: Delivery;
  resume: { id: string; fork: boolean } | null;
  /** Null while the agent may not write memory: then it gets no tool. */
  updateMemory: UpdateMemory | null;
  /** A private, empty folder, at the same path for each session of a thread. It is removed with the session. */
  scratch: string;
  /** Aborting it kills the agent's processes at once, during the start too. */
  signal: AbortSignal;
  emit(event: AgentEvent): void;
  /** `callId` is that of the tool call in question. Null when the turn was stopped before the user answered. */
  ask(request: Request, callId?: string): Promise<Answer | null>;
}

/** A session may be started ahead and closed unused, so it adds nothing to the conversation before `send`. */
export interface Session {
  /** How the payload really travels, in words for the receipt. */
  channel: string;
  /** The instruction files that the agent says it loaded; null if it cannot say. */
  loaded: string[] | null;
  /** False if `resume` was asked for, but the agent lost that conversation or cannot fork it, and began anew. */
  remembers: boolean;
  /** Replaced instructions stay in this agent's history until it compacts. */
  keepsOldText: boolean;
  /** Runs one turn. Rejects with a message for the user if the turn fails or the agent dies. */
  send(message: Message): Promise<void>;
  compact(): Promise<void>;
  /** Asks the agent to end the turn and all unprompted work; `send` then resolves. */
  interrupt(): void;
  /** The commands that closing would kill. */
  backgroundCommands(): Promise<string[]>;
  /** Resolves when the agent's process has ended, for whatever reason. */
  ended: Promise<void>;
  close(): Promise<void>;
}

/** Rejects with a message that tells the user what to do. */
export type Adapter = (options: SessionOptions) => Promise<Session>;
