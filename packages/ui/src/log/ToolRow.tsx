import { type LogItem, outcomeOf, type ToolCall } from '@preamble/contract';
import clsx from 'clsx';
import {
  Bot,
  FilePen,
  FileText,
  LoaderCircle,
  type LucideIcon,
  Search,
  ShieldCheck,
  SquareTerminal,
  Wrench,
} from 'lucide-react';
import { useState } from 'react';
import { CopyButton } from '../controls/CopyButton.tsx';
import { ScrollArea } from '../controls/ScrollArea.tsx';
import { useQuery } from '../state/query.ts';
import { EditCount, Edits } from './Edits.tsx';
import { Fold } from './Fold.tsx';
import { LongText } from './LongText.tsx';

type ToolItem = LogItem & { kind: 'tool' };

const ICONS: Record<ToolCall['action'], LucideIcon> = {
  command: SquareTerminal,
  read: FileText,
  edit: FilePen,
  search: Search,
  agent: Bot,
  other: Wrench,
};

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with Escape
const TERMINAL_CODES = /\u001b\[[\d;?]*[A-Za-z]/g;

export const hasFailed = ({ state, approval, exitCode }: ToolCall): boolean =>
  approval !== 'deny' && (state === 'failed' || Boolean(exitCode));

export function ToolRow({ item, onToggle }: { item: ToolItem; onToggle(open: boolean): void }) {
  return (
    <Fold icon={ICONS[item.action]} label={item.title} onToggle={onToggle} note={<Progress call={item} />}>
      <ToolDetail item={item} />
    </Fold>
  );
}

function Progress({ call }: { call: ToolCall }) {
  const { state, approval, edits = [] } = call;
  if (approval === 'open') return <span className="shrink-0 text-warning text-xs">waiting for you</span>;
  const outcome = outcomeOf(call);
  const allowed = approval === 'allow' || approval === 'always';
  return (
    <>
      {allowed && <ShieldCheck role="img" aria-label="allowed by you" className="size-3" />}
      {state === 'running' && !outcome && (
        <LoaderCircle role="img" aria-label="running" className="size-3 animate-spin" />
      )}
      {edits.length > 0 && !outcome && <EditCount edits={edits} />}
      {outcome && <span className={clsx('shrink-0 text-xs', hasFailed(call) && 'text-danger')}>{outcome}</span>}
    </>
  );
}

function ToolDetail({ item }: { item: ToolItem }) {
  const [openedLive] = useState(item.state === 'running');
  const asked = item.abridged ? { id: item.id } : null;
  const { data, error } = useQuery('log.item', asked, (event) => event.type === 'log' && event.item.id === item.id);
  const whole = item.abridged ? data : item;
  if (whole?.kind !== 'tool') return error && <p className="text-danger">{error}</p>;
  const edited = whole.edits !== undefined && whole.edits.length > 0;
  return (
    <>
      {edited ? (
        <Edits edits={whole.edits} made={whole.state === 'done'} />
      ) : (
        <Listing name="Input" text={whole.input} />
      )}
      <Listing name="Output" text={whole.output.replace(TERMINAL_CODES, '')} fromEnd={openedLive} />
      {!edited && !whole.output && whole.state !== 'running' && <p className="text-muted text-xs">No output</p>}
    </>
  );
}

/** `fromEnd` starts at the end, and stays there as the text grows unless the user scrolls. */
function Listing({ name, text, fromEnd }: { name: string; text: string; fromEnd?: boolean }) {
  if (!text) return null;
  return (
    <figure className="overflow-hidden rounded-md border bg-panel">
      <figcaption className="flex items-center justify-between pt-0.5 pr-0.5 pl-2.5 text-muted text-xs">
        {name}
        <CopyButton text={text} label={`Copy ${name.toLowerCase()}`} />
      </figcaption>
      <ScrollArea
        className={clsx(
          'max-h-72 whitespace-pre-wrap px-2.5 pb-2 font-mono text-xs wrap-anywhere',
          fromEnd && 'flex flex-col-reverse',
        )}
      >
        <div>
          <LongText text={text} />
        </div>
      </ScrollArea>
    </figure>
  );
}
