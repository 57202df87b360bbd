import type { Project } from '@preamble/contract';
import * as Tabs from '@radix-ui/react-tabs';
import { useDeferredValue, useId, useState } from 'react';
import { Callout } from '../controls/Callout.tsx';
import { Chip } from '../controls/Chip.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { formatPath } from '../controls/format.ts';
import { Switch } from '../controls/Switch.tsx';
import { Tab } from '../controls/Tab.tsx';
import { FolderField } from '../projects/FolderField.tsx';
import { useSettings } from '../state/settings.ts';
import { Findings, groupFindings, isMadeUpFor, SEVERITIES } from './Findings.tsx';
import { MapTable } from './MapTable.tsx';
import { type ProjectMap, rowsOf, useProjectMap } from './map.ts';

export function LoadMap({ project }: { project: Project }) {
  const [folder, setFolder] = useState(() => formatPath(project.path));
  const providers = useSettings(({ providers }) => providers);
  const mappable = providers.filter(({ agent }) => agent !== 'acp').map(({ id }) => id);
  const { map: latest, error } = useProjectMap(folder.trim() || project.path, mappable);
  const found = useDeferredValue(latest);
  const map = found?.place.project === project.path ? found : undefined;
  const findings = groupFindings(map?.findings ?? []);
  const worst = map && findings.find(({ finding }) => !isMadeUpFor(finding, map))?.finding.severity;
  return (
    <Tabs.Root defaultValue="map" className="flex min-h-80 low:shrink-0 flex-col gap-3">
      <div className="flex flex-wrap-reverse items-start justify-between gap-x-6 gap-y-1 border-b">
        <Tabs.List aria-label="Views of the project" className="flex">
          <Tab value="map">Load map</Tab>
          <Tab value="findings">
            Findings{' '}
            {findings.length > 0 && <Chip tone={worst ? SEVERITIES[worst].tone : 'neutral'}>{findings.length}</Chip>}
          </Tab>
        </Tabs.List>
        <div className="mb-1.5 grid max-w-lg grow grid-cols-[auto_1fr] items-center gap-2">
          <span className="text-muted">Started in</span>
          <FolderField label="Start folder" projectId={project.id} value={folder} onChange={setFolder} />
        </div>
      </div>
      {error && <Callout tone="warning">{error}</Callout>}
      {found && !map && <Callout>That folder is not part of {project.name}.</Callout>}
      <Tabs.Content value="map" tabIndex={-1} className="flex min-h-0 flex-col outline-none">
        {map && <Files map={map} trusted={project.trusted} />}
      </Tabs.Content>
      <Tabs.Content value="findings" tabIndex={-1} className="flex min-h-0 flex-col outline-none">
        {map && <Findings groups={findings} map={map} project={project} />}
      </Tabs.Content>
    </Tabs.Root>
  );
}

function Files({ map, trusted }: { map: ProjectMap; trusted: boolean }) {
  const id = useId();
  const [allReasons, setAllReasons] = useState(false);
  const rows = rowsOf(map);
  if (rows.length === 0)
    return (
      <EmptyState title="No agent finds an instruction file here">
        Write an AGENTS.md in the project’s root, and Preamble sees that every agent gets it.
      </EmptyState>
    );
  return (
    <>
      <div className="mb-2 flex flex-wrap items-center gap-x-2 text-muted">
        <p className="grow">
          What each agent loads by itself{!trusted && ' once you trust this project'}, and what Preamble adds.
        </p>
        <label htmlFor={id}>Explain loaded files too</label>
        <Switch id={id} checked={allReasons} onCheckedChange={setAllReasons} />
      </div>
      <MapTable map={map} rows={rows} allReasons={allReasons} />
    </>
  );
}
