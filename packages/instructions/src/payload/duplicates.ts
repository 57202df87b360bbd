// Step 5: each text once, at its first place.
import { contentOf, type Draft, isSent, ruled } from './draft.ts';

export function markDuplicates(drafts: Draft[]): Draft[] {
  const firsts = new Map<string, Draft>();
  return drafts.map((draft) => {
    if (!isSent(draft)) return draft;
    const content = contentOf(draft.text);
    const first = firsts.get(content);
    if (!first) {
      const kept = { ...draft };
      firsts.set(content, kept);
      return kept;
    }
    // The first copy now serves this one's readers too, who may know less of the text.
    first.known = Math.min(first.known ?? 0, draft.known ?? 0);
    const same = draft.real && draft.real === first.real ? 'file' : 'text';
    return { ...ruled(draft, 'duplicate', `the same ${same} as ${first.part.source}`), copyOf: first };
  });
}
