/** For when the control that has the focus goes away: it moves to the composer, or whatever stands in its place. */
export const focusHome = (): void => document.querySelector<HTMLElement>('[data-home]')?.focus();
