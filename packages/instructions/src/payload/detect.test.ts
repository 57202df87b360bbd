import { expect, test } from 'vitest';
import { CLAUDEX, createWorld, DETECT, fates, lines, times } from '../../test/world.ts';

const [claude, codex, gemini] = ['claude', 'codex', 'gemini'].map((id) => ({ providers: [id] }));

test('each agent is sent the AGENTS.md that it would miss, and no other agent’s file', () => {
  const world = createWorld({ 'AGENTS.md': 'SHARED', 'CLAUDE.md': 'FOR-CLAUDE' });
  expect(fates(world.assemble([DETECT], claude)).sort()).toEqual(['AGENTS.md sent', 'CLAUDE.md native']);
  expect(fates(world.assemble([DETECT], gemini))).toEqual(['AGENTS.md sent']);
  expect(world.assemble([DETECT], codex)).toMatchObject({ text: '', parts: [{ status: 'native' }] });
  expect(world.assemble([{ ...DETECT, enabled: false }], claude).text).toBe('');
});

test('an explicit file that the agent loads, or its twin, is native, in the provider’s own environment', () => {
  const world = createWorld({}, { '.claude/CLAUDE.md': 'MINE', 'twin.md': 'MINE' });
  const entries = [{ file: '~/.claude/CLAUDE.md', required: true }, '~/twin.md'];
  expect(world.assemble(entries, claude)).toEqual(expect.not.objectContaining({ refusal: expect.anything() }));
  expect(fates(world.assemble(entries, claude))).toEqual(['CLAUDE.md native', 'twin.md native']);
  const settings = { providers: [{ ...CLAUDEX, env: { CLAUDE_CONFIG_DIR: '${HOME}/.claudex' } }] };
  expect(fates(world.assemble(entries, { providers: ['claudex'], settings }))).toEqual([
    'CLAUDE.md sent',
    'twin.md duplicate',
  ]);
});

test.each([
  ['auto-detect', [DETECT]],
  ['an entry and auto-detect', ['pkg/AGENTS.md', DETECT]],
])('with %s, what Codex cuts is sent from the start of the cut line, once', (_, entries) => {
  const rest = lines('pkg', 5000).slice(2750);
  const world = createWorld({
    'AGENTS.md': lines('root', 30_000),
    'pkg/AGENTS.md': lines('pkg', 5000),
    'pkg/sub/AGENTS.md': 'DROPPED',
  });
  const { text } = world.assemble(entries, { ...codex, folder: `${world.shop}/pkg/sub` });
  expect(text.match(/^(root|pkg)-.*\n/gm)?.join('')).toBe(rest);
  expect(times(text, 'DROPPED')).toBe(1);
});

test('the rest of a cut file is found by bytes, in a file with a BOM, CRLF and wide characters', () => {
  const all = Array.from({ length: 3000 }, (_, index) => `界界界${String(index).padStart(5)}`);
  const { text } = createWorld({ 'AGENTS.md': `\uFEFF${all.join('\r\n')}` }).assemble([DETECT], codex);
  expect(text.match(/^界.*/gm)).toEqual(all.slice(Math.floor((32_768 - 3) / 16)));
});

test('imports that the agent drops or never expands are sent', () => {
  const world = createWorld({
    'CLAUDE.md': '@AGENTS.md',
    'AGENTS.md': 'SHARED @docs/a.md',
    'docs/a.md': 'DOC',
    'pkg/x': '',
  });
  const sent = (options: object) => world.assemble([DETECT], options).text.match(/SHARED|DOC/g);
  expect(sent(claude)).toBeNull();
  expect(sent({ ...claude, folder: `${world.shop}/pkg` })).toEqual(['SHARED', 'DOC']);
  expect(sent(codex)).toEqual(['DOC']);
});

test('AGENTS.md reaches Claude although its link was checked out as text', () => {
  expect(createWorld({ 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': 'SHARED' }).assemble([DETECT], claude).text).toContain(
    'SHARED',
  );
});

test('a UTF-16 file, which Codex garbles, is sent', () => {
  const world = createWorld({ 'AGENTS.md': Buffer.from('\uFEFFSHARED', 'utf16le') });
  expect(world.assemble([DETECT], codex).text).toContain('SHARED');
});

test('auto-detect adds no file that an entry withholds or the user excluded, not even as an import', () => {
  const world = createWorld({ 'AGENTS.md': 'SHARED @a.md', 'a.md': 'DOC' });
  expect(world.assemble([DETECT, { file: 'AGENTS.md', for: ['codex'] }], gemini).text).toBe('');
  expect(world.assemble([DETECT, { file: '*.md', enabled: false }], gemini).text).toBe('');
  expect(world.assemble([DETECT, { file: 'a.md', for: ['codex'] }], gemini).text).not.toContain('DOC');
  world.write('home/.claude/settings.json', JSON.stringify({ claudeMdExcludes: ['**/AGENTS.md'] }));
  expect(world.assemble([DETECT], claude).text).toBe('');
});

test('a withheld file’s copy is no way round the filter, nor is the filter a loss for a provider it names', () => {
  const world = createWorld({ 'AGENTS.md': 'SHARED' });
  world.link('shop/GEMINI.md', 'AGENTS.md');
  const entries = [DETECT, { file: 'AGENTS.md', for: ['aider'] }];
  expect(world.assemble(entries).text).toBe('');
  expect(times(world.assemble(entries, { providers: ['plain', 'aider'] }).text, 'SHARED')).toBe(1);
});

test('the agent’s own report wins over the map', () => {
  const world = createWorld({ 'AGENTS.md': 'SHARED' });
  expect(fates(world.assemble([DETECT], claude))).toEqual(['AGENTS.md native']);
  expect(fates(world.assemble([DETECT], { ...claude, reported: [] }))).toEqual(['AGENTS.md sent']);
});

test('several providers get the union: whole if any of them lacks it, and root first', () => {
  const world = createWorld({ 'AGENTS.md': lines('root', 40_000), 'pkg/AGENTS.md': 'PKG', 'CLAUDE.md': 'CLAUDE' });
  const union = (...providers: string[]) => world.assemble([DETECT], { providers, folder: `${world.shop}/pkg` });
  expect(union('codex', 'claude').text.match(/^(root-0-|root-799-|PKG|CLAUDE)/gm)).toEqual([
    'root-0-',
    'root-799-',
    'PKG',
  ]);
  expect(union('codex', 'claude')).toEqual(union('claude', 'codex'));
});

test('in a union, a file is sent for the reason of a provider that lacks it', () => {
  const { parts } = createWorld({ 'AGENTS.md': 'A' }).assemble([DETECT], { providers: ['claude', 'gemini'] });
  expect(parts).toMatchObject([{ status: 'sent', reason: expect.stringContaining('Gemini CLI would miss it') }]);
});
