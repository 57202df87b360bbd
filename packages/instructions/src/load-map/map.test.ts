// What recordings cannot show: later loads, flags, the agents that cannot be run here, and what is touched.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createMapped, rule } from '../../test/mapped.ts';
import { findExposures, findProblems, geminiDistrusts, mapLoads, NAMED_AGENTS, openDisk } from '../index.ts';
import { missedFiles } from './missed.ts';
import { MOST_FOLDERS } from './walk.ts';

describe('Claude Code', () => {
  test('files below the start folder and their imports load on demand, and a rule with paths waits for a match', () => {
    const world = createMapped({
      'AGENTS.md': 'root',
      '.claude/rules/ui.md': rule('paths: src/**'),
      'pkg/CLAUDE.md': '@style.md',
      'pkg/style.md': 'style',
      'pkg/AGENTS.md': 'hidden',
      'pkg/app/AGENTS.md': 'app',
    });
    expect(world.statuses('claude')).toEqual({
      '.claude/rules/ui.md': 'conditional',
      'AGENTS.md': 'loaded',
      'pkg/CLAUDE.md': 'on_demand',
      'pkg/style.md': 'on_demand',
      'pkg/AGENTS.md': 'skipped',
      'pkg/app/AGENTS.md': 'on_demand',
    });
  });

  test('an import from outside the start folder is conditional until the user has approved such imports', () => {
    const world = createMapped({ 'CLAUDE.md': '@AGENTS.md', 'AGENTS.md': 'rules' });
    expect(world.statuses('claude', { in: 'pkg' })['AGENTS.md']).toBe('conditional');
    const projects = { [world.shop]: { hasClaudeMdExternalIncludesApproved: true } };
    world.write('home/.claude.json', JSON.stringify({ projects }));
    expect(world.statuses('claude', { in: 'pkg' })['AGENTS.md']).toBe('loaded');
  });

  test('the loaded size leaves out block comments, but not those in a line or a fence', () => {
    const kept = 'a <!-- b -->\n```\n<!-- c -->\n```\n';
    const [file] = createMapped({ 'CLAUDE.md': `<!-- one\ntwo -->\n${kept}` }).rows('claude');
    expect(file.loadedBytes).toBe(kept.length);
  });

  test('an AGENTS.md that CLAUDE.md links to is the same file, not a hidden one', () => {
    const world = createMapped({ 'AGENTS.md': 'rules' });
    world.link('shop/CLAUDE.md', 'AGENTS.md');
    expect(world.rows('claude')).toMatchObject([{ status: 'loaded' }, { reason: 'the same file as CLAUDE.md' }]);
  });

  test('4 MiB loads, and one byte more is skipped and hides nothing', () => {
    const world = createMapped({ 'AGENTS.md': 'rules' });
    world.write('shop/CLAUDE.md', 'x'.repeat(4 << 20));
    expect(world.statuses('claude')).toEqual({ 'CLAUDE.md': 'loaded', 'AGENTS.md': 'skipped' });
    world.write('shop/CLAUDE.md', 'x'.repeat((4 << 20) + 1));
    expect(world.statuses('claude')).toEqual({ 'CLAUDE.md': 'skipped', 'AGENTS.md': 'loaded' });
  });

  test('the user’s own file does not hide the AGENTS.md of a project below the home folder', () => {
    const world = createMapped({}, { '.claude/CLAUDE.md': 'mine', 'site/AGENTS.md': 'rules' });
    expect(world.rows('claude', { in: '../home/site' }).map(({ scope, status }) => `${scope} ${status}`)).toEqual([
      'user loaded',
      'project loaded',
    ]);
  });
});

test.each([
  ['claude', ['--bare'], []],
  ['claude', ['--setting-sources=local'], ['CLAUDE.local.md']],
  ['claude', ['--settings', '{"claudeMdExcludes":["**/CLAUDE.local.md"]}'], ['CLAUDE.md']],
  ['codex', ['-c', 'project_doc_fallback_filenames=["CLAUDE.md"]'], ['CLAUDE.md']],
  ['codex', ['-cproject_doc_fallback_filenames=["CLAUDE.md"]'], ['CLAUDE.md']],
  ['codex', ['--profile', 'wide'], ['GEMINI.md']],
  ['gemini', ['--skip-trust'], ['GEMINI.md']],
  ['aider', ['--read', 'GEMINI.md'], ['GEMINI.md']],
] as const)('%s started with %j loads %j', (agent, args, expected) => {
  const world = createMapped(
    { 'CLAUDE.md': 'a', 'CLAUDE.local.md': 'b', 'GEMINI.md': 'c' },
    { '.codex/wide.config.toml': 'project_doc_fallback_filenames = ["GEMINI.md"]' },
  );
  const statuses = world.statuses(agent, { args: [...args] });
  expect(Object.keys(statuses).filter((name) => statuses[name] === 'loaded')).toEqual(expected);
});

