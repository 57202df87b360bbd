// Seeded rule files and repositories.
import fs from 'node:fs';
import path from 'node:path';
import type { Scratch } from '../e2e/harness/scratch.ts';

const WORDS = `always never prefer avoid run write keep test build module import type error value branch commit review
  the a before after each every with without when is small public cache query schema migration component`.split(/\s+/);

/** Gives whole numbers below `limit`. */
export function seeded(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

type Random = ReturnType<typeof seeded>;

/** Markdown as rule files have it: lists, code, package scopes, tags and some text beyond ASCII. */
export function markdown(title: string, bytes: number, random: Random): string {
  const words = (count: number) => Array.from({ length: count }, () => WORDS[random(WORDS.length)]).join(' ');
  const blocks = [
    () => `## ${words(3)}`,
    () => `${words(30)}.`,
    () => `- ${words(8)}\n- ${words(5)} \`${words(2)}\`\n- ${words(9)} → ${words(2)}`,
    () => `${words(12)} @acme/${words(1)} ${words(10)}.`,
    () => `\`\`\`ts\nconst ${words(1)}: Promise<string> = load('${words(2)}');\n\`\`\``,
  ];
  let text = `# ${title}\n`;
  while (text.length < bytes) text += `\n${blocks[random(blocks.length)]?.()}\n`;
  return text;
}

export const RULE_SETS = [
  { count: 5, kilobytes: 20 },
  { count: 50, kilobytes: 250 },
];

/** A repository with these rules in `folder`, and the settings that send them to every agent. */
export function ruleSet(
  { count, kilobytes }: (typeof RULE_SETS)[number],
  folder: string,
  seed: number,
  scratch: Scratch,
) {
  const random = seeded(seed);
  const names = Array.from({ length: count }, (_, index) => `rule-${index}.md`);
  const texts = names.map((name) => markdown(name, (kilobytes * 1000) / count, random));
  const root = scratch.repo(
    `rules-${count}`,
    Object.fromEntries(names.map((name, index) => [path.join(folder, name), texts[index] ?? ''])),
  );
  const entries = [{ file: path.posix.join(folder, 'rule-*.md') }, { detect: true }];
  return { root, names, entries, label: `${count} files, ${kilobytes} KB` };
}

export function expectAll(names: string[], output: string): void {
  const lost = names.find((name) => !output.includes(`# ${name}\n`));
  if (lost) throw new Error(`${lost} is not in the output, so the timing would mean nothing.`);
}

/** `files` files, half of them in node_modules, with instruction files for each agent and one broken import. */
export function repository(files: number, seed: number, scratch: Scratch): string {
  const random = seeded(seed);
  const root = scratch.repo(`repository-${files}`, {
    '.gitignore': 'node_modules\n',
    'AGENTS.md': markdown('Agents', 7600, random),
    'CLAUDE.md': `@AGENTS.md\n\n@docs/missing.md\n\n${markdown('Claude', 2000, random)}`,
    'GEMINI.md': markdown('Gemini', 2000, random),
    '.claude/rules/tests.md': `---\npaths: ["**/*.test.ts"]\n---\n${markdown('Tests', 1500, random)}`,
    '.cursor/rules/style.mdc': `---\nalwaysApply: true\n---\n${markdown('Style', 1500, random)}`,
    '.github/copilot-instructions.md': markdown('Copilot', 2000, random),
  });
  for (const top of ['packages', 'node_modules']) {
    const folders = [path.join(root, top)];
    for (let made = 0; made < files / 2; made += 10) {
      const folder = path.join(folders[random(folders.length)] ?? root, `${WORDS[random(WORDS.length)]}${made}`);
      folders.push(folder);
      fs.mkdirSync(folder, { recursive: true });
      for (let index = 0; index < 10; index++) fs.writeFileSync(path.join(folder, `file${index}.ts`), '');
      if (made % 2500 === 0)
        fs.writeFileSync(path.join(folder, random(2) ? 'AGENTS.md' : 'CLAUDE.md'), markdown('Nested', 3000, random));
    }
  }
  return root;
}
