import { formatBytes, plural } from '../controls/format.ts';
import { foundIn, type ProjectMap, shortPath } from '../load-map/map.ts';
import { OpenFile } from '../payload/OpenFile.tsx';

/** What the user is asked to trust. */
export function FilesFound({ map }: { map: ProjectMap }) {
  const rows = [
    ...map.settings.map((path) => ({ path, note: <span className="text-warning">Can run commands</span> })),
    ...foundIn(map)
      .filter(({ path }) => !map.settings.includes(path))
      .map(({ path, bytes }) => ({ path, note: formatBytes(bytes) })),
  ];
  return (
    <div className="flex flex-col gap-1.5">
      <p className="font-medium">{rows.length > 0 ? plural(rows.length, 'file') : 'No files'} for agents found</p>
      <p className="text-muted text-xs">
        Trust lets agents use this repository’s instructions, hooks and settings, which can run commands. Without it
        they are kept out, and you are asked where an agent would load them anyway.
      </p>
      {rows.length > 0 && (
        <ul aria-label="Files found" className="max-h-72 divide-y overflow-y-auto rounded-lg border">
          {rows.map(({ path, note }) => (
            <li key={path} className="flex items-center gap-2 py-1 pr-1 pl-3">
              <span className="min-w-0 flex-1 wrap-anywhere">{shortPath(path, map)}</span>
              <span className="text-muted text-xs tabular-nums">{note}</span>
              <OpenFile path={path} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