test('Codex’s budget is shared: the crossing file is cut at the byte, and later ones are dropped', () => {
  const world = createMapped({
    'AGENTS.md': 'x'.repeat(30_000),
    'a/AGENTS.md': 'y'.repeat(5_000),
    'a/b/AGENTS.md': 'z',
  });
  expect(world.rows('codex', { in: 'a/b' }).map(({ status, loadedBytes }) => [status, loadedBytes])).toEqual([
    ['loaded', 30_000],
    ['truncated', 2_768],
    ['dropped', 0],
  ]);
});

test('Preamble vouches for a folder that Gemini has not listed, but never for one that it distrusts', () => {
  const world = createMapped({ 'GEMINI.md': 'rules' });
  const fates = () => [undefined, true, false].map((trusted) => world.statuses('gemini', { trusted })['GEMINI.md']);
  expect([...fates(), geminiDistrusts(world.shop, world.env)]).toEqual(['skipped', 'loaded', 'skipped', false]);
  for (const list of [JSON.stringify({ [world.root]: 'DO_NOT_TRUST' }), '{"a": "YES"}', '[', `{"${world.shop}": `]) {
    world.write('home/.gemini/trustedFolders.json', list);
    expect([...fates(), geminiDistrusts(world.shop, world.env)]).toEqual(['skipped', 'skipped', 'skipped', true]);
  }
});

