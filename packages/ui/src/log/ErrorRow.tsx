import type { LogItem, Thread } from '@preamble/contract';
import { CircleX } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { type OpenDialog, openDialog } from '../state/navigation.ts';
import { useThreads } from '../state/threads.ts';
import { LongText } from './LongText.tsx';

type ErrorItem = LogItem & { kind: 'error' };

const FIXES: Record<NonNullable<ErrorItem['fixIn']>, { label: string; place(thread: Thread): OpenDialog }> = {
  providers: {
    label: 'Open provider settings',
    place: ({ provider }) => ({ type: 'settings', section: 'providers', providerId: provider }),
  },
  instructions: {
    label: 'Open instructions',
    place: ({ projectId }) => ({ type: 'settings', section: 'instructions', projectId }),
  },
  folder: { label: 'Choose another folder', place: ({ id }) => ({ type: 'move', threadId: id }) },
};

export function ErrorRow({ item }: { item: ErrorItem }) {
  const thread = useThreads(({ whole }) => whole[item.threadId ?? '']);
  const fix = item.fixIn && FIXES[item.fixIn];
  return (
    <div className="my-2 flex gap-2 rounded-lg border border-danger/30 bg-danger/5 px-3 py-2.5">
      <CircleX role="img" aria-label="Error" className="mt-0.75 text-danger" />
      <div className="min-w-0 space-y-2">
        <p className="whitespace-pre-wrap wrap-anywhere">
          <LongText text={item.text} />
        </p>
        {fix && thread && (
          <Button size="sm" onClick={() => openDialog(fix.place(thread))}>
            {fix.label}
          </Button>
        )}
      </div>
    </div>
  );
}
