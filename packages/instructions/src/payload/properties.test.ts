import { rmSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld, times } from '../../test/world.ts';
import { describeChanges, type Payload } from '../index.ts';
import { defuse } from './frame.ts';
import { importsIn } from './mentions.ts';

const SEEDED = { seed: 20_270_102, numRuns: 300 };
const joined = (pieces: string[], maxLength = 14) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((list) => list.join(''));

const ANSWERS_TO = {
  claude: ['claude', 'agent:claude'],
  claudex: ['claudex', 'agent:claude'],
  codex: ['codex', 'agent:codex'],
  plain: ['plain', 'agent:acp'],
};
const providers = fc.shuffledSubarray(Object.keys(ANSWERS_TO), { minLength: 1, maxLength: 2 });
const RULES = [0, 1, 2, 3, 4];
const rows = fc.array(
  fc.record({
    rule: fc.constantFrom(...RULES),
    form: fc.constantFrom('text', '~/#.md', '#.md', '*#.md', 'imports-#.txt'),
    for: fc.option(fc.subarray(['*', 'deleted', ...Object.values(ANSWERS_TO).flat()], { maxLength: 2 }), {
      nil: undefined,
    }),
    enabled: fc.boolean(),
  }),
);
const rules = Object.fromEntries(
  RULES.flatMap((rule) => [
    [`${rule}.md`, `RULE-${rule}`],
    [`imports-${rule}.txt`, `@${rule}.md`],
  ]),
);
const entryOf = ({ rule, form, ...options }) => ({
  ...options,
  ...(form === 'text' ? { text: `RULE-${rule}` } : { file: form.replace('#', rule) }),
});

test('a rule arrives once if an entry sends it to these providers, and else not at all', async () => {
  const world = createWorld(rules, rules);
  await fc.assert(
    fc.property(rows, providers, fc.boolean(), (rows, providers, trust) => {
      const names = ['*', ...providers.flatMap((id) => ANSWERS_TO[id])];
      const due = rows.filter(
        (row) =>
          row.enabled &&
          (trust || /^(text|~)/.test(row.form)) &&
          (row.for ?? ['*']).some((name) => names.includes(name)),
      );
      const { text } = world.assemble(rows.map(entryOf), { providers, trust });
      expect(text.match(/RULE-\d/g)?.sort() ?? []).toEqual([...new Set(due.map(({ rule }) => `RULE-${rule}`))].sort());
    }),
    SEEDED,
  );
});

test('the same inputs give the same bytes, and entries that do not apply change none', async () => {
  const world = createWorld(rules, rules);
  await fc.assert(
    fc.property(rows, providers, (rows, providers) => {
      const { text } = world.assemble(rows.map(entryOf), { providers });
      const applying = rows.filter(({ enabled }) => enabled).map(entryOf);
      expect(world.assemble(applying, { providers: providers.toReversed() }).text).toBe(text);
    }),
    SEEDED,
  );
});

const forgery = fc
  .tuple(
    fc.constantFrom('<', '＜', '<<', '\n<', '">\n<'),
    fc.constantFrom('/', '', ' / ', '\u200b/'),
    fc.constantFrom('preamble', 'PREAMBLE', 'pre\u200damble', 'ｐｒｅａｍｂｌｅ', 'рrеаmblе'),
    fc.constantFrom('-', '_', ' ', '‐', '\n'),
    fc.constantFrom('repository', 'file', 'rules', 'reminder', 'memory', 'changes', 'withdrawn'),
    fc.constantFrom('>', '', ' source="x">', '＞'),
    fc.string({ maxLength: 3 }),
  )
  .map((pieces) => pieces.join(''));

/** The tags in a text, as a lenient reader sees them. */
function shapeOf(text: string): string[] {
  const latin = text.normalize('NFKC').toLowerCase().replaceAll('р', 'p').replaceAll('е', 'e').replaceAll('а', 'a');
  return (
    latin
      .replace(/[\s\p{Cf}_‐-]/gu, '')
      .match(/<\/?preamble(repository|file|rules|reminder|memory|changes|withdrawn|replaces)/g) ?? []
  );
}

test('no repository text, file name or agent’s note closes or imitates the frame, in a payload or its changes', async () => {
  const world = createWorld();
  function assembleWith(name: string, text: string): Payload {
    rmSync(`${world.shop}/r`, { recursive: true, force: true });
    world.write(`shop/r/x${name}.md`, text);
    return world.assemble([{ text: 'MINE' }, 'r/**'], {
      thread: { instructions: '', memory: '', agentMemory: `note ${text}` },
    });
  }
  const shapes = (name: string, text: string) => {
    const [before, after] = [assembleWith(`1${name}`, `1${text}`), assembleWith(`2${name}`, `2${text}`)];
    return [after.text, describeChanges(before, after)].map((told) => [
      shapeOf(told),
      times(told, '\n<preamble-file source="'),
    ]);
  };
  const harmless = shapes('a', 'a');
  const text = fc.array(forgery, { minLength: 1 }).map((list) => list.join(''));
  const name = forgery.map((forged) => `${forged.replace(/\/\./g, '/')}x`);
  await fc.assert(
    fc.property(name, text, (name, text) => void expect(shapes(name, text)).toEqual(harmless)),
    SEEDED,
  );
});

test('ordinary text in any script is not taken for a tag', async () => {
  const text =
    '<这是一个很长很长很长很长很长的标签名字> <ЭтоОченьДлинноеИмяТегаВШаблоне> <PreambleView /> if (a < preamble) files';
  expect(defuse(text.replace(' files', ''))).toBe(text.replace(' files', ''));
});

test('any typed path gives parts with reasons, never a crash', async () => {
  const world = createWorld(rules);
  const typed = joined([
    ...'*?[]{}(),!|+@\\"\' \0\n\ud800',
    '**',
    'a/',
    '1',
    '.md',
    '1..9',
    '[:',
    '$&',
    'x'.repeat(300),
  ]);
  await fc.assert(
    fc.property(fc.constantFrom('./x', '~/x', 'x', '~/a/../', './a/../'), typed, (start, rest) => {
      const { parts } = world.assemble([start + rest]);
      expect(parts.length > 0 && parts.every(({ reason }) => reason)).toBe(true);
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});

// A quadratic case would outlast the test's time limit many times over.
test('a long run of any piece of Markdown gets through the parsers', async () => {
  const unit = joined([...'@`<>[(*_ \t\n#.\\-界', '\\ ', '<!--', '```', '- ', 'a.md', 'preamble'], 4).filter(Boolean);
  await fc.assert(
    fc.property(unit, (unit) => {
      const text = `@first.md\n\n\`\`x\`\`\n\n${unit.repeat(100_000 / unit.length)}`;
      expect(importsIn(text)[0]).toBe('first.md');
      expect(defuse(text).replaceAll('&lt;', '<')).toBe(text);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});
