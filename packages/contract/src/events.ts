import type { LogItem } from './log.ts';
import type { Field, SettingsView, Thread } from './records.ts';

/** What the native menu asks of the window. */
export type MenuCommand =
  | 'new-thread'
  | 'add-project'
  | 'settings'
  | 'palette'
  | 'search'
  | 'toggle-details'
  | 'next-thread'
  | 'previous-thread'
  | 'waiting-thread'
  | 'stop';

export type AppEvent =
  | { type: 'settings'; settings: SettingsView }
  | { type: 'field'; field: Field }
  /** Launched, changed or brought back. */
  | { type: 'thread'; thread: Thread }
  | { type: 'thread-deleted'; id: string }
  /** New, or the newer state of an item with the same id. */
  | { type: 'log'; item: LogItem }
  /** A file that a preview, a load map or a standing depends on has changed: ask again. */
  | { type: 'files' }
  /** Trouble that belongs to no call, such as a full disk while a reply streams. */
  | { type: 'trouble'; message: string }
  | { type: 'menu'; command: MenuCommand }
  /** From `preamble open DIR`, or a click on a notification. */
  | { type: 'reveal'; target: { folder: string } | { threadId: string } };
