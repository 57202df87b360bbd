import type { Thread, ThreadSummary } from '@preamble/contract';
import { useEffect } from 'react';
import { create } from 'zustand';
import { report } from '../controls/toasts.ts';
import { call } from './shell.ts';

interface Threads {
  /** Newest activity first, archived ones included. */
  list: ThreadSummary[];
  /** The threads that were opened, or have changed, since launch. */
  whole: Record<string, Thread>;
}

export const useThreads = create<Threads>(() => ({ list: [], whole: {} }));

const SHOWN = ['projectId', 'title', 'provider', 'status', 'unread', 'archived', 'activeAt'] as const;

export function putThread(thread: Thread): void {
  useThreads.setState(({ list, whole }) => {
    const old = list.find(({ id }) => id === thread.id);
    const same = old && SHOWN.every((key) => old[key] === thread[key]);
    return {
      list: same ? list : [thread, ...list.filter((other) => other !== old)].sort((a, b) => b.activeAt - a.activeAt),
      whole: { ...whole, [thread.id]: thread },
    };
  });
}

export function dropThread(id: string): void {
  useThreads.setState(({ list, whole: { [id]: _, ...whole } }) => ({
    list: list.filter((thread) => thread.id !== id),
    whole,
  }));
}

/** Undefined until it has loaded. */
export function useThread(id: string): Thread | undefined {
  useEffect(() => {
    if (!useThreads.getState().whole[id]) call('thread.get', { id }).then(putThread, report);
  }, [id]);
  return useThreads(({ whole }) => whole[id]);
}
