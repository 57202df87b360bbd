import { isSecret, MASK } from '@preamble/contract';
import { Lock, LockOpen, Plus, X } from 'lucide-react';
import type { ClipboardEvent } from 'react';
import { Button, IconButton } from '../../controls/Button.tsx';
import { Input } from '../../controls/Input.tsx';
import { type Variable, variable, variablesIn } from './form.ts';

const EXAMPLES: Record<string, string> = { ANTHROPIC_BASE_URL: 'such as http://127.0.0.1:8317' };

/** It names a variable of the user's environment, and so gives nothing away. */
const isReference = (value: string): boolean => /^\$\{\w+\}$/.test(value);

interface VariablesProps {
  variables: Variable[];
  keychain: boolean | undefined;
  /** `done`: the change was a click, with no more typing to wait for. */
  onChange(variables: Variable[], done?: boolean): void;
}

export function Variables({ variables, keychain, onChange }: VariablesProps) {
  const changed = (key: string, change: Partial<Variable>) =>
    variables.map((row) => (row.key === key ? { ...row, ...change } : row));

  function paste(event: ClipboardEvent) {
    const pasted = variablesIn(event.clipboardData.getData('text'));
    if (pasted.length === 0) return;
    event.preventDefault();
    const kept = variables.filter(({ name, value }) => (name || value) && !pasted.some((row) => row.name === name));
    onChange([...kept, ...pasted], true);
  }

  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1 font-medium">Environment</legend>
      {variables.map(({ key, name, value, marked }) => {
        const secret = marked || isSecret(name);
        return (
          <div key={key} className="grid grid-cols-[1fr_1fr_auto_auto] gap-1.5">
            <Input
              aria-label="Variable name"
              placeholder="NAME"
              className="font-mono text-xs"
              autoFocus={!name}
              // A stored secret is found by its name.
              readOnly={value === MASK}
              value={name}
              onChange={(event) => onChange(changed(key, { name: event.target.value.trim() }))}
              onPaste={paste}
            />
            <Input
              aria-label={`Value of ${name || 'the new variable'}`}
              type={secret && !isReference(value) ? 'password' : 'text'}
              placeholder={EXAMPLES[name] ?? 'value'}
              className="font-mono text-xs"
              value={value}
              onFocus={(event) => value === MASK && event.target.select()}
              onChange={({ target }) =>
                onChange(changed(key, { value: value === MASK ? target.value.replaceAll('•', '') : target.value }))
              }
            />
            <IconButton
              label={`Keep ${name || 'the new variable'} secret`}
              icon={secret ? Lock : LockOpen}
              aria-pressed={secret}
              className={secret ? 'text-accent! opacity-100!' : ''}
              disabled={isSecret(name)}
              onClick={() => onChange(changed(key, { marked: !marked }), true)}
            />
            <IconButton
              label={`Remove ${name || 'the new variable'}`}
              icon={X}
              onClick={() =>
                onChange(
                  variables.filter((row) => row.key !== key),
                  true,
                )
              }
            />
          </div>
        );
      })}
      <Button size="sm" icon={Plus} className="self-start" onClick={() => onChange([...variables, variable()])}>
        Add variable
      </Button>
      <p className="text-muted text-xs">
        <code>$&#123;NAME&#125;</code> takes a value from your own environment. Paste <code>export</code> lines into a
        name to add them all.
      </p>
      {keychain !== undefined && variables.some(({ name, marked }) => marked || isSecret(name)) && (
        <p className="flex gap-1.5 text-muted text-xs">
          <Lock className="mt-0.5 size-3" />
          {keychain
            ? 'Secrets are encrypted with the system’s keychain, and never exported.'
            : 'This system has no keychain, so secrets are kept unencrypted in Preamble’s private store. They are never exported.'}
        </p>
      )}
    </fieldset>
  );
}
