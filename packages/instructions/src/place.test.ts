import { expect, test } from 'vitest';
import { createWorld } from '../test/world.ts';
import { completePath, locate, worktreesOf } from './index.ts';

test('a worktree is its own root and belongs to the main checkout, also when nested in it', () => {
  const { shop, home, git, root } = createWorld({ 'pkg/a.md': 'a' });
  git(shop, 'worktree', 'add', '-b', 'fix', '.trees/fix');
  git(shop, 'worktree', 'add', '--detach', '../loose');
  const tree = `${shop}/.trees/fix`;
  expect(locate(`${tree}/pkg`, { projects: [], home })).toEqual({ folder: `${tree}/pkg`, root: tree, project: shop });
  expect(worktreesOf(shop)).toEqual([
    { path: shop, branch: 'main' },
    { path: tree, branch: 'fix' },
    { path: `${root}/loose`, branch: null },
  ]);
});

test('the worktrees of a bare repository are one project', () => {
  const { shop, home, git, root } = createWorld();
  git(root, 'clone', '--bare', shop, 'bare.git');
  git(`${root}/bare.git`, 'worktree', 'add', '../one');
  expect(locate(`${root}/one`, { projects: [], home }).project).toBe(`${root}/bare.git`);
});

test('a submodule is a project of its own, together with its worktrees', () => {
  const { shop, home, git, root, repo } = createWorld();
  git(shop, '-c', 'protocol.file.allow=always', 'submodule', 'add', repo('lib'), 'lib');
  git(`${shop}/lib`, 'worktree', 'add', `${root}/fix`);
  for (const folder of [`${shop}/lib`, `${root}/fix`])
    expect(locate(folder, { projects: [], home }).project).toBe(`${shop}/lib`);
});

test('a folder cannot join a project by claiming to be its worktree', () => {
  const { shop, home, git, folder } = createWorld();
  git(shop, 'worktree', 'add', '../fix');
  const download = folder('download', { '.git': `gitdir: ${shop}/.git/worktrees/fix\n` });
  expect(locate(download, { projects: [shop], home }).project).toBe(download);
});

test('a nested repository is another project, and a plain project holds its other folders', () => {
  const { home, folder, repo } = createWorld();
  const known = { projects: [folder('notes')], home };
  expect(locate(folder('notes/a/b'), known).project).toBe(known.projects[0]);
  const nested = repo('notes/code');
  expect(locate(nested, known).project).toBe(nested);
});

test('a repository of dotfiles does not make the home folder a project', () => {
  const { home, repo, folder } = createWorld();
  repo('home');
  expect(locate(folder('home/my notes'), { projects: [], home }).project).toBe(`${home}/my notes`);
  expect(locate(' "~/my notes" ', { projects: [], home }).folder).toBe(`${home}/my notes`);
});

test('what is no folder is refused with the cause', () => {
  const { home, shop } = createWorld({ 'a.md': 'a' });
  expect(() => locate(`${shop}/gone`, { projects: [], home })).toThrow(/gone: not found/);
  expect(() => locate(`${shop}/a.md`, { projects: [], home })).toThrow(/it is a file/);
});

test('a half-typed path is completed in its own spelling', () => {
  const { home, shop } = createWorld({ 'docs/a.md': '', 'Do.md': '', '.hidden': '' }, { 'rules/style.md': '' });
  const complete = (typed: string, foldersOnly = false) => completePath({ typed, base: shop, home, foldersOnly });
  expect(complete('~/rules/st')).toEqual(['~/rules/style.md']);
  expect(complete('')).toEqual(['Do.md', 'docs/']);
  expect(complete('do', true)).toEqual(['docs/']);
  expect(complete('.h')).toEqual(['.hidden']);
});
