import type { AppEvent, Thread } from '@preamble/contract';
import { changesPayload } from '../payload/parts.ts';
import { useQuery } from '../state/query.ts';
import { useThreads } from '../state/threads.ts';

const launchOf = (thread?: Thread) => [thread?.folder, thread?.mode, thread?.model, thread?.agentWritesMemory].join();

function touches(event: AppEvent, id: string, launch: string): boolean {
  if (event.type === 'thread') return event.thread.id === id && launchOf(event.thread) !== launch;
  if (event.type === 'log') return event.item.threadId === id && ['receipt', 'compaction'].includes(event.item.kind);
  return changesPayload(event);
}

/** A thread's standing, kept up to date; never that of the thread shown before. */
export function useStanding(id: string) {
  const launch = useThreads(({ whole }) => launchOf(whole[id]));
  const { data, error, loading } = useQuery('thread.standing', { id }, (event) => touches(event, id, launch));
  return loading ? {} : { standing: data, error };
}
