import type { AgentMap, Finding, Part, Payload, Place, Provider } from '@preamble/instructions/vocabulary';
import * as z from 'zod';
import { answerSchema, type LogItem } from './log.ts';
import {
  type EntryRecord,
  type Field,
  fieldRef,
  type ImportChange,
  imageSchema,
  type Message,
  type Project,
  type ProviderStatus,
  permissionMode,
  preferencesSchema,
  type Receipt,
  type Revision,
  type SearchHit,
  type SettingsView,
  type Standing,
  type Thread,
  type ThreadSummary,
  type TurnResult,
} from './records.ts';
import { entryOptions, entrySource, fieldText, pathText, providerSchema } from './settings.ts';

/** Inputs are checked at run time. Outputs come from the main process, so they are only typed. */
const takes = <Shape extends z.ZodRawShape>(shape: Shape) => ({
  gives: <Output = void>() => ({ input: z.strictObject(shape) }) as { input: z.ZodObject<Shape>; output: Output },
});

const id = z.string().max(200);
const row = z.int().nonnegative();
const title = z.string().trim().min(1).max(200);
const message = z.string().max(1_000_000);

export const operations = {
  'settings.get': takes({}).gives<SettingsView>(),
  /** `text` is a settings file. With `dryRun` it only says what would change. */
  'settings.import': takes({ text: z.string(), dryRun: z.boolean().default(false) }).gives<ImportChange[]>(),
  'settings.export': takes({}).gives<string>(),
  'preferences.set': takes(preferencesSchema.partial().shape).gives(),

  /** `create` refuses an id that is taken. */
  'provider.save': takes({ provider: providerSchema, create: z.boolean().default(false) }).gives(),
  'provider.delete': takes({ id }).gives(),
  /** Waits for the login shell. `keychain` is false where secrets are kept in the private store. */
  'provider.statuses': takes({}).gives<{ statuses: ProviderStatus[]; keychain: boolean }>(),
  /** Asks the login shell again, after an install or an edit to the profile. A `settings` event follows. */
  'provider.lookAgain': takes({}).gives(),
  /** With its secrets, for `preamble run`. */
  'provider.unseal': takes({ id }).gives<Provider>(),

  /** Which project a folder is in, known or not. */
  'project.locate': takes({ folder: pathText }).gives<{ place: Place; known: Project | null }>(),
  'project.add': takes({ folder: pathText, trusted: z.boolean() }).gives<Project>(),
  /** A new `path` moves its threads' folders along, and is untrusted unless `trusted` comes with it. */
  'project.update': takes({ id, trusted: z.boolean().optional(), path: pathText.optional() }).gives(),
  /** Deletes its entries, memory and threads too. */
  'project.delete': takes({ id }).gives(),
  'project.worktrees': takes({ id }).gives<{ path: string; branch: string | null }[]>(),
  /**
   * The load map from a start folder, as if trusted; the project need not be known. One column per provider
   * (default: the built-in ones), with the files that Preamble `adds` for it.
   */
  'project.map': takes({ folder: pathText, providers: z.array(id).optional() }).gives<{
    place: Place;
    columns: (AgentMap & { provider: string; adds: Part[] })[];
    findings: Finding[];
    /** The paths of the repository's settings, hooks and plugins. */
    settings: string[];
  }>(),

  /** At `index`, else at the end. With `offIn`, it also undoes a delete. */
  'entry.add': takes({
    projectId: id.nullable(),
    source: entrySource,
    ...entryOptions.partial().shape,
    offIn: z.array(id).optional(),
    index: row.optional(),
  }).gives<EntryRecord>(),
  'entry.update': takes({
    id,
    source: entrySource.optional(),
    ...entryOptions.partial().shape,
    offIn: z.array(id).optional(),
  }).gives(),
  'entry.move': takes({ id, index: row }).gives(),
  'entry.delete': takes({ id }).gives(),

  /** The payload that a provider would get in a folder; with no folder, outside any project. */
  'payload.preview': takes({
    providers: z.array(id).min(1),
    folder: pathText.optional(),
    threadId: id.optional(),
  }).gives<Payload>(),
  /** Completions of a path as typed, in the same spelling. Folders end in a slash. */
  'path.complete': takes({
    typed: z.string().max(4096),
    base: pathText.optional(),
    foldersOnly: z.boolean().default(false),
  }).gives<string[]>(),
  /** The same, and then the paths below `base` that are like it. */
  'path.mentions': takes({ typed: z.string().max(500), base: pathText }).gives<string[]>(),

  'field.get': takes(fieldRef.shape).gives<Field>(),
  /**
   * `base` is the revision that the editor last saw. If the field has moved on, nothing is overwritten: `saved` is
   * false, `field` is the other writer's, and this text is kept in the history. Saves that share an `edit` key
   * make one revision.
   */
  'field.save': takes({ ...fieldRef.shape, text: fieldText, base: row, edit: id.optional() }).gives<{
    saved: boolean;
    field: Field;
  }>(),
  /** Adds text as new lines at the end. */
  'field.append': takes({ ...fieldRef.shape, text: fieldText }).gives<Field>(),
  /** Newest first. */
  'field.history': takes(fieldRef.shape).gives<Revision[]>(),
  'field.restore': takes({ ...fieldRef.shape, revisionId: row }).gives<Field>(),

  /** Newest activity first, archived ones included. */
  'thread.list': takes({}).gives<ThreadSummary[]>(),
  'thread.get': takes({ id }).gives<Thread>(),
  /** Starts no agent. With `parent` it is a delegated child. A repeated `requestId` gives the same thread. */
  'thread.launch': takes({
    folder: pathText,
    provider: id,
    title: title.optional(),
    instructions: fieldText.optional(),
    memory: fieldText.optional(),
    /** Sent at once, unless the launch is a repeat. */
    message: message.optional(),
    parent: id.optional(),
    requestId: id.optional(),
  }).gives<Thread>(),
  'thread.fork': takes({ id, provider: id.optional() }).gives<Thread>(),
  'thread.update': takes({
    id,
    title: title.optional(),
    folder: pathText.optional(),
    /** Only before its first message. */
    provider: id.optional(),
    mode: permissionMode.optional(),
    model: id.nullable().optional(),
    agentWritesMemory: z.boolean().optional(),
    archived: z.boolean().optional(),
    unread: z.boolean().optional(),
  }).gives<Thread>(),
  /** Both fields at once, for callers outside the window. */
  'thread.set': takes({
    id,
    instructions: fieldText.optional(),
    memory: fieldText.optional(),
    ifRevision: row.optional(),
  }).gives<Thread>(),
  /** Keeps the draft, with no event, and readies the agent so that the message goes out at once. */
  'thread.draft': takes({ id, text: message }).gives(),
  /** Readies the agent, which then says what models it has. */
  'thread.prepare': takes({ id }).gives(),
  /** Queues behind a running turn. With `wait` it answers when the turn ends or needs the user. */
  'thread.send': takes({
    id,
    text: message,
    images: z.array(imageSchema).max(10).default([]),
    wait: z.boolean().default(false),
  }).gives<TurnResult>(),
  /** Null if it has gone out already. */
  'thread.unqueue': takes({ id, messageId: row }).gives<Message | null>(),
  /** Sends the follow-ups that a stop, a failure or a restart held back. */
  'thread.resume': takes({ id }).gives(),
  /** Those that wait for an answer, oldest first. A subagent's may be older than the last message. */
  'thread.requests': takes({ id }).gives<LogItem[]>(),
  'thread.answer': takes({ id, itemId: row, answer: answerSchema }).gives(),
  'thread.stop': takes({ id }).gives(),
  'thread.compact': takes({ id }).gives<TurnResult>(),
  /** Without `force`, background commands that a reload would kill are returned and nothing happens. */
  'thread.reload': takes({ id, force: z.boolean().default(false) }).gives<{ wouldKill: string[]; notes: string[] }>(),
  'thread.standing': takes({ id }).gives<Standing>(),
  /** `thread.restore` undoes it for a day. */
  'thread.delete': takes({ id }).gives(),
  /** Deletes it only if it is set up just like thread `twin`, and nothing was ever said, typed or named in it. */
  'thread.discard': takes({ id, twin: id }).gives(),
  'thread.restore': takes({ id }).gives(),
  'thread.search': takes({ query: z.string().max(500) }).gives<SearchHit[]>(),
  'thread.markdown': takes({ id }).gives<string>(),

  /** Oldest first: the last `limit` items, or those next to the item `before` or `after`. */
  'log.page': takes({
    threadId: id,
    before: row.optional(),
    after: row.optional(),
    limit: z.int().min(1).max(1000).default(100),
  }).gives<{ items: LogItem[]; more: boolean }>(),
  'log.item': takes({ id: row }).gives<LogItem>(),
  'log.undo': takes({ id: row }).gives(),
  'receipt.get': takes({ id: row }).gives<Receipt>(),

  /** Newest first. */
  'backup.list': takes({}).gives<{ name: string; at: number; bytes: number }[]>(),
};

