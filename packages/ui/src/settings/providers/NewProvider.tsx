import { AGENT_NAMES, AGENTS, type Agent, defaultProvider, messageOf } from '@preamble/contract';
import { type FormEvent, useState } from 'react';
import { create } from 'zustand';
import { Button } from '../../controls/Button.tsx';
import { Callout } from '../../controls/Callout.tsx';
import { formatPath } from '../../controls/format.ts';
import { Input, Select } from '../../controls/Input.tsx';
import { report, toast } from '../../controls/toasts.ts';
import { PathInput } from '../../projects/PathInput.tsx';
import { useSettings } from '../../state/settings.ts';
import { call } from '../../state/shell.ts';
import { goTo } from '../selection.ts';
import { type Form, providerOf, variable } from './form.ts';
import { Labelled, ProviderFields } from './ProviderFields.tsx';

/** What points an agent at another backend. They are offered as empty rows, and left out if they stay empty. */
const OFFERED: Partial<Record<Agent, string[]>> = { claude: ['ANTHROPIC_BASE_URL', 'ANTHROPIC_AUTH_TOKEN'] };

function startFor(agent: Agent): Pick<Form, 'agent' | 'command' | 'variables'> {
  const stock = useSettings.getState().providers.find(({ id }) => id === agent);
  const command = agent === 'acp' ? '' : (stock ?? defaultProvider(agent)).command;
  return { agent, command, variables: (OFFERED[agent] ?? []).map((name) => variable(name)) };
}

const withoutOffers = ({ agent, variables }: Form) =>
  variables.filter(({ name, value }) => value || !OFFERED[agent]?.includes(name));

/** The form outlasts a visit elsewhere. It may hold a secret, so it stays off the disk. */
export const useNewProvider = create<{ open: boolean; form: Form | null; rules: string }>(() => ({
  open: false,
  form: null,
  rules: '',
}));

export const beginProvider = (): void =>
  useNewProvider.setState(({ form }) => ({
    open: true,
    form: form ?? { id: '', args: '', model: '', ...startFor('claude') },
  }));

interface NewProviderProps {
  form: Form;
  keychain: boolean | undefined;
}

export function NewProvider({ form, keychain }: NewProviderProps) {
  const rules = useNewProvider(({ rules }) => rules);
  const file = rules.trim();
  const forEveryone = useSettings(({ entries }) => entries).filter(
    (entry) =>
      !entry.projectId &&
      'file' in entry &&
      formatPath(entry.file) === formatPath(file) &&
      entry.enabled &&
      entry.for.includes('*'),
  );
  const discard = () => useNewProvider.setState(useNewProvider.getInitialState());
  const [error, setError] = useState<string>();
  const change = (change: Partial<Form>) => useNewProvider.setState({ form: { ...form, ...change } });

  async function narrow(provider: string) {
    const aim = (filter: string) =>
      Promise.all(forEveryone.map(({ id }) => call('entry.update', { id, for: [filter] })));
    await aim(provider);
    toast(`${file} no longer reaches everyone, only ${provider}`, { undo: () => aim('*') });
  }

  async function submit(event: FormEvent) {
    event.preventDefault();
    const provider = providerOf({ ...form, variables: withoutOffers(form) });
    await call('provider.save', { provider, create: true });
    if (forEveryone.length > 0) await narrow(provider.id).catch(report);
    else if (file) await call('entry.add', { projectId: null, source: { file }, for: [provider.id] }).catch(report);
    goTo({ providerId: provider.id });
    discard();
  }

  function chooseAgent(agent: Agent) {
    const start = startFor(agent);
    const own = withoutOffers(form);
    change({ ...start, variables: own.length > 0 ? own : start.variables });
  }

  return (
    <form
      aria-label="New provider"
      className="flex flex-col gap-4"
      onSubmit={(event) => submit(event).catch((error) => setError(messageOf(error)))}
    >
      <div>
        <h3 className="font-medium text-base">New provider</h3>
        <p className="text-muted">An agent with another backend, account or model, and with rules of its own.</p>
      </div>
      <div className="grid @xl:grid-cols-2 gap-3">
        <Labelled label="Name">
          {(names) => (
            <Input
              {...names}
              autoFocus
              required
              placeholder="Such as claudex"
              value={form.id}
              onChange={(event) => change({ id: event.target.value })}
            />
          )}
        </Labelled>
        <Labelled label="Agent">
          {(names) => (
            <Select {...names} value={form.agent} onChange={(event) => chooseAgent(event.target.value as Agent)}>
              {AGENTS.map((agent) => (
                <option key={agent} value={agent}>
                  {AGENT_NAMES[agent]}
                </option>
              ))}
            </Select>
          )}
        </Labelled>
      </div>
      <ProviderFields form={form} keychain={keychain} onChange={change} />
      <Labelled
        label="Rules file"
        hint={
          forEveryone.length > 0
            ? 'It is listed for everyone now, and will be for this provider only.'
            : 'Optional. It is listed in Instructions, for this provider only.'
        }
      >
        {(names) => (
          <PathInput
            {...names}
            placeholder="Such as ~/CLAUDEX.md"
            value={rules}
            onChange={(rules) => useNewProvider.setState({ rules })}
          />
        )}
      </Labelled>
      {error && <Callout tone="danger">{error}</Callout>}
      <div className="flex gap-2">
        <Button type="submit" variant="primary">
          Create provider
        </Button>
        <Button onClick={discard}>Cancel</Button>
      </div>
    </form>
  );
}
