import { AGENT_NAMES } from '@preamble/contract';
import { useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Select } from '../controls/Input.tsx';
import { openDialog } from '../state/navigation.ts';
import { useQuery } from '../state/query.ts';
import { useSettings } from '../state/settings.ts';
import { Captioned } from './FormDialog.tsx';

/** A provider and the field that changes it. It starts as `preferred`, else the first that can run a thread. */
export function useProviderChoice({ preferred, except }: { preferred?: string | undefined; except?: string }) {
  const providers = useSettings((state) => state.providers).filter(
    ({ id, agent }) => agent !== 'aider' && id !== except,
  );
  const statuses = useQuery('provider.statuses', {}).data?.statuses;
  const [chosen, choose] = useState<string>();
  const problemOf = (id?: string) => statuses?.find((status) => status.id === id)?.problem;
  const ordered = providers.toSorted((a, b) => Number(!!problemOf(a.id)) - Number(!!problemOf(b.id)));
  const provider = (ordered.find(({ id }) => id === (chosen ?? preferred)) ?? ordered[0])?.id ?? '';

  const field = (
    <Captioned caption="Provider">
      <Select aria-label="Provider" value={provider} onChange={(event) => choose(event.target.value)}>
        {ordered.map(({ id, agent, builtIn }) => (
          <option key={id} value={id}>
            {builtIn ? AGENT_NAMES[agent] : `${id} (${AGENT_NAMES[agent]})`}
            {problemOf(id) && ' – not ready'}
          </option>
        ))}
      </Select>
      {problemOf(provider) && (
        <div className="flex items-start gap-3 pt-1 text-warning text-xs">
          <p className="flex-1 wrap-anywhere">{problemOf(provider)}</p>
          <Button
            size="sm"
            onClick={() => openDialog({ type: 'settings', section: 'providers', providerId: provider })}
          >
            Set it up
          </Button>
        </div>
      )}
    </Captioned>
  );
  return { provider, field };
}
