import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ComponentProps } from 'react';

const BOX = 'rounded-md border border-edge bg-raised text-ink aria-invalid:border-danger disabled:opacity-60';

export function Input({ className, ...rest }: ComponentProps<'input'>) {
  return <input spellCheck={false} className={clsx(BOX, 'h-7.5 w-full min-w-0 px-2.5', className)} {...rest} />;
}

/** Grows with its text: bound it with `min-h-*` and `max-h-*`. */
export function Textarea({ className, ...rest }: ComponentProps<'textarea'>) {
  return (
    <textarea
      className={clsx(BOX, 'field-sizing-content block w-full resize-none px-2.5 py-1.5', className)}
      {...rest}
    />
  );
}

export function Select({ className, ...rest }: ComponentProps<'select'>) {
  return (
    <span className={clsx('relative inline-flex min-w-0 items-center', className)}>
      <select className={clsx(BOX, 'h-7.5 w-full appearance-none truncate pr-7 pl-2.5')} {...rest} />
      <ChevronDown className="pointer-events-none absolute right-2 text-muted" />
    </span>
  );
}
