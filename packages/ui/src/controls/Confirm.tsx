import type { ReactNode } from 'react';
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
  return (
    <Dialog
      title={title}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant={danger ? 'danger' : 'primary'}
            disabled={disabled}
            onClick={() => onConfirm().then(onClose, report)}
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
