import { AGENT_NAMES } from '@preamble/contract';
import { useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Select } from '../controls/Input.tsx';
import { Sentence } from '../controls/Sentence.tsx';
import { openDialog } from '../state/navigation.ts';
import { useQuery } from '../state/query.ts';
import { useSettings } from '../state/settings.ts';
import { Captioned } from './FormDialog.tsx';

/** The providers that can have threads, those that are ready first. */
export function useProviders() {
  const providers = useSettings((state) => state.providers);
  const statuses = useQuery('provider.statuses', {}).data?.statuses;
  return providers
    .filter(({ agent }) => agent !== 'aider')
    .map(({ id, agent, builtIn }) => {
      const problem = statuses?.find((status) => status.id === id)?.problem;
      const name = builtIn ? AGENT_NAMES[agent] : `${id} (${AGENT_NAMES[agent]})`;
      return { id, problem, label: problem ? `${name} – not ready` : name };
    })
    .sort((a, b) => Number(!!a.problem) - Number(!!b.problem));
}

/** A provider and the field that changes it. It starts as `preferred`, else the first that can run a thread. */
export function useProviderChoice({ preferred, except }: { preferred?: string | undefined; except?: string }) {
  const offered = useProviders().filter(({ id }) => id !== except);
  const [chosen, choose] = useState<string>();
  const { id: provider = '', problem } = offered.find(({ id }) => id === (chosen ?? preferred)) ?? offered[0] ?? {};

  const field = (
    <Captioned caption="Provider">
      <Select aria-label="Provider" value={provider} onChange={(event) => choose(event.target.value)}>
        {offered.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </Select>
      {problem && (
        <div className="flex items-start gap-3 pt-1 text-warning text-xs">
          <p className="flex-1 wrap-anywhere">
            <Sentence text={problem} />
          </p>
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
