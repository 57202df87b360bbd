import type { LogItem } from '@preamble/contract';
import { Bookmark } from 'lucide-react';
import { IconButton } from '../controls/Button.tsx';
import { CopyButton } from '../controls/CopyButton.tsx';
import { formatTime } from '../controls/format.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { openDialog } from '../state/navigation.ts';
import { AUTHORS } from './authors.ts';
import { LongText } from './LongText.tsx';
import { Picture } from './Picture.tsx';

const ON_HOVER = 'opacity-0 focus-visible:opacity-100 group-hover/message:opacity-100';

type Said = LogItem & { text: string };

/** The way to memory that needs no selection, and so no pointer. */
function RememberButton({ item: { threadId, text }, className }: { item: Said; className: string }) {
  return (
    <IconButton
      size="sm"
      label="Remember…"
      icon={Bookmark}
      className={className}
      onClick={() => threadId && openDialog({ type: 'remember', threadId, text })}
    />
  );
}

export function UserMessage({ item }: { item: LogItem & { kind: 'user' } }) {
  return (
    <article
      aria-label={`From ${AUTHORS[item.author]}`}
      className="group/message flex items-end justify-end gap-1.5 py-3"
    >
      <RememberButton item={item} className={ON_HOVER} />
      <CopyButton text={item.text} label="Copy message" className={ON_HOVER} />
      <div className="min-w-0 max-w-[85%] rounded-xl bg-fill px-3.5 py-2" title={formatTime(item.at)}>
        {item.author !== 'window' && <p className="text-muted text-xs">From {AUTHORS[item.author]}</p>}
        {item.images.length > 0 && (
          <div className="flex flex-wrap gap-2 py-1.5">
            {item.images.map((image, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a sent message never changes
              <Picture key={index} image={image} number={index + 1} className="h-32 object-contain" />
            ))}
          </div>
        )}
        <p className="whitespace-pre-wrap text-base wrap-anywhere">
          <LongText text={item.text} />
        </p>
      </div>
    </article>
  );
}

export function Reply({ item }: { item: Said }) {
  const { text } = item;
  return (
    <article aria-label="Reply" className="group/message relative py-2 text-base">
      <Markdown text={text} />
      <RememberButton item={item} className={`absolute bottom-2 -left-4 md:-left-7 ${ON_HOVER}`} />
      <CopyButton text={text} label="Copy reply" className={`absolute -right-4 bottom-2 md:-right-7 ${ON_HOVER}`} />
    </article>
  );
}
