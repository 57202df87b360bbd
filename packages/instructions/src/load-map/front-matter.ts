// Front matter, which often is not valid YAML: `globs: *.vue,*.css`. Agents differ in how they recover.
import { isTable, parse, stringsIn } from './settings.ts';

type Fields = Record<string, unknown>;

/** The YAML parser slows down badly on long input, and real front matter is a few lines. */
const MOST_CHARACTERS = 16_384;

export function splitFrontMatter(text: string): { head: string; body: string } {
  const [whole = '', head = ''] =
    /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(text.slice(0, MOST_CHARACTERS)) ?? [];
  return { head, body: text.slice(whole.length) };
}

const FIELD = /^([\w-]+):[ \t]+(\S.*)$/gm;
const QUOTED = /^(["']).*\1$/;

/** Most front matter has only one-line values that are JSON or plain words, which spares loading the parser. */
function plainFields(head: string): Fields | undefined {
  const fields = new Map<string, unknown>();
  for (const line of head.split('\n').filter(Boolean)) {
    const [, key, written = ''] = /^([A-Za-z]+):(?: +(.*))?$/.exec(line) ?? [];
    const isWords = /^[A-Za-z][\w ,./*-]{4,}[\w.*]$/.test(written);
    const value = isWords ? written : parse('json', written || 'null');
    if (!key || fields.has(key) || value === undefined) return undefined;
    fields.set(key, value);
  }
  return Object.fromEntries(fields);
}

function yamlFields(head: string): Fields | undefined {
  const fields = plainFields(head) ?? parse('yaml', head);
  return isTable(fields) ? fields : undefined;
}

/** As Claude Code reads it: on a second try each bare value is quoted, and if that fails too there are no fields. */
export function fieldsRequoted(head: string): Fields {
  const requote = (line: string, key: string, value: string) =>
    QUOTED.test(value.trim()) ? line : `${key}: ${JSON.stringify(value.trim())}`;
  const untab = (tabs: string) => '  '.repeat(tabs.length);
  return yamlFields(head) ?? yamlFields(head.replace(FIELD, requote).replace(/^\t+/gm, untab)) ?? {};
}

function lineFields(head: string): Fields {
  const unquote = (value: string) => (QUOTED.test(value) ? value.slice(1, -1) : value);
  return Object.fromEntries([...head.matchAll(FIELD)].map(([, key, value = '']) => [key, unquote(value.trim())]));
}

/** As Copilot reads it: on a second try only the `key: value` lines count, so a list is lost. */
export const fieldsByLine = (head: string): Fields => yamlFields(head) ?? lineFields(head);

/** For Cursor, whose own editor writes patterns bare: `globs` counts as a line, in brackets, or as a list of dashes. */
export function fieldsWithBareGlobs(head: string): Fields {
  const fields = yamlFields(head);
  if (fields) return fields;
  const uncommented = head.replace(/ #.*/g, '');
  const [, written = ''] = /^globs:(.*(?:\n[ \t-].*)*)/m.exec(uncommented) ?? [];
  const list = written.trim().replace(/^\[(.*)\]$/s, '$1');
  const globs = patternsIn(list.split('\n')).map((pattern) => pattern.replace(/^(?:- +)?["']?|["']$/g, ''));
  return { ...lineFields(uncommented), globs };
}

/** The glob patterns of a field. A comma separates them, except between braces. */
export const patternsIn = (value: unknown): string[] =>
  stringsIn(value)
    .flatMap((list) => list.match(/(?:\{[^{}]*\}|[^,])+/g) ?? [])
    .map((pattern) => pattern.trim())
    .filter(Boolean);
