import { expect, test } from 'vitest';
import { startOf, withChangedWords } from './diff-lines.ts';

const marked = (...lines: string[]) =>
  withChangedWords(lines).map((pieces) => pieces.map(({ text, changed }) => (changed ? `[${text}]` : text)).join(''));

test('the words that differ between a line and its replacement are marked', () => {
  expect(marked('@@ -1 +1 @@', '-sum(a, 1)', '-b', '+sum(a, 0)', '+c', '', ' same')).toEqual([
    ...['@@ -1 +1 @@', '-sum(a, [1])', '-b', '+sum(a, [0])', '+c', '', ' same'],
  ]);
});

test('lines with no counterpart are left whole', () => {
  expect(marked('-a b', '+a c', '+a d')).toEqual(['-a b', '+a c', '+a d']);
});

test('a hunk starts where its header says', () => {
  expect(['@@ -3,2 +12,4 @@ f()', '@@ -1,2 +0,0 @@', '@@'].map(startOf)).toEqual([12, undefined, undefined]);
});
