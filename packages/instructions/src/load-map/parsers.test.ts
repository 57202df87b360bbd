import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAsClaude } from './agents/claude-text.ts';
import { copilotImports } from './agents/copilot.ts';
import { geminiImports } from './agents/gemini.ts';
import { fieldsByLine, fieldsRequoted, patternsIn, splitFrontMatter } from './front-matter.ts';

const RUNS = { seed: 1, numRuns: 1500 };
const IMPORTS = {
  claude: (text: string) => readAsClaude(text, () => true).imports,
  gemini: geminiImports,
  copilot: copilotImports,
};
const PIECES = [
  ...'@`\n\t *_-#>[](){},:"\'\\.&!|\0\ufeff😀',
  '```',
  '---\n',
  '<!--',
  '-->',
  'a.md',
  'paths: ',
  '__proto__',
  '<b>',
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));

// Each row was put to the three real agents.
test.each([
  ['Read @a.md.', 'claude copilot'],
  ['(see @a.md)', 'claude copilot'],
  ['(@a.md)', 'copilot'],
  ['**@a.md**', 'claude'],
  ['@a.md#naming', 'claude'],
  ['    @a.md', 'gemini copilot'],
  ['~~~\n@a.md\n~~~', 'gemini'],
  ['<!-- @a.md -->', 'gemini copilot'],
  ['- Run `cat @a.md now`', 'claude'],
  ['Run `cat @a.md now`', ''],
  ['ask b@a.md', ''],
])('%j is an import for: %s', (text, agents) => {
  const importers = Object.entries(IMPORTS).filter(([, importsIn]) => importsIn(text).includes('a.md'));
  expect(importers.map(([agent]) => agent).join(' ')).toBe(agents);
});

test('whatever follows it, an import on the first line is found, and no path is made up', async () => {
  await fc.assert(
    fc.property(noise, (rest) => {
      const text = `@./first.md\n\n${rest}`;
      for (const importsIn of Object.values(IMPORTS)) {
        const [first, ...others] = importsIn(text);
        expect(first).toBe('./first.md');
        for (const typed of others) expect(text).toContain(`@${typed[0]}`);
      }
    }),
    RUNS,
  );
});

test('any front matter gives fields, and leaves the body whole', async () => {
  await fc.assert(
    fc.property(noise, noise, (head, body) => {
      fc.pre(!head.includes('---'));
      expect(splitFrontMatter(`---\n${head}\n---\n${body}`)).toEqual({ head: `${head}\n`, body });
      for (const read of [fieldsByLine, fieldsRequoted])
        for (const pattern of patternsIn(read(head).paths)) expect(pattern).toMatch(/^\S/);
    }),
    RUNS,
  );
});

test('the short cuts past the parsers change nothing', async () => {
  const value = fc.oneof(
    noise,
    fc.constantFrom('true', '"**"', '["a", "b"]', 'src/**, lib', 'Null', 'Some words ', '12'),
  );
  await fc.assert(
    fc.property(value, noise, (written, text) => {
      // A comment calls in the real parser.
      const head = `paths: ${written.replaceAll('\n', '')}\n`;
      expect(fieldsByLine(head)).toEqual(fieldsByLine(`# a\n${head}`));
      const body = `a\n\n${text}`;
      expect(new Set(IMPORTS.claude(body))).toEqual(new Set(IMPORTS.claude(`<!-- a -->\n\n${body}`)));
    }),
    RUNS,
  );
});

test('patterns come back as written, with or without quotes', async () => {
  const patterns = fc.array(fc.constantFrom('*.vue', '**/*.{c,h}', 'src/**', '{a,b}/x', 'a b/*'), { minLength: 1 });
  await fc.assert(
    fc.property(patterns, fc.constantFrom(',', ', '), fc.constantFrom('', '"', "'"), (list, comma, quote) => {
      const head = `paths: ${quote}${list.join(comma)}${quote}\n`;
      expect(patternsIn(fieldsByLine(head).paths)).toEqual(list);
      expect(patternsIn(fieldsRequoted(head).paths)).toEqual(list);
    }),
    RUNS,
  );
});

test.each(['`', '`a', '> ', '- ', '[', '<!--', '*a ', '.', '@a.', '{', '\n'])(
  '256 KiB of %j is read to the end',
  (piece) => {
    const text = `@./first.md\n\n@a${piece.repeat(2 ** 18 / piece.length)}b`;
    for (const importsIn of Object.values(IMPORTS)) expect(importsIn(text)[0]).toBe('./first.md');
    expect(splitFrontMatter(`---\n${text}`).head).toBe('');
  },
);
