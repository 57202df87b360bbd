import { estimateTokens, type Payload } from '@preamble/contract';
import * as Tabs from '@radix-ui/react-tabs';
import clsx from 'clsx';
import { memo } from 'react';
import { Callout } from '../controls/Callout.tsx';
import { CopyButton } from '../controls/CopyButton.tsx';
import { DiffView } from '../controls/DiffView.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { formatBytes, formatTokens } from '../controls/format.ts';
import { Tab } from '../controls/Tab.tsx';
import { PartList } from './PartList.tsx';
import { TokenBar } from './TokenBar.tsx';

const PANEL = 'min-h-0 flex-1 overflow-y-auto';

interface PayloadViewProps {
  payload: Payload;
  /** From the payload before it. */
  diff?: string | null;
  first?: 'text' | 'parts' | 'changes';
  className?: string;
}

/** The one view of a payload: for the preview, a thread's next session and a receipt. */
export const PayloadView = memo(({ payload, diff, first = 'text', className }: PayloadViewProps) => (
  <div className={clsx('flex min-h-0 flex-col gap-3', className)}>
    {payload.refusal && <Callout tone="danger">{payload.refusal}</Callout>}
    <TokenBar payload={payload} />
    <Tabs.Root
      defaultValue={first}
      className="flex min-h-0 flex-1 flex-col overflow-hidden rounded-lg border bg-canvas"
    >
      <div className="flex flex-wrap items-center gap-x-1 border-b px-1">
        <Tabs.List aria-label="Views of the payload" className="flex flex-1">
          <Tab value="text">Exact text</Tab>
          <Tab value="parts">Parts</Tab>
          {diff && <Tab value="changes">Changes</Tab>}
        </Tabs.List>
        <span className="pl-2 text-muted text-xs tabular-nums">
          {payload.bytes > 0 && `${formatBytes(payload.bytes)} · ${formatTokens(estimateTokens(payload.bytes))}`}
        </span>
        {payload.text && <CopyButton text={payload.text} label="Copy the payload" />}
      </div>
      <Tabs.Content value="text" className={PANEL}>
        <ExactText text={payload.text} />
      </Tabs.Content>
      <Tabs.Content value="parts" className={PANEL}>
        <PartList parts={payload.parts} />
        {payload.parts.length === 0 && <Nothing />}
      </Tabs.Content>
      {diff && (
        <Tabs.Content value="changes" className={PANEL}>
          <DiffView diff={diff} className="m-2" />
        </Tabs.Content>
      )}
    </Tabs.Root>
  </div>
));

/** In runs of lines, so that half a megabyte is laid out only as it scrolls into view. */
function ExactText({ text }: { text: string }) {
  if (!text) return <Nothing />;
  return (
    <pre className="whitespace-pre-wrap p-3 font-mono text-ink text-xs wrap-anywhere">
      {text.match(/(?:[^\n]*\n|[^\n]+$){1,60}/g)?.map((run, index) => (
        <span
          // biome-ignore lint/suspicious/noArrayIndexKey: a run is known only by its place
          key={index}
          className={clsx('block', index > 0 && '[contain-intrinsic-size:auto_70lh] [content-visibility:auto]')}
        >
          {run}
        </span>
      ))}
    </pre>
  );
}

const Nothing = () => (
  <EmptyState title="Nothing to add">
    The agent gets the same request as without Preamble. To give it more, add a file or some text to your instructions.
  </EmptyState>
);
