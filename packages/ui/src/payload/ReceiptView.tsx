import { Callout } from '../controls/Callout.tsx';
import { useQuery } from '../state/query.ts';
import { PayloadView } from './PayloadView.tsx';

export function ReceiptView({ id }: { id: number }) {
  const { data: receipt, error } = useQuery('receipt.get', { id });
  if (!receipt) return error && <Callout tone="danger">{error}</Callout>;
  return (
    <div className="mt-1 flex flex-col gap-1.5">
      <PayloadView payload={receipt} diff={receipt.diff} first="parts" className="max-h-112" />
      <p className="text-muted text-xs wrap-anywhere">
        Channel: {receipt.channel} · <span title={receipt.sha256}>SHA-256 {receipt.sha256.slice(0, 12)}</span>
      </p>
    </div>
  );
}
