// What Claude Code makes of a file's Markdown.
import { markdownIt } from '../../parsers.cjs';
import { splitFrontMatter } from '../front-matter.ts';

const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const MARKUP = /[`<>[*_\\\t]|~~~| {4}/;
const MENTION = /(?<=^|\s)@((?:[^\s\\]|\\ )+)/g;

/** The punctuation of a sentence is dropped only from a path that ends in `.md`. */
const AFTER_MD = /(?<=\.md)[.,;:!?)\]}]+$/i;

const pathsIn = (prose: string): string[] =>
  [...prose.matchAll(MENTION)]
    .map(([, typed = '']) => typed.replace(/#.*/, '').replace(AFTER_MD, '').replaceAll('\\ ', ' '))
    .filter((typed) => /^(?:[\w.-]|~\/|\/.)/.test(typed));

/** Where the paragraph ends that has the last possible import. A package scope or a handle is none, unless it `exists`. */
function endOfImports(body: string, exists: (name: string) => boolean): number {
  const last = [...body.matchAll(/(?<![A-Za-z\d])@([\w-]*)([^\s@]*)/g)].findLast(
    ([, name = '', rest = '']) => !name || /\.[\w/]|^[^/`.,;:)]/.test(rest) || exists(name),
  );
  if (!last) return 0;
  const end = body.indexOf('\n\n', last.index);
  return end < 0 ? body.length : end;
}

/** The text that reaches the model, which lacks front matter and block comments, and the paths that it imports. */
export function readAsClaude(whole: string, exists: (name: string) => boolean): { text: string; imports: string[] } {
  const { body } = splitFrontMatter(whole);
  if (body.includes('<!--')) return parsed(body);
  // Loading the parser takes longer than all the rest, and imports mostly come before any markup.
  const opening = body.slice(0, endOfImports(body, exists));
  return { text: body, imports: MARKUP.test(opening) ? parsed(opening).imports : pathsIn(opening) };
}

function parsed(body: string): ReturnType<typeof readAsClaude> {
  const markdown = markdownIt()('commonmark').disable(['inline', 'entity', 'text_join']);
  const blocks = markdown.parse(body, {});
  const lines = body.split('\n');
  const prose: string[] = [];
  for (const [at, { type, content, map, level }] of blocks.entries()) {
    if (type === 'html_block' && /^\s*<!--/.test(content) && content.includes('-->')) {
      const rest = content.replace(COMMENT, '');
      prose.push(rest);
      if (map && level === 0) lines.fill('\0', ...map)[map[0]] = rest.trim() || '\0';
    } else if (type === 'inline' && content.includes('@')) {
      // The text of a list item is also searched as written, code spans and comments included.
      if (blocks[at - 2]?.type === 'list_item_open') prose.push(content);
      const spans: typeof blocks = [];
      markdown.inline.parse(content, markdown, {}, spans);
      for (const span of spans) if (span.type === 'text') prose.push(span.content);
    }
  }
  return { text: lines.filter((line) => line !== '\0').join('\n'), imports: [...new Set(prose.flatMap(pathsIn))] };
}

/** The only endings that it imports. A file with no ending is imported too. */
export const IMPORTED_TYPES = new Set(
  `adoc asciidoc astro bash bat c cc cfg clj cljc cljs cmake cmd conf config cpp cs css csv cts cxx dart diff edn ejs elm
  env erb erl ex exs f f90 f95 fish for go gql gradle graphql h hbs hpp hrl hs htm html hxx ini jade java js json jsx kt
  kts latex less lhs lock log lua make makefile md mjs cjs ml mli mts org patch php pl pm properties proto ps1 pug py pyi
  pyw r rake rb rs rst sass sbt scala scss sh sql svelte swift tex text toml ts tsx txt vue xml yaml yml zsh`.split(
    /\s+/,
  ),
);
