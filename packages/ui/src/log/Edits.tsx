import type { FileEdit } from '@preamble/contract';
import { DiffView } from '../controls/DiffView.tsx';
import { diffLines, startOf } from '../controls/diff-lines.ts';
import { formatPath, spelledOut } from '../controls/format.ts';
import { OpenFile } from '../payload/OpenFile.tsx';

export function EditCount({ edits }: { edits: FileEdit[] }) {
  const lines = edits.flatMap(({ patch }) => diffLines(patch));
  const count = (sign: string) => lines.filter((line) => line.startsWith(sign)).length;
  return (
    <span className="shrink-0 text-xs tabular-nums">
      <span className="text-success">+{count('+')}</span> <span className="text-danger">−{count('-')}</span>
    </span>
  );
}

/** Until an edit is `made`, its file may not exist. */
export function Edits({ edits, made }: { edits: FileEdit[] | undefined; made: boolean }) {
  return edits?.map(({ path, patch }) => (
    <figure key={path + patch}>
      <figcaption className="flex min-h-6 items-center gap-1 text-muted text-xs wrap-anywhere">
        {spelledOut(formatPath(path))}
        {made && <OpenFile path={path} line={startOf(patch)} />}
      </figcaption>
      <DiffView diff={spelledOut(patch)} />
    </figure>
  ));
}
