import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createWorld, fates } from '../../test/world.ts';
import { openDisk } from '../index.ts';

describe('paths as typed', () => {
  test.each([
    '  ~/my notes/a.md ',
    '"~/my notes/a.md"',
    "'~/my notes/a.md'",
    '~/my\\ notes/a.md',
    '~\\my notes\\a.md',
    'file://HOME/my%20notes/a.md',
    '"$HOME/my notes/a.md"',
    '%USERPROFILE%\\my notes\\a.md',
    '~/my notes/*.md',
    '~/my\\ notes/*.md',
    '~\\my notes\\*.md',
    'HOME/my*/{a,b}.md',
    '~/{my notes/a,none}.md',
    '{app/*,none}/*/r.md',
    'app/[id].md',
    'app\\(shop)\\[id]\\*.md',
    'app/*/[id]/r.md',
    'app/(sh*/*/r.md',
    './app/**/r.md',
  ])('%s is found', (typed) => {
    const world = createWorld(
      { 'app/[id].md': 'FOUND', 'app/i.md': 'WRONG', 'app/(shop)/[id]/r.md': 'FOUND' },
      { 'my notes/a.md': 'FOUND' },
    );
    const { parts, text } = world.assemble([typed.replace(/(?<!\$)HOME/, world.home)]);
    expect(parts).toMatchObject([{ status: 'sent' }]);
    expect(text).toContain('FOUND');
  });

  test('a relative path starts at the repository root, whatever that is called', () => {
    const world = createWorld();
    const odd = world.repo('we*ird [1]', { 'a.md': 'ROOT', 'pkg/a.md': 'PKG' });
    expect(world.assemble(['*.md'], { folder: `${odd}/pkg` }).parts).toMatchObject([{ source: `${odd}/a.md` }]);
  });

  test.each([
    ['~/rules/styel.md', '~/rules/style.md'],
    ['~/rulse/Style.md', '~/rules/style.md'],
    ['~/rules/style', '~/rules/style.md'],
    ['~/rules/', '~/rules/*.md'],
    ['agents.md', 'AGENTS.md'],
    ['~/rules/security.md', undefined],
  ])('for %s it suggests %s', (typed, suggestion) => {
    const [part] = createWorld({ 'AGENTS.md': 'A' }, { 'rules/style.md': 'S' }).assemble([typed]).parts;
    expect([part?.status, part?.typed, part?.suggestion]).toEqual(['skipped', typed, suggestion]);
  });
});

describe('globs', () => {
  test('the same files, created in two orders, give the same bytes', () => {
    const names = ['b.md', 'Z.md', 'a/z.md', 'é.md', 'a.md'];
    const [first, second] = [names, names.toReversed()].map((order) => {
      const world = createWorld(Object.fromEntries(order.map((name) => [name, name])));
      return world.assemble(['**/*.md']).text.replaceAll(world.root, '');
    });
    expect(first).toBe(second);
    expect(first?.match(/^\S+\.md$/gm)).toEqual(['Z.md', 'a.md', 'a/z.md', 'b.md', 'é.md']);
  });

  test('odd things among rules fail alone, each with its reason', () => {
    const ini = Buffer.from('\uFEFF[.ShellClassInfo]', 'utf16le');
    const world = createWorld(
      {},
      {
        'r/a.md': 'A',
        'r/.DS_Store': '\0',
        'r/.a.md.swp': 'b0',
        'r/a.md~': 'OLD',
        'r/desktop.ini': ini,
        'r/logo.png': 'PNG\0',
      },
    );
    execFileSync('mkfifo', [`${world.home}/r/pipe.md`]);
    world.link('home/r/loop.md', 'loop.md');
    world.link('home/r/dangling.md', 'gone.md');
    world.link('home/r/zero.md', '/dev/zero');
    world.link('home/r/up', '.');
    const { parts } = world.assemble(['~/r/**']);
    const litter = expect.stringContaining('hidden, system or backup');
    expect(parts.filter(({ status }) => status === 'sent')).toHaveLength(1);
    expect(Object.fromEntries(parts.map(({ source, reason }) => [source.split('/r/')[1], reason]))).toEqual({
      '.DS_Store': litter,
      '.a.md.swp': litter,
      'a.md': 'in the global list',
      'a.md~': litter,
      'dangling.md': 'a link whose target is not found',
      'desktop.ini': litter,
      'logo.png': expect.stringContaining('binary'),
      'loop.md': 'a loop of links',
      'pipe.md': 'a named pipe, not a regular file',
      'zero.md': 'a device, not a regular file',
    });
  });

  test('litter does not stop a required glob, also in a hidden folder', () => {
    const payload = createWorld({ '.rules/a.md': 'A', '.rules/.env': 'KEY' }).assemble([
      { file: '**/.rules/*', required: true },
    ]);
    expect([...fates(payload), payload.refusal]).toEqual(['.env skipped', 'a.md sent', undefined]);
  });

  test('a wildcard enters neither node_modules, hidden folders nor nested repositories', () => {
    const world = createWorld({ 'pkg/AGENTS.md': 'A', 'node_modules/p/AGENTS.md': 'B', '.trees/x/AGENTS.md': 'C' });
    world.repo('shop/vendor', { 'AGENTS.md': 'D' });
    world.link('shop/pkg/parent', '..');
    expect(world.assemble(['**/AGENTS.md']).parts).toMatchObject([{ source: `${world.shop}/pkg/AGENTS.md` }]);
    expect(fates(world.assemble(['node_modules/*/AGENTS.md']))).toEqual(['AGENTS.md sent']);
  });

  test('500 matches are sent, and 501 are refused whole', () => {
    const world = createWorld(
      {},
      Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`r/${index}.md`, `${index}`])),
    );
    expect(world.assemble(['~/r/*.md']).parts.filter(({ span }) => span)).toHaveLength(500);
    world.write('home/r/more.md', 'M');
    expect(world.assemble(['~/r/*.md'])).toMatchObject({
      text: '',
      parts: [{ reason: expect.stringContaining('more than 500') }],
    });
  });

  test('a link to a folder above does not sweep in what lies beside the rules', () => {
    const world = createWorld({}, { 'rules/a.md': 'A', 'diary.md': 'D' });
    world.link('home/rules/up', '..');
    expect(fates(world.assemble(['~/rules/**/*.md']))).toEqual(['a.md sent']);
  });

  test('a file borrowed from the main checkout does not hide that its glob was refused', () => {
    const world = createWorld({ '.gitignore': 'mine.md', 'r/mine.md': 'M' });
    world.git(world.shop, 'worktree', 'add', '../fix');
    for (let index = 0; index <= 500; index++) world.write(`fix/r/${index}.md`, `${index}`);
    const { refusal } = world.assemble([{ file: 'r/*.md', required: true }], { folder: `${world.root}/fix` });
    expect(refusal).toContain('more than 500');
  });

  test('a maze of folder links ends', () => {
    const world = createWorld();
    for (let from = 0; from < 30; from++)
      for (const name of 'ab') world.link(`home/maze/${from}/${name}`, `../${from + 1}`);
    expect(world.assemble(['~/maze/0/**/*.md']).parts).toMatchObject([{ status: 'skipped' }]);
  });
});

