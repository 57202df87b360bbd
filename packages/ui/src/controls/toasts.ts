import { messageOf } from '@preamble/contract';
import { create } from 'zustand';

export interface Toast {
  id: string;
  text: string;
  failed?: boolean;
  undo?: () => unknown;
}

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export function toast(text: string, options: Pick<Toast, 'failed' | 'undo'> = {}): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [
      ...toasts.filter((old) => old.undo || old.text !== text).slice(-2),
      { id: crypto.randomUUID(), text, ...options },
    ],
  }));
}

/** Shows why something failed: `call(...).catch(report)`. */
export const report = (error: unknown): void => toast(messageOf(error), { failed: true });

export const dismiss = (gone: Toast): void =>
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== gone) }));

/** Takes back what a toast tells of; by default, the newest that can be. */
export function undoToast(chosen = useToasts.getState().toasts.findLast(({ undo }) => undo)): void {
  if (!chosen?.undo) return;
  dismiss(chosen);
  Promise.try(chosen.undo).catch(report);
}
