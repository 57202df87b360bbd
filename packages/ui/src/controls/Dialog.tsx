import * as Radix from '@radix-ui/react-dialog';
import clsx from 'clsx';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from './Button.tsx';
import { focusHome } from './focus.ts';

const SIZES = {
  sm: 'max-h-full w-md',
  md: 'max-h-full w-xl',
  lg: 'max-h-full w-4xl',
  full: 'my-auto h-full max-h-208 w-7xl',
  left: 'mr-auto h-full w-68',
  right: 'ml-auto h-full w-88',
};

interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: keyof typeof SIZES;
  /** No heading, padding or scrolling: the children lay out the whole dialog, a flex column. */
  bare?: boolean;
  footer?: ReactNode;
  onClose(): void;
  children?: ReactNode;
}

/** Open while it is mounted. Focus starts on `data-autofocus`, and returns to where it was, else to `data-home`. */
export function Dialog({ title, description, size = 'md', bare, footer, onClose, children }: DialogProps) {
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        {/* Radix's own overlay injects a style tag, which the content security policy forbids. */}
        <div
          className={clsx(
            'pointer-events-auto fixed inset-0 z-30 flex items-start justify-center bg-scrim p-2',
            size === 'full' && 'md:p-6',
            ['sm', 'md', 'lg'].includes(size) && 'md:p-6 md:pt-[12vh]',
          )}
        >
          <Radix.Content
            {...(description ? {} : { 'aria-describedby': undefined })}
            className={clsx(
              'relative flex max-w-full animate-appear flex-col overflow-hidden rounded-xl border bg-raised shadow-float outline-none',
              SIZES[size],
            )}
            onOpenAutoFocus={(event) => {
              if (!(event.target instanceof HTMLElement)) return;
              event.preventDefault();
              (event.target.querySelector<HTMLElement>('[data-autofocus]') ?? event.target).focus();
            }}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
              if (document.activeElement === document.body) focusHome();
            }}
            onInteractOutside={(event) => {
              if (event.target instanceof Element && event.target.closest('[data-toasts]')) event.preventDefault();
            }}
            onEscapeKeyDown={(event) => {
              if (event.target instanceof Element && event.target.closest('[data-keeps-escape]'))
                event.preventDefault();
            }}
          >
            {bare ? (
              <>
                <Radix.Title className="sr-only">{title}</Radix.Title>
                {children}
              </>
            ) : (
              <>
                <div className="px-5 pt-4 pr-12">
                  <Radix.Title className="font-semibold text-lg wrap-anywhere">{title}</Radix.Title>
                  {description && <Radix.Description className="mt-0.5 text-muted">{description}</Radix.Description>}
                </div>
                <div className="min-h-0 flex-1 overflow-auto px-5 py-4">{children}</div>
                {footer && (
                  <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>
                )}
                <IconButton label="Close" icon={X} className="absolute top-3 right-3" onClick={onClose} />
              </>
            )}
          </Radix.Content>
        </div>
      </Radix.Portal>
    </Radix.Root>
  );
}
