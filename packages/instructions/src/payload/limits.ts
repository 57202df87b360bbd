// Step 6: a part that does not fit is skipped whole.
import { LIMITS } from '../vocabulary.ts';
import { CLAIMS, type Draft, isSent, ruled, textToSend } from './draft.ts';
import { blockOf, MOST_AROUND_BLOCKS } from './render.ts';

const kib = (bytes: number) => `${bytes / 1024} KiB`;

export const NO_ROOM = `no room left: the payload’s limit is ${kib(LIMITS.payload)}`;

export const tooLarge = (bytes: number, limit: number): string =>
  `too large: ${bytes} bytes, and the limit is ${kib(limit)}`;

export function applyLimits(drafts: Draft[]): Draft[] {
  const settled = new Map<Draft, string | null>();
  let room = LIMITS.payload - MOST_AROUND_BLOCKS;

  function admit(draft: Draft): string | null {
    const bytes = Buffer.byteLength(textToSend(draft));
    const limit = draft.part.kind === 'file' ? LIMITS.file : LIMITS.field;
    if (bytes > limit) return tooLarge(bytes, limit);
    const size = bytes > room ? bytes : Buffer.byteLength(blockOf(draft)) + '\n\n'.length;
    if (size > room) return NO_ROOM;
    room -= size;
    return null;
  }

  // A duplicate claims room for the copy that is sent in its place, and shares its fate.
  for (const draft of drafts.toSorted((a, b) => CLAIMS.indexOf(a.claim) - CLAIMS.indexOf(b.claim))) {
    const sent = draft.copyOf ?? draft;
    if (isSent(sent) && !settled.has(sent)) settled.set(sent, admit(sent));
  }
  return drafts.map((draft) => {
    const cause = settled.get(draft.copyOf ?? draft);
    return cause ? ruled(draft, 'skipped', cause) : draft;
  });
}
