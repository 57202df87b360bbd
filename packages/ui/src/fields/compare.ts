import { diffLines, structuredPatch } from 'diff';

const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);

/** Unified diff hunks; empty where the texts have the same lines. */
export function diffOf(before: string, after: string): string {
  const { hunks } = structuredPatch('', '', ended(before), ended(after));
  return hunks.flatMap((hunk) => [`@@ -${hunk.oldStart} +${hunk.newStart} @@`, ...hunk.lines]).join('\n');
}

/** Every line of both texts, in order; what they share comes once. */
export const unionOf = (first: string, second: string): string =>
  diffLines(ended(first), ended(second))
    .map(({ value }) => value)
    .join('')
    .replace(/\n$/, '');
