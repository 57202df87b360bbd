// For an agent that keeps the old payload in its history: only what differs.
import type { Part, Payload } from '../vocabulary.ts';
import { element, framed } from './frame.ts';
import { reminderFor } from './render.ts';

interface Block {
  part: Part;
  text: string;
  /** The attributes that name it in its header, already escaped. */
  name: string;
}

const blocksOf = ({ parts, text: whole }: Payload, origin: Part['origin']): Block[] =>
  parts.flatMap((part) => {
    if (!part.span || part.origin !== origin) return [];
    const text = whole.slice(...part.span);
    return { part, text, name: text.match(/source="[^"]*"(?: id="\w+")?/)?.[0] ?? '' };
  });

function changesOf(before: Payload, after: Payload, origin: Part['origin']): string[] {
  const [old, current] = [blocksOf(before, origin), blocksOf(after, origin)];
  const kept = current.filter(({ text }) => old.some((block) => block.text === text));
  const stays = (block: Block) => kept.some(({ text }) => text === block.text);
  const gone = new Set(old.filter((block) => !stays(block)));

  const added = current
    .filter((block) => !stays(block))
    .map(({ part, text, name }) => {
      const isEarlier = (block: Block) =>
        block.name === name ||
        (part.kind === 'text' && part.entryId !== undefined && block.part.entryId === part.entryId);
      const earlier = [...gone].find(isEarlier);
      if (!earlier) return text;
      gone.delete(earlier);
      return `<preamble-replaces ${earlier.name} />\n${text}`;
    });
  const withdrawn = [...gone].map(({ part, name }) => {
    const isNative = after.parts.some(({ source, status }) => source === part.source && status === 'native');
    return `<preamble-withdrawn ${name}${isNative ? ' note="Follow the copy that you load yourself."' : ''} />`;
  });
  const isReordered = old.filter(stays).some(({ text }, index) => text !== kept[index]?.text);
  const order = isReordered ? [element('order', current.map(({ name }) => name).join('\n'))] : [];
  return [...added, ...withdrawn, ...order];
}

const ABOUT =
  'Your instructions have changed. A part that follows "preamble-replaces" takes the place of the earlier part named there. A part named by "preamble-withdrawn" no longer applies. Any other part below is new. All that is not named stays in force.';

/** Empty if the payloads are the same. */
export function describeChanges(before: Payload, after: Payload): string {
  if (before.text === after.text) return '';
  const inFrame = changesOf(before, after, 'repository');
  const frame = inFrame.length > 0 ? [framed(inFrame)] : [];
  const reminder = after.text ? [reminderFor(after.parts.filter(({ span }) => span))] : [];
  return `${[element('changes', ABOUT), ...changesOf(before, after, 'user'), ...frame, ...reminder].join('\n\n')}\n`;
}
