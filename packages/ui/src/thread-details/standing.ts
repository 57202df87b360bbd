import type { AppEvent } from '@preamble/contract';
import { changesPayload } from '../payload/parts.ts';
import { useQuery } from '../state/query.ts';

function touches(event: AppEvent, id: string): boolean {
  if (event.type === 'thread') return event.thread.id === id;
  if (event.type === 'log') return event.item.threadId === id && ['receipt', 'compaction'].includes(event.item.kind);
  return changesPayload(event);
}

/** A thread's standing, kept up to date; never that of the thread shown before. */
export function useStanding(id: string) {
  const { data, error, loading } = useQuery('thread.standing', { id }, (event) => touches(event, id));
  return loading ? {} : { standing: data, error };
}
