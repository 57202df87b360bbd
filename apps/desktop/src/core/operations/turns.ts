import { Failure } from '@preamble/contract';
import { getThread, updateThread } from '../store/threads.ts';
import { standingOf } from '../threads/standing.ts';
import type { Handlers, Scope } from './handlers.ts';

const runOf = ({ db, runs }: Scope, id: string) => runs.of(getThread(db, id).id);
const canAsk = ({ caller }: Scope) => caller.author === 'window';

export const turns = {
  'thread.draft'({ id, text }, core) {
    const run = runOf(core, id);
    updateThread(core.db, id, { draft: text });
    if (text) run.startAhead();
  },

  'thread.prepare': ({ id }, core) => runOf(core, id).startAhead(),

  'thread.send'({ id, text, images, wait }, core) {
    if (!text.trim() && images.length === 0) throw new Failure('invalid', 'The message is empty.');
    const { author } = core.caller;
    const result = runOf(core, id).send({ text, images, author });
    return wait ? result : { status: 'running', text: '', notes: [] };
  },

  'thread.unqueue': ({ id, messageId }, core) => runOf(core, id).unqueue(messageId),
  'thread.resume': ({ id }, core) => void runOf(core, id).sendNext(),
  'thread.requests': ({ id }, core) => runOf(core, id).requests(),
  'thread.answer': ({ id, itemId, answer }, core) => runOf(core, id).answer(itemId, answer),
  'thread.stop': ({ id }, core) => runOf(core, id).stop(),
  'thread.compact': ({ id }, core) => runOf(core, id).compact(canAsk(core)),
  'thread.reload': ({ id, force }, core) => runOf(core, id).reload(force, canAsk(core)),
  'thread.standing': ({ id }, core) => standingOf(core, id, runOf(core, id).current()),
} satisfies Partial<Handlers>;
