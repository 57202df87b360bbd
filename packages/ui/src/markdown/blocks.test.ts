import * as fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { expect, test } from 'vitest';
import { splitBlocks } from './blocks.ts';

const LONG = 'word '.repeat(130).trim();
const PIECES = [
  LONG,
  '# Heading',
  'Title\n=====',
  `1. ${LONG}\n\n2. two\n\n   more of two`,
  `- ${LONG}\n\n  \`\`\`\n  code\n\n  more\n  \`\`\`\n\n- two`,
  '- ```sh\n  npm test\n  ```',
  `\`\`\`js\n${LONG}\n\nconst after = blank;\n\`\`\``,
  `\`\`\`\`md\n\`\`\`\n${LONG}\n\ninside still\n\`\`\`\n\`\`\`\``,
  `~~~\n${LONG}\n\n\`\`\`\n\ninside still\n~~~`,
  `\`\`\`\n${LONG}\n    \`\`\`\n\ninside still\n\`\`\``,
  '```inline``` code',
  `> ${LONG}\n>\n> quoted`,
  '| a | b |\n|---|---|\n| 1 | 2 |',
  'See [the manual][manual].',
  '[manual]: https://example.org',
];

const render = (text: string) =>
  renderToStaticMarkup(createElement(ReactMarkdown, { remarkPlugins: [remarkGfm] }, text));

test('the blocks render as the whole text does', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...PIECES), { minLength: 2, maxLength: 6 }), (pieces) => {
      const text = pieces.join('\n\n');
      expect(splitBlocks(text).map(render).filter(Boolean).join('\n')).toBe(render(text));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a growing reply keeps its earlier blocks', () => {
  const text = `${LONG}\n\n`.repeat(3);
  expect(splitBlocks(`${text}More words`)).toEqual([...splitBlocks(text), 'More words']);
  expect(splitBlocks(text)).toHaveLength(3);
});

test('a long list keeps its numbers, and a long table its head', () => {
  const lines = (line: (number: number) => string) => Array.from({ length: 900 }, (_, n) => line(n + 1)).join('\n');
  const list = splitBlocks(lines((n) => `${n}. item ${n}`));
  expect(list.length).toBeGreaterThan(2);
  for (const block of list.slice(1)) expect(render(block)).toMatch(/^<ol start="(\d+)">\n<li>item \1</);

  const table = splitBlocks(`| a | b |\n|---|---|\n${lines((n) => `| ${n} | row |`)}`).map(render);
  expect(table.length).toBeGreaterThan(2);
  for (const html of table) expect(html).toContain('<th>a</th>');
  expect(table.join('').match(/<td>row/g)).toHaveLength(900);
});
