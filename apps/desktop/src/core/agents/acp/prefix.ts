// The channel of last resort: the payload stands before a message, and so lives and dies with the agent's history.
import { hash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { absolute, homeOf } from '@preamble/instructions';
import type { Delivery, SessionOptions } from '../adapter.ts';

/** The history may hold some version of the payload, or a part of one. */
const UNSURE = '?';
const WORD_JOINER = '\u2060';
const MENTION = /(?<=^|\s)@(?:"([^"\n]+)"|((?:\\ |\S)+))/g;

const LEADS = {
  whole: 'Standing instructions from the user, for this whole conversation. They replace all earlier ones.',
  changes: "The user's standing instructions have changed as follows. The rest of them still applies.",
  none: 'The user has withdrawn all standing instructions that were given earlier in this conversation.',
};

export interface Prefix {
  /** What the next message must begin with, if anything. */
  due(): string | undefined;
  /** Whether all of the payload is due, and not only its changes. */
  isAllDue(): boolean;
  /** The hash of the payload that the history holds; empty if it has never held one. */
  held(): string;
  /** A turn that fails or is stopped may or may not stay in the history. */
  sending(): void;
  arrived(): void;
  lost(): void;
}

/** The tag holds the text's hash, so that nothing in the text can close it. */
function frame(lead: string, text: string): string {
  const tag = `instructions-${hash('sha256', text).slice(0, 12)}`;
  return `<${tag}>\n${lead}\n\n${text}\n</${tag}>\n\n`;
}

export function trackPrefix({ text, changes }: Pick<Delivery, 'text' | 'changes'>, heldBefore: string): Prefix {
  const current = hash('sha256', text);
  const whole = frame(text ? LEADS.whole : LEADS.none, text);
  let held = heldBefore;
  let due: string | undefined;
  if (held !== current && (held || text)) {
    due = text && changes && held && held !== UNSURE ? frame(LEADS.changes, changes) : whole;
  }

  return {
    due: () => due,
    isAllDue: () => due === whole,
    held: () => held,
    sending() {
      held = UNSURE;
    },
    arrived() {
      held = current;
      due = undefined;
    },
    lost() {
      if (!text) return;
      held = UNSURE;
      due = whole;
    },
  };
}

/**
 * An agent may take `@path` in a message as an order to attach that file. An invisible character before the `@` stops
 * it. Only mentions of what exists get one, so that `@types/node` and the like arrive as they were written.
 */
export async function withoutMentions(text: string, { folder, env }: Pick<SessionOptions, 'folder' | 'env'>) {
  const exists = (typed: string) => stat(absolute(typed, folder, homeOf(env))).then(Boolean, () => false);
  const mentions = new Map([...text.matchAll(MENTION)].map(([all, quoted, bare = '']) => [all, quoted ?? bare]));
  const live = new Set<string>();
  for (const [mention, typed] of mentions) {
    const path = typed.replaceAll('\\ ', ' ');
    const trimmed = /^[^#]*[\p{L}\p{N}_]/u.exec(path)?.[0];
    if ((await exists(path)) || (trimmed && (await exists(trimmed)))) live.add(mention);
  }
  return text.replace(MENTION, (mention) => (live.has(mention) ? WORD_JOINER + mention : mention));
}
