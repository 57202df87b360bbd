import { type ComponentProps, type ReactNode, useId } from 'react';
import { Input, Textarea } from '../../controls/Input.tsx';
import { PathInput } from '../../projects/PathInput.tsx';
import type { Form } from './form.ts';
import { Variables } from './Variables.tsx';

interface LabelledProps {
  label: string;
  hint?: string;
  children(names: Pick<ComponentProps<'input'>, 'id' | 'aria-describedby'>): ReactNode;
}

export function Labelled({ label, hint, children }: LabelledProps) {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

interface ProviderFieldsProps {
  form: Form;
  keychain: boolean | undefined;
  onChange(change: Partial<Form>, done?: boolean): void;
}

/** How a provider starts its agent. */
export function ProviderFields({ form, keychain, onChange }: ProviderFieldsProps) {
  return (
    <>
      <div className="grid @xl:grid-cols-2 gap-3">
        <Labelled label="Command">
          {(names) => (
            <PathInput
              {...names}
              placeholder="A name on your PATH, or a path"
              value={form.command}
              onChange={(command) => onChange({ command })}
            />
          )}
        </Labelled>
        <Labelled label="Model">
          {(names) => (
            <Input
              {...names}
              placeholder="The agent’s default"
              value={form.model}
              onChange={(event) => onChange({ model: event.target.value })}
            />
          )}
        </Labelled>
      </div>
      <Labelled label="Arguments">
        {(names) => (
          <Textarea
            {...names}
            spellCheck={false}
            placeholder="As you would type them in a terminal"
            className="max-h-40 font-mono text-xs placeholder:font-sans placeholder:text-sm"
            value={form.args}
            onChange={(event) => onChange({ args: event.target.value })}
          />
        )}
      </Labelled>
      <Variables
        variables={form.variables}
        keychain={keychain}
        onChange={(variables, done) => onChange({ variables }, done)}
      />
    </>
  );
}
