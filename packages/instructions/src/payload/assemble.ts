import { openDisk } from '../disk.ts';
import type { AssembleRequest } from '../requests.ts';
import type { Payload } from '../vocabulary.ts';
import type { Draft } from './draft.ts';
import { markDuplicates } from './duplicates.ts';
import { entryDrafts } from './entries.ts';
import { fieldDrafts } from './fields.ts';
import { applyLimits } from './limits.ts';
import { markNative, nativesIn } from './native.ts';
import { EMPTY } from './read.ts';
import { render } from './render.ts';
import { scopeOf } from './scope.ts';

function refusalFor(drafts: Draft[]): Pick<Payload, 'refusal'> {
  const causes = drafts
    .filter(({ claim, part }) => claim === 'required' && part.status === 'skipped' && part.reason !== EMPTY)
    .map(({ part }) => `${part.source} (${part.reason})`);
  return causes.length > 0 ? { refusal: `A required entry cannot reach the agent: ${causes.join(', ')}.` } : {};
}

/**
 * The one text that an agent is handed, and what became of every part.
 * Throws an Error for the user on an unknown provider, a missing folder, or trust given to part of a repository.
 */
export function assemble(request: AssembleRequest, disk = openDisk()): Payload {
  const scope = scopeOf(request, disk);
  const natives = nativesIn(scope, request.reported);
  const gathered = [...entryDrafts(request.settings, scope, natives), ...fieldDrafts(request, scope)];
  const { user = [], repository = [] } = Object.groupBy(gathered, ({ part }) => part.origin);
  const drafts = applyLimits(markDuplicates([...user, ...repository].map((draft) => markNative(draft, natives))));
  return Object.assign(render(drafts), refusalFor(drafts));
}
