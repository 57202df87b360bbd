import type { EntryRecord, Part, Payload, Project, ProviderRecord } from '@preamble/contract';
import { formatBytes, plural } from '../../controls/format.ts';
import { baseName } from '../../payload/parts.ts';

type PartsByEntry = Map<string | undefined, Part[]>;

/** The preview that the lists are shown against. */
export interface View {
  project: Project | undefined;
  provider: ProviderRecord;
  parts: PartsByEntry | undefined;
  /** From the payload of all providers together. */
  partsForOthers: PartsByEntry | undefined;
}

export const partsByEntry = (payload: Payload | undefined): PartsByEntry | undefined =>
  payload && Map.groupBy(payload.parts, ({ entryId }) => entryId);

export interface EntryStatus {
  text: string;
  /** The first part that did not arrive as it should. */
  trouble?: Part | undefined;
  /** The one file that the entry names, if it is there. */
  file?: string | undefined;
}

export function statusOf(entry: EntryRecord, { project, provider, parts, partsForOthers }: View): EntryStatus {
  if (!entry.enabled) return { text: 'Off' };
  if (project && entry.offIn.includes(project.id)) return { text: `Off in ${project.name}` };
  if (!parts) return { text: '' };
  const own = parts.get(entry.id) ?? [];
  const filtered = own.length > 0 && own.every(({ status }) => status === 'filtered');
  const known = filtered ? (partsForOthers?.get(entry.id) ?? []) : own;
  const having = (status: Part['status']) => known.filter((part) => part.status === status);
  const [sent, skipped, native] = [having('sent'), having('skipped'), having('native')];

  const trouble = skipped[0] ?? sent.find(({ notable }) => notable);
  const first = known[0];
  const file = 'file' in entry && first?.bytes && !/[*?{]/.test(entry.file) ? first.source : undefined;
  const size = sent.length > 0 && formatBytes(sent.reduce((sum, { bytes }) => sum + bytes, 0));
  const several = known.length > 1 || 'detect' in entry;
  const say = (...words: unknown[]) => ({ text: words.filter(Boolean).join(' · '), trouble, file });

  if (trouble && !several) return say(trouble.reason);
  if (trouble) {
    const cause = `${baseName(trouble.source)}: ${trouble.reason}`;
    return say(size && `${sent.length} sent`, skipped.length > 1 && `${skipped.length} skipped`, cause);
  }
  if (filtered) return say(`Not for ${provider.id}`, size);
  if (size) return say(several ? `${plural(sent.length, 'file')} sent` : 'Sent', size);
  if (native.length > 0) return say(`${provider.id} loads ${native.length > 1 ? 'them' : 'it'} by itself`);
  if (having('duplicate').length > 0) return say('Duplicate: sent once, at its first place');
  if (!('detect' in entry)) return say(first?.reason);
  return say(project ? `Nothing to fill in for ${provider.id}` : 'Works inside a project');
}
