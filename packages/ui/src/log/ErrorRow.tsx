import type { LogItem } from '@preamble/contract';
import { CircleX } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { Sentence } from '../controls/Sentence.tsx';
import { openDialog } from '../state/navigation.ts';
import { useThreads } from '../state/threads.ts';
import { FIXES } from './fixes.ts';
import { LongText } from './LongText.tsx';

/** Anything longer is an agent's own output. */
const SENTENCE = 4000;

export function ErrorRow({ item }: { item: LogItem & { kind: 'error' } }) {
  const thread = useThreads(({ whole }) => whole[item.threadId ?? '']);
  const fix = item.fixIn && FIXES[item.fixIn];
  return (
    <div className="my-2 flex gap-2 rounded-lg border border-danger/30 bg-danger/5 px-3 py-2.5">
      <CircleX role="img" aria-label="Error" className="mt-0.75 text-danger" />
      <div className="min-w-0 space-y-2">
        <p className="whitespace-pre-wrap wrap-anywhere">
          {item.text.length > SENTENCE ? <LongText text={item.text} /> : <Sentence text={item.text} />}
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
