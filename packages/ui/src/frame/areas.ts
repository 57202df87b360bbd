import { focusHome } from '../controls/focus.ts';

/** Where the focus lands in each area of the window, and what counts as being in it. */
const AREAS = [
  { area: 'nav', landing: '[role=tree]' },
  { area: '[role=log]', landing: '[role=log]' },
  { area: '[data-request]', landing: '[data-request] [tabindex]' },
  { area: '[aria-label=Composer]', landing: '[data-home]' },
  { area: 'aside', landing: 'aside textarea' },
];

const TAKES_LETTERS = 'input, textarea, select, [role=menu], [data-request], aside';

/**
 * F6 goes to the next area and Shift+F6 to the previous, past the many buttons of a long log. A letter that nothing
 * else would take, as after a click in the log or on a button that then went away, starts a message.
 */
export function hearAreaKey(event: KeyboardEvent): void {
  const letter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  const stray = letter && !document.activeElement?.closest(TAKES_LETTERS);
  if (!(stray || event.key === 'F6') || document.querySelector('[role=dialog]')) return;
  if (stray) {
    focusHome();
    return;
  }
  const present = AREAS.filter(({ landing }) => document.querySelector(landing));
  const at = present.findIndex(({ area }) => document.activeElement?.closest(area));
  const next = present.at((at + (event.shiftKey ? -1 : 1)) % present.length);
  if (next) document.querySelector<HTMLElement>(next.landing)?.focus();
}
