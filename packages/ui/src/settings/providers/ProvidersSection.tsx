import { AGENT_NAMES, type ProviderStatus } from '@preamble/contract';
import clsx from 'clsx';
import { Plus } from 'lucide-react';
import { Button } from '../../controls/Button.tsx';
import { useQuery } from '../../state/query.ts';
import { useSettings } from '../../state/settings.ts';
import { Page } from '../layout.tsx';
import { goTo, useSelection } from '../selection.ts';
import { beginProvider, NewProvider, useNewProvider } from './NewProvider.tsx';
import { ProviderEditor } from './ProviderEditor.tsx';

function readiness(status: ProviderStatus): { label: string; colour: string } {
  if (!status.path) return { label: 'Not found', colour: 'border border-muted' };
  return status.problem ? { label: 'Needs attention', colour: 'bg-warning' } : { label: 'Ready', colour: 'bg-success' };
}

export function ProvidersSection() {
  const providers = useSettings(({ providers }) => providers);
  const { provider: chosen } = useSelection();
  const creating = useNewProvider(({ open, form }) => open && form);
  const { data } = useQuery('provider.statuses', {}, ({ type }) => type === 'settings');
  const statusOf = (id: string) => data?.statuses.find((status) => status.id === id);

  function show(providerId: string) {
    goTo({ providerId });
    useNewProvider.setState({ open: false });
  }

  return (
    <div className="@xl:flex min-h-0 flex-1 @max-xl:overflow-y-auto">
      <div className="flex @2xl:w-52 @xl:w-40 shrink-0 flex-col gap-2 overflow-y-auto @xl:border-r @max-xl:border-b p-2">
        <Button icon={Plus} onClick={beginProvider}>
          New provider
        </Button>
        <ul aria-label="Providers" className="flex @xl:flex-col @max-xl:flex-wrap gap-0.5">
          {providers.map(({ id, agent }) => {
            const status = statusOf(id);
            const ready = status && readiness(status);
            return (
              <li key={id}>
                <button
                  type="button"
                  aria-current={!creating && id === chosen?.id}
                  className="flex w-full items-center gap-2 rounded-md px-2.5 py-1.5 text-left hover:bg-fill aria-[current=true]:bg-fill"
                  onClick={() => show(id)}
                >
                  <span className="min-w-0 flex-1 *:block *:truncate">
                    <span className="font-medium">{id}</span>{' '}
                    <span className="text-muted text-xs @max-xl:hidden!">{AGENT_NAMES[agent]}</span>
                  </span>
                  {ready && (
                    <span
                      role="img"
                      aria-label={ready.label}
                      title={ready.label}
                      className={clsx('size-2 rounded-full', ready.colour)}
                    />
                  )}
                </button>
              </li>
            );
          })}
        </ul>
      </div>
      <Page>
        {creating && <NewProvider form={creating} keychain={data?.keychain} />}
        {!creating && chosen && (
          <ProviderEditor key={chosen.id} provider={chosen} status={statusOf(chosen.id)} keychain={data?.keychain} />
        )}
      </Page>
    </div>
  );
}
