import { estimateTokens, type Part } from '@preamble/contract';
import { Chip } from '../controls/Chip.tsx';
import { formatTokens, withShortPaths } from '../controls/format.ts';
import { OpenFile } from './OpenFile.tsx';
import { nameOf, PART_STATUS } from './parts.ts';

export function PartList({ parts }: { parts: Part[] }) {
  return (
    <ul className="divide-y">
      {parts.map((part, index) => (
        <li
          // biome-ignore lint/suspicious/noArrayIndexKey: a file can be reached twice
          key={index}
          className="flex gap-2 px-3 py-1.5 [contain-intrinsic-size:auto_2.25rem] [content-visibility:auto]"
        >
          <span className="w-18 shrink-0 pt-0.5">
            <Chip tone={PART_STATUS[part.status].tone} className="align-top">
              {PART_STATUS[part.status].label}
            </Chip>
          </span>
          <span className="min-w-0 flex-1 pt-0.5 text-ink wrap-anywhere">
            {nameOf(part)}
            {part.reason && <span className="block text-muted text-xs">{withShortPaths(part.reason)}</span>}
          </span>
          <span className="pt-0.75 text-muted text-xs tabular-nums">
            {part.bytes > 0 && formatTokens(estimateTokens(part.bytes))}
          </span>
          <span className="h-6 w-6 shrink-0">
            {part.kind === 'file' && part.bytes > 0 && <OpenFile path={part.source} />}
          </span>
        </li>
      ))}
    </ul>
  );
}
