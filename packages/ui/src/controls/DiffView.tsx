import clsx from 'clsx';
import { useState } from 'react';
import { Button } from './Button.tsx';
import { diffLines, startOf, withChangedWords } from './diff-lines.ts';

const LINES_AT_ONCE = 400;

const STYLES: Record<string, string> = {
  '+': 'bg-success/10 text-success *:bg-success/25',
  '-': 'bg-danger/10 text-danger *:bg-danger/25',
  '@': 'bg-fill text-muted',
  '\\': 'text-muted',
};

/** A hunk's header in plain words. */
const headed = (line: string): string => (line.startsWith('@@') ? `Line ${startOf(line) ?? 1}` : line);

export function DiffView({ diff, className }: { diff: string; className?: string }) {
  const [shown, setShown] = useState(LINES_AT_ONCE);
  const lines = diffLines(diff);
  return (
    <div className={clsx('overflow-hidden rounded-md border bg-canvas font-mono text-xs', className)}>
      {withChangedWords(lines.slice(0, shown).map(headed)).map((pieces, index) => (
        <div
          // biome-ignore lint/suspicious/noArrayIndexKey: a line is known only by its place
          key={index}
          className={clsx(
            'min-h-lh whitespace-pre-wrap pr-2.5 pl-5 -indent-2.5 wrap-anywhere',
            STYLES[lines[index]?.[0] ?? ''],
          )}
        >
          {pieces.map(({ text, changed }, at) =>
            changed ? (
              // biome-ignore lint/suspicious/noArrayIndexKey: so is a word
              <mark key={at} className="rounded-xs text-ink">
                {text}
              </mark>
            ) : (
              text
            ),
          )}
        </div>
      ))}
      {lines.length > shown && (
        <Button variant="ghost" size="sm" className="m-1 font-sans" onClick={() => setShown(shown + LINES_AT_ONCE)}>
          Show more ({(lines.length - shown).toLocaleString()} lines left)
        </Button>
      )}
    </div>
  );
}
