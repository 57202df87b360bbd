import { AGENT_NAMES, type Project } from '@preamble/contract';
import { Check } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { Callout } from '../controls/Callout.tsx';
import { Chip } from '../controls/Chip.tsx';
import { formatPath } from '../controls/format.ts';
import { report } from '../controls/toasts.ts';
import { AddProject } from '../projects/AddProject.tsx';
import { LookAgain } from '../settings/providers/LookAgain.tsx';
import { openDialog } from '../state/navigation.ts';
import { useQuery } from '../state/query.ts';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { startThread } from '../threads/start.ts';

/** With a thread ready to send; or, where no agent can run one, at the project's load map. */
async function begin(project: Project, folder: string) {
  const { statuses } = await call('provider.statuses', {});
  const ready = useSettings
    .getState()
    .providers.find(({ id, agent }) => agent !== 'aider' && statuses.some((it) => it.id === id && !it.problem));
  if (!ready) return openDialog({ type: 'settings', section: 'projects', projectId: project.id });
  await startThread({ folder, provider: ready.id });
}

export function FirstMinute() {
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-xl flex-col gap-6 px-6 pt-[7vh] pb-4">
        <div>
          <h1 className="font-semibold text-xl">Welcome to Preamble</h1>
          <p className="mt-1 text-base text-muted">
            Run your coding agents on your own instructions, and see exactly what each one was sent.
          </p>
        </div>
        <div className="flex flex-col gap-2">
          <h2 className="font-medium">Agents on this computer</h2>
          <AgentsFound />
        </div>
        <div className="flex flex-col gap-2">
          <h2 className="font-medium">Choose a folder to work in</h2>
          <AddProject surface="page" onAdded={(project, folder) => begin(project, folder).catch(report)} />
        </div>
      </div>
    </div>
  );
}

function AgentsFound() {
  const providers = useSettings(({ providers }) => providers);
  const { data, error } = useQuery('provider.statuses', {}, ({ type }) => type === 'settings');
  if (!data) return <p className="h-11 text-muted">{error ?? 'Looking…'}</p>;
  const agents = providers.map(({ id, agent, builtIn }) => ({
    name: builtIn ? AGENT_NAMES[agent] : id,
    path: data.statuses.find((status) => status.id === id)?.path,
  }));
  const found = agents.filter(({ path }) => path);
  const missing = agents.filter(({ path }) => !path).map(({ name }) => name);
  if (found.length === 0)
    return (
      <Callout
        actions={
          <>
            <LookAgain />
            <Button size="sm" onClick={() => openDialog({ type: 'settings', section: 'providers' })}>
              Open Providers
            </Button>
          </>
        }
      >
        No agent was found. Install one, such as Claude Code or Codex, or give its path in Providers. Settings, the
        preview and the load map work without one.
      </Callout>
    );
  return (
    <div className="flex min-h-11 flex-col gap-1.5">
      <ul aria-label="Agents found" className="flex flex-wrap gap-1.5">
        {found.map(({ name, path }) => (
          <li key={name} className="flex">
            <Chip tone="success" title={formatPath(path ?? '')}>
              <Check />
              {name}
            </Chip>
          </li>
        ))}
      </ul>
      {missing.length > 0 && <p className="text-muted text-xs">Not found: {missing.join(', ')}</p>}
    </div>
  );
}
