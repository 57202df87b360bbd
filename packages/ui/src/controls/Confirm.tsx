import { type ReactNode, useTransition } from 'react';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { report } from './toasts.ts';

interface ConfirmProps {
  title: string;
  /** The words on the button that goes ahead. */
  action: string;
  danger?: boolean;
  disabled?: boolean;
  /** The question stays open if this rejects. */
  onConfirm(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

export function Confirm({ title, action, danger, disabled, onConfirm, onClose, children }: ConfirmProps) {
  const [busy, start] = useTransition();
  return (
    <Dialog
      title={title}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant={danger ? 'danger' : 'primary'}
            disabled={disabled || busy}
            onClick={() => start(() => onConfirm().then(onClose, report))}
          >
            {action}
          </Button>
        </>
      }
    >
      <div className="flex flex-col gap-3 wrap-anywhere">{children}</div>
    </Dialog>
  );
}
