import type { Part } from '@preamble/contract';

/** One line on a part that was skipped, or sent with something to know about it. */
export function noteOn({ status, typed, source, reason, suggestion }: Part): string {
  const path = typed && typed !== source ? `${typed} (${source})` : source;
  const note = `${status === 'skipped' ? 'Skipped' : 'Sent'} ${path}: ${reason}`;
  return suggestion ? `${note}. Did you mean ${suggestion}?` : note;
}
