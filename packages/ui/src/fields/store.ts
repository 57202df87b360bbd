import type { Field, FieldRef } from '@preamble/contract';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** Typed text that the store has not yet acknowledged. */
export interface Draft extends FieldRef {
  text: string;
  /** The revision that it was typed over. */
  base: number;
  /** Saves that share this key make one revision. */
  edit: string;
  /** Why the last save failed. */
  error?: string | undefined;
  /** Another writer came first; it waits for the user's choice. */
  conflict?: boolean;
}

export const keyOf = ({ owner, name }: FieldRef): string => `${owner}/${name}`;

/** Kept on disk from the first key on, so that a refused or interrupted save loses nothing. */
export const useDrafts = create<Record<string, Draft>>()(persist(() => ({}), { name: 'field-drafts' }));

export const putDraft = (draft: Draft): void => void useDrafts.setState({ [keyOf(draft)]: draft });

export const dropDraft = (ref: FieldRef): void =>
  void useDrafts.setState(({ [keyOf(ref)]: _, ...others }) => others, true);

/** The newest state heard of each field. */
export const useFields = create<Record<string, Field>>(() => ({}));

export function putField(field: Field): void {
  const known = useFields.getState()[keyOf(field)];
  if (!known || known.revision <= field.revision) useFields.setState({ [keyOf(field)]: field });
}
