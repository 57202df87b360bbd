import clsx from 'clsx';
import { shortcutLabel } from './keys.ts';

export function Shortcut({ of, className }: { of: string; className?: string }) {
  return (
    <kbd aria-hidden className={clsx('font-normal font-sans text-xs', className)}>
      {shortcutLabel(of)}
    </kbd>
  );
}
