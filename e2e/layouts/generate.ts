// Seeded layouts: the shapes that public repositories have, and the corners of each agent's rules.
import { posix as path } from 'node:path';
import { type Dice, diceFor } from './dice.ts';
import { addSettings } from './generate-settings.ts';
import { type Encoding, type Layout, type LayoutFile, MAIN, marked } from './layout.ts';

/** Ways to write an import; `%` is the path. */
const MENTIONS = [
  ...['@%', '@%', '@%', '@./%', '@./%', 'See @% first.', 'Read @%.', '- Style: @%', '1. @%, always', '## @%', '> @%'],
  ...['(@%)', '(see @%)', '**@%**', '"@%"', '[@%](https://example.org)', '| Style | @% |', '@%#naming', 'see:@%'],
  ...['`@%`', 'Run `cat @% now`', '- Run `cat @% now`', '```\n@%\n```', '~~~md\n@%\n~~~', '    @%', '- a\n    - @%'],
  ...['<!-- @% -->', '<!--\nold:\n@%\n-->', 'Text <!-- @% --> text', '<details>\n@%\n</details>', 'a ` b\n\n@%'],
];
const PROSE = [
  'Build @acme/ui, add @returns, ask a@example.org.',
  'Import from @/components, never from @types/node.',
  '<!-- Generated. Do not edit. -->',
  '@docs/gone.md',
  '金額はセント単位です。',
];
const CLAUDE_HEADS = [
  ...[
    'paths:\n  - "src/**"',
    'paths: src/**/*.ts',
    'paths: "**"',
    'paths: ["**/*"]',
    'paths: *.vue,*.css',
    'paths: []',
  ],
  ...['paths:\n  - **/*.ts', 'description: Style: all of it', 'globs: src/**', 'description: a: b\npaths:\n  - lib/**'],
];
const COPILOT_HEADS = [
  ...['applyTo: "**"', "applyTo: '**/*'", 'applyTo: **', 'applyTo: "lib/**, **/*.{c,h}"', 'applyTo: **/*.py'],
  ...['description: Reviews', 'applyTo: "**"\nexcludeAgent: "coding-agent"', 'applyTo:\n  - src/**', 'applyTo:'],
];
const FILLER = 'Name things for what they do. Größe zählt.\n';

function author(dice: Dice, layout: Layout) {
  const { chance, pick } = dice;
  let marks = 0;
  let longFiles = 0;

  /** The first file at a path stays, and nothing is written through a link. */
  function put(name: string, file: LayoutFile) {
    const clashes = (other: string) => `${name}/`.startsWith(`${other}/`) || other.startsWith(`${name}/`);
    if (!Object.keys(layout.files).some(clashes)) layout.files[name] = file;
    return name;
  }
  const link = (name: string, target: string) => put(name, { link: path.relative(path.dirname(name), target) });
  const plain = (name: string, body = '') => put(name, { text: marked(++marks, body) });

  function mention(from: string, target: string) {
    if (chance(0.06)) return target.startsWith('home/') ? `@~/${target.slice(5)}` : `@$ROOT/${target}`;
    return pick(...MENTIONS).replace('%', path.relative(path.dirname(from), target));
  }

  /** Writes the files that `from` leads to, and gives the line that names the first. */
  function imports(from: string): string {
    const folder = path.dirname(from);
    if (chance(0.08)) return mention(from, plain(pick('home/notes.md', 'work/shared.md')));
    const inProject = Object.keys(layout.files).filter((name) => name.startsWith(`${layout.root}/`));
    if (inProject.length && chance(0.15)) return mention(from, pick(...inProject));
    const home = from.startsWith('home/')
      ? folder
      : pick(folder, `${folder}/docs`, `${layout.root}/docs`, layout.start);
    const ending = pick('md', 'md', 'md', 'md', 'md', 'txt', 'mdc', 'json');
    const chain = Array.from({ length: pick(1, 1, 1, 2, 3, 6, 10) }, (_, at) => `${home}/n${marks}-${at}.${ending}`);
    const last = chance(0.2) ? `@./${path.basename(chain[0])}` : '';
    for (const [at, name] of chain.entries()) plain(name, chain[at + 1] ? `@./${path.basename(chain[at + 1])}` : last);
    return mention(from, chance(0.1) ? link(`${folder}/l${marks}.md`, chain[0]) : chain[0]);
  }

  function instructions(name: string, { heads = [] as string[], opening = '' } = {}) {
    const body = [opening, chance(0.3) && pick(...PROSE), chance(0.35) && imports(name), chance(0.1) && imports(name)];
    if (name.endsWith('AGENTS.md') && chance(0.25) && longFiles++ < 2) body.push(FILLER.repeat(pick(280, 450, 760)));
    const head = heads.length && chance(0.65) ? `---\n${pick(...heads)}\n---\n` : '';
    const encoding = chance(0.15) ? pick<Encoding>('bom', 'bom', 'crlf', 'crlf', 'utf16', 'latin1') : undefined;
    return put(name, { text: head + marked(++marks, body.filter(Boolean).join('\n\n')), encoding });
  }

  const oddity = (name: string) =>
    pick(
      () => put(name, { text: pick('', ' \n\n', '<!-- nothing yet -->\n') }),
      () => put(name, { text: pick('', 'AGENTS.md') }),
      () => put(name, { link: pick('gone.md', 'gone.md', path.basename(name)) }),
      () => link(name, plain(pick('home/dotfiles/rules.md', 'work/outside.md'))),
      () => link(name, instructions(`${layout.root}/.ai/r${marks}.md`)),
      () => plain(`${name}/inside.md`),
      () => plain(path.join(path.dirname(name), path.basename(name).toLowerCase())),
    )();

  const file = (name: string, heads?: string[]) => (chance(0.15) ? oddity(name) : instructions(name, { heads }));

  return { put, link, plain, instructions, file };
}