describe('reading', () => {
  test('a replacement character that a file really holds is no bad byte', () => {
    const files = {
      'a.md': Buffer.from('\uFEFFA \uFFFD', 'utf16le'),
      'b.md': Buffer.concat([Buffer.from('B \uFFFD\r\n\r\n'), Buffer.of(0x92)]),
    };
    const notes = createWorld(files)
      .assemble(['*.md'])
      .parts.filter(({ notable }) => notable);
    expect(notes).toMatchObject([{ reason: expect.stringContaining('from line 3 on') }]);
  });

  const clean = '# Café 界\n\nSee @b.md\n';
  const windows = `\uFEFF${clean.replaceAll('\n', '\r\n')}`;
  test.each([
    ['a BOM', `\uFEFF${clean}`],
    ['CRLF', windows.slice(1)],
    ['UTF-16 from PowerShell', Buffer.from(windows, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(windows, 'utf16le').swap16()],
  ])('a file with %s gives the same payload as the clean one', (_, saved) => {
    const world = createWorld({ 'a.md': clean, 'b.md': 'B' });
    const expected = world.assemble(['a.md']);
    world.write('shop/a.md', saved);
    expect(world.assemble(['a.md'])).toEqual(expected);
  });

  test('a byte of Windows-1252 gets a note with its line, and the rest arrives', () => {
    const { parts, text } = createWorld({ 'a.md': Buffer.from('one\ncaf\xe9\nthree', 'latin1') }).assemble(['a.md']);
    expect(parts).toMatchObject([{ notable: true, reason: expect.stringMatching(/not valid UTF-8.*line 2/) }]);
    expect(text).toContain('one\ncaf\uFFFD\nthree');
  });

  test('a file of 2 GB is skipped', () => {
    const world = createWorld();
    truncateSync(world.write('home/huge.md', ''), 2 ** 31);
    expect(world.assemble(['~/huge.md']).parts[0]?.reason).toBe(
      'too large: 2147483648 bytes, and the limit is 256 KiB',
    );
  });

  test('a mount that does not answer is left alone, and the rest is sent', () => {
    const world = createWorld({}, { 'mount/a.md': 'A', 'b.md': 'B' });
    const touched: string[] = [];
    const disk = openDisk({ onTouch: (path) => touched.push(path), unresponsive: new Set([`${world.home}/mount`]) });
    const { parts } = world.assemble(['~/mount/a.md', '~/mount/*.md', '~/b.md', '~/gone.md'], { disk });
    expect(parts.map(({ reason }) => reason)).toEqual([
      'did not answer in time',
      'did not answer in time',
      'in the global list',
      'not found',
    ]);
    expect(touched.filter((path) => path.includes('/mount'))).toEqual([]);
    expect(touched).toContain(`${world.home}/gone.md`);
  });
});

test('a worktree borrows ignored files from the main checkout, and no others', () => {
  const world = createWorld({ '.gitignore': '*.local.md', 'r/b.md': 'B', 'r/deleted.md': 'DELETED' });
  world.git(world.shop, 'worktree', 'add', '../fix');
  world.git('fix', 'rm', 'r/deleted.md');
  world.folder('shop/r', { 'a.local.md': 'MINE', 'own.local.md': 'MAIN', 'untracked.md': 'UNTRACKED' });
  world.write('fix/r/own.local.md', 'OWN');
  const folder = `${world.root}/fix`;
  expect(world.assemble(['r/*.md'], { folder }).text.match(/^[A-Z]+$/gm)).toEqual(['MINE', 'B', 'OWN']);
  expect(world.assemble(['r/a.local.md', 'r/deleted.md'], { folder }).parts).toMatchObject([
    { source: `${world.shop}/r/a.local.md`, status: 'sent', reason: expect.stringContaining('main checkout') },
    { status: 'skipped', reason: 'not found' },
  ]);
});
