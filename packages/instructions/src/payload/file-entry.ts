// An entry that names a path or a glob.
import { isRelative, spellings } from '../paths.ts';
import { type Draft, isSent, noted, ruled } from './draft.ts';
import { withImports } from './imports.ts';
import { withMainCheckout } from './main-checkout.ts';
import type { Reader } from './read.ts';
import { LEAVES } from './repository.ts';
import type { Scope } from './scope.ts';
import { suggest } from './suggestion.ts';
import { type Match, matchTyped } from './typed-path.ts';

const NO_PROJECT = 'a relative path needs a project';
const BORROWED = 'git ignores it and this worktree has none, so the main checkout’s copy is used';

export function fileDrafts(typed: string, blank: Draft, scope: Scope, reader: Reader): Draft[] {
  const { place, home, disk } = scope;
  const fromRoot = isRelative(spellings(typed).at(-1) ?? typed);
  const origin = fromRoot ? 'repository' : 'user';
  const at = (source: string): Draft => ({ ...blank, part: { ...blank.part, source, typed, origin } });

  function draftOf({ path, problem, stray, fromMainCheckout }: Match): Draft {
    if (problem) return ruled(at(path), 'skipped', problem);
    if (stray) return ruled(reader.measure({ ...at(path), claim: 'optional' }), 'skipped', stray);
    const draft = reader.read(at(path));
    if (isSent(draft)) return fromMainCheckout ? noted(draft, BORROWED) : draft;
    const suggestion = suggest(typed, path, disk);
    return suggestion ? { ...draft, part: { ...draft.part, suggestion } } : draft;
  }

  if (fromRoot && !place) return [isSent(blank) ? ruled(at(typed), 'skipped', NO_PROJECT) : at(typed)];
  const { controls, objection } = reader.repository;
  const leadsOut = (path: string) => (fromRoot || controls(path)) && objection(path, 'named') === LEAVES;
  const matchIn = (root: string) => matchTyped(typed, root, scope, leadsOut);
  const matches = matchIn(place?.root ?? home);
  if (!isSent(blank)) return matches.map(({ path }) => reader.measure(at(path)));
  return withImports((fromRoot ? withMainCheckout(matches, matchIn, scope) : matches).map(draftOf), scope, reader);
}
