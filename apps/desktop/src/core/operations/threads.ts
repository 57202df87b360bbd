import { Failure, FIELD_NAMES, isBusy, type Thread } from '@preamble/contract';
import { announceThread, changeThread } from '../announce.ts';
import { diffOf } from '../diff.ts';
import { writeField } from '../fields.ts';
import { keepConflict } from '../store/fields.ts';
import { hasMessages } from '../store/log.ts';
import { getPreferences } from '../store/preferences.ts';
import { getProvider } from '../store/providers.ts';
import { addThread, getThread, isBlankTwin, listThreads, threadOfRequest, updateThread } from '../store/threads.ts';
import { forkThread } from '../threads/fork.ts';
import { logChange, logItem } from '../threads/work-log.ts';
import { narrowest } from './access.ts';
import type { Handlers, Scope } from './handlers.ts';
import { locateFolder, projectFor } from './projects.ts';

const givenFields = (texts: { [Name in (typeof FIELD_NAMES)[number]]?: string | undefined }) =>
  FIELD_NAMES.flatMap((name) => (texts[name] === undefined ? [] : { name, text: texts[name] }));

function announceFamily(core: Scope, { id, parent, children }: Thread) {
  for (const each of [id, parent?.id, ...children.map((child) => child.id)]) if (each) announceThread(core, each);
}

function launched(core: Scope, id: string): Thread {
  const thread = getThread(core.db, id);
  announceFamily(core, thread);
  return thread;
}

async function deleteThread(core: Scope, id: string) {
  const thread = getThread(core.db, id);
  await core.runs.end([id]);
  updateThread(core.db, id, { deletedAt: Date.now(), requestId: null });
  core.emit({ type: 'thread-deleted', id });
  announceFamily(core, thread);
}

export const threads = {
  'thread.list': (_, { db }) => listThreads(db),
  'thread.get': ({ id }, { db }) => getThread(db, id),

  async 'thread.launch'({ folder, provider, title, message, ...input }, core) {
    const { db, caller } = core;
    // Two agents may well both count from 1.
    const requestId = input.requestId && JSON.stringify([caller.thread, input.requestId]);
    const place = await locateFolder(core, folder);
    const repeat = requestId && threadOfRequest(db, requestId);
    if (repeat) return getThread(db, repeat);
    getProvider(db, provider);
    const parentId = input.parent ?? caller.thread;
    const parent = parentId === undefined ? undefined : getThread(db, parentId);
    const usual = getPreferences(db).mode;
    const id = db.transaction(() => {
      const id = addThread(db, {
        projectId: projectFor(core, place).id,
        folder: place.folder,
        mode: parent?.mode === 'plan' ? 'ask' : narrowest(usual, parent?.mode ?? usual),
        parent: parent && { id: parent.id, relation: 'child' },
        provider,
        title,
        requestId: requestId || undefined,
      });
      for (const { name, text } of givenFields(input))
        writeField(core, { owner: id, name }, { text, author: caller.author });
      return id;
    });
    if (message?.trim()) void core.runs.of(id).send({ text: message, images: [], author: caller.author });
    return launched(core, id);
  },

  async 'thread.fork'({ id, provider }, core) {
    const { db, caller } = core;
    const parent = getThread(db, id);
    const fork = await forkThread(core, parent, {
      provider: getProvider(db, provider ?? parent.provider).provider.id,
      mode: caller.author === 'window' ? parent.mode : narrowest(parent.mode, getPreferences(db).mode),
      author: caller.author,
    });
    return launched(core, fork);
  },

  async 'thread.update'({ id, folder, ...change }, core) {
    const { db, caller } = core;
    const place = folder === undefined ? undefined : await locateFolder(core, folder);
    const before = getThread(db, id);
    if (change.provider !== undefined && getProvider(db, change.provider).provider.id !== before.provider) {
      if (hasMessages(db, id))
        throw new Failure('conflict', 'This thread has begun. Fork it to go on with another provider.');
      change.model = null;
    }
    db.transaction(() => {
      updateThread(db, id, {
        ...change,
        ...(place && { folder: place.folder, projectId: projectFor(core, place).id }),
      });
      const shown = ({ title, archived }: Thread) => `Title: ${title}\nArchived: ${archived ? 'yes' : 'no'}`;
      const diff = diffOf(shown(before), shown(getThread(db, id)));
      if (caller.author === 'window' || !diff) return;
      const undo = { step: 'thread', id, before: { title: before.title, archived: before.archived } } as const;
      logChange(core, id, { author: caller.author, what: 'Thread', diff }, [undo]);
    });
    if (change.mode) core.runs.of(id).noteModeChosen();
    if (isBusy(before) && change.mode && change.mode !== before.mode) {
      logItem(core, id, {
        kind: 'note',
        text: 'The new permission mode applies from the next message. Stop ends this turn now.',
      });
    }
    if (change.title) announceFamily(core, before);
    else announceThread(core, id);
    if (change.archived) await core.runs.end([id]);
    return getThread(db, id);
  },

  'thread.set'({ id, ifRevision, ...texts }, core) {
    const { db, caller } = core;
    const { revision } = getThread(db, id);
    const author = caller.thread === id ? 'agent' : caller.author;
    const stale = ifRevision !== undefined && ifRevision !== revision;
    db.transaction(() => {
      for (const { name, text } of givenFields(texts)) {
        const ref = { owner: id, name };
        if (!stale) writeField(core, ref, { text, author });
        else keepConflict(db, ref, { text, author, agentLines: author === 'agent' ? text.split('\n') : [] });
      }
    });
    if (!stale) return getThread(db, id);
    throw new Failure(
      'conflict',
      `Conflict: the thread is at revision ${revision}, not ${ifRevision}. Nothing was overwritten; your text is kept in the field's history.`,
    );
  },

  'thread.delete': ({ id }, core) => deleteThread(core, id),
  'thread.discard': ({ id, twin }, core) => (isBlankTwin(core.db, id, twin) ? deleteThread(core, id) : undefined),

  'thread.restore'({ id }, core) {
    changeThread(core, id, { deletedAt: null });
    announceFamily(core, getThread(core.db, id));
  },
} satisfies Partial<Handlers>;
