import { LIMITS, messageOf, utf8Bytes } from '@preamble/contract';
import { useId, useState, useTransition } from 'react';
import { Button } from '../../controls/Button.tsx';
import { Callout } from '../../controls/Callout.tsx';
import { Dialog } from '../../controls/Dialog.tsx';
import { Textarea } from '../../controls/Input.tsx';
import { BytesLeft } from '../../fields/BytesLeft.tsx';

interface TextEntryDialogProps {
  /** Names the entry, or the list that a new one is for. Its draft is kept under this key until it is saved. */
  draftKey: string;
  initial: string;
  onSave(text: string): Promise<unknown>;
  onClose(): void;
}

/** Closing saves. Only Discard loses the text. */
export function TextEntryDialog({ draftKey, initial, onSave, onClose }: TextEntryDialogProps) {
  const id = useId();
  const key = `text-entry/${draftKey}`;
  const [text, setText] = useState(() => localStorage.getItem(key) ?? initial);
  const [error, setError] = useState<string>();
  const [saving, startSaving] = useTransition();
  const over = utf8Bytes(text) > LIMITS.field;

  function type(typed: string) {
    setText(typed);
    setError(undefined);
    localStorage.setItem(key, typed);
  }

  function close() {
    localStorage.removeItem(key);
    onClose();
  }

  function save() {
    if (text === initial || !(initial || text.trim())) return close();
    if (over) return setError('Too long to save. Shorten it, or put it in a file and list that.');
    if (!saving) startSaving(() => onSave(text).then(close, (error) => setError(messageOf(error))));
  }

  return (
    <Dialog
      title={initial ? 'Edit text' : 'Add text'}
      description="Sent as you write it, at its place in the list."
      onClose={save}
      footer={
        <>
          <span className="flex-1">
            <BytesLeft id={id} text={text} />
          </span>
          <Button onClick={close}>Discard</Button>
          <Button variant="primary" onClick={save}>
            Done
          </Button>
        </>
      }
    >
      <Textarea
        data-autofocus
        aria-label="Text"
        aria-describedby={id}
        aria-invalid={over}
        placeholder="For example: answer in English"
        className="max-h-[45vh] min-h-32"
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={(event) => event.key === 'Enter' && (event.metaKey || event.ctrlKey) && save()}
      />
      {error && (
        <Callout tone="danger" className="mt-3">
          {error}
        </Callout>
      )}
    </Dialog>
  );
}
