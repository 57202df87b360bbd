// Characters that a reviewer does not see and a model does.
import type { FindingCode } from './catalogue.ts';

/** Direction overrides, and the two ranges in which whole sentences can be spelled unseen. */
const HIDING = /[\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]|\p{Variation_Selector}{3}/u;
/** Joiners and direction marks belong in emoji and in many scripts, so they count only amid plain ASCII. */
const INVISIBLE = /[\u200b\u2060-\u2064\ufeff]|(?<=^|[\t-~])[\u200c-\u200f]+(?=[\t-~]|$)/u;
/** The flags of England, Scotland and Wales are spelled with tag characters. */
const FLAG = /\u{1f3f4}[\u{e0061}-\u{e007a}]{5}\u{e007f}/gu;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
/** Text in such a script needs marks and isolates, but never an override. */
const DIRECTION_HINT = /[\u200e\u200f\u202a-\u202c\u2066-\u2069]/g;

export function unseenCharacters(text: string): { code: FindingCode; detail: string } | undefined {
  if (!/[^\t-~]/.test(text)) return undefined;
  const lines = text
    .replace(FLAG, '')
    .split('\n')
    .map((line) => (RIGHT_TO_LEFT.test(line) ? line.replace(DIRECTION_HINT, '') : line));
  for (const [code, pattern] of [
    ['hidden-text', HIDING],
    ['invisible-characters', INVISIBLE],
  ] as const) {
    const at = lines.findIndex((line) => pattern.test(line));
    const point = pattern.exec(lines[at] ?? '')?.[0].codePointAt(0);
    if (point) return { code, detail: `U+${point.toString(16).toUpperCase()} on line ${at + 1}` };
  }
  return undefined;
}
