import type { Answer, LogItem } from '@preamble/contract';
import { focusHome } from '../controls/focus.ts';
import { report } from '../controls/toasts.ts';
import { call } from '../state/shell.ts';
import { ApprovalCard } from './ApprovalCard.tsx';
import { QuestionsCard } from './QuestionsCard.tsx';

interface OpenRequestsProps {
  threadId: string;
  requests: (LogItem & { kind: 'request' })[];
}

/** The oldest request that waits. */
export function OpenRequests({ threadId, requests: [first, ...rest] }: OpenRequestsProps) {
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
