import { applyPatch, createPatch, OMIT_HEADERS, structuredPatch } from 'diff';

const lined = (text: string) => (text === '' ? '' : `${text}\n`);
const linesOf = (text: string) => (text === '' ? [] : text.split('\n'));

/** Unified diff hunks; empty if the texts are equal. */
export function diffOf(before: string, after: string): string {
  if (before === after) return '';
  const options = { headerOptions: OMIT_HEADERS, maxEditLength: 400 };
  const patch = createPatch('', lined(before), lined(after), undefined, undefined, options);
  if (patch !== undefined) return patch;
  // The shortest diff of texts this unlike would hold up the main process.
  const [old, now] = [linesOf(before), linesOf(after)];
  const head = `@@ -1,${old.length} +1,${now.length} @@`;
  return [head, ...old.map((line) => `-${line}`), ...now.map((line) => `+${line}`), ''].join('\n');
}

/** Takes one change out of a text that may have changed further. Null if those same lines have changed again. */
export function revert(text: string, change: { before: string; after: string }): string | null {
  if (text === change.after) return change.before;
  const options = { context: 0, maxEditLength: 400 };
  const patch = structuredPatch('', '', lined(change.after), lined(change.before), '', '', options);
  const reverted = patch && applyPatch(lined(text), patch);
  return typeof reverted === 'string' ? reverted.replace(/\n$/, '') : null;
}
