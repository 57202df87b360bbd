import type { Image, Message, Thread } from '@preamble/contract';
import { useEffect, useEffectEvent, useRef } from 'react';
import { create } from 'zustand';
import { report } from '../controls/toasts.ts';
import { call } from '../state/shell.ts';
import { useThreads } from '../state/threads.ts';

const SAVE_EVERY_MS = 300;

/** Set while any draft has images, so that other launches open no database for them. */
const HAS_IMAGES = 'draft-images';

/** What was touched of each draft since launch. The store keeps the text, and sends no event for it. */
const useDrafts = create<Record<string, Partial<Message>>>(() => ({}));

const draftOf = (thread: Thread, touched = useDrafts.getState()[thread.id]): Message => ({
  text: thread.draft,
  images: [],
  ...touched,
});

export function hasDraft(threadId: string): boolean {
  const { text, images } = useDrafts.getState()[threadId] ?? {};
  return Boolean(text || images?.length);
}

export function changeDraft(thread: Thread, change: (draft: Message) => Partial<Message>): void {
  const before = draftOf(thread);
  const changed = change(before);
  useDrafts.setState((drafts) => ({ [thread.id]: { ...drafts[thread.id], ...changed } }));
  if (changed.images && changed.images.length !== before.images.length) keepImages().catch(report);
}

/** In IndexedDB, as they are too large for local storage. Those of deleted threads are left out. */
async function keepImages(): Promise<void> {
  const { set } = await import('idb-keyval');
  const drafts = useDrafts.getState();
  const kept = useThreads
    .getState()
    .list.flatMap(({ id }) => (drafts[id]?.images?.length ? [[id, drafts[id].images]] : []));
  if (kept.length > 0) localStorage.setItem(HAS_IMAGES, 'yes');
  else localStorage.removeItem(HAS_IMAGES);
  await set(HAS_IMAGES, kept);
}

export async function restoreImages(): Promise<void> {
  if (!localStorage.getItem(HAS_IMAGES)) return;
  const { get } = await import('idb-keyval');
  for (const [id, images] of (await get<[string, Image[]][]>(HAS_IMAGES)) ?? [])
    useDrafts.setState((drafts) => ({ [id]: { images, ...drafts[id] } }));
  await keepImages();
}

/** Puts a message back in the composer, ahead of whatever has been typed since. */
export function returnToDraft(thread: Thread, { text, images }: Message): void {
  changeDraft(thread, (draft) => ({
    text: [text, draft.text].filter(Boolean).join('\n\n'),
    images: [...images, ...draft.images],
  }));
}

/** A thread's draft. The first keystroke is saved at once, which also readies the agent; later ones in batches. */
export function useDraft(thread: Thread): Message {
  const draft = draftOf(
    thread,
    useDrafts((drafts) => drafts[thread.id]),
  );
  const saved = useRef({ text: draft.text, at: 0 });

  const save = useEffectEvent(() => {
    if (draft.text === saved.current.text) return;
    saved.current = { text: draft.text, at: Date.now() };
    call('thread.draft', { id: thread.id, text: draft.text }).catch(report);
  });

  useEffect(() => {
    const wait = draft.text === '' || saved.current.text === '' ? 0 : saved.current.at + SAVE_EVERY_MS - Date.now();
    if (wait <= 0) return save();
    const timer = setTimeout(() => save(), wait);
    return () => clearTimeout(timer);
  }, [draft.text]);

  useEffect(() => {
    const leave = () => save();
    window.addEventListener('beforeunload', leave);
    return () => {
      window.removeEventListener('beforeunload', leave);
      leave();
    };
  }, []);

  return draft;
}
