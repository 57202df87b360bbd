import type { Input, Message, Thread, ThreadSummary } from '@preamble/contract';
import {
  Archive,
  ArchiveRestore,
  CornerDownRight,
  Download,
  FolderInput,
  FolderOpen,
  FoldVertical,
  GitFork,
  type LucideIcon,
  Pencil,
  Shuffle,
  Trash2,
} from 'lucide-react';
import { report, toast } from '../controls/toasts.ts';
import { flushFields, hasUnsavedFields } from '../fields/flush.ts';
import { openDialog, selectThread, useNavigation } from '../state/navigation.ts';
import { openPath } from '../state/open-path.ts';
import { call } from '../state/shell.ts';
import { putThread, useThreads } from '../state/threads.ts';

export interface Action {
  label: string;
  icon: LucideIcon;
  danger?: boolean;
  run(): unknown;
}

export const runAction = ({ run }: Pick<Action, 'run'>): void => void Promise.try(run).catch(report);

export function openThread(thread: Thread): void {
  putThread(thread);
  selectThread(thread.id);
}

export const updateThread = (change: Input<'thread.update'>): void => void call('thread.update', change).catch(report);

export const stopThread = (id: string): void => void call('thread.stop', { id }).catch(report);

export async function forkThread(input: Input<'thread.fork'>): Promise<void> {
  await flushFields();
  openThread(await call('thread.fork', input));
}

/** Instructions typed a moment ago go out with the message. With none, it leaves before this returns. */
export async function sendMessage(id: string, { text, images }: Message): Promise<void> {
  if (hasUnsavedFields()) await flushFields();
  await call('thread.send', { id, text, images });
}

export async function compactThread(id: string): Promise<void> {
  await flushFields();
  await call('thread.compact', { id });
}

/** Puts a thread away, with a toast whose Undo also shows it again if it was open. */
async function putAway(id: string, news: string, change: () => Promise<unknown>, undo: () => Promise<unknown>) {
  const wasOpen = useNavigation.getState().threadId === id;
  await flushFields();
  // First, since the change waits for the agent to end.
  if (useNavigation.getState().threadId === id) selectThread(null);
  await change();
  toast(news, { undo: () => undo().then(() => wasOpen && selectThread(id)) });
}

export function deleteThread({ id, title }: ThreadSummary): void {
  putAway(
    id,
    `Deleted “${title}”`,
    () => call('thread.delete', { id }),
    () => call('thread.restore', { id }),
  ).catch(report);
}

function archiveThread({ id, title }: ThreadSummary): Promise<void> {
  const set = (archived: boolean) => () => call('thread.update', { id, archived });
  return putAway(id, `Archived “${title}”`, set(true), set(false));
}

async function exportThread({ id, title }: ThreadSummary): Promise<void> {
  const name = `${
    title
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()
      .slice(0, 60) || 'Thread'
  }.md`;
  if (await call('shell.saveFile', { name, text: await call('thread.markdown', { id }) })) toast(`Exported “${title}”`);
}

/** Shows the latest thread that a folder's project has, or else the way to one. */
export async function revealFolder(folder: string): Promise<void> {
  const { place, known } = await call('project.locate', { folder });
  if (!known) return openDialog({ type: 'add-project', folder: place.folder });
  const latest = useThreads.getState().list.find(({ projectId, archived }) => projectId === known.id && !archived);
  const thread = latest && (await call('thread.get', { id: latest.id }));
  if (thread?.folder === place.folder) openThread(thread);
  else openDialog({ type: 'new-thread', projectId: known.id, folder: place.folder });
}

/** In groups, for both of its menus and the palette. */
export function threadActions(thread: ThreadSummary): Action[][] {
  const { id } = thread;
  return [
    [
      { label: 'Rename…', icon: Pencil, run: () => openDialog({ type: 'rename', threadId: id }) },
      { label: 'Open folder', icon: FolderOpen, run: async () => openPath((await call('thread.get', { id })).folder) },
      { label: 'Change folder…', icon: FolderInput, run: () => openDialog({ type: 'move', threadId: id }) },
      { label: 'Compact', icon: FoldVertical, run: () => compactThread(id) },
      { label: 'Export as Markdown…', icon: Download, run: () => exportThread(thread) },
    ],
    [
      { label: 'Fork', icon: GitFork, run: () => forkThread({ id }) },
      { label: 'Fork to another provider…', icon: Shuffle, run: () => openDialog({ type: 'fork', threadId: id }) },
      {
        label: 'Delegate to a child thread…',
        icon: CornerDownRight,
        run: () => openDialog({ type: 'new-thread', projectId: thread.projectId, parentId: id }),
      },
    ],
    [
      thread.archived
        ? { label: 'Unarchive', icon: ArchiveRestore, run: () => updateThread({ id, archived: false }) }
        : { label: 'Archive', icon: Archive, run: () => archiveThread(thread) },
      { label: 'Delete', icon: Trash2, danger: true, run: () => deleteThread(thread) },
    ],
  ];
}
