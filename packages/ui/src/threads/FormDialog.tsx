import { messageOf } from '@preamble/contract';
import { type ReactNode, useId, useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { closeDialog } from '../state/navigation.ts';

interface FormDialogProps {
  title: string;
  description?: string | undefined;
  /** The label of the button that submits. It has the focus, unless a field asks for it. */
  verb: string;
  onSubmit(): Promise<unknown>;
  children: ReactNode;
}

/** Closes when `onSubmit` succeeds. When it fails, says why and keeps what was typed. */
export function FormDialog({ title, description, verb, onSubmit, children }: FormDialogProps) {
  const form = useId();
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState('');

  function submit() {
    if (busy) return;
    setBusy(true);
    onSubmit()
      .then(closeDialog, (error) => setError(messageOf(error)))
      .finally(() => setBusy(false));
  }

  return (
    <Dialog
      size="sm"
      title={title}
      description={description}
      onClose={closeDialog}
      footer={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button variant="primary" type="submit" form={form} data-autofocus>
            {verb}
          </Button>
        </>
      }
    >
      <form
        id={form}
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        {children}
        {error && (
          <p role="alert" className="text-danger wrap-anywhere">
            {error}
          </p>
        )}
      </form>
    </Dialog>
  );
}

/** A visible caption for a control that carries the same words as its accessible name. */
export function Captioned({ caption, children }: { caption: string; children: ReactNode }) {
  return (
    <div className="flex flex-col gap-1">
      <span aria-hidden className="font-medium text-muted text-xs">
        {caption}
      </span>
      {children}
    </div>
  );
}
