import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { createMapped, rule } from '../../test/mapped.ts';
import { type Agent, openDisk } from '../index.ts';
import { missedFiles } from './missed.ts';

type World = ReturnType<typeof createMapped>;

function ask({ shop, env, folder }: World, agent: Agent, start = '.', reported?: string[]) {
  const request = { folder: folder(`shop/${start}`), root: shop, agent, env, trusted: true };
  const answer = missedFiles({ ...request, reported: reported?.map((name) => `${shop}/${name}`) }, openDisk());
  const lacking = answer.missed.filter(({ path }) => !answer.native.includes(path));
  return { ...answer, lacks: lacking.map(({ path, from }) => `${relative(shop, path)}${from ? ` from ${from}` : ''}`) };
}

test('an agent lacks its own files that always apply, and never a rule for some files or a file of comments', () => {
  const world = createMapped({
    'CLAUDE.md': '<!-- nothing yet -->',
    '.agents/rules/all.md': 'all',
    '.agents/rules/ui.md': rule('paths: ui/**'),
    '.cursorrules': 'legacy',
    'CONVENTIONS.md': 'conventions',
    'a/.github/instructions/all.instructions.md': 'all',
    'a/.github/instructions/ui.instructions.md': rule('applyTo: ui/**'),
  });
  world.link('shop/.claude/rules', '../.agents/rules');
  const agents = ['claude', 'copilot', 'cursor', 'aider', 'codex', 'acp'] as const;
  expect(agents.map((agent) => ask(world, agent, 'a/b').lacks)).toEqual([
    ['.claude/rules/all.md'],
    ['a/.github/instructions/all.instructions.md'],
    ['.cursorrules'],
    ['CONVENTIONS.md'],
    [],
    [],
  ]);
});

test('Codex’s report has no sizes, so its last file stays cut unless a later one shows that the budget is larger', () => {
  const line = `${'x'.repeat(999)}\n`;
  const world = createMapped({ 'AGENTS.md': line.repeat(40), 'a/AGENTS.md': 'more' });
  expect(ask(world, 'codex', 'a', ['AGENTS.md']).lacks).toEqual(['AGENTS.md from 32000', 'a/AGENTS.md']);
  expect(ask(world, 'codex', 'a', ['AGENTS.md', 'a/AGENTS.md']).lacks).toEqual(['a/AGENTS.md']);
  expect(ask(world, 'codex', 'a', []).lacks).toEqual(['AGENTS.md', 'a/AGENTS.md']);
});

test('a pattern of the user’s also excludes a file that the agent never comes to', () => {
  const world = createMapped(
    { 'CLAUDE.md': 'rules', 'AGENTS.md': '@docs/a.md', 'docs/a.md': 'a' },
    { '.claude/settings.json': '{"claudeMdExcludes": ["**/docs/*"]}' },
  );
  const { exclusionOf } = ask(world, 'claude');
  expect(exclusionOf(`${world.shop}/docs/a.md`)).toBe('matched by claudeMdExcludes');
  expect(exclusionOf(`${world.shop}/AGENTS.md`)).toBeUndefined();
});
