import { estimateTokens, type Part, type Payload } from '@preamble/contract';
import clsx from 'clsx';
import { formatTokens } from '../controls/format.ts';
import { baseName, nameOf } from './parts.ts';

/** Past this many, a part is thinner than the gap beside it. */
const MOST_SEGMENTS = 40;

const GROUPS = {
  rules: { label: 'Your rules', colour: 'bg-accent' },
  fields: { label: 'Role and memory', colour: 'bg-success' },
  repository: { label: 'Repository', colour: 'bg-warning' },
  rest: { label: 'Framing', colour: 'bg-edge' },
};

function groupOf({ origin, kind }: Part) {
  if (origin === 'repository') return GROUPS.repository;
  return kind === 'file' || kind === 'text' ? GROUPS.rules : GROUPS.fields;
}

const sum = (parts: Part[]): number => parts.reduce((total, { bytes }) => total + bytes, 0);

/** Where the tokens go: a segment for each part, in the payload's order. */
export function TokenBar({ payload }: { payload: Payload }) {
  const sent = payload.parts.filter(({ status }) => status === 'sent');
  const rest = { ...GROUPS.rest, bytes: Math.max(0, payload.bytes - sum(sent)) };
  const groups = [...Map.groupBy(sent, groupOf)].map(([group, parts]) => ({ ...group, bytes: sum(parts) }));
  const parts = sent.map((part) => ({ ...groupOf(part), label: nameOf(part), bytes: part.bytes }));
  const largest = sent.toSorted((a, b) => b.bytes - a.bytes)[0];
  return (
    <div className="flex flex-col gap-1.5">
      <div
        role="img"
        aria-label={largest ? `Tokens by part. The largest is ${baseName(largest.source)}.` : 'No tokens'}
        className={clsx('flex h-2 gap-px overflow-hidden rounded-full', !largest && 'bg-fill')}
      >
        {largest &&
          [...(parts.length > MOST_SEGMENTS ? groups : parts), rest].map(({ label, colour, bytes }, index) => (
            <div
              // biome-ignore lint/suspicious/noArrayIndexKey: two parts can have one name
              key={index}
              title={`${label}: ${formatTokens(estimateTokens(bytes))}`}
              style={{ flexGrow: bytes }}
              className={clsx('min-w-0.5 basis-0 opacity-80 hover:opacity-100', colour)}
            />
          ))}
      </div>
      {largest && (
        <ul className="flex flex-wrap gap-x-3 text-muted text-xs">
          {[...groups, rest].map(({ label, colour, bytes }) => (
            <li key={label} title={formatTokens(estimateTokens(bytes))} className="flex items-center gap-1.5">
              <span className={clsx('size-1.5 rounded-full', colour)} />
              {label}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
