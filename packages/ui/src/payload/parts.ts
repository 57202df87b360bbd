import type { AppEvent, Part, PartStatus } from '@preamble/contract';
import type { Tone } from '../controls/Chip.tsx';
import { formatPath } from '../controls/format.ts';

export const PART_STATUS: Record<PartStatus, { label: string; tone: Tone }> = {
  sent: { label: 'Sent', tone: 'success' },
  native: { label: 'Native', tone: 'accent' },
  duplicate: { label: 'Duplicate', tone: 'neutral' },
  filtered: { label: 'Filtered', tone: 'neutral' },
  disabled: { label: 'Off', tone: 'neutral' },
  skipped: { label: 'Skipped', tone: 'warning' },
};

/** Whether a payload that was worked out before this event may differ now. */
export const changesPayload = ({ type }: AppEvent): boolean =>
  type === 'settings' || type === 'field' || type === 'files';

export const nameOf = (part: Part): string => (part.kind === 'file' ? formatPath(part.source) : part.source);

export const baseName = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;

/** The path from `folder` on; undefined if it lies elsewhere. */
export function pathInside(path: string, folder: string): string | undefined {
  const rest = path.slice(folder.length);
  return path.startsWith(folder) && /^[/\\]./.test(rest) ? rest.slice(1) : undefined;
}
