import type { LogItem } from '@preamble/contract';
import { startTransition, useEffect, useEffectEvent, useRef, useState } from 'react';
import { report } from '../controls/toasts.ts';
import { call, useEvents } from '../state/shell.ts';
import { type End, lastTurns, PAGE_SIZE, type Stretch, withItem, withoutPage, withPage } from './pages.ts';

const NOTHING: Stretch = { pages: [], older: false, newer: false };

/** A thread's log, opened at its end or around one item, and kept current. Undefined until the first page is in. */
export function useLog(threadId: string, targetId: number | null) {
  const [stretch, setStretch] = useState<Stretch>();
  const latest = useRef<Stretch>(undefined);
  /** While a page is on its way, the items that arrive wait here, to be laid over it. */
  const held = useRef<LogItem[]>(null);

  function show(next: Stretch) {
    latest.current = next;
    // As a transition, Markdown is parsed in slices between keystrokes.
    startTransition(() => setStretch(next));
  }

  async function load(fetch: () => Promise<Stretch>) {
    const arrived: LogItem[] = [];
    held.current = arrived;
    const next = await fetch().catch((error) => {
      report(error);
      return latest.current ?? NOTHING;
    });
    if (held.current !== arrived) return;
    held.current = null;
    show(arrived.reduce(withItem, next));
  }

  const page = (from: { before?: number | undefined; after?: number | undefined }) =>
    call('log.page', { threadId, limit: PAGE_SIZE, ...from });

  const openAt = (id: number | null) =>
    load(async () => {
      const upTo = withPage(NOTHING, 'older', id === null ? lastTurns(await page({})) : await page({ before: id + 1 }));
      return id === null ? upTo : withPage(upTo, 'newer', await page({ after: id }));
    });

  const open = useEffectEvent(() => openAt(targetId));
  useEffect(() => void open(), []);

  useEvents((event) => {
    if (event.type !== 'log' || (event.item.threadId ?? threadId) !== threadId) return;
    if (held.current) held.current.push(event.item);
    else if (latest.current) show(withItem(latest.current, event.item));
  });

  /** The screen shows all that is known, so what it measures can be acted on. */
  const settled = (end: End) =>
    !held.current && latest.current?.[end] === stretch?.[end] && edgeId(latest.current, end) === edgeId(stretch, end);

  return {
    stretch,
    openAtEnd: () => openAt(null),
    extend(end: End) {
      const from = latest.current;
      if (!from?.[end] || !settled(end)) return;
      load(async () => withPage(from, end, await page({ [end === 'older' ? 'before' : 'after']: edgeId(from, end) })));
    },
    trim(end: End) {
      if (latest.current && settled(end)) show(withoutPage(latest.current, end));
    },
  };
}

const edgeId = (stretch: Stretch | undefined, end: End): number | undefined =>
  (end === 'older' ? stretch?.pages[0]?.[0] : stretch?.pages.at(-1)?.at(-1))?.id;

export type Log = ReturnType<typeof useLog>;
