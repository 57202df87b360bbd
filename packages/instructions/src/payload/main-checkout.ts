// Git leaves ignored files out of a new worktree, so a personal rules file may exist in the main checkout alone.
import { join, relative } from 'node:path';
import { isInside } from '../paths.ts';
import type { Scope } from './scope.ts';
import { type Match, NO_MATCH } from './typed-path.ts';

/** Only git knows all its ignore rules, and that a tracked file is never ignored. */
function ignoredAmong(paths: string[], checkout: string, { env }: Scope): Set<string> {
  const { PATH = process.env.PATH, HOME, USERPROFILE, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL } = env;
  const { stdout } = process
    .getBuiltinModule('node:child_process')
    .spawnSync('git', ['-C', checkout, '-c', 'core.fsmonitor=false', 'check-ignore', '-z', '--stdin'], {
      input: paths.join('\0'),
      env: { PATH, HOME, USERPROFILE, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL },
      encoding: 'utf8',
      timeout: 3000,
    });
  return new Set(stdout?.split('\0'));
}

/** The matches of a relative path in a worktree, with the ignored files that only the main checkout has. */
export function withMainCheckout(matches: Match[], matchIn: (root: string) => Match[], scope: Scope): Match[] {
  const { place, disk } = scope;
  if (!place || !scope.trusted || place.root === place.project) return matches;
  const exists = (path: string) => disk.lstat(path).ok;
  const inWorktree = ({ path }: Match) => join(place.root, relative(place.project, path));
  const onlyThere = matchIn(place.project).filter(
    (match) => !match.stray && isInside(place.project, match.path) && exists(match.path) && !exists(inWorktree(match)),
  );
  if (onlyThere.length === 0) return matches;

  const ignored = ignoredAmong(
    onlyThere.map(({ path }) => path),
    place.project,
    scope,
  );
  const borrowed = onlyThere
    .filter(({ path }) => ignored.has(path))
    .map((match) => ({ ...match, fromMainCheckout: true }));
  if (borrowed.length === 0) return matches;
  const position = (match: Match) => (match.fromMainCheckout ? inWorktree(match) : match.path);
  const own = matches.filter(({ path, problem }) => (problem ? problem !== NO_MATCH : exists(path)));
  return [...own, ...borrowed].sort((a, b) => (position(a) < position(b) ? -1 : 1));
}
