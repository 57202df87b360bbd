import * as Radix from '@radix-ui/react-dropdown-menu';
import clsx from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface MenuProps extends Pick<Radix.DropdownMenuProps, 'open' | 'onOpenChange'> {
  trigger: ReactElement;
  align?: 'start' | 'end';
  children: ReactNode;
}

/** Not modal: Radix's scroll lock injects a style tag, which the content security policy forbids. */
export function Menu({ trigger, align = 'start', children, ...rest }: MenuProps) {
  return (
    <Radix.Root modal={false} {...rest}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <section aria-label="Menu">
          <Radix.Content
            align={align}
            sideOffset={4}
            collisionPadding={8}
            // The chosen item may have opened a dialog, which keeps the focus.
            onCloseAutoFocus={(event) => document.activeElement !== document.body && event.preventDefault()}
            className="z-60 max-h-(--radix-dropdown-menu-content-available-height) min-w-44 max-w-sm animate-appear overflow-y-auto rounded-lg border bg-raised p-1 shadow-float outline-none"
          >
            {children}
          </Radix.Content>
        </section>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** Makes it a choice, with a tick when true. */
  checked?: boolean;
  /** A second line. */
  hint?: string | undefined;
  danger?: boolean | undefined;
  disabled?: boolean | undefined;
  /** `event.preventDefault()` keeps the menu open. */
  onSelect(event: Event): void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, checked, hint, danger, disabled = false, onSelect, children }: MenuItemProps) {
  return (
    <Radix.Item
      {...(checked === undefined ? {} : { role: 'menuitemcheckbox', 'aria-checked': checked })}
      disabled={disabled}
      onSelect={onSelect}
      className={clsx(
        'flex cursor-default select-none items-center gap-2 rounded-md px-2 py-1 outline-none data-highlighted:bg-fill data-disabled:opacity-45',
        danger && 'text-danger',
      )}
    >
      {Icon && <Icon className={clsx(!danger && 'text-muted')} />}
      <span className="min-w-0 flex-1 wrap-anywhere">
        {children}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
      {checked !== undefined && <Check className={clsx('text-accent', !checked && 'invisible')} />}
    </Radix.Item>
  );
}

export const MenuSeparator = () => <Radix.Separator className="-mx-1 my-1 border-t" />;
