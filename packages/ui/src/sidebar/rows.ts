import type { Project, ThreadSummary } from '@preamble/contract';
import { isBusy } from '@preamble/contract';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { useNavigation } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { useThreads } from '../state/threads.ts';

/** A project shows this many threads, and folds the rest but for those that are open or busy. */
const RECENT = 10;

export type Row = { key: string } & (
  | { type: 'project'; project: Project; open: boolean }
  /** `mixed`: the project's threads have several providers, so each row names its own. */
  | { type: 'thread'; thread: ThreadSummary; mixed: boolean }
  | { type: 'group'; label: string; open: boolean }
  | { type: 'start'; project: Project }
);

type Folds = Record<string, boolean>;

/** Which rows the user has opened or closed, by key. */
export const useFolds = create<Folds>()(persist(() => ({}), { name: 'folds' }));

function projectRows(project: Project, threads: ThreadSummary[], folds: Folds, openId: string | null): Row[] {
  const pinned = (thread: ThreadSummary) => thread.id === openId || isBusy(thread);
  const mixed = threads.some(({ provider }) => provider !== threads[0]?.provider);
  const show = (list: ThreadSummary[]) =>
    list.map((thread): Row => ({ type: 'thread', key: thread.id, thread, mixed }));
  const group = (label: string, members: ThreadSummary[]): Row[] => {
    const key = `${project.id}:${label}`;
    const open = folds[key] ?? false;
    if (members.length === 0) return [];
    return [
      { type: 'group', key, label: `${members.length.toLocaleString()} ${label}`, open },
      ...show(open ? members : members.filter(pinned)),
    ];
  };

  const open = folds[project.id] ?? true;
  const head: Row = { type: 'project', key: project.id, project, open };
  if (!open) return [head, ...show(threads.filter(pinned))];
  const live = threads.filter(({ archived }) => !archived);
  const archived = threads.filter(({ archived }) => archived);
  const start: Row = { type: 'start', key: `${project.id}:start`, project };
  return [
    head,
    ...(live.length > 0 ? show(live.slice(0, RECENT)) : [start]),
    ...group('older', live.slice(RECENT)),
    ...group('archived', archived),
  ];
}

export function sidebarRows(projects: Project[], threads: ThreadSummary[], folds: Folds, openId: string | null): Row[] {
  const byProject = Map.groupBy(threads, ({ projectId }) => projectId);
  return projects.flatMap((project) => projectRows(project, byProject.get(project.id) ?? [], folds, openId));
}

/** The thread that the sidebar shows below or above the open one, wrapping around. */
export function neighbourThread(by: 1 | -1): string | undefined {
  const { threadId } = useNavigation.getState();
  const rows = sidebarRows(useSettings.getState().projects, useThreads.getState().list, useFolds.getState(), threadId);
  const ids = rows.filter(({ type }) => type === 'thread').map(({ key }) => key);
  return threadId ? ids.at((ids.indexOf(threadId) + by) % ids.length) : ids[0];
}
