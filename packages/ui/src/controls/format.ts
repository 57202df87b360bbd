import { useShell } from '../state/shell.ts';

const short = (value: number): number => Number(value.toFixed(value < 10 ? 1 : 0));

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${short(bytes / 1024)} KiB` : `${short(bytes / 1024 ** 2)} MiB`;
}

/** "850", "2.1k", "1M". */
export function formatCount(count: number): string {
  if (count < 1000) return String(count);
  return count < 999_500 ? `${short(count / 1000)}k` : `${short(count / 1e6)}M`;
}

/** "1 file", "3 files". */
export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** An estimate: "~2.1k tokens". */
export const formatTokens = (tokens: number): string => `~${formatCount(tokens)} tokens`;

/** The time for today, else the date too. */
export function formatTime(at: number): string {
  const date = new Date(at);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, today ? { timeStyle: 'short' } : { dateStyle: 'medium', timeStyle: 'short' });
}

/** Characters that hide or reorder text are spelled out: what is approved is what was seen. */
export const spelledOut = (text: string): string =>
  text.replace(/(?![\n\t]|\r\n|\r$)[\p{Cc}\p{Cf}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);

/** With `~` for the home folder. */
export function formatPath(path: string): string {
  const { home } = useShell.getState();
  const rest = path.slice(home.length);
  return home && path.startsWith(home) && /^([/\\]|$)/.test(rest) ? `~${rest}` : path;
}

/** The same for each path in a sentence. */
export function withShortPaths(text: string): string {
  const { home } = useShell.getState();
  return home ? text.replace(new RegExp(`(?<![^\\s(])${RegExp.escape(home)}(?=[/\\\\])`, 'g'), '~') : text;
}
