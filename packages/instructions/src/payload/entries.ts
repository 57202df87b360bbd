// Step 2: the entries in list order, as drafts.
import { type Entry, reaches, type Settings } from '../vocabulary.ts';
import { detect } from './detect.ts';
import { type Draft, isSent, noted, ruled } from './draft.ts';
import { fileDrafts } from './file-entry.ts';
import type { Natives } from './native.ts';
import { EMPTY, readerFor } from './read.ts';
import type { Scope } from './scope.ts';

type List = 'Global' | 'Project';

/** What all drafts of an entry start from: its switch, its filters and its claim. */
function blankFor(entry: Entry, list: List, scope: Scope): Draft {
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
  if (!entry.for?.length) return ruled(draft, 'filtered', 'for no provider');
  const filtered = ruled(draft, 'filtered', `only for ${entry.for.join(', ')}`);
  // A mistyped filter would otherwise fail in silence.
  return scope.reachesAnyone(entry.for) ? filtered : noted(filtered, 'there is no such provider');
}

function textDraft(text: string, blank: Draft): Draft {
  const draft = { ...blank, text, part: { ...blank.part, bytes: Buffer.byteLength(text) } };
  return isSent(draft) && !text.trim() ? ruled(draft, 'skipped', EMPTY) : draft;
}

export function entryDrafts(settings: Settings, scope: Scope, natives: Natives): Draft[] {
  const reader = readerFor(scope);
  const rowOf = (list: List) => (entry: Entry) => {
    const blank = blankFor(entry, list, scope);
    if ('file' in entry) return { drafts: fileDrafts(entry.file, blank, scope, reader) };
    if ('text' in entry) return { drafts: [textDraft(entry.text, blank)] };
    return isSent(blank) ? { drafts: [], detecting: blank } : { drafts: [blank] };
  };
  const rows = [...settings.entries.map(rowOf('Global')), ...scope.entries.map(rowOf('Project'))];
  // Auto-detect defers to every explicit entry, also to those below it in the list.
  const named = rows.flatMap(({ drafts }) => drafts.filter(({ part }) => part.typed !== undefined));
  return rows.flatMap(({ drafts, detecting }) =>
    detecting ? detect(detecting, named, scope, reader, natives) : drafts,
  );
}
