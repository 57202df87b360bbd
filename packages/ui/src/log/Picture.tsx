import type { Image } from '@preamble/contract';
import clsx from 'clsx';

export function Picture({ image, number, className }: { image: Image; number: number; className: string }) {
  return (
    <img
      alt={`Attachment ${number}`}
      src={`data:${image.mediaType};base64,${image.data}`}
      className={clsx('rounded-md border', className)}
    />
  );
}
