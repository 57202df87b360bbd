import type { LogItem } from '@preamble/contract';

export const PAGE_SIZE = 40;

/** The stretch of a thread's log that is on or near the screen. No page is empty. */
export interface Stretch {
  pages: LogItem[][];
  /** There are items beyond this end. */
  older: boolean;
  newer: boolean;
}

/** Replaces an item in its page, or adds it if the stretch reaches the end of the log. Other pages stay the same arrays. */
export function withItem(stretch: Stretch, item: LogItem): Stretch {
  const { pages } = stretch;
  const last = pages.at(-1) ?? [];
  if (item.id > (last.at(-1)?.id ?? -1)) {
    if (stretch.newer) return stretch;
    const fits = last.length > 0 && last.length < PAGE_SIZE;
    return { ...stretch, pages: fits ? pages.with(-1, [...last, item]) : [...pages, [item]] };
  }
  const index = pages.findLastIndex((page) => page.some(({ id }) => id === item.id));
  const page = pages[index]?.map((old) => (old.id === item.id ? item : old));
  return page ? { ...stretch, pages: pages.with(index, page) } : stretch;
}

export type End = 'older' | 'newer';

export function withPage(stretch: Stretch, end: End, { items, more }: { items: LogItem[]; more: boolean }): Stretch {
  const added = items.length > 0 ? [items] : [];
  return {
    ...stretch,
    [end]: more,
    pages: end === 'older' ? [...added, ...stretch.pages] : [...stretch.pages, ...added],
  };
}

export const withoutPage = (stretch: Stretch, end: End): Stretch => ({
  ...stretch,
  [end]: true,
  pages: end === 'older' ? stretch.pages.slice(1) : stretch.pages.slice(0, -1),
});

const FIRST_SCREEN = 10;

/** The end of a page, in whole turns. It is on screen sooner, and the rest is then paged in above it. */
export function lastTurns({ items, more }: { items: LogItem[]; more: boolean }) {
  const start = items.slice(0, 1 - FIRST_SCREEN).findLastIndex(({ kind }) => kind === 'user');
  return start > 0 ? { items: items.slice(start), more: true } : { items, more };
}
