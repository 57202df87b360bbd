// Where an agent's load rules write down what becomes of each file.
import { join } from 'node:path';
import { decodeText, orNull } from '../disk.ts';
import type { FindingCode } from '../findings/catalogue.ts';
import { realOrSame } from '../place.ts';
import type { LoadStatus, MappedFile } from '../vocabulary.ts';
import { inProject, projectLeadsTo, type Start } from './start.ts';

/** Larger files are only measured. It is also the most that Claude Code takes. */
export const MOST_READ = 4 * 1024 * 1024;

export interface Origin {
  /** By default it follows from where the file lies. */
  scope?: MappedFile['scope'] | undefined;
  /** One of the agent's standard files, meant for every session. Auto-detect fills these in. */
  own?: boolean;
  /** The file whose import or setting leads here. */
  namedBy?: string | undefined;
}

export interface Source extends Origin {
  path: string;
  real: string;
  scope: MappedFile['scope'];
  bytes: number;
  /** Absent for a file that is only measured. */
  raw?: Buffer | undefined;
  /** Empty for a file that is only measured. */
  text: string;
}

export interface Verdict {
  status: LoadStatus;
  reason: string;
  /** By default the whole file if it is `loaded`, else nothing. */
  loadedBytes?: number;
  flaw?: FindingCode | undefined;
  /** The user's own settings for this agent keep the file from it. */
  excluded?: boolean;
}

export interface Load extends Source, Verdict {
  loadedBytes: number;
  /** How often its text is in the first request. */
  copies: number;
}

export interface Ledger {
  /** Nothing if there is no such file. One that is there but cannot be read is recorded as skipped. */
  open(path: string, origin?: Origin): Source | undefined;
  /** The files of these names that the folders hold, folder by folder. */
  openAll(folders: string[], names: string[], origin?: Origin): Source[];
  /** A file that is recorded twice keeps the verdict that gets more of it to the model. */
  record(file: Source, verdict: Verdict): void;
  /** Records something that is named but is no file. */
  recordAbsent(path: string, origin: Origin, verdict: Verdict): void;
  loads(): Load[];
}

const BEST_FIRST: LoadStatus[] = [
  'loaded',
  'truncated',
  'on_demand',
  'conditional',
  'unverified',
  'dropped',
  'skipped',
];

export const verdict = (status: LoadStatus, reason: string, flaw?: FindingCode): Verdict => ({ status, reason, flaw });

export const exclusion = (reason: string): Verdict => ({ status: 'skipped', reason, excluded: true });

export const arrivesAtStart = ({ status }: Verdict): boolean => status === 'loaded' || status === 'truncated';

export const mayArrive = ({ status }: Verdict): boolean => status !== 'skipped' && status !== 'dropped';

export const isBlank = ({ raw, text, bytes }: Source): boolean => (raw ? !/\S/.test(text) : bytes === 0);

/** Text in UTF-8 has neither this byte order mark nor a zero among its first two bytes. */
export const isUtf16 = ({ raw }: Source): boolean => /^(?:fffe|feff|..00|00..)/.test(raw?.toString('hex', 0, 2) ?? '');

/** What holds for every agent, whatever its rules say of the path. */
function byContent(file: Source, given: Verdict): Verdict {
  if (given.excluded) return given;
  if (isBlank(file)) return verdict('skipped', 'empty');
  if (isUtf16(file) && mayArrive(given))
    return verdict('dropped', 'saved as UTF-16, so the model gets unreadable bytes', 'wrong-encoding');
  return given;
}

export function openLedger(start: Start): Ledger {
  const { disk } = start;
  const loads = new Map<string, Load>();
  const scopeOf = (path: string, origin: Origin) => origin.scope ?? (inProject(start, path) ? 'project' : 'user');

  function write(file: Source, given: Verdict) {
    const loadedBytes = given.loadedBytes ?? (given.status === 'loaded' ? file.bytes : 0);
    const load = { ...file, ...given, loadedBytes, copies: arrivesAtStart(given) ? 1 : 0 };
    const earlier = loads.get(file.path);
    if (!earlier) return void loads.set(file.path, load);
    const best = BEST_FIRST.indexOf(load.status) < BEST_FIRST.indexOf(earlier.status) ? load : earlier;
    loads.set(file.path, { ...best, own: load.own || earlier.own, copies: load.copies + earlier.copies });
  }

  const recordAbsent: Ledger['recordAbsent'] = (path, origin, given) =>
    write({ ...origin, path, real: realOrSame(path, disk), scope: scopeOf(path, origin), bytes: 0, text: '' }, given);

  const open: Ledger['open'] = (path, origin = {}) => {
    if (!disk.lstat(path).ok) return undefined;
    const stats = disk.stat(path);
    if (stats.ok && stats.value.isDirectory()) return undefined;
    const real = realOrSame(path, disk);
    // The project can point anywhere, by a link, an import or a setting. What lies outside it is only measured.
    const isRead = inProject(start, real) || !projectLeadsTo(start, { ...origin, path });
    const raw = disk.bytes(path, isRead ? MOST_READ : -1);
    if (!raw.ok && raw.code !== 'large') {
      const reason = raw.code === 'missing' ? 'a link to nothing' : raw.cause;
      return void recordAbsent(path, origin, verdict('skipped', reason, 'file-unreadable'));
    }
    const bytes = orNull(stats)?.size ?? 0;
    const content = raw.ok ? { raw: raw.value, text: decodeText(raw.value) } : { text: '' };
    return { ...origin, ...content, path, real, bytes, scope: scopeOf(path, origin) };
  };

  return {
    open,
    openAll: (folders, names, origin) =>
      folders.flatMap((folder) => names.flatMap((name) => open(join(folder, name), origin) ?? [])),
    record: (file, given) => write(file, byContent(file, given)),
    recordAbsent,
    loads: () => [...loads.values()],
  };
}
