// Step 2: the entries in list order, as drafts.
import { isRelative, spellings } from '../paths.ts';
import { type Entry, reaches, type Settings } from '../vocabulary.ts';
import { detect } from './detect.ts';
import { type Draft, isSent, noted, ruled } from './draft.ts';
import { withImports } from './imports.ts';
import { withMainCheckout } from './main-checkout.ts';
import type { Natives } from './native.ts';
import { EMPTY, type Reader, readerFor } from './read.ts';
import type { Scope } from './scope.ts';
import { suggest } from './suggestion.ts';
import { matchTyped } from './typed-path.ts';

/** What all drafts of an entry start from: its switch, its filters and its claim. */
function blankFor(entry: Entry, list: 'Global' | 'Project', scope: Scope): Draft {
  const draft: Draft = {
    part: {
      source: 'detect' in entry ? 'Auto-detect' : `${list} text`,
      kind: 'text' in entry ? 'text' : 'file',
      origin: 'detect' in entry ? 'repository' : 'user',
      status: 'sent',
      bytes: 0,
      reason: `in the ${list.toLowerCase()} list`,
      entryId: entry.id,
    },
    text: '',
    readers: scope.providers.filter((provider) => reaches(entry.for, provider)),
    claim: entry.required ? 'required' : 'optional',
  };
  if (entry.enabled === false) return ruled({ ...draft, readers: [] }, 'disabled', 'switched off');
  if (entry.offIn?.some(scope.isHere))
    return ruled({ ...draft, readers: [] }, 'disabled', 'switched off in this project');
  if (draft.readers.length > 0) return draft;
  return ruled(draft, 'filtered', entry.for?.length ? `only for ${entry.for.join(', ')}` : 'for no provider');
}

function textDraft(text: string, blank: Draft): Draft {
  const draft = { ...blank, text, part: { ...blank.part, bytes: Buffer.byteLength(text) } };
  return isSent(draft) && !text.trim() ? ruled(draft, 'skipped', EMPTY) : draft;
}

function fileDrafts(typed: string, blank: Draft, scope: Scope, reader: Reader): Draft[] {
  const { place, home, disk } = scope;
  const inRepository = isRelative(spellings(typed).at(-1) ?? typed);
  const at = (source: string): Draft => ({
    ...blank,
    part: { ...blank.part, source, typed, origin: inRepository ? 'repository' : 'user' },
  });
  if (inRepository && !place)
    return [isSent(blank) ? ruled(at(typed), 'skipped', 'a relative path needs a project') : at(typed)];

  const here = matchTyped(typed, place?.root ?? home, home, disk);
  if (!isSent(blank)) return here.map(({ path }) => reader.measure(at(path)));
  const files = (inRepository ? withMainCheckout(here, typed, scope) : here).map((match) => {
    const unread = at(match.path);
    if (match.problem) return ruled(unread, 'skipped', match.problem);
    if (match.litter)
      return ruled(
        reader.measure({ ...unread, claim: 'optional' }),
        'skipped',
        'a hidden, system or backup file; name it in full to send it',
      );
    const draft = reader.read(unread);
    if (isSent(draft))
      return match.fromMainCheckout
        ? noted(draft, 'git ignores it and this worktree has none, so the main checkout’s copy is used')
        : draft;
    const suggestion = match.litter === undefined ? suggest(typed, match.path, disk) : undefined;
    return suggestion ? { ...draft, part: { ...draft.part, suggestion } } : draft;
  });
  return withImports(files, scope, reader);
}

export function entryDrafts(settings: Settings, scope: Scope, natives: Natives): Draft[] {
  const reader = readerFor(scope);
  const rows = [
    ...settings.entries.map((entry) => ({ entry, blank: blankFor(entry, 'Global', scope) })),
    ...(scope.project?.entries ?? []).map((entry) => ({ entry, blank: blankFor(entry, 'Project', scope) })),
  ].map(({ entry, blank }) => {
    if ('detect' in entry) return { detects: isSent(blank), blank, drafts: [blank] };
    return {
      blank,
      drafts: 'text' in entry ? [textDraft(entry.text, blank)] : fileDrafts(entry.file, blank, scope, reader),
    };
  });
  // Auto-detect defers to every explicit entry, also to those below it in the list.
  const named = rows.flatMap(({ drafts }) => drafts.filter(({ part }) => part.typed !== undefined));
  return rows.flatMap(({ detects, blank, drafts }) =>
    detects ? detect(blank, named, scope, reader, natives) : drafts,
  );
}
