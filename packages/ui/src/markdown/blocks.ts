const SMALLEST = 600;
/** A list or a table is cut only when it is longer than this. */
const LONG = 4000;
const FENCE = /^( *(?:[-+*] +|\d+[.)] +)?)(`{3,}(?!.*`)|~{3,})(.*)/;
const CONTINUES = /^(\s|[-+*]\s|\d+[.)]\s|$)/;
/** Not "1.", which may be how every item of a list is numbered. */
const LIST_ITEM = /^([-+*]|(?!1\D)\d+[.)]) /;
const TABLE_RULE = /^\|[-:| ]+\s*$/;
const DEFINITION = /^ {0,3}\[[^\]\n]+\]:\s/;

/**
 * Cuts Markdown where each piece renders as it would in the whole; a long table goes on under a copy of its head.
 * As a reply grows its earlier pieces stay the same, so only the last is parsed again.
 */
export function splitBlocks(text: string): string[] {
  const blocks: string[] = [];
  let block = '';
  let previous = '';
  let tableHead = '';
  let fence = '';
  let depth = 0;
  for (const line of text.split(/(?<=\n)/)) {
    if (!fence) {
      // A link definition or footnote serves the whole text.
      if (DEFINITION.test(line)) return [text];
      if (!line.startsWith('|')) tableHead = '';
      const startsAnew = previous.trim() === '' && !CONTINUES.test(line) && line.length > 3;
      if (startsAnew ? block.length >= SMALLEST : block.length >= LONG && (tableHead || LIST_ITEM.test(line))) {
        blocks.push(block);
        block = tableHead;
      }
      if (!tableHead && TABLE_RULE.test(line)) tableHead = previous + line;
    }
    const [, lead = '', marks, info] = FENCE.exec(line) ?? [];
    if (marks && !fence) [fence, depth] = [marks, lead.length];
    else if (marks?.startsWith(fence) && !(lead + info).trim() && lead.length < depth + 4) fence = '';
    previous = line;
    block += line;
  }
  return [...blocks, block];
}