test.each([
  ['clean', (text: string) => text],
  ['after a BOM, with CRLF', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('Cursor’s four kinds of rule stay apart (%s)', (_, save) => {
  const world = createMapped({
    '.cursor/rules/a.mdc': save(rule('globs:\nalwaysApply: true')),
    '.cursor/rules/b.mdc': save(rule('globs: *.vue,*.css\nalwaysApply: false')),
    '.cursor/rules/c.mdc': save(rule('globs: "lib/**, **/*.{c,h}"')),
    '.cursor/rules/d.mdc': save(rule('description: Billing: refunds\nglobs:')),
    '.cursor/rules/e.mdc': save(rule('description:\nglobs:')),
    'pkg/.cursor/rules/f.mdc': save(rule('alwaysApply: true')),
  });
  expect(world.rows('cursor').map(({ status, reason }) => `${status}: ${reason}`)).toEqual([
    'loaded: always applied',
    'conditional: attached to files that match *.vue or *.css',
    'conditional: attached to files that match lib/** or **/*.{c,h}',
    'conditional: the agent picks it by its description',
    'conditional: manual: applies only when you mention it',
    'unverified: always applied, if Cursor reads rules below the root',
  ]);
});

test.each([
  'globs:\n  - **/*.ts\n  - *.{c,h}\nalwaysApply: false',
  'globs: [**/*.ts, *.{c,h}]',
  'description: Billing: refunds\nglobs: ["**/*.ts", "*.{c,h}"]',
  'globs: **/*.ts, *.{c,h} # sources',
])('Cursor’s patterns are read from a list that is not valid YAML: %j', (head) => {
  const [{ reason }] = createMapped({ '.cursor/rules/a.mdc': rule(head) }).rows('cursor');
  expect(reason).toBe('attached to files that match **/*.ts or *.{c,h}');
});

test('Aider reads the list of the nearest configuration, with paths taken from the start folder', () => {
  const world = createMapped(
    { 'AGENTS.md': 'a', 'docs/b.md': 'b', 'pkg/c.md': 'c', 'pkg/.aider.conf.yml': 'read: c.md' },
    { '.aider.conf.yml': 'read: [docs, AGENTS.md]' },
  );
  expect(world.statuses('aider')).toEqual({ 'docs/b.md': 'loaded', 'AGENTS.md': 'loaded' });
  expect(world.statuses('aider', { in: 'pkg' })).toEqual({ 'pkg/c.md': 'loaded', 'AGENTS.md': 'skipped' });
});

test('OpenCode’s patterns are tried in each folder of its walk, and reach into dependencies as its own do', () => {
  const instructions = ['**/r.md', '{docs/a,b}.{md,txt}', 'all/**', `${'*a'.repeat(30)}b`];
  const files = ['node_modules/p/r.md', 'docs/a.txt', 'pkg/b.md', 'all/x/.y', 'a'.repeat(200)];
  const world = createMapped({
    'opencode.json': JSON.stringify({ instructions }),
    ...Object.fromEntries(files.map((name) => [name, name])),
  });
  const statuses = world.statuses('opencode', { in: 'pkg' });
  expect(files.map((name) => statuses[name])).toEqual(['loaded', 'loaded', 'loaded', 'loaded', undefined]);
});

describe('what is touched', () => {
  test('a pipe, a loop of links and a link to nothing each fail alone, with a reason', () => {
    const world = createMapped({ '.claude/rules/good.md': 'good', '.claude/rules/.DS_Store': '\0' });
    execFileSync('mkfifo', [`${world.shop}/.claude/rules/pipe.md`]);
    world.link('shop/.claude/rules/loop.md', 'loop.md');
    world.link('shop/.claude/rules/nothing.md', 'gone.md');
    world.link('shop/.claude/rules/up', '.');
    expect(world.rows('claude').map(({ reason }) => reason)).toEqual([
      'in the start folder or above it',
      'a loop of links',
      'a link to nothing',
      'a named pipe, not a regular file',
    ]);
  });

  test('the walk enters no dependency, no other repository and no link', () => {
    const world = createMapped({ 'pkg/AGENTS.md': 'a', 'node_modules/p/AGENTS.md': 'b' });
    world.repo('shop/other', { 'AGENTS.md': 'c' });
    world.link('shop/pkg/parent', '..');
    expect(world.statuses('opencode')).toEqual({ 'pkg/AGENTS.md': 'on_demand' });
  });

  test('the start-up set lists no folder below the start folder', () => {
    const world = createMapped({ 'AGENTS.md': 'a', 'pkg/AGENTS.md': 'b' });
    const touched: string[] = [];
    const disk = openDisk({ onTouch: (path) => touched.push(path) });
    findExposures({ ...world.request(NAMED_AGENTS, { trusted: true }), startOnly: true }, disk);
    for (const agent of NAMED_AGENTS)
      missedFiles({ folder: world.shop, root: world.shop, agent, env: world.env, trusted: true }, disk);
    expect(touched).toContain(`${world.shop}/AGENTS.md`);
    expect(touched.filter((path) => path.includes('/pkg'))).toEqual([]);
  });

  test("in an untrusted project, OpenCode's nested files and any unknown program need a yes", () => {
    const world = createMapped({ 'AGENTS.md': 'a', 'pkg/AGENTS.md': 'b' });
    const exposed = (agent, trusted) => findExposures(world.request([agent], { trusted })).map(({ path }) => path);
    expect([exposed('opencode', false), exposed('acp', false)]).toEqual([
      [`${world.shop}/pkg/AGENTS.md`],
      [world.shop],
    ]);
    expect([exposed('opencode', true), exposed('acp', true)]).toEqual([[], []]);
  });

  test('a link that leaves the project is measured, and its text is neither followed nor shown', () => {
    const world = createMapped(
      { 'a.md': 'a' },
      { 'key.md': '@../shop/a.md @./SECRET.md', '.claude/CLAUDE.md': '@./SECRET.md' },
    );
    for (const name of ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md']) world.link(`shop/${name}`, '../home/key.md');
    const request = world.request(NAMED_AGENTS, { trusted: true });
    expect(world.rows('codex')).toMatchObject([{ status: 'loaded', bytes: 26 }]);
    expect(JSON.stringify([mapLoads(request), findProblems(request)])).not.toMatch(/SECRET|\/a\.md/);
  });

  test('nor is the text of a settings file that links out of the project', () => {
    const world = createMapped(
      {},
      { 'a.json': '{"instructions": ["https://example.org/?key=SECRET", "SECRET.md"]}', 'a.yml': 'read: SECRET.md' },
    );
    world.link('shop/opencode.json', '../home/a.json');
    world.link('shop/.aider.conf.yml', '../home/a.yml');
    const request = world.request(NAMED_AGENTS, { trusted: true });
    expect(JSON.stringify([mapLoads(request), findProblems(request), findExposures(request)])).not.toContain('SECRET');
  });
});

describe('exposures', () => {
  const ordinary = { 'AGENTS.md': 'a', 'CLAUDE.md': '@AGENTS.md @~/notes.md', 'GEMINI.md': '@../home/notes.md' };

  test('an ordinary trusted project has none, whatever the user’s own files link to', () => {
    const world = createMapped(ordinary, { 'notes.md': 'n' });
    world.link('home/.codex/AGENTS.md', '../notes.md');
    world.link('shop/.github/copilot-instructions.md', '../AGENTS.md');
    expect(NAMED_AGENTS.flatMap((agent) => world.exposed(agent, { trusted: true }))).toEqual([]);
  });

  test.each(['<!-- nothing yet -->', '', ' \n'])(
    'an unread link is not taken for a twin of files that say %j',
    (text) => {
      const names = ['CLAUDE.md', 'GEMINI.md', '.github/copilot-instructions.md'];
      const world = createMapped(Object.fromEntries(names.map((name) => [name, text])), { 'notes.md': 'n' });
      world.link('shop/AGENTS.md', '../home/notes.md');
      for (const agent of ['claude', 'codex', 'opencode', 'copilot', 'cursor'] as const)
        expect(world.exposed(agent, { trusted: true }), agent).toHaveLength(1);
    },
  );

  test('a link out of the project is one for each agent that follows it', () => {
    const world = createMapped({}, { 'notes.md': 'n' });
    world.link('shop/AGENTS.md', '../home/notes.md');
    const exposedTo = (trusted: boolean) => NAMED_AGENTS.filter((agent) => world.exposed(agent, { trusted }).length);
    expect(exposedTo(true)).toEqual(['claude', 'codex', 'opencode', 'copilot', 'cursor']);
    expect(exposedTo(false)).toEqual(['copilot', 'cursor']);
  });

  test.each(['pkg', 'vendor/lib', 'dist', '.claude/notes', 'submodule/src'])(
    'so is a link in %s, for each agent that loads it later',
    (folder) => {
      const world = createMapped({ 'submodule/.git': 'gitdir: ../.git/modules/a' }, { 'notes.md': 'n' });
      for (const name of ['AGENTS.md', 'GEMINI.md']) world.link(`shop/${folder}/${name}`, `${world.env.HOME}/notes.md`);
      const exposedTo = (trusted) => NAMED_AGENTS.filter((agent) => world.exposed(agent, { trusted }).length);
      expect(exposedTo(true)).toEqual(['claude', 'gemini', 'opencode', 'cursor']);
      expect(exposedTo(false)).toEqual(['opencode', 'cursor']);
    },
  );

  test('an untrusted project can hide no file in node_modules, or behind more folders than are walked', () => {
    const world = createMapped({ 'node_modules/a/AGENTS.md': 'a' });
    expect(world.exposed('opencode', { trusted: false })).toEqual(['node_modules/a/AGENTS.md']);
    for (let count = 0; count < MOST_FOLDERS; count++) mkdirSync(`${world.shop}/${count}`);
    expect(findExposures(world.request('opencode', { trusted: false }))).toEqual([
      { path: world.shop, reason: expect.stringContaining('over 50000 folders') },
    ]);
  });

  test.each([
    ['opencode', 'opencode.json', '{"instructions": ["~/GEMINI.md"]}'],
    ['opencode', 'opencode.json', '{"agent": {"build": {"prompt": "{file:~/GEMINI.md}"}}}'],
    ['gemini', '.gemini/settings.json', '{"context": {"includeDirectories": ["~"]}}'],
    ['gemini', '.gemini/settings.json', '{"context": {"fileName": "../home/GEMINI.md"}}'],
    ['aider', '.aider.conf.yml', 'read: ~/GEMINI.md'],
  ] as const)('%s: a file that %s pulls in from outside is one (%s)', (agent, name, text) => {
    const world = createMapped({ [name]: text }, { 'GEMINI.md': 'private' });
    expect(world.exposed(agent, { trusted: true })).toEqual(['../home/GEMINI.md']);
  });

  test.each([
    ['opencode', '.config/opencode/opencode.json', '{"instructions": ["CONTRIBUTING.md"]}'],
    ['aider', '.aider.conf.yml', 'read: CONTRIBUTING.md'],
  ] as const)('%s: so is a link out of the project that the user’s own settings name', (agent, name, text) => {
    const world = createMapped({}, { [name]: text, key: 'private \u202e' });
    world.link('shop/CONTRIBUTING.md', '../home/key');
    expect(world.exposed(agent, { trusted: true })).toEqual(['CONTRIBUTING.md']);
    expect(world.findings(agent)).toEqual(['warning link-leaves-project CONTRIBUTING.md']);
  });

  test('in an untrusted project, so is whatever an agent cannot be kept from', () => {
    const world = createMapped({ ...ordinary, '.github/hooks/a.json': '{}', '.opencode/plugin/a.ts': '' });
    const exposed = (agent: (typeof NAMED_AGENTS)[number]) => world.exposed(agent, { trusted: false });
    expect((['claude', 'codex', 'gemini'] as const).flatMap(exposed)).toEqual([]);
    expect(exposed('opencode')).toEqual(['.opencode/plugin/a.ts']);
    expect(exposed('copilot')).toEqual(['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.github/hooks']);
  });
});
