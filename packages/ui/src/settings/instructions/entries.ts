import { arrayMove } from '@dnd-kit/sortable';
import type { EntryRecord, EntrySource } from '@preamble/contract';
import { startTransition, useOptimistic } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { report, toast } from '../../controls/toasts.ts';
import { useSettings } from '../../state/settings.ts';
import { call } from '../../state/shell.ts';

export function titleOf(entry: EntrySource): string {
  if ('file' in entry) return entry.file;
  return 'text' in entry ? entry.text.trim().slice(0, 120).replace(/\s+/g, ' ') || 'Empty text' : 'Auto-detect';
}

export type EntryOptions = Partial<Pick<EntryRecord, 'for' | 'enabled' | 'required' | 'offIn'>>;

/** One ordered list. A change shows at once, so that the next key or click builds on it. */
export function useEntries(projectId: string | null) {
  const stored = useSettings(useShallow(({ entries }) => entries.filter((entry) => entry.projectId === projectId)));
  const [entries, foresee] = useOptimistic(stored);
  const act = (change: (list: EntryRecord[]) => EntryRecord[], commit: () => Promise<unknown>) =>
    startTransition(async () => {
      foresee(change);
      await commit().catch(report);
    });

  const update = (id: string, options: EntryOptions) =>
    act(
      (list) => list.map((entry) => (entry.id === id ? { ...entry, ...options } : entry)),
      () => call('entry.update', { id, ...options }),
    );

  const move = (id: string, index: number) =>
    act(
      (list) =>
        arrayMove(
          list,
          list.findIndex((entry) => entry.id === id),
          index,
        ),
      () => call('entry.move', { id, index }),
    );

  function remove(entry: EntryRecord) {
    const { id, projectId, for: filters, enabled, required, offIn, ...source } = entry;
    const restored = { projectId, source, for: filters, enabled, required, offIn, index: entries.indexOf(entry) };
    act(
      (list) => list.filter((other) => other.id !== id),
      async () => {
        await call('entry.delete', { id });
        toast(`Removed ${titleOf(entry)} from the list`, { undo: () => call('entry.add', restored) });
      },
    );
  }

  return { entries, update, move, remove };
}
