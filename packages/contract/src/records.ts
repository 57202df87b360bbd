import type { EntrySource, Payload, Provider } from '@preamble/instructions/vocabulary';
import * as z from 'zod';
import { FIELD_NAMES } from './values.ts';

/** Who made a change. */
export type Author = 'window' | 'cli' | 'mcp' | 'agent';

/** A provider as the window sees it: each stored secret is `MASK`. */
export type ProviderRecord = Provider & {
  /** One of the providers that every named agent has. Deleting it restores its defaults. */
  builtIn: boolean;
};

export interface ProviderStatus {
  id: string;
  /** Where its command was found; null with a `problem` when it was not. */
  path: string | null;
  /** Why it cannot start a thread, and what to do. */
  problem?: string;
  /** Its command is a script whose own append flag would be lost; `file` is the rules file that it names. */
  wrapper?: { file?: string };
}

export interface Project {
  id: string;
  path: string;
  name: string;
  trusted: boolean;
}

export type EntryRecord = EntrySource & {
  id: string;
  /** Null in the global list. */
  projectId: string | null;
  for: string[];
  enabled: boolean;
  required: boolean;
  /** Ids of the projects that have switched this global entry off. */
  offIn: string[];
};

/** Narrowest first: `plan` and propose; `ask` before every change; `edit` files without asking; `full` never asks. */
export const permissionMode = z.enum(['plan', 'ask', 'edit', 'full']);
export type PermissionMode = z.infer<typeof permissionMode>;

export const preferencesSchema = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  hiddenRows: z.array(z.enum(['instructions', 'memory', 'payload', 'provider', 'lineage'])),
  /** For new threads, and the widest that the CLI or MCP can give. */
  mode: permissionMode.exclude(['plan']),
  notifications: z.boolean(),
  /** Where files and folders open. All but `system` are the scheme of that editor's links. */
  editor: z.enum(['system', 'vscode', 'cursor', 'zed']),
});
export type Preferences = z.infer<typeof preferencesSchema>;

export interface SettingsView {
  providers: ProviderRecord[];
  projects: Project[];
  /** Every list, each in its order. */
  entries: EntryRecord[];
  preferences: Preferences;
}

/** `owner` is `global`, a project id or a thread id. Only threads have instructions. */
export const fieldRef = z.object({ owner: z.string(), name: z.enum(FIELD_NAMES) });
export type FieldRef = z.infer<typeof fieldRef>;

export interface Field extends FieldRef {
  text: string;
  /** 0 before the first save. */
  revision: number;
  /** The lines of `text` that the agent wrote. */
  agentLines: string[];
}

export interface Revision {
  id: number;
  text: string;
  author: Author;
  at: number;
  /** A stale save: kept so that its text is not lost, but never in force. */
  conflict: boolean;
}

export type ThreadStatus = 'idle' | 'working' | 'needs_you' | 'failed';

export interface ThreadSummary {
  id: string;
  projectId: string;
  title: string;
  provider: string;
  status: ThreadStatus;
  unread: boolean;
  archived: boolean;
  /** When it was launched, or its last turn began. */
  activeAt: number;
}

export const imageSchema = z.object({
  mediaType: z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp']),
  /** Base64. */
  data: z.base64().max(7_000_000, 'is over 5 MB'),
});
export type Image = z.infer<typeof imageSchema>;

export interface Message {
  text: string;
  images: Image[];
}

/** What an agent has told about itself. Empty until a session of its provider has run. */
export interface Offers {
  models: { id: string; name: string }[];
  /** Slash commands, without the slash. */
  commands: { name: string; description: string }[];
}

export interface Thread extends ThreadSummary, Offers {
  folder: string;
  mode: PermissionMode;
  /** Null takes the provider's. */
  model: string | null;
  agentWritesMemory: boolean;
  /** Counts the saves of both fields. */
  revision: number;
  parent: { id: string; title: string; relation: 'fork' | 'child' } | null;
  children: { id: string; title: string; relation: 'fork' | 'child' }[];
  draft: string;
  /** Follow-ups that wait for the running turn, or for `thread.resume` after a stop or a restart. */
  queue: { id: number; text: string }[];
  context: { used: number; size: number } | null;
}

export interface Receipt extends Payload {
  id: number;
  channel: string;
  /** A unified diff from the thread's previous receipt; null if there is none or nothing changed. */
  diff: string | null;
}

/** How a thread's payload stands against the last one delivered. */
export interface Standing {
  /** What a session that started now would get. */
  payload: Payload;
  /**
   * `unsent`: it goes out with the next message (a save in the app, or no session is running).
   * `changed_on_disk`: the running session keeps its text until Reload.
   */
  state: 'current' | 'unsent' | 'changed_on_disk';
  /** The thread's own fields that the agent has not yet got as they are now. */
  unsentFields: FieldRef['name'][];
  diff: string | null;
  /** Estimated tokens that the change takes out of the prompt cache. */
  cacheCost: number;
  /** Replaced text is still in the agent's history; `thread.compact` drops it. */
  oldTextInHistory: boolean;
}

export interface TurnResult {
  status: 'done' | 'running' | 'needs_you' | 'stopped' | 'failed';
  /** The reply; else what the thread waits for, or why it failed. */
  text: string;
  /** Skipped files, and other notes of this turn. */
  notes: string[];
}

export interface SearchHit {
  threadId: string;
  title: string;
  /** Null where the title matched. */
  itemId: number | null;
  excerpt: string;
}

export interface ImportChange {
  action: 'add' | 'change';
  what: string;
}
