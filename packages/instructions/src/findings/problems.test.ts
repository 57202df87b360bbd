import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createMapped, rule } from '../../test/mapped.ts';
import { findProblems, type NamedAgent } from '../index.ts';
import { CATALOGUE } from './catalogue.ts';

const RULES = 'Amounts are in cents, everywhere.\n';
const agents = { 'AGENTS.md': RULES };
const chain = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.md`, n < 5 ? `@${n + 1}.md` : 'end']));

const CASES: [expected: string, agent: NamedAgent, files: Record<string, string | Buffer>, start?: string][] = [
  ['problem claude-agents-md-hidden AGENTS.md', 'claude', { ...agents, 'CLAUDE.md': 'Other rules' }],
  ['warning claude-nested-agents-md-hidden a/AGENTS.md', 'claude', { 'a/AGENTS.md': RULES, 'CLAUDE.md': 'Other' }],
  ['problem codex-cut AGENTS.md', 'codex', { 'AGENTS.md': 'x'.repeat(32_769) }],
  ['problem codex-masked AGENTS.md', 'codex', { ...agents, 'AGENTS.override.md': '\n' }],
  ['info gemini-trust-unset GEMINI.md', 'gemini', { 'GEMINI.md': RULES }],
  ['warning gemini-reads-nothing AGENTS.md', 'gemini', agents],
  [
    'warning opencode-instructions-missing opencode.json',
    'opencode',
    { ...agents, 'opencode.json': '{"instructions":["gone.md"]}' },
  ],
  ['warning cursor-md-ignored .cursor/rules/a.md', 'cursor', { ...agents, '.cursor/rules/a.md': 'a' }],
  ['warning cursor-legacy-file .cursorrules', 'cursor', { '.cursorrules': RULES }],
  ['info cursor-rule-manual .cursor/rules/a.mdc', 'cursor', { '.cursor/rules/a.mdc': RULES }],
  [
    'info cursor-rule-long .cursor/rules/a.mdc',
    'cursor',
    { '.cursor/rules/a.mdc': rule('globs: *.ts', 'a\n'.repeat(500)) },
  ],
  ['info aider-unconfigured AGENTS.md', 'aider', agents],
  [
    'problem aider-read-missing .aider.conf.yml',
    'aider',
    { ...agents, '.aider.conf.yml': 'read: [AGENTS.md, gone.md]' },
  ],
  ['warning no-project-file CLAUDE.md', 'codex', { 'CLAUDE.md': RULES }],
  ['info no-instructions ', 'claude', {}],
  ['problem import-broken a/CLAUDE.md', 'claude', { 'CLAUDE.md': RULES, 'a/CLAUDE.md': 'See @docs/gone.md.' }],
  ['warning import-dropped AGENTS.md', 'claude', { ...agents, 'CLAUDE.md': '@AGENTS.md' }, 'pkg'],
  ['warning import-refused a.mdc', 'claude', { 'CLAUDE.md': '@a.mdc', 'a.mdc': RULES }],
  ['warning import-too-deep 5.md', 'claude', { 'CLAUDE.md': '@1.md', ...chain }],
  ['problem file-too-large AGENTS.md', 'opencode', { 'AGENTS.md': 'x'.repeat(300_000) }],
  ['info file-long CLAUDE.md', 'claude', { 'CLAUDE.md': 'a\n'.repeat(201) }],
  ['problem wrong-encoding AGENTS.md', 'codex', { 'AGENTS.md': Buffer.from(`\ufeff${RULES}`, 'utf16le') }],
  ['problem wrong-encoding AGENTS.md', 'codex', { 'AGENTS.md': Buffer.from(RULES, 'utf16le') }],
  ['warning invalid-utf8 AGENTS.md', 'codex', { 'AGENTS.md': Buffer.from('café', 'latin1') }],
  ['warning loaded-twice a/AGENTS.md', 'codex', { ...agents, 'a/AGENTS.md': RULES }, 'a'],
  ['problem link-as-text GEMINI.md', 'copilot', { ...agents, 'GEMINI.md': 'AGENTS.md' }],
  ['problem hidden-text AGENTS.md', 'codex', { 'AGENTS.md': 'Be \u202ekind' }],
  ['problem hidden-text AGENTS.md', 'codex', { 'AGENTS.md': 'Be kind\u{e0072}\u{e006d}' }],
  ['warning invisible-characters AGENTS.md', 'codex', { 'AGENTS.md': 'Be\u200dkind' }],
];

test.each(CASES)('%s is found for %s, and nothing else', (expected, agent, files, start) => {
  expect(createMapped(files).findings(agent, { in: start })).toEqual([expected]);
});

test('distrust in the agent’s own settings is one finding, however many files it holds back', () => {
  const world = createMapped({ ...agents, 'a/AGENTS.md': 'a', 'GEMINI.md': 'b', 'a/GEMINI.md': 'c' });
  world.write('home/.codex/config.toml', `[projects."${world.shop}"]\ntrust_level = "untrusted"`);
  world.write('home/.gemini/trustedFolders.json', JSON.stringify({ [world.shop]: 'DO_NOT_TRUST' }));
  expect(world.findings(['codex', 'gemini'], { in: 'a' })).toEqual([
    'warning codex-untrusted AGENTS.md',
    'warning gemini-untrusted GEMINI.md',
  ]);
});

test('a link that leaves the project, or leads nowhere, is found', () => {
  const world = createMapped({}, { 'notes.md': RULES });
  world.link('shop/AGENTS.md', '../home/notes.md');
  world.link('shop/CLAUDE.md', 'gone.md');
  expect(world.findings('claude')).toEqual([
    'problem file-unreadable CLAUDE.md',
    'warning link-leaves-project AGENTS.md',
  ]);
});

test('the entry that is offered to an agent with nothing gives it the file', () => {
  const world = createMapped({ 'CLAUDE.md': RULES });
  const [{ entry }] = findProblems(world.request('codex'));
  expect(entry).toEqual({ file: 'CLAUDE.md', for: ['agent:codex'] });
  expect(world.assemble([entry], { providers: ['codex'] }).text).toContain(RULES);
});

test.each([
  ['.cursor/rules/b.mdc', 'alwaysApply: true'],
  ['.github/instructions/b.instructions.md', 'applyTo: "**"'],
  ['.claude/rules/b.md', 'description: Money'],
])('where a repository has only rules, one that always applies is offered: %s', (file, head) => {
  const world = createMapped({ '.cursor/rules/a.mdc': rule('globs: *.vue'), [file]: rule(head, RULES) });
  const [{ code, entry }] = findProblems(world.request('codex'));
  expect([code, entry.file]).toEqual(['no-project-file', file]);
  expect(world.assemble([entry], { providers: ['codex'] }).text).toContain(RULES);
});

test.each([
  ['imports', { 'CLAUDE.md': '@AGENTS.md\n', 'GEMINI.md': '@./AGENTS.md\n' }, []],
  ['links', {}, ['CLAUDE.md', 'GEMINI.md']],
])('an ordinary repository that shares its rules by %s raises no alarm', (_, files, links) => {
  const text = `Build @acme/ui, add @returns, ask a@example.org, import from @/components or @types/node.
See [@AGENTS.md](./AGENTS.md), @./.cursor and each of @docs/*.md <!-- @./old.md -->
Mine: @~/.claude/shop.md and @AGENTS.local.md
Never write \`@./gone.md\`. 👩‍💻 ❤️ 🏴󠁧󠁢󠁳󠁣󠁴󠁿 می‌خواهم \u2067שלום\u2069`;
  const world = createMapped({
    ...files,
    'AGENTS.md': `\ufeff${text}`,
    '.cursor/rules/README.md': 'About these rules',
    '.cursor/rules/ui.mdc': rule('globs: *.vue'),
    'node_modules/p/CLAUDE.md': '@./gone.md',
  });
  for (const name of links) world.link(`shop/${name}`, 'AGENTS.md');
  expect(world.findings().filter((finding) => !finding.startsWith('info'))).toEqual([]);
});

test('the manual lists every code with its severity', () => {
  const manual = readFileSync(new URL('../../../../docs/load-rules.md', import.meta.url), 'utf8');
  for (const [code, { severity }] of Object.entries(CATALOGUE))
    expect(manual).toContain(`| \`${code}\` | ${severity} |`);
});
