import type { Part } from '@preamble/contract';

/** One line on a part that was skipped, or has something to know about it. */
export function noteOn({ status, typed, source, reason, suggestion }: Part): string {
  const path = typed && typed !== source ? `${typed} (${source})` : source;
  const note = `${status === 'skipped' ? 'Skipped' : status === 'sent' ? 'Sent' : 'Left out'} ${path}: ${reason}`;
  return suggestion ? `${note}. Did you mean ${suggestion}?` : note;
}
