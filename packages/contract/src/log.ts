import type { Exposure, Part, PartStatus } from '@preamble/instructions/vocabulary';
import * as z from 'zod';
import type { Author, Image } from './records.ts';

export interface FileEdit {
  path: string;
  /** Unified diff hunks. */
  patch: string;
}

export type Effect = 'allow' | 'always' | 'deny';

export interface ToolCall {
  action: 'command' | 'read' | 'edit' | 'search' | 'agent' | 'other';
  /** One line, such as "Read refund.ts" or "npm test". */
  title: string;
  /** `stopped`: the turn or the agent ended first. */
  state: 'running' | 'done' | 'failed' | 'stopped';
  /** If the user was asked about it. */
  approval?: 'open' | Effect | undefined;
  input: string;
  output: string;
  exitCode?: number | undefined;
  edits?: FileEdit[] | undefined;
}

export interface PlanStep {
  text: string;
  state: 'pending' | 'active' | 'done';
}

export interface Approval {
  type: 'approval';
  title: string;
  /** The whole command, or whatever else is asked for. Never shortened. */
  detail: string;
  edits?: FileEdit[] | undefined;
  /** `detail` is Markdown to read, such as a plan, and nothing that runs. */
  prose?: boolean | undefined;
  /** `detail` again, where it is a list of files that the user may want to read first. */
  files?: Exposure[] | undefined;
  options: { id: string; label: string; effect: Effect }[];
}

export interface Questions {
  type: 'questions';
  questions: { id: string; text: string; multiple: boolean; options: { label: string; description: string }[] }[];
}

/** Something that a turn waits for the user to answer. */
export type Request = Approval | Questions;

/** An approval's option id; or, by question id, the chosen labels or the user's own words. */
export const answerSchema = z.union([
  z.strictObject({ option: z.string() }),
  z.strictObject({ answers: z.record(z.string(), z.array(z.string())) }),
]);
export type Answer = z.infer<typeof answerSchema>;

export type LogBody =
  | { kind: 'user'; text: string; images: Image[]; author: Author }
  | { kind: 'assistant' | 'reasoning'; text: string }
  /** `abridged`: input, output and edits are left out here; `log.item` has them. */
  | ({ kind: 'tool'; abridged?: true } & ToolCall)
  | { kind: 'plan'; steps: PlanStep[] }
  /** `onCall`: the tool call that it is about shows the answer, as its `approval`. */
  | { kind: 'request'; request: Request; state: 'open' | 'answered' | 'lapsed'; answer?: Answer; onCall?: true }
  | {
      kind: 'receipt';
      receiptId: number;
      sha256: string;
      channel: string;
      bytes: number;
      counts: Record<PartStatus, number>;
      /** It differs from the previous receipt. */
      changed: boolean;
    }
  | { kind: 'skipped'; part: Part }
  | { kind: 'compaction' }
  /** The agent has forgotten all before this. */
  | { kind: 'cleared' }
  /** A change from outside the window, with a unified diff. `log.undo` takes it back. */
  | { kind: 'change'; author: Author; what: string; diff: string; undone: boolean }
  | { kind: 'note'; text: string }
  /** `fixIn` names the place in the window where the user can mend it. */
  | { kind: 'error'; text: string; fixIn?: 'providers' | 'instructions' | 'folder' | undefined };

export type LogItem = LogBody & {
  /** Rises with time, across all threads. */
  id: number;
  /** Null for a change to the settings, which every thread's log shows. */
  threadId: string | null;
  at: number;
};
