import { estimateTokens, type LogItem } from '@preamble/contract';
import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { Chip } from '../controls/Chip.tsx';
import { formatTokens } from '../controls/format.ts';

const ReceiptView = lazy(async () => ({ default: (await import('./ReceiptView.tsx')).ReceiptView }));

export function ReceiptRow({ item }: { item: LogItem & { kind: 'receipt' } }) {
  const [open, setOpen] = useState(false);
  const { sent, native, skipped } = item.counts;
  const summary = [
    sent ? `${sent} sent` : 'nothing to add',
    native && `${native} native`,
    skipped && `${skipped} skipped`,
    item.bytes && formatTokens(estimateTokens(item.bytes)),
  ];
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        className="flex items-center gap-2 rounded text-left text-muted hover:text-ink"
        onClick={() => setOpen(!open)}
      >
        <ChevronRight className={clsx('transition-transform', open && 'rotate-90')} />
        Instructions: {summary.filter(Boolean).join(', ')}
        {item.changed && <Chip tone="accent">Changed</Chip>}
      </button>
      <Suspense>{open && <ReceiptView id={item.receiptId} />}</Suspense>
    </div>
  );
}
