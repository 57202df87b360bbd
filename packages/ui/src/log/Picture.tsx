import type { Image } from '@preamble/contract';
import clsx from 'clsx';
import { lazy, useState } from 'react';
import { Deferred } from '../controls/Deferred.tsx';

const Dialog = lazy(async () => ({ default: (await import('../controls/Dialog.tsx')).Dialog }));

/** A thumbnail that opens to the whole image. */
export function Picture({ image, number, className }: { image: Image; number: number; className: string }) {
  const [open, setOpen] = useState(false);
  const name = `Attachment ${number}`;
  const source = `data:${image.mediaType};base64,${image.data}`;
  return (
    <>
      <button type="button" title="Enlarge" className="block cursor-zoom-in rounded-md" onClick={() => setOpen(true)}>
        <img alt={name} src={source} className={clsx('rounded-md border', className)} />
      </button>
      {open && (
        <Deferred>
          <Dialog size="full" title={name} onClose={() => setOpen(false)}>
            <img alt={name} src={source} className="size-full object-scale-down" />
          </Dialog>
        </Deferred>
      )}
    </>
  );
}
