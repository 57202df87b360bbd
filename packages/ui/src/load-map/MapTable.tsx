import { estimateTokens, type LoadStatus } from '@preamble/contract';
import { Fragment, useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Chip, type Tone } from '../controls/Chip.tsx';
import { formatBytes, formatCount, plural } from '../controls/format.ts';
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
  'Tokens Preamble adds': ({ adds }) => adds.map(({ bytes }) => bytes),
};

function reasonOf({ file, added }: MapRow['cells'][string]): string {
  const sentences = [
    file && `${STATUSES[file.status].label}: ${file.reason}`,
    file?.status === 'truncated' && `It reads ${formatBytes(file.loadedBytes)} of ${formatBytes(file.bytes)}`,
    added && `Preamble adds ${formatBytes(added.bytes)}${file ? '' : `: ${added.reason}`}`,
  ];
  return sentences.flatMap((sentence) => (sentence ? sentence.replace(/\.?$/, '.') : [])).join(' ');
}

export function MapTable({ map, rows }: { map: ProjectMap; rows: MapRow[] }) {
  const [chosen, setChosen] = useState<{ path: string; provider: string }>();
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const { columns } = map;
  return (
    <div className="overflow-auto rounded-lg border">
      <table aria-label="Load map" className="w-full">
        <thead className="sticky top-0">
          <tr className="bg-panel text-xs *:px-1.5 *:py-2 *:font-medium">
            <th scope="col" className="pl-3! text-left">
              File
            </th>
            {columns.map(({ provider }) => (
              <th key={provider} scope="col" className="w-22">
                {provider}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map(({ path, bytes, cells }) => {
            const provider = chosen?.path === path ? chosen.provider : undefined;
            const explained = provider && cells[provider];
            return (
              <Fragment key={path}>
                <tr className="border-t">
                  <th scope="row" className="min-w-52 py-1 pl-3 text-left font-normal">
                    <span className="flex min-h-6 items-center gap-1.5">
                      <span className="min-w-0 flex-1 wrap-anywhere">{shortPath(path, map)}</span>
                      {bytes > 0 && (
                        <>
                          <span className="whitespace-nowrap text-muted text-xs tabular-nums">
                            {formatBytes(bytes)}
                          </span>
                          <OpenFile path={path} />
                        </>
                      )}
                    </span>
                  </th>
                  {columns.map((column) => {
                    const open = column.provider === provider;
                    return (
                      <td key={column.provider} className="p-0.5 text-center">
                        <Cell
                          cell={cells[column.provider]}
                          open={open}
                          onToggle={() => setChosen(open ? undefined : { path, provider: column.provider })}
                        />
                      </td>
                    );
                  })}
                </tr>
                {explained && (
                  <tr>
                    <td colSpan={columns.length + 1} className="bg-panel px-3 py-2 text-muted wrap-anywhere">
                      <span className="font-medium text-ink">{provider}</span> · {reasonOf(explained)}
                    </td>
                  </tr>
                )}
              </Fragment>
            );
          })}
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
        <tfoot className="sticky bottom-0 border-t bg-panel text-muted text-xs tabular-nums">
          {Object.entries(TOTALS).map(([label, sizesOf]) => (
            <tr key={label} className="*:py-1">
              <th scope="row" className="pl-3 text-left font-normal">
                {label}
              </th>
              {columns.map((column) => {
                const tokens = estimateTokens(sizesOf(column).reduce((sum, bytes) => sum + bytes, 0));
                return (
                  <td key={column.provider} className="text-center">
                    {tokens ? `~${formatCount(tokens)}` : 0}
                  </td>
                );
              })}
            </tr>
          ))}
        </tfoot>
      </table>
    </div>
  );
}

function Cell({
  cell,
  open,
  onToggle,
}: {
  cell: MapRow['cells'][string] | undefined;
  open: boolean;
  onToggle(): void;
}) {
  if (!cell)
    return (
      <span role="img" aria-label="Not read" title="This agent does not look for it" className="text-edge">
        –
      </span>
    );
  const status = cell.file && STATUSES[cell.file.status];
  return (
    <button
      type="button"
      title={reasonOf(cell)}
      aria-expanded={open}
      className="inline-flex flex-col items-center gap-0.5 rounded-md p-1 align-middle hover:outline hover:outline-edge aria-expanded:outline aria-expanded:outline-accent"
      onClick={onToggle}
    >
      {status && <Chip tone={status.tone}>{status.label}</Chip>}
      {cell.added && <Chip tone="accent">Added</Chip>}
    </button>
  );
}
