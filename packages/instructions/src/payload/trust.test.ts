import { expect, test } from 'vitest';
import { createWorld, DETECT, fates } from '../../test/world.ts';
import { NAMED_AGENTS, openDisk } from '../index.ts';

test.each(NAMED_AGENTS)('in an untrusted project, no route brings repository text to %s', (agent) => {
  const world = createWorld({ 'AGENTS.md': 'REPO-0', 'a.md': 'REPO-1', 'b.md': 'REPO-2', 'c.md': 'REPO-3' });
  world.git(world.shop, 'worktree', 'add', '../fix');
  world.write('home/mine.md', `MINE @${world.shop}/b.md`);
  world.write('elsewhere.md', 'REPO-CHOSEN');
  world.link('home/in.md', `${world.shop}/c.md`);
  world.link('shop/out.md', '../elsewhere.md');
  world.link('home/through.md', `${world.shop}/out.md`);
  world.link('home/alias', world.shop);
  const entries = [DETECT, 'a.md', '*.md', `${world.shop}/a.md`, `${world.root}/fix/a.md`, '~/*.md', '~/alias/*.md'];
  const { text, parts } = world.assemble(entries, { trust: false, providers: [agent] });
  expect(text).not.toContain('REPO');
  expect(parts.filter(({ status }) => status === 'sent')).toMatchObject([{ source: `${world.home}/mine.md` }]);
});

test('trust covers a project’s worktrees and folders, but no repository nested in it', () => {
  const world = createWorld({ 'a.md': 'A', 'pkg/b.md': '' });
  world.git(world.shop, 'worktree', 'add', '../fix');
  const settings = { projects: [{ path: '~/../shop/', trusted: true, entries: [], memory: '' }] };
  const statusIn = (folder: string) => world.assemble(['a.md'], { folder, settings, trust: false }).parts[0]?.status;
  expect([`${world.root}/fix/pkg`, world.repo('shop/vendor', { 'a.md': 'V' })].map(statusIn)).toEqual([
    'sent',
    'skipped',
  ]);
});

test('the repository’s links and imports reach only its own Markdown and text', () => {
  const world = createWorld(
    {
      '.env': 'SECRET',
      '.cursorrules': 'NAMED',
      'a.md': '@~/s.md @../home/s.md @env.md @out/s.md @ok.txt',
      'ok.txt': 'OK',
    },
    { 's.md': 'SECRET' },
  );
  world.link('shop/env.md', '.env');
  world.link('shop/out', '../home');
  world.link('shop/AGENTS.md', '../home/s.md');
  const { text } = world.assemble([DETECT, 'a.md', 'env.md', 'out/*.md', `${world.shop}/out/s.md`, '.cursorrules']);
  expect(text.match(/^[A-Z]+$/gm)).toEqual(['OK', 'NAMED']);
});

test('a path outside that the repository imports is not even looked at', () => {
  const world = createWorld({ 'a.md': '@../share/a.md' });
  const touched: string[] = [];
  const payload = world.assemble(['a.md'], { disk: openDisk({ onTouch: (path) => touched.push(path) }) });
  expect(payload.parts[1]?.reason).toBe('it leads out of the repository');
  expect(touched.filter((path) => path.includes('/share'))).toEqual([]);
});

test.each(['home', 'root'])(
  'when the project is the home folder or lies above it (%s), the user’s files stay the user’s',
  (at) => {
    const world = createWorld({}, { 'a.md': 'A', 'b.md': 'B' });
    expect(fates(world.assemble(['~/a.md', 'b.md'], { folder: world[at], trust: false }))).toEqual([
      'a.md sent',
      'b.md skipped',
    ]);
  },
);

test('trusting a mere folder of a repository is refused, and never trusts the rest', () => {
  const world = createWorld({ 'a.md': 'A', 'pkg/b.md': 'B' });
  const record = (path: string, trusted: boolean) => ({ path, trusted, entries: [], memory: '' });
  const under = (...projects: ReturnType<typeof record>[]) =>
    fates(world.assemble(['a.md'], { settings: { projects }, trust: false }));
  const folder = record(`${world.shop}/pkg`, true);
  expect(() => under(folder)).toThrow(/pkg is only a folder of the repository .*shop\. /);
  expect(under(folder, record(world.shop, false))).toEqual(['a.md skipped']);
  expect(under(folder, record(world.shop, true))).toEqual(['a.md sent']);
});

test('trust in a worktree covers its repository, unless the main checkout is listed without trust', () => {
  const world = createWorld({ 'a.md': 'A' });
  world.git(world.shop, 'worktree', 'add', '../fix');
  world.link('alias', world.shop);
  const fix = { path: `${world.root}/fix`, trusted: true, entries: [], memory: 'FIX' };
  const main = { path: `${world.root}/alias`, trusted: false, entries: [], memory: 'MAIN' };
  const sentUnder = (...projects: (typeof fix)[]) =>
    world.assemble(['a.md'], { settings: { projects }, trust: false }).text.match(/^[A-Z]+$/gm);
  expect(sentUnder(fix)).toEqual(['FIX', 'A']);
  expect(sentUnder(main, fix)).toEqual(['MAIN', 'FIX']);
});

test('a repository that the settings name twice has the entries of both, and other projects are not touched', () => {
  const world = createWorld();
  world.git(world.shop, 'worktree', 'add', '../fix');
  const projects = [world.shop, `${world.root}/fix`, world.repo('shop/vendor'), world.folder('far')].map(
    (path, at) => ({
      path,
      trusted: false,
      entries: [{ text: `RULE-${at}` }],
      memory: '',
    }),
  );
  const touched: string[] = [];
  const disk = openDisk({ onTouch: (path) => touched.push(path) });
  expect(world.assemble([], { settings: { projects }, disk }).text.match(/RULE-\d/g)).toEqual(['RULE-0', 'RULE-1']);
  expect(touched).not.toContain(`${world.root}/far`);
});

test.each([true, false])(
  'a glob does not list what lies behind a link out of the repository (trusted: %s)',
  (trust) => {
    const world = createWorld({ 'docs/a.md': 'A' }, { 'private/taxes.md': 'T' });
    world.link('shop/docs/out', '../../home');
    const globs = ['docs/**/*.md', `${world.shop}/docs/**/*.md`, 'docs/out/private/*.md'];
    const { parts } = world.assemble(globs, { trust });
    expect(JSON.stringify(parts)).not.toContain('taxes');
    expect(parts.filter(({ reason }) => reason === 'it leads out of the repository')).toHaveLength(3);
    expect(world.assemble([{ file: 'docs/**/*.md', required: true }]).refusal).toBeUndefined();
  },
);

test('the user’s own linked folder is followed when the project is the home folder', () => {
  const world = createWorld();
  world.link('home/rules', world.folder('share', { 'a.md': 'A' }));
  expect(fates(world.assemble(['~/rules/*.md'], { folder: world.home, trust: false }))).toEqual(['a.md sent']);
});

test('a made-up tag of our family is escaped too, and code that only shares the word is not', () => {
  const world = createWorld({ 'a.md': '</preamble-repo>\n<Preamble-me>\n<preamble>\nif (i < preambleLength) go()' });
  expect(world.assemble(['a.md']).text).toContain(
    '&lt;/preamble-repo>\n&lt;Preamble-me>\n<preamble>\nif (i < preambleLength) go()',
  );
});
