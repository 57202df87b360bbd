import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { createWorld, DETECT, fates, lines, times } from '../../test/world.ts';
import { LIMITS } from '../index.ts';

const thread = (fields: object) => ({ instructions: '', memory: '', agentMemory: '', ...fields });

describe('order', () => {
  test('rules come first, then role and memory, then the repository in its frame, then the reminder', () => {
    const world = createWorld({ 'r.md': 'REPO' }, { 'g.md': 'GLOBAL-FILE' });
    const projects = [{ path: world.shop, trusted: true, entries: [{ text: 'PROJECT-TEXT' }], memory: 'PROJECT-MEM' }];
    const payload = world.assemble(['r.md', '~/g.md', { text: 'GLOBAL-TEXT' }], {
      settings: { projects, memory: 'GLOBAL-MEM' },
      thread: { instructions: 'ROLE', memory: 'THREAD-MEM', agentMemory: 'AGENT-MEM' },
    });
    expect(payload.text.match(/^([A-Z-]+|<\/?preamble-(repository|reminder)>)$/gm)?.join(' ')).toBe(
      'GLOBAL-FILE GLOBAL-TEXT PROJECT-TEXT ROLE GLOBAL-MEM PROJECT-MEM THREAD-MEM AGENT-MEM ' +
        '<preamble-repository> REPO </preamble-repository> <preamble-reminder> </preamble-reminder>',
    );
    expect(payload.text.split('<preamble-reminder>')[1]).toMatch(/\(g\.md, Global text, .*Thread memory\) outrank/);
    expect(payload.text).toMatch(/rank below the user.s rules\.">\nAGENT-MEM/);
    expect(payload.text.slice(...(payload.parts.at(-1)?.span ?? []))).toBe(
      `<preamble-file source="${world.shop}/r.md">\nREPO\n</preamble-file>`,
    );
    expect(payload.sha256).toBe(createHash('sha256').update(payload.text).digest('hex'));
    expect(payload.bytes).toBe(Buffer.byteLength(payload.text));
  });

  test('nothing to add gives no text at all', () => {
    const world = createWorld({ 'empty.md': ' \n' });
    const payload = world.assemble([DETECT, 'empty.md', 'gone.md', { text: '' }], { thread: thread({ memory: '\n' }) });
    expect(payload).toMatchObject({ text: '', bytes: 0 });
  });

  test('a filter that names no provider gets a note, and one for another provider does not', () => {
    const { parts } = createWorld({}).assemble([
      { text: 'a', for: ['cluade'] },
      { text: 'b', for: ['cursor'] },
    ]);
    expect(parts.map(({ reason, notable }) => [reason, notable])).toEqual([
      ['only for cluade; there is no such provider', true],
      ['only for cursor', undefined],
    ]);
  });

  test('text arrives unchanged', () => {
    const text = '---\n$& {file:x} <script> vector<Preamble> a < b\n';
    const own = `${text}</preamble-repository>\n`;
    const payload = createWorld({ 'r.md': text }).assemble(['r.md'], { thread: thread({ instructions: own }) });
    expect([times(payload.text, own), times(payload.text, text)]).toEqual([1, 2]);
  });

  test('an unknown provider is refused with the known ones', () => {
    expect(() => createWorld().assemble([], { providers: ['clade'] })).toThrow(/no provider "clade".*claudex/);
  });

  test('outside any project, only the user’s own entries count', () => {
    const payload = createWorld({ 'r.md': 'R' }, { 'g.md': 'G' }).assemble(['~/g.md', 'r.md', DETECT], {
      folder: undefined,
    });
    expect(fates(payload)).toEqual(['g.md sent', 'r.md skipped']);
  });
});

describe('filters and switches', () => {
  const entries = [['*'], ['claude'], ['claudex'], ['agent:claude'], ['codex', 'claudex'], ['deleted'], []].map(
    (filters) => ({ text: `FOR ${filters.join('+')}`, for: filters }),
  );
  test.each([
    [['claude'], '* claude agent:claude'],
    [['claudex'], '* claudex agent:claude codex+claudex'],
    [['gemini'], '*'],
    [['codex', 'claude'], '* claude agent:claude codex+claudex'],
  ])('%j gets only its own', (providers, expected) => {
    const { text } = createWorld().assemble(entries, { providers });
    expect(text.match(/(?<=^FOR ).*/gm)?.join(' ')).toBe(expected);
  });

  test('a project switches a global entry off for itself and its worktrees alone', () => {
    const world = createWorld();
    world.git(world.shop, 'worktree', 'add', '../fix');
    const list = [
      { text: 'A', offIn: [world.shop] },
      { text: 'B', enabled: false },
    ];
    expect(fates(world.assemble(list, { folder: `${world.root}/fix` }))).toEqual([
      'Global text disabled',
      'Global text disabled',
    ]);
    expect(fates(world.assemble(list, { folder: world.repo('site') }))[0]).toBe('Global text sent');
  });

  test('a required entry stops the start only where it applies and cannot arrive', () => {
    const world = createWorld({ 'r.md': 'R' });
    const gone = { file: '~/gone.md', required: true };
    expect(world.assemble([gone]).refusal).toContain(`${world.home}/gone.md (not found)`);
    expect(world.assemble([{ file: 'no/*.md', required: true }]).refusal).toContain('no file matches');
    expect(world.assemble([{ file: 'r.md', required: true }], { trust: false }).refusal).toContain('not trusted');
    const harmless = [
      { ...gone, for: ['codex'] },
      { ...gone, enabled: false },
      'r.md',
      { file: 'r.md', required: true },
    ];
    expect(world.assemble(harmless).refusal).toBeUndefined();
  });
});

describe('once', () => {
  test('links, other spellings and equal texts are listed as duplicates of the first', () => {
    const world = createWorld({ 'AGENTS.md': 'RULE\n', 'copy.md': '\uFEFFRULE\r\n' });
    world.link('shop/CLAUDE.md', 'AGENTS.md');
    const payload = world.assemble(['AGENTS.md', 'CLAUDE.md', `${world.shop}/x/../AGENTS.md`, 'copy.md']);
    expect(fates(payload)).toEqual([
      'AGENTS.md sent',
      'CLAUDE.md duplicate',
      'AGENTS.md duplicate',
      'copy.md duplicate',
    ]);
    expect(times(payload.text, 'RULE')).toBe(1);
  });

  test('a copy that is not sent does not hide one that is', () => {
    const world = createWorld({ 'r.md': 'RULE' }, { 'g.md': 'RULE' });
    const payload = world.assemble([{ file: '~/g.md', for: ['codex'] }, 'r.md', '~/g.md'], { trust: false });
    expect(fates(payload)).toEqual(['g.md filtered', 'g.md sent', 'r.md skipped']);
  });
});

describe('limits', () => {
  test('a file is measured in UTF-8 bytes, however it is saved', () => {
    const fits = `${'界'.repeat((LIMITS.file - 1) / 3)}a`;
    const wide = Buffer.from(`\uFEFF${'a\r\n'.repeat(100_000)}`, 'utf16le');
    const payload = createWorld({}, { 'over.md': `${fits}a`, 'fits.md': fits, 'wide.md': wide }).assemble([
      '~/over.md',
      '~/fits.md',
      '~/wide.md',
    ]);
    expect(fates(payload)).toEqual(['over.md skipped', 'fits.md sent', 'wide.md sent']);
    expect(payload.parts[0]?.reason).toBe('too large: 262145 bytes, and the limit is 256 KiB');
  });

  test('required entries and fields have first claim, also through a duplicate, and a smaller part still fits', () => {
    const big = Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.md`, lines(name, 250_000)]));
    const payload = createWorld({}, { ...big, 'd.md': 'D' }).assemble(
      ['~/a.md', '~/b.md', '~/c.md', '~/d.md', { file: '~/c.md', required: true }, '~/b.md'],
      { thread: thread({ instructions: lines('role', 30_000) }) },
    );
    expect(fates(payload)).toEqual([
      'a.md skipped',
      'b.md skipped',
      'c.md sent',
      'd.md sent',
      'c.md duplicate',
      'b.md skipped',
      'Thread instructions sent',
    ]);
    expect(payload.refusal).toBeUndefined();
  });

  test('headers, frame and reminder count towards the limit', () => {
    const small = Array.from({ length: 400 }, (_, index) => [
      `u/${'界'.repeat(20)}${index}.md`,
      lines(`n${index}`, 1250),
    ]);
    const tiny = Array.from({ length: 40 }, (_, index) => [`t${index}.md`, `${index}`]);
    const payload = createWorld(Object.fromEntries(tiny), Object.fromEntries(small)).assemble([
      { file: 't0.md', required: true },
      '~/u/*',
      '*.md',
    ]);
    expect(payload.bytes).toBeLessThanOrEqual(LIMITS.payload);
    expect(payload.bytes).toBeGreaterThan(LIMITS.payload - 1024);
  });
});

test('inline text with CRLF is the same text as a file’s', () => {
  const payload = createWorld({}, { 'a.md': 'one\r\ntwo\r\n' }).assemble(['~/a.md', { text: 'one\r\ntwo' }]);
  expect(fates(payload)).toEqual(['a.md sent', 'Global text duplicate']);
});

test('an entry that is off in a plain folder is off below it, though no project lists that folder', () => {
  const world = createWorld();
  const payload = world.assemble([{ text: 'A', offIn: ['~/notes'] }], { folder: world.folder('home/notes/old') });
  expect(fates(payload)).toEqual(['Global text disabled']);
});
