import { changeSettings } from '../announce.ts';
import { deleteEntry, getEntry, moveEntry, putEntry, sourceOf } from '../store/entries.ts';
import { newId } from '../store/ids.ts';
import { getProject } from '../store/projects.ts';
import { getProvider } from '../store/providers.ts';
import { fieldsOf, settingsOf } from '../store/settings.ts';
import { getThread } from '../store/threads.ts';
import type { Handlers } from './handlers.ts';

export const entries = {
  'entry.add': (
    { source, index, projectId, for: filters = ['*'], enabled = true, required = false, offIn = [] },
    core,
  ) =>
    changeSettings(core, () => {
      if (projectId) getProject(core.db, projectId);
      const entry = { ...source, id: newId(), projectId, for: filters, enabled, required, offIn };
      putEntry(core.db, entry);
      if (index !== undefined) moveEntry(core.db, entry, index);
      return getEntry(core.db, entry.id);
    }),

  'entry.update': ({ id, source, ...change }, core) =>
    changeSettings(core, () => {
      const old = getEntry(core.db, id);
      const { for: filters = old.for, enabled = old.enabled, required = old.required, offIn = old.offIn } = change;
      putEntry(core.db, {
        ...(source ?? sourceOf(old)),
        id,
        projectId: old.projectId,
        for: filters,
        enabled,
        required,
        offIn,
      });
    }),

  'entry.move': ({ id, index }, core) => changeSettings(core, () => moveEntry(core.db, getEntry(core.db, id), index)),
  'entry.delete': ({ id }, core) => changeSettings(core, () => deleteEntry(core.db, id)),

  async 'payload.preview'({ providers, folder, threadId }, { db, read, userEnv, caller }) {
    const env = await userEnv();
    for (const id of providers) getProvider(db, id);
    const thread = threadId === undefined ? undefined : getThread(db, threadId);
    const request = {
      settings: settingsOf(db),
      env,
      providers,
      folder: folder ?? thread?.folder,
      thread: thread && fieldsOf(db, thread.id),
    };
    return read('payload', request, { watch: caller.author === 'window' });
  },

  'path.mentions': (query, { read, userHome }) => read('mentions', { ...query, home: userHome }),
  'path.complete': (query, { read, userHome }) => read('complete', { ...query, home: userHome }),
} satisfies Partial<Handlers>;
