import { AGENT_NAMES, messageOf, type ProviderRecord, type ProviderStatus, reaches } from '@preamble/contract';
import { useEffect, useEffectEvent, useState } from 'react';
import { Button } from '../../controls/Button.tsx';
import { Callout } from '../../controls/Callout.tsx';
import { Confirm } from '../../controls/Confirm.tsx';
import { formatPath } from '../../controls/format.ts';
import { Sentence } from '../../controls/Sentence.tsx';
import { report, toast } from '../../controls/toasts.ts';
import { useSettings } from '../../state/settings.ts';
import { call } from '../../state/shell.ts';
import { goTo } from '../selection.ts';
import { type Form, formOf, providerOf } from './form.ts';
import { LookAgain } from './LookAgain.tsx';
import { ProviderFields } from './ProviderFields.tsx';

interface ProviderEditorProps {
  provider: ProviderRecord;
  status: ProviderStatus | undefined;
  keychain: boolean | undefined;
}

/** Saves when a field is left, or the editor is. */
export function ProviderEditor({ provider, status, keychain }: ProviderEditorProps) {
  const stored = JSON.stringify(provider);
  const [edit, setEdit] = useState(() => ({ form: formOf(provider), dirty: false, stored }));
  const [error, setError] = useState<string>();
  const [deleting, setDeleting] = useState(false);
  if (edit.stored !== stored) setEdit({ ...edit, stored, form: edit.dirty ? edit.form : formOf(provider, edit.form) });

  async function save(form: Form) {
    await call('provider.save', { provider: providerOf(form) });
    setError(undefined);
    setEdit((latest) =>
      latest.form === form ? { ...latest, form: formOf(currently(provider), form), dirty: false } : latest,
    );
  }
  const saveHere = (form: Form) => save(form).catch((error) => setError(messageOf(error)));

  const leave = useEffectEvent(() => {
    if (edit.dirty)
      save(edit.form).catch((error) => toast(`${provider.id} was not changed. ${messageOf(error)}`, { failed: true }));
  });
  useEffect(() => {
    window.addEventListener('beforeunload', leave);
    return () => {
      window.removeEventListener('beforeunload', leave);
      leave();
    };
  }, []);

  function change(change: Partial<Form>, done?: boolean) {
    const form = { ...edit.form, ...change };
    setEdit({ ...edit, form, dirty: true });
    if (done) saveHere(form);
  }

  function remove() {
    setEdit({ ...edit, form: formOf(provider), dirty: false });
    setError(undefined);
    return call('provider.delete', { id: provider.id });
  }

  return (
    <div className="flex flex-col gap-4">
      <div className="flex flex-wrap items-start gap-2">
        <div className="min-w-0 grow basis-40 wrap-anywhere">
          <h3 className="font-medium text-base">{provider.id}</h3>
          <p className="text-muted">
            {AGENT_NAMES[provider.agent]}
            {status?.path && status.path !== provider.command && `, found at ${formatPath(status.path)}`}
          </p>
        </div>
        <Button onClick={() => goTo({ section: 'instructions', providerId: provider.id })}>See what it gets</Button>
        <Button onClick={() => setDeleting(true)}>{provider.builtIn ? 'Reset…' : 'Delete…'}</Button>
      </div>
      {status?.problem && (
        <Callout tone="warning" actions={provider.agent !== 'aider' && <LookAgain />}>
          <Sentence text={status.problem.replace(' in Settings > Providers', ' below')} />
        </Callout>
      )}
      {status?.wrapper && <WrapperNotice provider={provider} file={status.wrapper.file} />}
      <form
        aria-label={`Provider ${provider.id}`}
        className="flex flex-col gap-4"
        onBlur={({ relatedTarget, target }) => {
          // From a variable's name to its value, the row is still half typed.
          if (edit.dirty && relatedTarget !== target.nextElementSibling) saveHere(edit.form);
        }}
        onSubmit={(event) => event.preventDefault()}
        onKeyDown={({ key }) => key === 'Enter' && edit.dirty && saveHere(edit.form)}
      >
        <ProviderFields form={edit.form} keychain={keychain} onChange={change} />
      </form>
      {error ? (
        <Callout tone="danger">Not saved. {error}</Callout>
      ) : (
        <p className="text-muted text-xs">{edit.dirty ? 'Saves when you leave the field' : 'All changes are saved'}</p>
      )}
      {deleting && (
        <Confirm
          title={provider.builtIn ? `Reset ${provider.id}?` : `Delete ${provider.id}?`}
          action={provider.builtIn ? 'Reset provider' : 'Delete provider'}
          danger
          onConfirm={remove}
          onClose={() => setDeleting(false)}
        >
          Its command, arguments, environment and secrets are forgotten.
          {!provider.builtIn &&
            ' Entries that were only for it stay in the list and reach nobody. Its threads keep their history.'}
        </Confirm>
      )}
    </div>
  );
}

const currently = (provider: ProviderRecord): ProviderRecord =>
  useSettings.getState().providers.find(({ id }) => id === provider.id) ?? provider;

function WrapperNotice({ provider, file }: { provider: ProviderRecord; file: string | undefined }) {
  const listed = useSettings(({ entries }) =>
    entries.some(
      (entry) =>
        file &&
        'file' in entry &&
        formatPath(entry.file) === formatPath(file) &&
        entry.enabled &&
        reaches(entry.for, provider),
    ),
  );
  if (file && listed)
    return (
      <Callout>
        This command is a wrapper script. Its rules file, {formatPath(file)}, is sent from Instructions.
      </Callout>
    );
  const add = (file: string) =>
    call('entry.add', {
      projectId: null,
      source: { file: formatPath(file) },
      for: [provider.id],
      required: true,
    }).catch(report);
  return (
    <Callout
      tone="warning"
      actions={
        <Button
          size="sm"
          onClick={() => (file ? add(file) : goTo({ section: 'instructions', providerId: provider.id }))}
        >
          {file ? `Add ${formatPath(file)} for ${provider.id}` : 'Open Instructions'}
        </Button>
      }
    >
      This command is a wrapper script that appends to the system prompt. The agent keeps only one such text, so the
      script’s own would be lost. List its rules file as an entry instead.
    </Callout>
  );
}
