import { LIMITS, messageOf, utf8Bytes } from '@preamble/contract';
import { create } from 'zustand';
import { call } from '../state/shell.ts';
import { type Draft, dropDraft, putDraft, putField, useDrafts, useFields } from './store.ts';

const useFlush = create<{ running: Promise<unknown> | null }>(() => ({ running: null }));

/** Whether `flushFields` has anything to wait for. */
export const hasUnsavedFields = (): boolean => Object.keys(useDrafts.getState()).length > 0;

/** Saves every draft that can be saved. Never rejects: a draft that fails stays, with the cause. */
export async function flushFields(): Promise<void> {
  // One at a time, because each save is the base of the next.
  while (useFlush.getState().running) await useFlush.getState().running;
  const ready = Object.entries(useDrafts.getState()).filter(
    ([, draft]) => !draft.conflict && utf8Bytes(draft.text) <= LIMITS.field,
  );
  if (ready.length === 0) return;
  const running = Promise.all(ready.map(([key, draft]) => save(key, draft))).finally(() =>
    useFlush.setState({ running: null }),
  );
  useFlush.setState({ running });
  await running;
}

async function save(key: string, draft: Draft): Promise<void> {
  const { owner, name, text, base, edit } = draft;
  const amend = (change: Partial<Draft>) => {
    const latest = useDrafts.getState()[key];
    if (latest) putDraft({ ...latest, error: undefined, ...change });
  };
  try {
    // A draft from before a restart may have been saved as the window closed, with nobody left to hear of it.
    const stored = useFields.getState()[key] ? null : await call('field.get', { owner, name });
    const field = stored?.text === text ? stored : (await call('field.save', { owner, name, text, base, edit })).field;
    putField(field);
    if (field.text !== text) amend({ conflict: true });
    else if (useDrafts.getState()[key]?.text === text) dropDraft(draft);
    else amend({ base: field.revision });
  } catch (error) {
    amend({ error: messageOf(error) });
  }
}
