/**
 * Splits a line into words as a shell does, by white space and quotes. Nothing is expanded, and a backslash is an
 * ordinary character, as Windows paths need. Undefined if a quote is left open.
 */
export function splitWords(line: string): string[] | undefined {
  if (/["']/.test(line.replace(/"[^"]*"|'[^']*'/g, ''))) return undefined;
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

export const joinWords = (words: string[]): string =>
  words.map((word) => (/^[^\s"']+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`)).join(' ');
