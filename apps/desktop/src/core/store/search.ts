import type { SearchHit } from '@preamble/contract';
import type { Db } from './database.ts';

const MOST = 40;
/** The index needs three characters. A shorter query looks through this many of the newest items. */
const UNINDEXED_REACH = 20_000;

/** A reply without its fences and its marks of headings, code and bold. */
const plain = (reply: string): string =>
  reply.replace(/^```\w*$|^#+ |`([^`\n]{1,200})`|(?<!\w)\*\*(\w[^*\n]{0,200})\*\*(?!\w)/gm, '$1$2');

function excerpt(text: string, word: string): string {
  const start = Math.max(0, text.toLowerCase().indexOf(word) - 40);
  const cut = text.slice(start, start + 160).replace(/\s+/g, ' ');
  return (start > 0 ? `…${cut}` : cut).toWellFormed();
}

/** Titles, then messages, that hold every word of the query; newest first. */
export function search(db: Db, query: string): SearchHit[] {
  const words = query
    .toLowerCase()
    .split(/[\s\0]+/)
    .filter(Boolean);
  const [first] = words;
  if (!first) return [];

  // SQLite folds the case of ASCII only, so titles are matched here.
  const titles = db
    .all<{ threadId: string; title: string }>(
      'SELECT id AS threadId, title FROM threads WHERE title NOT NULL AND deleted_at IS NULL ORDER BY active_at DESC',
    )
    .filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)))
    .slice(0, MOST)
    .map((thread) => ({ ...thread, itemId: null, excerpt: '' }));

  const { long = [], short = [] } = Object.groupBy(words, (word) => ([...word].length < 3 ? 'short' : 'long'));
  const candidates = long.length
    ? 'SELECT rowid AS id FROM messages WHERE messages MATCH @match ORDER BY rowid DESC'
    : "SELECT id FROM log WHERE kind IN ('user', 'assistant') ORDER BY id DESC";
  const messages = db.all<{ threadId: string; title: string; itemId: number; kind: string; text: string }>(
    `SELECT thread_id AS threadId, coalesce(title, '') AS title, log.id AS itemId, kind, body ->> 'text' AS text
     FROM (${candidates} LIMIT ${UNINDEXED_REACH}) AS found
     CROSS JOIN log USING (id) CROSS JOIN threads ON threads.id = thread_id
     WHERE deleted_at IS NULL
       AND NOT EXISTS (SELECT 1 FROM json_each(@short) WHERE instr(lower(body ->> 'text'), value) = 0)
     LIMIT ${MOST}`,
    { match: long.map((word) => `"${word.replaceAll('"', '""')}"`).join(' '), short: JSON.stringify(short) },
  );
  return [
    ...titles,
    ...messages.map(({ kind, text, ...hit }) => ({
      ...hit,
      excerpt: excerpt(kind === 'user' ? text : plain(text), first),
    })),
  ];
}
