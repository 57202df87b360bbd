import type { Standing } from '@preamble/contract';
import { lazy } from 'react';
import { Deferred } from '../controls/Deferred.tsx';
import { Dialog } from '../controls/Dialog.tsx';

const PayloadView = lazy(async () => ({ default: (await import('../payload/PayloadView.tsx')).PayloadView }));

const STATES: Record<Standing['state'], string> = {
  current: 'The agent has this text.',
  unsent: 'This goes out with your next message.',
  changed_on_disk: 'Files have changed on disk. The agent gets this text when you reload.',
};

interface PayloadDialogProps {
  standing: Standing;
  first: 'text' | 'changes';
  onClose(): void;
}

export function PayloadDialog({ standing: { payload, diff, state }, first, onClose }: PayloadDialogProps) {
  return (
    <Dialog title="What this thread gets" description={STATES[state]} size="lg" onClose={onClose}>
      <div className="flex h-[60vh] flex-col">
        <Deferred>
          <PayloadView payload={payload} diff={diff} first={first} className="flex-1" />
        </Deferred>
      </div>
    </Dialog>
  );
}
