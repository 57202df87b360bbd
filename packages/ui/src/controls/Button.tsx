import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

const BASE =
  'inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium disabled:pointer-events-none disabled:opacity-45';

const VARIANTS = {
  primary: 'bg-accent text-on-accent shadow-card outline-offset-2 hover:bg-accent/90',
  secondary: 'border border-edge bg-raised text-ink shadow-card hover:bg-panel',
  ghost: 'text-muted hover:bg-fill hover:text-ink aria-expanded:text-ink aria-pressed:bg-fill aria-pressed:text-ink',
  danger: 'border border-danger/40 text-danger hover:bg-danger/10',
};

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
  size?: 'sm' | 'md';
  icon?: LucideIcon;
}

export function Button({ variant = 'secondary', size = 'md', icon: Icon, className, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={clsx(BASE, VARIANTS[variant], size === 'sm' ? 'h-6 px-2 text-xs' : 'h-7.5 px-3 text-sm', className)}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

type IconButtonProps = ButtonProps & { label: string; icon: LucideIcon };

export function IconButton({ label, icon: Icon, variant = 'ghost', size = 'md', className, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, VARIANTS[variant], size === 'sm' ? 'size-6' : 'size-7.5', className)}
      {...rest}
    >
      <Icon className={clsx(size === 'md' && 'size-4')} />
    </button>
  );
}
