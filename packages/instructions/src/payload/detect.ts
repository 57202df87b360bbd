// Auto-detect: the repository's files that an agent would miss.
import { isInside, upFrom } from '../paths.ts';
import type { Provider } from '../vocabulary.ts';
import { type Draft, isSent, ruled } from './draft.ts';
import { withImports } from './imports.ts';
import type { Natives } from './native.ts';
import type { Reader } from './read.ts';
import type { Scope } from './scope.ts';

/** `named` holds the files of the explicit entries. Files that the agent loads are listed too, for their imports. */
export function detect(blank: Draft, named: Draft[], scope: Scope, reader: Reader, natives: Natives): Draft[] {
  if (!scope.place) return [];
  const downward = upFrom(scope.place.folder).reverse();

  function detectFor(provider: Provider): { draft: Draft; level: number }[] {
    const { missed, exclusionOf } = natives.of(provider);
    const vet = (draft: Draft): Draft => {
      if (!draft.real) return draft;
      const exclusion = exclusionOf(draft.part.source);
      if (exclusion) return ruled(draft, 'disabled', exclusion);
      const withheld = named.find(({ real, readers }) => real === draft.real && !readers.includes(provider));
      if (!withheld) return draft;
      const status = withheld.part.status === 'disabled' ? 'disabled' : 'filtered';
      return ruled(draft, status, `the entry ${withheld.part.typed} keeps it from ${provider.id}`);
    };
    const files = missed.map(({ path, reason }) =>
      vet(reader.read({ ...blank, readers: [provider], part: { ...blank.part, source: path, reason } })),
    );
    let level = 0;
    return withImports(files, scope, reader, vet).map((draft) => {
      if (!draft.part.importedBy) level = downward.findLastIndex((folder) => isInside(folder, draft.part.source));
      return { draft, level };
    });
  }

  const isMissed = ({ real = '', readers }: Draft) => readers.some((one) => !natives.of(one).native.includes(real));
  // Several providers share one list: from the root down, each file once, with the reason of one that lacks it.
  const bySource = new Map<string, Draft>();
  for (const { draft } of blank.readers.flatMap(detectFor).sort((a, b) => a.level - b.level)) {
    const first = bySource.get(draft.part.source);
    if (!first || (isSent(draft) && !isSent(first))) bySource.set(draft.part.source, draft);
    else if (draft.part.status === first.part.status) {
      const { part } = isMissed(draft) && !isMissed(first) ? draft : first;
      bySource.set(part.source, { ...first, part, readers: [...new Set([...first.readers, ...draft.readers])] });
    }
  }
  return [...bySource.values()];
}
