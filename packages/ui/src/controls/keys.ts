import { bridge } from '../state/shell.ts';

const onMac = (): boolean => bridge().platform === 'darwin';

/** The key that was pressed with Command (macOS) or Control (elsewhere) alone, in lower case. */
export function shortcutKey(event: KeyboardEvent): string | undefined {
  if (!(onMac() ? event.metaKey : event.ctrlKey) || event.altKey || event.defaultPrevented) return undefined;
  // By place, because some layouts need Shift for their digits.
  if (/^Digit[1-9]$/.test(event.code)) return event.code.slice(-1);
  return event.shiftKey ? undefined : event.key.toLowerCase();
}

export const shortcutLabel = (key: string): string =>
  `${onMac() ? '⌘' : 'Ctrl+'}${key.replace(/^./, (first) => first.toUpperCase())}`;
