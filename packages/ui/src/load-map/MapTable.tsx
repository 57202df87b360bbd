import { estimateTokens, type LoadStatus } from '@preamble/contract';
import { type CSSProperties, useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Chip, type Tone } from '../controls/Chip.tsx';
import { formatBytes, formatCount, plural, withShortPaths } from '../controls/format.ts';
import { ScrollArea } from '../controls/ScrollArea.tsx';
import { OpenFile } from '../payload/OpenFile.tsx';
import { type Column, type MapRow, type ProjectMap, shortPath } from './map.ts';

const STATUSES: Record<LoadStatus, { label: string; tone: Tone }> = {
  loaded: { label: 'Loaded', tone: 'success' },
  truncated: { label: 'Cut', tone: 'warning' },
  dropped: { label: 'Dropped', tone: 'danger' },
  skipped: { label: 'Skipped', tone: 'neutral' },
  on_demand: { label: 'On demand', tone: 'neutral' },
  conditional: { label: 'Conditional', tone: 'neutral' },
  unverified: { label: 'Unverified', tone: 'neutral' },
};

const ROWS_AT_ONCE = 100;

const TOTALS: Record<string, (column: Column) => number[]> = {
  'Tokens it loads itself': ({ files }) => files.map(({ loadedBytes }) => loadedBytes),
  'Tokens of added files': ({ adds }) => adds.map(({ bytes }) => bytes),
};

function reasonOf({ file, added }: MapRow['cells'][string]): string {
  const sentences = [
    file && `${STATUSES[file.status].label}: ${file.reason}`,
    file?.status === 'truncated' && `It reads ${formatBytes(file.loadedBytes)} of ${formatBytes(file.bytes)}`,
    added && `Preamble adds ${formatBytes(added.bytes)}${file ? '' : `: ${withShortPaths(added.reason ?? '')}`}`,
  ];
  return sentences.flatMap((sentence) => (sentence ? sentence.replace(/\.?$/, '.') : [])).join(' ');
}

/** Where room is short, a row's name takes a line of its own, above the cells. */
const ROW =
  '@max-4xl:grid @2xl:grid-cols-[repeat(var(--agents),minmax(4.75rem,1fr))] grid-cols-[repeat(auto-fill,minmax(4.75rem,1fr))] @2xl:items-center *:first:col-span-full';

/** Where it is shorter still, the cells wrap, each under its provider's name. */
const NAMED =
  'text-center before:block before:truncate before:text-muted before:text-xs @max-2xl:before:content-[attr(data-provider)]';

interface MapTableProps {
  map: ProjectMap;
  rows: MapRow[];
  /** Also says why a file is loaded whole, which is seldom a question. */
  allReasons: boolean;
}

export function MapTable({ map, rows, allReasons }: MapTableProps) {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const { columns } = map;
  return (
    <ScrollArea className="rounded-lg border">
      <table aria-label="Load map" className="w-full" style={{ '--agents': columns.length } as CSSProperties}>
        <thead className="@max-2xl:sr-only @2xl:sticky top-0">
          <tr className={`${ROW} bg-panel text-xs *:px-1.5 *:py-2 *:font-medium`}>
            <th scope="col" className="@max-4xl:sr-only pl-3! text-left">
              File
            </th>
            {columns.map(({ provider }) => (
              <th key={provider} scope="col" className="@4xl:w-22 wrap-anywhere">
                {provider}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((row) => (
            <FileRow key={row.path} map={map} row={row} allReasons={allReasons} />
          ))}
          {rows.length > shown && (
            <tr className="border-t">
              <td colSpan={columns.length + 1} className="p-1">
                <Button variant="ghost" size="sm" onClick={() => setShown(shown + ROWS_AT_ONCE)}>
                  Show more ({plural(rows.length - shown, 'file')} left)
                </Button>
              </td>
            </tr>
          )}
        </tbody>
        <tfoot className="@4xl:sticky bottom-0 border-t bg-panel text-muted text-xs tabular-nums">
          {Object.entries(TOTALS).map(([label, sizesOf]) => (
            <tr key={label} className={`${ROW} @4xl:*:py-1`}>
              <th scope="row" className="pl-3 text-left font-normal">
                {label}
              </th>
              {columns.map((column) => {
                const tokens = estimateTokens(sizesOf(column).reduce((sum, bytes) => sum + bytes, 0));
                return (
                  <td key={column.provider} data-provider={column.provider} className={NAMED}>
                    {tokens ? `~${formatCount(tokens)}` : 0}
                  </td>
                );
              })}
            </tr>
          ))}
        </tfoot>
      </table>
    </ScrollArea>
  );
}

function FileRow({ map, row: { path, bytes, cells }, allReasons }: Omit<MapTableProps, 'rows'> & { row: MapRow }) {
  const explained = map.columns.flatMap(({ provider }) => {
    const cell = cells[provider];
    return cell && (allReasons || cell.file?.status !== 'loaded') ? { provider, reason: reasonOf(cell) } : [];
  });
  return (
    <>
      <tr className={`${ROW} border-t`}>
        <th scope="row" className="min-w-44 py-1 pr-1 pl-3 text-left font-medium">
          <span className="flex min-h-6 items-center gap-1.5">
            <span className="min-w-0 @4xl:flex-1 wrap-anywhere">{shortPath(path, map)}</span>
            {bytes > 0 && (
              <>
                <span className="whitespace-nowrap font-normal text-muted text-xs tabular-nums">
                  {formatBytes(bytes)}
                </span>
                <OpenFile path={path} />
              </>
            )}
          </span>
        </th>
        {map.columns.map(({ provider }) => (
          <td key={provider} data-provider={provider} className={`p-0.5 ${NAMED}`}>
            <Cell cell={cells[provider]} />
          </td>
        ))}
      </tr>
      {explained.length > 0 && (
        <tr>
          <td colSpan={map.columns.length + 1} className="px-3 pb-2 text-muted text-xs wrap-anywhere">
            {[...Map.groupBy(explained, ({ reason }) => reason)].map(([reason, group]) => (
              <p key={reason} className="sticky left-3 max-w-[calc(100cqw-5rem)]">
                <span className="text-ink">
                  {group.length === map.columns.length ? 'All' : group.map(({ provider }) => provider).join(', ')}
                </span>{' '}
                · {reason}
              </p>
            ))}
          </td>
        </tr>
      )}
    </>
  );
}

function Cell({ cell }: { cell: MapRow['cells'][string] | undefined }) {
  if (!cell)
    return (
      <span role="img" aria-label="Not read" title="This agent does not look for it" className="text-edge">
        –
      </span>
    );
  const status = cell.file && STATUSES[cell.file.status];
  return (
    <span title={reasonOf(cell)} className="inline-flex flex-col items-center gap-0.5 py-1 align-middle">
      {status && <Chip tone={status.tone}>{status.label}</Chip>}
      {cell.added && <Chip tone="accent">Added</Chip>}
    </span>
  );
}
