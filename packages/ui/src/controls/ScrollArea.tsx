import clsx from 'clsx';
import type { ComponentProps } from 'react';

/** Scrolls its overflow, by keyboard too. */
export function ScrollArea({ className, ...rest }: ComponentProps<'div'>) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: arrow keys scroll only what has the focus
  return <div tabIndex={0} className={clsx('overflow-auto', className)} {...rest} />;
}