/** What only the Electron shell can do. */
export const shellOperations = {
  'shell.pick': takes({ kind: z.enum(['folder', 'files']), from: pathText.optional() }).gives<string[]>(),
  /** Asks for a file and gives its text; null if the user cancels. */
  'shell.readFile': takes({}).gives<{ name: string; text: string } | null>(),
  /** Asks where to save; false if the user cancels. */
  'shell.saveFile': takes({ name: pathText, text: z.string() }).gives<boolean>(),
  /** The `system` editor gets only text files; anything else is then shown in its folder. */
  'shell.openPath': takes({ path: pathText, line: row.optional(), editor: preferencesSchema.shape.editor }).gives(),
  'shell.openLink': takes({ url: z.url({ protocol: /^(https?|mailto)$/ }) }).gives(),
  'shell.copy': takes({ text: z.string() }).gives(),
  /** Shows the window, and the project of a folder. */
  'shell.show': takes({ folder: pathText.optional() }).gives(),
  /** The window has subscribed to events; those that waited for it follow. */
  'shell.ready': takes({}).gives<{ home: string; dataFolder: string; version: string }>(),
  /** Keeps the present database aside, puts the backup in its place and restarts. */
  'shell.restoreBackup': takes({ name: id }).gives(),
  'shell.quit': takes({}).gives<{ pid: number }>(),
};

type Table = typeof operations & typeof shellOperations;
export type CoreOperation = keyof typeof operations;
export type ShellOperation = keyof typeof shellOperations;
export type Operation = keyof Table;
export type Input<Name extends Operation> = z.input<Table[Name]['input']>;
export type CheckedInput<Name extends Operation> = z.output<Table[Name]['input']>;
export type Output<Name extends Operation> = Table[Name]['output'];
