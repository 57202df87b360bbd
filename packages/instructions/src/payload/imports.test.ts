import { expect, test } from 'vitest';
import { createWorld, fates } from '../../test/world.ts';
import { importsIn } from './mentions.ts';

test.each([
  ['@a.md and @./b/c.txt, then (@~/d.mdc).', ['a.md', './b/c.txt', '~/d.mdc']],
  ['- **@my\\ notes/_a_.md#part**\n  - x\n\n    @nested.md', ['my notes/_a_.md', 'nested.md']],
  ['@node_modules/@acme/ui/AGENTS.md', ['node_modules/@acme/ui/AGENTS.md']],
  ['Build @acme/ui, add @returns, ask a@example.org or b@firm.md, not @.env or \\@a.md', []],
  ['`@a.md` ``x ` @b.md`` `x\n@c.md` @d.md', ['d.md']],
  ['```\n@a.md\n```\n> ~~~\n> @b.md\n> ~~~\n\n    @c.md\n\n@d.md', ['d.md']],
  ['<!-- @a.md\n\n@b.md -->\n`<!--` @c.md', ['c.md']],
  ['Never write <!-- in a page.\n\n@a.md', ['a.md']],
  ["[@a.md](a.md), @b.md's rules, @bob's/c.md\n|@d.md|", ['a.md', 'b.md', "bob's/c.md", 'd.md']],
  ['请读 @a.md，然后读：@b.md。（@甲、乙.md）', ['a.md', 'b.md', '甲、乙.md']],
  ['@https://example.org/a.md', []],
])('the imports of %j are %j', (text, expected) => {
  expect(importsIn(text)).toEqual(expected);
});

test('an import follows its importer, whose text is unchanged, and a missing one gets a note', () => {
  const text = 'See @sub/b.md, @gone.md and @acme/ui.';
  const payload = createWorld({}, { 'a.md': text, 'sub/b.md': '@c.md', 'sub/c.md': 'C', 'z.md': 'Z' }).assemble([
    '~/a.md',
    '~/z.md',
  ]);
  expect(fates(payload)).toEqual(['a.md sent', 'b.md sent', 'c.md sent', 'gone.md skipped', 'z.md sent']);
  expect(payload.text).toContain(text);
});

test('two files that import each other are each sent once', () => {
  const payload = createWorld({ 'a.md': '@b.md', 'b.md': '@a.md' }).assemble(['a.md']);
  expect(fates(payload)).toEqual(['a.md sent', 'b.md sent', 'a.md duplicate']);
});

test('imports go five hops, counted along the shortest chain', () => {
  const world = createWorld(Object.fromEntries(Array.from({ length: 8 }, (_, hop) => [`${hop}.md`, `@${hop + 1}.md`])));
  expect(fates(world.assemble(['0.md'])).slice(-2)).toEqual(['5.md sent', '6.md skipped']);
  world.write('shop/0.md', '@1.md @5.md');
  expect(fates(world.assemble(['0.md']))).toContain('7.md sent');
});

test('a linked file imports from beside its target, or else from beside the link', () => {
  const world = createWorld({}, { 'dotfiles/a.md': '@b.md @c.md', 'dotfiles/b.md': 'B', 'c.md': 'C' });
  world.link('home/a.md', 'dotfiles/a.md');
  expect(fates(world.assemble(['~/a.md']))).toEqual(['a.md sent', 'b.md sent', 'c.md sent']);
});

test('100,000 imports end in one note for all past the limit', () => {
  const text = Array.from({ length: 100_000 }, (_, index) => `@${index.toString(36)}.md`).join('\n');
  const { parts } = createWorld({ 'a.md': text.slice(0, 250_000), 'all.md': text }).assemble(['a.md', 'all.md']);
  expect(parts[501]?.reason).toContain('may import 500 files');
  expect(parts[502]?.reason).toContain('too large');
  expect(parts.length).toBeLessThan(1010);
});
