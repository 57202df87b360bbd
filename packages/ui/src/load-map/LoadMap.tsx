import type { Project } from '@preamble/contract';
import { useDeferredValue, useState } from 'react';
import { Callout } from '../controls/Callout.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { formatPath } from '../controls/format.ts';
import { FolderField } from '../projects/FolderField.tsx';
import { useSettings } from '../state/settings.ts';
import { Findings } from './Findings.tsx';
import { MapTable } from './MapTable.tsx';
import { type ProjectMap, rowsOf, useProjectMap } from './map.ts';

export function LoadMap({ project }: { project: Project }) {
  const [folder, setFolder] = useState(() => formatPath(project.path));
  const providers = useSettings(({ providers }) => providers);
  const mappable = providers.filter(({ agent }) => agent !== 'acp').map(({ id }) => id);
  const { map: latest, error } = useProjectMap(folder.trim() || project.path, mappable);
  const map = useDeferredValue(latest);
  return (
    <div className="flex flex-col gap-3">
      <div>
        <h3 className="font-medium text-base">Load map</h3>
        <p className="text-muted">
          What each agent loads by itself{!project.trusted && ' once you trust this project'}, and what Preamble adds.
          Choose a cell for the reason.
        </p>
      </div>
      <div className="grid max-w-2xl grid-cols-[auto_1fr] items-center gap-3">
        <span className="text-muted">Started in</span>
        <FolderField label="Start folder" projectId={project.id} value={folder} onChange={setFolder} />
      </div>
      {error && <Callout tone="warning">{error}</Callout>}
      {map && <Mapped map={map} project={project} />}
    </div>
  );
}

function Mapped({ map, project }: { map: ProjectMap; project: Project }) {
  if (map.place.project !== project.path) return <Callout>That folder is not part of {project.name}.</Callout>;
  const rows = rowsOf(map);
  return (
    <>
      {rows.length > 0 ? (
        <MapTable map={map} rows={rows} />
      ) : (
        <EmptyState title="No agent finds an instruction file here">
          Write an AGENTS.md in the project’s root, and Preamble sees that every agent gets it.
        </EmptyState>
      )}
      <h3 className="mt-3 font-medium text-base">Findings</h3>
      <Findings map={map} projectId={project.id} />
    </>
  );
}
