import type { Message, Thread } from '@preamble/contract';
import { useEffect, useEffectEvent, useRef } from 'react';
import { create } from 'zustand';
import { report } from '../controls/toasts.ts';
import { call } from '../state/shell.ts';

const SAVE_EVERY_MS = 300;

/** The drafts that were touched since launch. The store keeps their text, and sends no event for it. */
const useDrafts = create<Record<string, Message>>(() => ({}));

export function changeDraft(thread: Thread, change: (draft: Message) => Partial<Message>): void {
  useDrafts.setState((drafts) => {
    const draft = drafts[thread.id] ?? { text: thread.draft, images: [] };
    return { [thread.id]: { ...draft, ...change(draft) } };
  });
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
  const draft = useDrafts((drafts) => drafts[thread.id]) ?? { text: thread.draft, images: [] };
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
