import type { Part, PartStatus, Provider } from '../vocabulary.ts';

/** A part on its way through the pipeline. Its status is `sent` until some step rules otherwise. */
export interface Draft {
  part: Part;
  text: string;
  /** The providers that it is meant for. */
  readers: Provider[];
  claim: Claim;
  /** For a file that exists. */
  real?: string | undefined;
  /** How much of `text` every reader loads by itself, and so need not be sent. */
  known?: number;
  /** For a duplicate: the source that is sent in its place. */
  copyOf?: Draft;
}

/** Who gets room in the payload, first to last. */
export const CLAIMS = ['field', 'required', 'imported by required', 'optional'] as const;
type Claim = (typeof CLAIMS)[number];

export const isSent = (draft: Draft): boolean => draft.part.status === 'sent';

export const ruled = (draft: Draft, status: PartStatus, reason: string): Draft => ({
  ...draft,
  part: { ...draft.part, status, reason },
});

/** Adds something that the user should hear although the part is sent. */
export const noted = (draft: Draft, note: string): Draft => ({
  ...draft,
  part: { ...draft.part, reason: `${draft.part.reason}; ${note}`, notable: true },
});

export const textToSend = (draft: Draft): string => draft.text.slice(draft.known);

/** Equal for texts that say the same. */
export const contentOf = (text: string): string => text.trimEnd().replaceAll('\r\n', '\n');
