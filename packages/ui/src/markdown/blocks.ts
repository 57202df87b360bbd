const SMALLEST = 600;
const FENCE = /^( *(?:[-+*] +|\d+[.)] +)?)(`{3,}(?!.*`)|~{3,})(.*)/;
const CONTINUES = /^(\s|[-+*]\s|\d+[.)]\s|$)/;
const DEFINITION = /^ {0,3}\[[^\]\n]+\]:\s/;

/**
 * Cuts Markdown where each piece renders as it would in the whole. As a reply grows its earlier pieces stay the same,
 * so only the last is parsed again.
 */
export function splitBlocks(text: string): string[] {
  const blocks: string[] = [];
  let block = '';
  let fence = '';
  let depth = 0;
  let afterBlank = false;
  for (const line of text.split(/(?<=\n)/)) {
    // A link definition or footnote serves the whole text.
    if (!fence && DEFINITION.test(line)) return [text];
    if (!fence && afterBlank && block.length >= SMALLEST && !CONTINUES.test(line) && line.length > 3) {
      blocks.push(block);
      block = '';
    }
    const [, lead = '', marks, info] = FENCE.exec(line) ?? [];
    if (marks && !fence) [fence, depth] = [marks, lead.length];
    else if (marks?.startsWith(fence) && !(lead + info).trim() && lead.length < depth + 4) fence = '';
    afterBlank = line.trim() === '';
    block += line;
  }
  return [...blocks, block];
}
