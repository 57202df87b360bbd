import type { Answer, LogItem } from '@preamble/contract';
import { useEffect, useState } from 'react';
import { focusHome } from '../controls/focus.ts';
import { report } from '../controls/toasts.ts';
import { call, useEvents } from '../state/shell.ts';
import { ApprovalCard } from './ApprovalCard.tsx';
import { QuestionsCard } from './QuestionsCard.tsx';

type RequestItem = LogItem & { kind: 'request' };

/** The requests of the running turn, however much the agent has logged since it made them. */
async function requestsOfTurn(threadId: string, before?: number): Promise<RequestItem[]> {
  const { items, more } = await call('log.page', { threadId, before, limit: 50 });
  const whole = !more || items.some(({ kind }) => kind === 'user');
  return [
    ...(whole ? [] : await requestsOfTurn(threadId, items[0]?.id)),
    ...items.filter((item) => item.kind === 'request'),
  ];
}

/** The oldest request that waits. It sits by the composer, so it shows wherever the log is scrolled to. */
export function OpenRequests({ threadId }: { threadId: string }) {
  const [requests, setRequests] = useState<Record<number, RequestItem>>({});

  useEffect(() => {
    requestsOfTurn(threadId).then(
      (found) => setRequests((heard) => ({ ...Object.fromEntries(found.map((item) => [item.id, item])), ...heard })),
      report,
    );
  }, [threadId]);

  useEvents((event) => {
    const item = event.type === 'log' ? event.item : undefined;
    if (item?.kind === 'request' && item.threadId === threadId) setRequests((old) => ({ ...old, [item.id]: item }));
  });

  const [first, ...rest] = Object.values(requests).filter(({ state }) => state === 'open');
  if (!first) return null;

  const onAnswer = (answer: Answer) => {
    if (document.activeElement?.closest('[data-request]')) focusHome();
    call('thread.answer', { id: threadId, itemId: first.id, answer }).catch(report);
  };
  return first.request.type === 'approval' ? (
    <ApprovalCard key={first.id} request={first.request} waiting={rest.length} onAnswer={onAnswer} />
  ) : (
    <QuestionsCard key={first.id} request={first.request} waiting={rest.length} onAnswer={onAnswer} />
  );
}
