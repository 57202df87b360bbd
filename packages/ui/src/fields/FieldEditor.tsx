import { type FieldRef, LIMITS, utf8Bytes } from '@preamble/contract';
import { lazy, useEffect, useId, useRef, useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Callout } from '../controls/Callout.tsx';
import { Chip } from '../controls/Chip.tsx';
import { Deferred } from '../controls/Deferred.tsx';
import { plural } from '../controls/format.ts';
import { Textarea } from '../controls/Input.tsx';
import { report } from '../controls/toasts.ts';
import { call, useEvents } from '../state/shell.ts';
import { BytesLeft } from './BytesLeft.tsx';
import { flushFields } from './flush.ts';
import { dropDraft, keyOf, putDraft, putField, useDrafts, useFields } from './store.ts';

const Conflict = lazy(async () => ({ default: (await import('./Conflict.tsx')).Conflict }));
const History = lazy(async () => ({ default: (await import('./History.tsx')).History }));

const PAUSE_MS = 300;

interface FieldEditorProps extends FieldRef {
  label: string;
  placeholder: string;
  /** The agent has not yet got the field as it is now. */
  unsent?: boolean | undefined;
}

/** Instructions or memory, saved as the user types. Give it a new `key` for another field. */
export function FieldEditor({ owner, name, label, placeholder, unsent }: FieldEditorProps) {
  const id = useId();
  const key = keyOf({ owner, name });
  const field = useFields((fields) => fields[key]);
  const draft = useDrafts((drafts) => drafts[key]);
  const [showHistory, setShowHistory] = useState(false);
  const edit = useRef<string>(null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);

  useEvents((event) => event.type === 'field' && putField(event.field));
  useEffect(() => {
    flushFields()
      .then(() => call('field.get', { owner, name }))
      .then(putField, report);
    const flush = () => void flushFields();
    window.addEventListener('beforeunload', flush);
    return () => {
      window.removeEventListener('beforeunload', flush);
      flush();
    };
  }, [owner, name]);

  function type(text: string) {
    if (!field) return;
    edit.current ??= crypto.randomUUID();
    clearTimeout(pause.current);
    pause.current = setTimeout(flushFields, PAUSE_MS);
    putDraft({ owner, name, base: field.revision, ...draft, edit: edit.current, text });
  }

  function leave() {
    edit.current = null;
    flushFields();
  }

  const text = draft?.text ?? field?.text ?? '';
  const over = utf8Bytes(text) > LIMITS.field;
  const stuck = over || draft?.conflict || draft?.error;
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex h-6 items-center gap-2">
        <label htmlFor={id} className="truncate font-medium">
          {label}
        </label>
        {stuck ? <Chip tone="danger">Not saved</Chip> : unsent && <Chip tone="accent">Not sent yet</Chip>}
        <Button
          variant="ghost"
          size="sm"
          className="-mr-2 ml-auto"
          aria-label={`History of ${label}`}
          onClick={() => flushFields().then(() => setShowHistory(true))}
        >
          History
        </Button>
      </div>
      <Textarea
        id={id}
        value={text}
        placeholder={placeholder}
        readOnly={!field}
        aria-invalid={over}
        aria-describedby={`${id}-room`}
        className="max-h-72 min-h-19"
        onChange={(event) => type(event.target.value)}
        onBlur={leave}
      />
      <div className="flex justify-between gap-2 text-muted text-xs">
        <span>
          {draft ? !stuck && 'Saving…' : text && 'Saved'}
          {field && field.agentLines.length > 0 && ` · ${plural(field.agentLines.length, 'line')} by the agent`}
        </span>
        <BytesLeft id={`${id}-room`} text={text} />
      </div>
      {over && (
        <Callout
          tone="danger"
          actions={
            <Button size="sm" onClick={() => dropDraft({ owner, name })}>
              Discard this edit
            </Button>
          }
        >
          Too long to save. Your text is kept here: shorten it, or move it to a file and list that in Settings.
        </Callout>
      )}
      {draft?.error && !over && (
        <Callout
          tone="danger"
          actions={
            <Button size="sm" onClick={flushFields}>
              Try again
            </Button>
          }
        >
          Your text is kept here, but could not be saved. {draft.error}
        </Callout>
      )}
      {draft?.conflict && field && (
        <Deferred>
          <Conflict draft={draft} field={field} onChoose={() => document.getElementById(id)?.focus()} />
        </Deferred>
      )}
      {showHistory && (
        <Deferred>
          <History owner={owner} name={name} label={label} onClose={() => setShowHistory(false)} />
        </Deferred>
      )}
    </div>
  );
}
