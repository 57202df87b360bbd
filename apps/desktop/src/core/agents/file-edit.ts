import type { FileEdit } from '@preamble/contract';
import { type StructuredPatchHunk, structuredPatch } from 'diff';

/** Diffing runs on the app's event loop, and takes minutes for two long texts with little in common. */
const MOST_CHANGED_LINES = 500;

export const editFromHunks = (path: string, hunks: StructuredPatchHunk[]): FileEdit => ({
  path,
  patch: hunks
    .flatMap((hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines])
    .join('\n'),
});

function replacement(before: string, after: string): StructuredPatchHunk {
  const marked = (mark: string, text: string) =>
    (text ? text.replace(/\n$/, '').split('\n') : []).map((line) => mark + line);
  const [gone, come] = [marked('-', before), marked('+', after)];
  return { oldStart: 1, oldLines: gone.length, newStart: 1, newLines: come.length, lines: [...gone, ...come] };
}

export function fileEdit(path: string, before: string, after: string): FileEdit {
  const diff = structuredPatch(path, path, before, after, '', '', { context: 3, maxEditLength: MOST_CHANGED_LINES });
  return editFromHunks(path, diff?.hunks ?? [replacement(before, after)]);
}
