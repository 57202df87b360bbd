import type { LogItem } from '@preamble/contract';
import { Info } from 'lucide-react';
import { memo } from 'react';
import { ReceiptRow } from '../payload/ReceiptRow.tsx';
import { SkippedNote } from '../payload/SkippedNote.tsx';
import { ChangeRow } from './ChangeRow.tsx';
import { ErrorRow } from './ErrorRow.tsx';
import { Reply, UserMessage } from './messages.tsx';
import { Plan } from './Plan.tsx';

/** Every kind of item but the steps, which `Run` shows. */
export const Item = memo(({ item }: { item: LogItem }) => {
  switch (item.kind) {
    case 'user':
      return <UserMessage item={item} />;
    case 'assistant':
      return <Reply item={item} />;
    case 'plan':
      return <Plan steps={item.steps} />;
    case 'receipt':
      return <ReceiptRow item={item} />;
    case 'skipped':
      return <SkippedNote item={item} />;
    case 'change':
      return <ChangeRow item={item} />;
    case 'error':
      return <ErrorRow item={item} />;
    case 'compaction':
    case 'cleared':
      return (
        <p className="flex items-center gap-3 py-3 text-muted text-xs before:flex-1 before:border-line before:border-t after:flex-1 after:border-line after:border-t">
          {item.kind === 'cleared' ? 'Conversation cleared; the instructions stay' : 'Conversation compacted'}
        </p>
      );
    case 'note':
      return (
        <p className="flex gap-2 whitespace-pre-wrap py-1 text-muted wrap-anywhere">
          <Info className="mt-0.75" />
          {item.text}
        </p>
      );
    case 'tool':
    case 'reasoning':
    case 'request':
      return null;
  }
});
