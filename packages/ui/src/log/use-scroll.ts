import { type MouseEvent, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { Log } from './use-log.ts';

/** In screen heights: the next page is fetched this near to an end, and a page is dropped this far from sight. */
const NEAR = 1.5;
const FAR = 6;
const PAGES_KEPT = 4;
const AT_END_PX = 24;
const UNFOLD_MS = 600;

/**
 * Follows the end of the log while the user is there, and pages in and out as they scroll. Away from the end, the
 * browser's scroll anchoring holds the text still. `content` must hold the pages as `[data-page]`.
 */
export function useScroll(log: Log, opensAtEnd: boolean) {
  const viewport = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const place = useRef({ following: opensAtEnd, top: 0, size: '', unfoldedAt: 0 });
  const firstPage = useRef<HTMLElement>(undefined);
  const [following, setFollowing] = useState(opensAtEnd);

  function follow(now: boolean) {
    place.current.following = now;
    setFollowing(now);
  }

  function settle(event: 'scroll' | 'resize') {
    const box = viewport.current;
    if (!box || !log.stretch) return;
    // A zoom or a new window size scrolls the box too, and that is not the user leaving the end.
    const size = `${box.clientWidth} ${box.clientHeight} ${devicePixelRatio}`;
    const cause = size === place.current.size ? event : 'resize';
    place.current.size = size;
    const below = () => box.scrollHeight - box.clientHeight - box.scrollTop;
    const atEnd = below() < AT_END_PX && !log.stretch.newer;

    const pages = [...box.querySelectorAll<HTMLElement>('[data-page]')];
    const moved = box.scrollTop - place.current.top;
    const addedAbove = (firstPage.current?.offsetTop ?? 0) - (pages[0]?.offsetTop ?? 0);
    firstPage.current = pages[0];

    if (cause === 'scroll' && moved < 0 && below() > 1) {
      // A page may have come in above in this very frame, with nothing to hold the text still.
      if (place.current.following && addedAbove > 0) box.scrollTop += addedAbove;
      follow(false);
    } else if (atEnd && (moved > 0 || below() <= 1)) follow(true);
    // What the user unfolds opens downwards from where they clicked.
    else if (cause === 'resize' && Date.now() - place.current.unfoldedAt < UNFOLD_MS) follow(atEnd);

    if (cause === 'resize' && place.current.following) box.scrollTop = box.scrollHeight;
    // Anchoring scrolls the box down, which would hide the user's scroll up from the end.
    box.style.overflowAnchor = place.current.following ? 'none' : 'auto';
    // The browser does not anchor a box that is scrolled to the very top.
    if (log.stretch.older && box.scrollTop < 1) box.scrollTop = 1;
    place.current.top = box.scrollTop;

    const far = (room: number, page?: HTMLElement) =>
      pages.length > PAGES_KEPT && page && room - page.offsetHeight > FAR * box.clientHeight;
    for (const [end, room, page] of [
      ['older', box.scrollTop, pages[0]],
      ['newer', below(), pages.at(-1)],
    ] as const) {
      if (room < NEAR * box.clientHeight) log.extend(end);
      else if (far(room, page)) log.trim(end);
    }
  }

  const onResize = useEffectEvent(() => settle('resize'));
  useEffect(() => {
    const observer = new ResizeObserver(() => onResize());
    for (const element of [viewport.current, content.current]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const opened = log.stretch !== undefined;
  useLayoutEffect(() => {
    if (opened) content.current?.querySelector('[data-target]')?.scrollIntoView({ block: 'start' });
  }, [opened]);

  return {
    viewport,
    content,
    following,
    onScroll: () => settle('scroll'),
    onClickCapture({ target }: MouseEvent) {
      if (target instanceof Element && target.closest('[aria-expanded], summary'))
        place.current.unfoldedAt = Date.now();
    },
    toEnd() {
      place.current.unfoldedAt = 0;
      follow(true);
      if (log.stretch?.newer) log.openAtEnd();
      else settle('resize');
    },
  };
}
