import type { EntryRecord, EntrySource } from '@preamble/contract';
import clsx from 'clsx';
import { Radar, Type } from 'lucide-react';
import { useState } from 'react';
import { report } from '../../controls/toasts.ts';
import { PathInput } from '../../projects/PathInput.tsx';
import { call } from '../../state/shell.ts';
import { titleOf } from './entries.ts';
import { TextEntryDialog } from './TextEntryDialog.tsx';

interface EntryTitleProps {
  entry: EntryRecord;
  base: string | undefined;
  dimmed: boolean;
}

/** An entry's path or text, which can be edited in place. */
export function EntryTitle({ entry, base, dimmed }: EntryTitleProps) {
  const [path, setPath] = useState<string>();
  const [writing, setWriting] = useState(false);
  const save = (source: EntrySource) => call('entry.update', { id: entry.id, source });
  const line = clsx('flex h-6 min-w-0 items-center gap-1.5 rounded-md px-1.5 text-left', dimmed && 'text-muted');

  if ('detect' in entry)
    return (
      <p className={line} title="Such as an AGENTS.md that it ignores, or the end of a file that it cuts off">
        <Radar className="text-muted" />
        <span className="shrink-0">Auto-detect</span>
        <span className="truncate text-muted text-xs">adds what an agent would miss</span>
      </p>
    );

  if ('text' in entry)
    return (
      <>
        <button type="button" title="Edit" className={clsx(line, 'hover:bg-fill')} onClick={() => setWriting(true)}>
          <Type className="text-muted" />
          <span className="truncate">{titleOf(entry)}</span>
        </button>
        {writing && (
          <TextEntryDialog
            draftKey={entry.id}
            initial={entry.text}
            onSave={(text) => save({ text })}
            onClose={() => setWriting(false)}
          />
        )}
      </>
    );

  const edited = path !== undefined && path.trim() !== entry.file;
  const commit = () => {
    if (edited && path.trim()) save({ file: path.trim() }).then(() => setPath(undefined), report);
    else setPath(undefined);
  };
  return (
    <PathInput
      aria-label="Path"
      base={base}
      value={path ?? entry.file}
      {...(edited && { 'data-keeps-escape': true })}
      className={clsx(
        'h-6! truncate bg-transparent! not-focus:border-transparent px-1.25! not-focus:hover:bg-fill!',
        dimmed && 'text-muted!',
      )}
      onChange={setPath}
      onBlur={commit}
      onKeyDown={({ key }) => {
        if (key === 'Enter') commit();
        if (key === 'Escape') setPath(undefined);
      }}
    />
  );
}
