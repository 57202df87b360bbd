import clsx from 'clsx';
import type { ComponentProps } from 'react';

const TONES = {
  neutral: 'bg-fill text-muted',
  accent: 'bg-accent/10 text-accent',
  success: 'bg-success/10 text-success',
  warning: 'bg-warning/10 text-warning',
  danger: 'bg-danger/10 text-danger',
};

export type Tone = keyof typeof TONES;

export function Chip({ tone = 'neutral', className, ...rest }: ComponentProps<'span'> & { tone?: Tone }) {
  return (
    <span
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs',
        TONES[tone],
        className,
      )}
      {...rest}
    />
  );
}
