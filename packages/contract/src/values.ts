// Apart from the schemas, so that the window can use these without loading zod.
import type { Answer, Effect, Request, ToolCall } from './log.ts';
import type { Preferences, ThreadSummary } from './records.ts';

export const utf8Bytes = (text: string): number => new TextEncoder().encode(text).length;

/** Stands for a stored secret outside the main process. Saving it back keeps the stored value. */
export const MASK = '••••••••';

export const isSecret = (name: string, marked: readonly string[] = []): boolean =>
  marked.includes(name) || /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|HEADERS)($|_)/i.test(name);

/** As in `https://name:password@host`. */
export const holdsPassword = (value: string): boolean => /^\w+:\/\/[^/@\s]*:(?!\$\{\w+\}@)[^/@\s]+@/.test(value);

export const DEFAULT_PREFERENCES: Preferences = {
  theme: 'system',
  hiddenRows: [],
  mode: 'ask',
  notifications: true,
  editor: 'system',
};

export const EDITOR_NAMES: Record<Preferences['editor'], string> = {
  system: 'System default',
  vscode: 'VS Code',
  cursor: 'Cursor',
  zed: 'Zed',
};

/** Handing any other file to the system could run it. */
export const isDocument = (path: string): boolean => /\.(md|mdc|markdown|txt|json|jsonc|toml|ya?ml)$/i.test(path);

export const chosenOption = (request: Request, answer: Answer | null | undefined) =>
  request.type === 'approval' && answer && 'option' in answer
    ? request.options.find(({ id }) => id === answer.option)
    : undefined;

export const effectOf = (request: Request, answer: Answer | null | undefined): Effect | undefined =>
  chosenOption(request, answer)?.effect;

/** How a call ended, where there is something to say. Agents report a denied call as failed. */
export function outcomeOf({ state, approval, exitCode }: ToolCall): string | undefined {
  if (approval === 'deny') return 'denied';
  if (exitCode !== undefined) return `exit ${exitCode}`;
  return state === 'failed' || state === 'stopped' ? state : undefined;
}

export const isBusy = ({ status }: Pick<ThreadSummary, 'status'>): boolean =>
  status === 'working' || status === 'needs_you';

export const FIELD_NAMES = ['instructions', 'memory'] as const;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
