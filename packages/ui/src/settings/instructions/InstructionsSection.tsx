import type { Project, ProviderRecord } from '@preamble/contract';
import { useDeferredValue, useMemo } from 'react';
import { Button } from '../../controls/Button.tsx';
import { Callout } from '../../controls/Callout.tsx';
import { Select } from '../../controls/Input.tsx';
import { PayloadView } from '../../payload/PayloadView.tsx';
import { changesPayload } from '../../payload/parts.ts';
import { openDialog } from '../../state/navigation.ts';
import { useQuery } from '../../state/query.ts';
import { useSettings } from '../../state/settings.ts';
import { ProjectSelect } from '../ProjectSelect.tsx';
import { goTo, useSelection } from '../selection.ts';
import { EntryList } from './EntryList.tsx';
import { partsByEntry } from './status.ts';

export function InstructionsSection() {
  const { project, provider } = useSelection();
  return provider && <Instructions project={project} provider={provider} />;
}

function Instructions({ project, provider }: { project: Project | undefined; provider: ProviderRecord }) {
  const providers = useSettings(({ providers }) => providers);
  const folder = project?.path;
  const preview = useQuery('payload.preview', { providers: [provider.id], folder }, changesPayload);
  // An entry for another provider is never opened for this one, and its path can be wrong all the same.
  const filtered = preview.data?.parts.some(({ status }) => status === 'filtered');
  const everyone = { providers: providers.map(({ id }) => id), folder };
  const union = useQuery('payload.preview', filtered ? everyone : null, changesPayload).data;
  const payload = useDeferredValue(preview.data);
  const view = useMemo(
    () => ({ project, provider, parts: partsByEntry(payload), partsForOthers: partsByEntry(union) }),
    [project, provider, payload, union],
  );

  return (
    <div className="flex min-h-0 flex-1 @3xl:flex-row flex-col overflow-y-auto">
      <div className="flex min-w-0 @3xl:flex-6 flex-col gap-6 @3xl:overflow-y-auto p-5">
        <EntryList owner={undefined} view={view} />
        {project ? (
          <EntryList key={project.id} owner={project} view={view} />
        ) : (
          <Callout
            actions={
              <Button size="sm" onClick={() => openDialog({ type: 'add-project' })}>
                Add project
              </Button>
            }
          >
            Each project gets a list of its own, sent after this one.
          </Callout>
        )}
      </div>
      <section
        aria-label="Preview"
        className="flex @max-3xl:h-128 min-w-0 @3xl:flex-5 shrink-0 flex-col gap-3 @max-3xl:border-t @3xl:border-l bg-panel p-5"
      >
        <div className="flex items-center gap-2 whitespace-nowrap">
          <h3 className="font-medium">Preview for</h3>
          <Select
            aria-label="Provider"
            value={provider.id}
            onChange={(event) => goTo({ providerId: event.target.value })}
          >
            {providers.map(({ id }) => (
              <option key={id}>{id}</option>
            ))}
          </Select>
          {project && (
            <>
              in <ProjectSelect project={project} />
            </>
          )}
        </div>
        {project?.trusted === false && (
          <Callout
            tone="warning"
            actions={
              <Button size="sm" onClick={() => goTo({ section: 'projects' })}>
                Review
              </Button>
            }
          >
            {project.name} is not trusted, so its files are not sent.
          </Callout>
        )}
        {preview.error && <Callout tone="danger">{preview.error}</Callout>}
        {payload && <PayloadView payload={payload} className="flex-1" />}
      </section>
    </div>
  );
}
