import type { Answer } from '@preamble/contract';
import { CircleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { Chip } from '../controls/Chip.tsx';
import { shortcutKey } from '../controls/keys.ts';
import { ScrollArea } from '../controls/ScrollArea.tsx';

export interface RequestProps<Request> {
  request: Request;
  /** How many more wait behind it. */
  waiting: number;
  onAnswer(answer: Answer): void;
}

interface CardProps {
  title: string;
  waiting: number;
  /** Hears Command or Control with a digit. Plain keys would let a message being typed answer by accident. */
  onDigit(index: number): void;
  buttons: ReactNode;
  children: ReactNode;
}

export function Card({ title, waiting, onDigit, buttons, children }: CardProps) {
  const hear = useEffectEvent((event: KeyboardEvent) => {
    const digit = Number(shortcutKey(event));
    if (!digit || event.repeat || document.querySelector('[role=dialog]')) return;
    event.preventDefault();
    onDigit(digit - 1);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => hear(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);

  return (
    <section
      data-request
      aria-label="Request"
      className="flex min-h-0 animate-appear flex-col gap-2 rounded-xl border border-warning/50 bg-raised p-3 shadow-card low:gap-1.5 low:p-2 overflow-y-auto"
    >
      <div className="flex items-start gap-2">
        <CircleAlert className="mt-0.75 text-warning" />
        <h2 className="line-clamp-2 flex-1 font-medium wrap-anywhere">{title}</h2>
        {waiting > 0 && <Chip>{waiting} more</Chip>}
      </div>
      <ScrollArea className="min-h-9 space-y-2 rounded-md empty:hidden">{children}</ScrollArea>
      <div className="@container flex flex-wrap gap-2">{buttons}</div>
    </section>
  );
}
