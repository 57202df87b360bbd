import type { LogItem } from '@preamble/contract';
import { useEffect, useEffectEvent, useState } from 'react';
import { report } from '../controls/toasts.ts';
import { call, useEvents } from '../state/shell.ts';

/** The log from the user's last message on, however long that is. */
export async function lastTurn(threadId: string, before?: number): Promise<LogItem[]> {
  const { items, more } = await call('log.page', { threadId, before, limit: 50 });
  const start = items.findLastIndex(({ kind }) => kind === 'user');
  if (start >= 0) return items.slice(start);
  return more ? [...(await lastTurn(threadId, items[0]?.id)), ...items] : items;
}

const matters = ({ kind }: LogItem): boolean => kind === 'user' || kind === 'plan' || kind === 'request';

/** The latest turn's plan, and the requests that wait for an answer, oldest first. */
export function useTurn(threadId: string, running: boolean) {
  const [known, setKnown] = useState<Record<number, LogItem>>({});

  const catchUp = useEffectEvent(async () => {
    if (!running) return;
    const [turn, requests] = await Promise.all([lastTurn(threadId), call('thread.requests', { id: threadId })]);
    const missed = Object.fromEntries([...turn.filter(matters), ...requests].map((item) => [item.id, item]));
    setKnown((heard) => ({ ...missed, ...heard }));
  });
  useEffect(() => void catchUp().catch(report), []);

  useEvents((event) => {
    if (event.type !== 'log' || event.item.threadId !== threadId || !matters(event.item)) return;
    const { item } = event;
    setKnown((old) => ({ ...old, [item.id]: item }));
  });

  const items = Object.values(known);
  const last = items.findLast(({ kind }) => kind !== 'request');
  return {
    plan: last?.kind === 'plan' ? last.steps : [],
    requests: items.filter((item) => item.kind === 'request').filter(({ state }) => state === 'open'),
  };
}
