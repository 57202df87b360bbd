import { isDeepStrictEqual } from 'node:util';
import { type EntryRecord, Failure, type Field } from '@preamble/contract';
import { changeSettings, changeThread } from './announce.ts';
import type { Context } from './context.ts';
import { revert } from './diff.ts';
import { writeField } from './fields.ts';
import { deleteEntry, findEntry, orderEntries, putEntry } from './store/entries.ts';
import { getField } from './store/fields.ts';
import { getItem, undoOf } from './store/log.ts';
import { deleteUnusedProject, setTrust } from './store/projects.ts';
import { deleteProvider, findProvider, putProvider, type StoredProvider } from './store/providers.ts';
import type { ThreadChange } from './store/threads.ts';
import { relogItem } from './threads/work-log.ts';

/** `before` is null for something that the change added. */
export type UndoStep =
  | { step: 'field'; before: Field; after: string }
  | { step: 'thread'; id: string; before: ThreadChange }
  | { step: 'provider'; id: string; before: StoredProvider | null; after: StoredProvider }
  | { step: 'project'; id: string; before: { trusted: boolean } | null }
  | { step: 'entry'; id: string; before: EntryRecord | null; after: EntryRecord }
  | { step: 'order'; before: string[] };

function revertField(core: Context, before: Field, after: string) {
  const text = revert(getField(core.db, before).text, { before: before.text, after });
  if (text === null) {
    throw new Failure(
      'conflict',
      `Those lines of the ${before.name} have changed again since. Its history has every version.`,
    );
  }
  writeField(core, before, { text, author: 'window', agentLines: before.agentLines });
}

/** Providers and entries have no history, so what was typed since would be lost for good. */
function requireUnchanged(now: object | undefined, after: object, what: string) {
  const plain = (value: unknown) => JSON.parse(JSON.stringify(value ?? null));
  if (!isDeepStrictEqual(plain(now), after))
    throw new Failure('conflict', `${what} has been changed again since, so nothing was undone.`);
}

function takeBack(core: Context, undo: UndoStep): void {
  const { db } = core;
  if (undo.step === 'field') revertField(core, undo.before, undo.after);
  else if (undo.step === 'thread') changeThread(core, undo.id, undo.before);
  else if (undo.step === 'order') orderEntries(db, undo.before);
  else if (undo.step === 'provider') {
    requireUnchanged(findProvider(db, undo.id), undo.after, `The provider ${undo.id}`);
    if (undo.before) putProvider(db, undo.before);
    else deleteProvider(db, undo.id);
  } else if (undo.step === 'entry') {
    requireUnchanged(findEntry(db, undo.id), undo.after, 'One of these entries');
    if (undo.before) putEntry(db, undo.before);
    else deleteEntry(db, undo.id);
  } else {
    setTrust(db, undo.id, undo.before?.trusted ?? false);
    if (!undo.before) deleteUnusedProject(db, undo.id);
  }
}

export function undoChange(core: Context, itemId: number): void {
  const item = getItem(core.db, itemId);
  const undo = undoOf(core.db, itemId);
  if (item.kind !== 'change' || !undo) throw new Failure('invalid', 'There is nothing left to undo here.');
  const steps: UndoStep[] = JSON.parse(undo);
  changeSettings(core, () => {
    for (const step of steps.reverse()) takeBack(core, step);
    relogItem(core, { ...item, undone: true });
  });
}
