// Finds the `@path` mentions in Markdown that are imports.
import { markdownIt } from '../parsers.cjs';
import { TEXT_FILE } from './repository.ts';

/** A mail address has a word before its `@`. A space in a path is written `\ `. */
const MENTION = /(?<![^\s([*_"'|。、，：（「])@((?:\\ |\/@|[^\s`@<>|]){1,1024})/g;
/** Prose or Markdown that follows a path without a space: a fragment, a link's target, a possessive, a CJK stop. */
const TAIL = /(?:#|(?<=\.[a-z]{2,8})(?:\]\(|['’]s|[。、，；：！？])).*/i;
const CLOSING_MARKS = '.,;:!?)]*_"\'）」';

function pathIn(mention: string): string {
  let path = mention.replace(TAIL, '');
  while (path && CLOSING_MARKS.includes(path.slice(-1))) path = path.slice(0, -1);
  return path.replaceAll('\\ ', ' ').replaceAll('\\', '/');
}

const mentionsIn = (text: string): string[] =>
  Array.from(text.matchAll(MENTION), ([, mention = '']) => pathIn(mention)).filter(
    (path) => TEXT_FILE.test(path) && !path.includes('://'),
  );

function withoutCode(markdown: string): string {
  const MarkdownIt = markdownIt();
  const parser = new MarkdownIt('zero').enable(['code', 'fence', 'list', 'blockquote', 'heading', 'backticks']);
  return parser
    .parse(markdown, {})
    .flatMap(({ children }) => children?.map(({ type, content }) => (type === 'text' ? content : '`')).join('') ?? [])
    .join('\n');
}

const withoutComments = (text: string) =>
  text.replace(/<!--.*?(-->|$)/gs, (comment, end: string) => (end ? ' ' : comment));

/** Each path once, in order. Package scopes and handles name no text file, and so are left alone. */
export function importsIn(markdown: string): string[] {
  const mentions = markdown.includes('@') ? mentionsIn(markdown) : [];
  const mayHide = mentions.length > 0 && /`|~~~|<!--| {4}|\t/.test(markdown);
  return [...new Set(mayHide ? mentionsIn(withoutComments(withoutCode(markdown))) : mentions)];
}
