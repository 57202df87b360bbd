import { estimateTokens, type LogItem } from '@preamble/contract';
import { lazy } from 'react';
import { Chip } from '../controls/Chip.tsx';
import { Deferred } from '../controls/Deferred.tsx';
import { formatTokens } from '../controls/format.ts';
import { Fold } from '../log/Fold.tsx';

const ReceiptView = lazy(async () => ({ default: (await import('./ReceiptView.tsx')).ReceiptView }));

export function ReceiptRow({ item }: { item: LogItem & { kind: 'receipt' } }) {
  const { sent, native, skipped } = item.counts;
  const summary = [
    sent ? `${sent} sent` : 'nothing to add',
    native && `${native} native`,
    skipped && `${skipped} skipped`,
    item.bytes && formatTokens(estimateTokens(item.bytes)),
  ];
  return (
    <Fold
      label={`Instructions: ${summary.filter(Boolean).join(', ')}`}
      note={item.changed && <Chip tone="accent">Changed</Chip>}
    >
      <Deferred>
        <ReceiptView id={item.receiptId} />
      </Deferred>
    </Fold>
  );
}
