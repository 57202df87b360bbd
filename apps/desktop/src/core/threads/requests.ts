import { type Answer, effectOf, Failure, type LogItem, type Request } from '@preamble/contract';
import type { Context } from '../context.ts';
import { cutShort, logItem, relogItem } from './work-log.ts';

type Card = Extract<LogItem, { kind: 'request' }>;

const fits = (request: Request, answer: Answer) =>
  request.type === 'approval' ? effectOf(request, answer) !== undefined : 'answers' in answer;

export const describeRequest = (request: Request): string =>
  request.type === 'approval'
    ? `${request.title}\n${request.detail}`
    : request.questions.map(({ text }) => text).join('\n');

/** The cards of a thread that wait for the user. */
export function openRequests(core: Context, threadId: string, changed: () => void) {
  const open = new Map<number, { card: Card; resolve(answer: Answer | null): void }>();
  return {
    all: (): LogItem[] => [...open.values()].map(({ card }) => card),
    first: (): Request | undefined => open.values().next().value?.card.request,

    ask(request: Request, onCall: boolean): Promise<Answer | null> {
      const body = { kind: 'request', request, state: 'open', ...(onCall && { onCall }) } as const;
      const card = { ...logItem(core, threadId, body, { open: true }), ...body };
      const { promise, resolve } = Promise.withResolvers<Answer | null>();
      open.set(card.id, { card, resolve });
      changed();
      return promise;
    },

    answer(itemId: number, answer: Answer) {
      const waiting = open.get(itemId);
      if (!waiting) throw new Failure('not_found', 'That request no longer waits for an answer.');
      if (!fits(waiting.card.request, answer)) throw new Failure('invalid', 'That is no answer to this request.');
      relogItem(core, { ...waiting.card, state: 'answered', answer });
      open.delete(itemId);
      changed();
      waiting.resolve(answer);
    },

    lapse() {
      const lapsed = [...open.values()];
      open.clear();
      for (const { resolve } of lapsed) resolve(null);
      for (const { card } of lapsed) relogItem(core, cutShort(card));
    },
  };
}
