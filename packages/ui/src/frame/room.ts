import { useSyncExternalStore } from 'react';

/** How wide the window must be to hold each panel beside the conversation. Else it opens over it. */
const ROOM = { sidebar: '(min-width: 48rem)', details: '(min-width: 68rem)' };

export const hasRoom = (panel: keyof typeof ROOM): boolean => matchMedia(ROOM[panel]).matches;

export function onResize(listener: () => void) {
  window.addEventListener('resize', listener);
  return () => window.removeEventListener('resize', listener);
}

export const useRoom = (panel: keyof typeof ROOM): boolean => useSyncExternalStore(onResize, () => hasRoom(panel));
