import clsx from 'clsx';
import { useState } from 'react';
import { Button } from './Button.tsx';

const LINES_AT_ONCE = 400;

const STYLES: Record<string, string> = {
  '+': 'bg-success/10 text-success',
  '-': 'bg-danger/10 text-danger',
  '@': 'bg-fill text-muted',
  '\\': 'text-muted',
};

/** The lines of a unified diff from its first hunk on, so that file headers do not read as changes. */
export function diffLines(diff: string): string[] {
  return diff
    .slice(Math.max(0, diff.search(/^@@/m)))
    .replace(/\n$/, '')
    .split('\n');
}

export function DiffView({ diff, className }: { diff: string; className?: string }) {
  const [shown, setShown] = useState(LINES_AT_ONCE);
  const lines = diffLines(diff);
  return (
    <div className={clsx('overflow-hidden rounded-md border bg-canvas font-mono text-xs', className)}>
      {lines.slice(0, shown).map((line, index) => (
        <div
          // biome-ignore lint/suspicious/noArrayIndexKey: a line is known only by its place
          key={index}
          className={clsx('min-h-lh whitespace-pre-wrap pr-2.5 pl-5 -indent-2.5 wrap-anywhere', STYLES[line[0] ?? ''])}
        >
          {line}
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
