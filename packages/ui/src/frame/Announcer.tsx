import type { ThreadStatus } from '@preamble/contract';
import { useRef, useState } from 'react';
import { useNavigation } from '../state/navigation.ts';
import { useEvents } from '../state/shell.ts';

const NEWS: Record<ThreadStatus, string> = {
  working: 'is working',
  needs_you: 'needs you',
  failed: 'failed',
  idle: 'finished',
};

/** Tells a screen reader how turns go. A reply is read once, when it is whole, and not as it streams. */
export function Announcer() {
  const [news, setNews] = useState('');
  const statuses = useRef(new Map<string, ThreadStatus>());
  const lastWords = useRef('');

  useEvents((event) => {
    const openId = useNavigation.getState().threadId;
    if (event.type === 'log' && event.item.threadId === openId) {
      const { item } = event;
      if (item.kind === 'assistant' || item.kind === 'error') lastWords.current = item.text;
      if (item.kind === 'user') lastWords.current = '';
    }
    if (event.type !== 'thread') return;
    const { id, title, status } = event.thread;
    const before = statuses.current.get(id);
    statuses.current.set(id, status);
    if (status === (before ?? 'idle') || (status === 'working' && id !== openId)) return;
    const ended = id === openId && (status === 'idle' || status === 'failed');
    setNews(`${title} ${NEWS[status]}. ${ended ? lastWords.current.slice(0, 1000) : ''}`);
  });

  return (
    <section aria-label="Announcements" aria-live="polite" aria-atomic className="sr-only select-none">
      {news}
    </section>
  );
}
