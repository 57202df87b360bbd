import { LIMITS, utf8Bytes } from '@preamble/contract';
import clsx from 'clsx';

export function BytesLeft({ text, id }: { text: string; id: string }) {
  const left = LIMITS.field - utf8Bytes(text);
  const size = Math.abs(left);
  return (
    <span id={id} className={clsx('whitespace-nowrap text-xs tabular-nums', left < 0 ? 'text-danger' : 'text-muted')}>
      {size.toLocaleString()} {size === 1 ? 'byte' : 'bytes'} {left < 0 ? 'over the limit' : 'left'}
    </span>
  );
}
