import type { MappedFile, Output, Part } from '@preamble/contract';
import { useEffect, useState } from 'react';
import { formatPath } from '../controls/format.ts';
import { pathInside } from '../payload/parts.ts';
import { useQuery } from '../state/query.ts';

export type ProjectMap = Output<'project.map'>;
export type Column = ProjectMap['columns'][number];

const PAUSE_MS = 200;

/** The load map from a folder, kept up to date. While a path is being typed, it waits for a pause. */
export function useProjectMap(typed: string, providers?: string[]) {
  const [folder, setFolder] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setFolder(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, error, loading } = useQuery(
    'project.map',
    folder.trim() ? { folder, providers } : null,
    ({ type }) => type === 'files' || type === 'settings',
  );
  return { map: data, error, loading: loading || folder !== typed };
}

export interface MapRow {
  path: string;
  bytes: number;
  inProject: boolean;
  /** By provider. */
  cells: Record<string, { file?: MappedFile; added?: Part }>;
}

/** Files down: the project's own first, those nearest its root at the top. */
export function rowsOf({ columns }: ProjectMap): MapRow[] {
  const rows = new Map<string, MapRow>();
  function put(path: string, bytes: number, inProject: boolean, provider: string, cell: MapRow['cells'][string]) {
    const row = rows.get(path) ?? { path, bytes, inProject, cells: {} };
    row.bytes = Math.max(row.bytes, bytes);
    row.cells[provider] = { ...cell, ...row.cells[provider] };
    rows.set(path, row);
  }
  for (const { provider, files } of columns)
    for (const file of files) put(file.path, file.bytes, file.scope === 'project', provider, { file });
  for (const { provider, adds } of columns)
    for (const added of adds) put(added.source, added.bytes, added.origin === 'repository', provider, { added });
  const depth = ({ path }: MapRow) => path.split(/[/\\]/).length;
  return [...rows.values()].sort(
    (a, b) => Number(b.inProject) - Number(a.inProject) || depth(a) - depth(b) || a.path.localeCompare(b.path),
  );
}

/** The project's own files that have something to say. The map also lists imports that are not there. */
export const foundIn = (map: ProjectMap): MapRow[] =>
  rowsOf(map).filter(({ inProject, bytes }) => inProject && bytes > 0);

/** Relative to the repository's root, where it lies inside. */
export const shortPath = (path: string, { place }: ProjectMap): string =>
  pathInside(path, place.root) ?? formatPath(path);