export type Author = ReturnType<typeof author>;

function fillFolder(at: string, odds: number, { chance, pick }: Dice, write: Author, layout: Layout) {
  const agents = chance(0.75 * odds) ? write.file(`${at}/AGENTS.md`) : undefined;
  /** The usual ways to give another agent the same rules. */
  function companion(name: string) {
    const source = agents ? layout.files[agents] : undefined;
    if (!agents || !source || chance(0.35)) return write.file(name);
    const line = `@${pick('', './')}${path.relative(path.dirname(name), agents)}`;
    return pick(
      () => write.link(name, agents),
      () => write.put(name, { text: `${line}\n` }),
      () => write.instructions(name, { opening: line }),
      () => write.put(name, source),
    )();
  }
  const sometimes = (share: number, add: () => unknown) => chance(share * odds) && add();

  sometimes(0.45, () => companion(`${at}/CLAUDE.md`));
  sometimes(0.4, () => companion(`${at}/GEMINI.md`));
  sometimes(0.3, () => companion(`${at}/.github/copilot-instructions.md`));
  sometimes(0.12, () => companion(`${at}/.claude/CLAUDE.md`));
  for (const name of ['CLAUDE.local.md', 'AGENTS.override.md', '.claude/AGENTS.md', 'CONTEXT.md', 'TEAM.md'])
    sometimes(0.1, () => write.file(`${at}/${name}`));
  sometimes(0.08, () => {
    write.instructions(`${at}/.agents/rules/shared.md`, { heads: CLAUDE_HEADS });
    write.link(`${at}/.claude/${pick('rules', 'rules/shared')}`, `${at}/.agents/rules`);
  });
  for (const name of ['style.md', 'api/errors.md', 'old.mdc']) {
    sometimes(0.2, () => write.file(`${at}/.claude/rules/${name}`, CLAUDE_HEADS));
    const spelled = name.replace(/\.md$/, '.instructions.md');
    sometimes(0.2, () => write.file(`${at}/.github/instructions/${spelled}`, COPILOT_HEADS));
  }
  sometimes(0.15, () => write.file(`${at}/.cursor/rules/ui.mdc`, ['globs: *.vue,*.css', 'alwaysApply: true']));
}

export function generateLayout(seed: number): Layout {
  const dice = diceFor(seed);
  const { chance, pick } = dice;
  const root = chance(0.15) ? pick('work/feature', `${MAIN}/.claude/worktrees/feature`, `${MAIN}/feature`) : MAIN;
  const steps = pick(['packages', 'app', 'src'], ['services', 'my api', 'v1']);
  const folders = [0, 1, 2, 3].map((depth) => path.join(root, ...steps.slice(0, depth)));
  const start = folders[pick(0, 0, 0, 1, 1, 2, 2, 3)];
  const layout: Layout = { root, start, git: root !== MAIN || chance(0.9), files: {}, env: {} };
  const write = author(dice, layout);

  for (const at of folders) fillFolder(at, at === root ? 1 : 0.55, dice, write, layout);
  if (root !== MAIN)
    for (const name of ['AGENTS.md', 'CLAUDE.md', 'CLAUDE.local.md', 'GEMINI.md', '.claude/rules/main.md'])
      if (chance(0.5)) write.plain(`${MAIN}/${name}`);
  for (const name of ['work/AGENTS.md', 'work/CLAUDE.md', 'work/GEMINI.md']) if (chance(0.08)) write.plain(name);
  if (chance(0.1)) write.plain(`${root}/node_modules/left-pad/AGENTS.md`);
  addSettings(layout, dice, write);
  return layout;
}
