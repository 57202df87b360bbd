import fs from 'node:fs';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { cliIn } from '../harness/cli.ts';
import { createScratch, type Scratch } from '../harness/scratch.ts';

let scratch: Scratch;
beforeEach(() => {
  scratch = createScratch();
});
afterEach(() => scratch.remove());

test('map shows the cut, as a table and as JSON, and makes no store', async () => {
  const shop = scratch.repo('shop', { 'AGENTS.md': 'x'.repeat(30_000), 'pkg/AGENTS.md': 'y'.repeat(5_000) });
  const preamble = cliIn(scratch);
  expect((await preamble('map', 'shop/pkg', '--agent', 'codex')).split('\n')).toEqual([
    'Codex: 2 files at start, about 8,192 tokens',
    '  loaded       AGENTS.md              30,000 B  between the project root and the start folder',
    '  truncated    pkg/AGENTS.md  2,768 of 5,000 B  cut at the budget of 32768 bytes for project files',
  ]);
  const { agents } = JSON.parse(await preamble('map', 'shop/pkg', '--json'));
  expect(agents).toHaveLength(7);
  expect(agents[1].files[1]).toMatchObject({ path: `${shop}/pkg/AGENTS.md`, status: 'truncated', loadedBytes: 2_768 });
  expect(fs.readdirSync(scratch.home)).toEqual(['.gitconfig']);
});

test('map assumes a trusted project, and check says that Gemini on its own has yet to be told', async () => {
  scratch.repo('shop', { 'GEMINI.md': 'Rules' });
  const preamble = cliIn(scratch);
  expect(await preamble('map', 'shop', '--agent', 'gemini')).toMatch(/loaded +GEMINI\.md/);
  expect(await preamble('check', 'shop', '--agent', 'gemini')).toContain('gemini-trust-unset');
});

test('check exits 1 from the chosen severity up, and 2 for a wrong call', async () => {
  scratch.repo('shop', { 'AGENTS.md': 'Rules' });
  const exit = async (...args: string[]) => (await cliIn(scratch).attempt(['check', ...args])).code;
  expect(await exit('shop')).toBe(0);
  expect(await exit('shop', '--fail-on', 'warning')).toBe(1);
  expect(await exit('shop', '--fail-on', 'warning', '--agent', 'claude', 'codex')).toBe(0);
  expect(await exit('shop', '--agent', 'clod')).toBe(2);
  expect(await exit('gone')).toBe(1);
  scratch.write('shop/CLAUDE.md', 'Other rules');
  expect(await exit('shop', '--json')).toBe(1);
});

test('a file’s name can neither steer the terminal nor forge a line', async () => {
  scratch.repo('shop', { 'AGENTS.md': 'Rules', '.cursor/rules/a\x1b[2J\nforged\u202e\x9b.md': 'a' });
  for (const command of ['map', 'check']) {
    const output = await cliIn(scratch)(command, 'shop');
    expect(output).toContain('a\ufffd[2J\ufffdforged\ufffd\ufffd.md');
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});
