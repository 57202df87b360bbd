// The one place where a file's text enters the pipeline, and so where trust is enforced.
import { isUtf8 } from 'node:buffer';
import { orNull } from '../disk.ts';
import { LIMITS, type Part } from '../vocabulary.ts';
import { type Draft, noted, ruled } from './draft.ts';
import { NO_ROOM, tooLarge } from './limits.ts';
import { LEAVES, type Repository, repositoryOf } from './repository.ts';
import type { Scope } from './scope.ts';

/** The limit counts UTF-8 bytes, and UTF-16 with CRLF can take four times as many on disk. */
export const MOST_ON_DISK = 4 * LIMITS.file + 2;
/** Far more than can be sent. Past it, only required files are still read. */
const MOST_IN_ALL = 64 * LIMITS.payload;

export const EMPTY = 'empty';

export interface Reader {
  repository: Repository;
  /** Finds out whose file `part.source` is and how large, without opening it. */
  measure(draft: Draft): Draft;
  read(draft: Draft, importer?: Part): Draft;
}

/** Counted from 1; 0 if there is none. The text cannot tell: a file may really hold U+FFFD. */
function firstBadLine(raw: Buffer): number {
  const isUtf16 = ['fffe', 'feff'].includes(raw.toString('hex', 0, 2));
  if (isUtf16) return 0;
  const lines = raw.toString('latin1').split(/\r\n?|\n/);
  return lines.findIndex((line) => !isUtf8(Buffer.from(line, 'latin1'))) + 1;
}

export function readerFor(scope: Scope): Reader {
  const { disk } = scope;
  const repository = repositoryOf(scope);
  const opened = new Set<string>();
  let total = 0;

  function measure(draft: Draft): Draft {
    const { source } = draft.part;
    const stats = orNull(disk.stat(source));
    const origin = draft.part.origin === 'repository' || repository.controls(source) ? 'repository' : 'user';
    const part = { ...draft.part, origin, bytes: stats?.isFile() ? stats.size : 0 } as const;
    return { ...draft, part, real: orNull(disk.realpath(source)) ?? undefined };
  }

  function open(draft: Draft, real: string): Draft {
    if (draft.part.bytes > MOST_ON_DISK) return ruled(draft, 'skipped', tooLarge(draft.part.bytes, LIMITS.file));
    if (!opened.has(real)) {
      if (total > MOST_IN_ALL && draft.claim !== 'required') return ruled(draft, 'skipped', NO_ROOM);
      opened.add(real);
      total += draft.part.bytes;
    }
    const result = disk.text(real, MOST_ON_DISK);
    if (!result.ok) return ruled(draft, 'skipped', result.cause);
    const text = result.value;
    if (!text.trim()) return ruled(draft, 'skipped', EMPTY);

    const whole = { ...draft, text, part: { ...draft.part, bytes: Buffer.byteLength(text) } };
    const line = text.includes('\uFFFD') && firstBadLine(orNull(disk.bytes(real, MOST_ON_DISK)) ?? Buffer.of());
    if (!line) return whole;
    return noted(whole, `not valid UTF-8: from line ${line} on, some characters arrive as \uFFFD; save it as UTF-8`);
  }

  function read(unread: Draft, importer?: Part): Draft {
    const { source } = unread.part;
    const isThirdParty = importer?.origin === 'repository';
    // Even a look at a path of a stranger's choosing can mount a share or send credentials to it.
    if (isThirdParty && !repository.holds(source)) return ruled(unread, 'skipped', LEAVES);
    const draft = measure(unread);
    if (draft.part.origin === 'repository') {
      if (!scope.trusted) return ruled(draft, 'skipped', 'the project is not trusted');
      const objection = repository.objection(source, isThirdParty ? 'imported' : 'named');
      if (objection) return ruled(draft, 'skipped', objection);
    }
    const real = disk.realpath(source);
    if (!real.ok) {
      const dangles = real.code === 'missing' && disk.lstat(source).ok;
      return ruled(draft, 'skipped', dangles ? 'a link whose target is not found' : real.cause);
    }
    return open(draft, real.value);
  }

  return { repository, measure, read };
}
