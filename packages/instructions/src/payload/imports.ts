// `@path` in a file adds that file as a part of its own.
import { dirname } from 'node:path';
import { absolute } from '../paths.ts';
import { LIMITS } from '../vocabulary.ts';
import { type Draft, isSent, ruled } from './draft.ts';
import { importsIn } from './mentions.ts';
import type { Reader } from './read.ts';
import type { Scope } from './scope.ts';

const MOST_IMPORTS = 500;
const TOO_MANY = `an entry may import ${MOST_IMPORTS} files, so this import and those after it are left out`;

function draftOf(typed: string, importer: Draft, { disk, home }: Scope, { repository }: Reader): Draft {
  const { source, origin, entryId } = importer.part;
  // A linked file may have been written for the folder it lies in, or for the one it is linked into.
  const besideTarget = absolute(typed, dirname(importer.real ?? source), home);
  const besideLink = absolute(typed, dirname(source), home);
  const exists = (path: string) => (origin === 'user' || repository.holds(path)) && disk.lstat(path).ok;
  const path = [besideTarget, besideLink].find(exists) ?? besideTarget;
  return {
    part: {
      source: path,
      kind: 'file',
      origin,
      status: 'sent',
      bytes: 0,
      reason: `imported by ${source}`,
      entryId,
      importedBy: source,
    },
    text: '',
    readers: importer.readers,
    claim: importer.claim === 'optional' ? 'optional' : 'imported by required',
  };
}

/** Each file, followed by what it imports. `vet` may hold an import back before its own imports are followed. */
export function withImports(files: Draft[], scope: Scope, reader: Reader, vet = (draft: Draft) => draft): Draft[] {
  const children = new Map<Draft, Draft[]>();
  const followed = new Set<string | undefined>();
  const paths = new Set<string>();

  // Breadth first, so that a file is judged by its shortest chain.
  const queue = files.map((draft) => ({ draft, hops: 0 }));
  for (const { draft: importer, hops } of queue) {
    if (!isSent(importer) || followed.has(importer.real)) continue;
    followed.add(importer.real);
    const imported: Draft[] = [];
    children.set(importer, imported);
    for (const typed of importsIn(importer.text)) {
      const unread = draftOf(typed, importer, scope, reader);
      // In a dense graph, listing every repeat would take the square of the limit.
      if (paths.has(unread.part.source) && queue.length > files.length + MOST_IMPORTS) continue;
      if (!paths.has(unread.part.source) && paths.size === MOST_IMPORTS) {
        imported.push(ruled(unread, 'skipped', TOO_MANY));
        break;
      }
      paths.add(unread.part.source);
      const draft = vet(reader.read(unread, importer.part));
      const isTooDeep =
        hops === LIMITS.importHops && isSent(draft) && !queue.some((near) => near.draft.real === draft.real);
      imported.push(isTooDeep ? ruled(draft, 'skipped', `more than ${LIMITS.importHops} imports deep`) : draft);
      if (hops < LIMITS.importHops) queue.push({ draft, hops: hops + 1 });
    }
  }
  const unfold = (draft: Draft): Draft[] => [draft, ...(children.get(draft) ?? []).flatMap(unfold)];
  return files.flatMap(unfold);
}
