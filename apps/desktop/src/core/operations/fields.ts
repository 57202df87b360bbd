import { appendLines, writeField } from '../fields.ts';
import { getField, getRevision, historyOf, keepConflict } from '../store/fields.ts';
import type { Handlers } from './handlers.ts';

export const fields = {
  'field.get': (ref, { db }) => getField(db, ref),
  'field.history': (ref, { db }) => historyOf(db, ref),

  'field.save'({ text, base, edit, ...ref }, core) {
    const { author } = core.caller;
    const field = getField(core.db, ref);
    const stale = field.revision > base && field.text !== text;
    if (!stale) return { saved: true, field: writeField(core, ref, { text, author, edit }) };
    core.db.transaction(() => keepConflict(core.db, ref, { text, author, edit, agentLines: field.agentLines }));
    return { saved: false, field };
  },

  'field.append': ({ text, ...ref }, core) =>
    writeField(core, ref, { text: appendLines(getField(core.db, ref).text, text), author: core.caller.author }),

  'field.restore': ({ revisionId, ...ref }, core) =>
    writeField(core, ref, { ...getRevision(core.db, ref, revisionId), author: core.caller.author }),
} satisfies Partial<Handlers>;
