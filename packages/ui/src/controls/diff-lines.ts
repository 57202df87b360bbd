import { diffWordsWithSpace } from 'diff';

/** Lines that differ by more words than this have too little in common to compare. */
const MOST_CHANGED_WORDS = 16;
const LONGEST_COMPARED = 2000;

/** The lines of a unified diff from its first hunk on, so that file headers do not read as changes. */
export function diffLines(diff: string): string[] {
  return diff
    .slice(Math.max(0, diff.search(/^@@/m)))
    .replace(/\n$/, '')
    .split('\n');
}

/** Where a hunk's header says that it starts in the new text. */
export const startOf = (header: string): number | undefined => Number(/^@@ \S+ \+(\d+)/.exec(header)?.[1]) || undefined;

export interface Piece {
  text: string;
  changed: boolean;
}

/** Each line in pieces. Where as many lines came as went, each is compared with its counterpart, word by word. */
export function withChangedWords(lines: string[]): Piece[][] {
  const pieces = lines.map((text): Piece[] => [{ text, changed: false }]);
  const signs = lines.map((line) => line[0] ?? ' ').join('');
  for (const { 1: gone = '', 2: come = '', index } of signs.matchAll(/(-+)(\+*)/g)) {
    if (gone.length !== come.length) continue;
    for (let old = index; old < index + gone.length; old++) {
      const [before = '', after = ''] = [lines[old], lines[old + gone.length]];
      if (before.length + after.length > LONGEST_COMPARED) continue;
      const words = diffWordsWithSpace(before.slice(1), after.slice(1), { maxEditLength: MOST_CHANGED_WORDS });
      if (!words?.some(({ added, removed, value }) => !added && !removed && value.trim())) continue;
      const side = (sign: string, other: 'added' | 'removed'): Piece[] => [
        { text: sign, changed: false },
        ...words
          .filter((word) => !word[other])
          .map(({ value, added, removed }) => ({ text: value, changed: added || removed })),
      ];
      pieces[old] = side('-', 'added');
      pieces[old + gone.length] = side('+', 'removed');
    }
  }
  return pieces;
}
