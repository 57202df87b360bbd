import { hash } from 'node:crypto';
import fs from 'node:fs';
import { expect } from 'vitest';
import { homeOf } from '../../apps/desktop/src/core/home.ts';
import { test } from './world.ts';

const SETTINGS = {
  version: 1,
  providers: [{ id: 'claudex', agent: 'claude' }],
  entries: [
    { file: '~/CLAUDEX.md', for: ['claudex'] },
    { text: 'Réponds en français.' },
    { file: '~/styel.md' },
    { file: 'RULES.md' },
  ],
};

test('assemble prints the payload, notes what it skipped, and needs neither app nor store', async ({
  scratch,
  preamble,
}) => {
  scratch.write('home/CLAUDEX.md', 'CLAUDEX RULE');
  scratch.write('home/style.md', 'Be brief.');
  const call = [
    'assemble',
    scratch.repo('shop', { 'RULES.md': 'REPOSITORY RULE' }),
    '--settings',
    scratch.write('s.json', JSON.stringify(SETTINGS)),
  ];

  const { code, stdout, stderr } = await preamble.attempt([...call, '--provider', 'claudex', '--trust']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/CLAUDEX RULE[\s\S]*français[\s\S]*REPOSITORY RULE/);
  expect(stderr).toContain(`Skipped ~/styel.md (${scratch.home}/styel.md): not found. Did you mean ~/style.md?`);
  const json = JSON.parse(await preamble(...call, '--provider', 'claude', 'claudex', '--trust', '--json'));
  expect(json).toMatchObject({ text: stdout, sha256: hash('sha256', stdout), bytes: Buffer.byteLength(stdout) });
  expect(await preamble(...call, '--provider', 'claude')).not.toMatch(/CLAUDEX RULE|REPOSITORY RULE/);

  expect(await preamble('assemble', 'shop', '--provider', 'codex')).toBe('');
  expect(fs.existsSync(homeOf(scratch.env).folder)).toBe(false);
});

test('a settings file reads the same however it was saved', async ({ scratch, preamble }) => {
  const clean = JSON.stringify(SETTINGS, null, 2);
  const assemble = (content: string | Buffer) =>
    preamble('assemble', '--provider', 'claude', '--settings', scratch.write('s.json', content));
  const expected = await assemble(clean);
  expect(expected).toContain('français');
  for (const saved of [
    `\ufeff${clean.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\ufeff${clean}`, 'utf16le'),
    `// mine\n${clean.replace(/\n}$/, ', /* end */\n}')}`,
  ]) {
    expect(await assemble(saved)).toBe(expected);
  }
});

test('a failed job exits 1 and a wrong call 2, with nothing on stdout', async ({ scratch, preamble }) => {
  const required = scratch.write(
    's.json',
    JSON.stringify({ version: 1, entries: [{ file: '~/gone.md', required: true }] }),
  );
  for (const [args, code, cause] of [
    [['assemble', '--provider', 'claude', '--settings', required], 1, 'gone.md'],
    [['assemble', '--provider', 'claude', '--settings', 'nowhere.json'], 1, 'nowhere.json: not found'],
    [['assemble', '--provider', 'claude', '--settings', '/dev/zero'], 1, 'too large'],
    [['assemble', 'nowhere', '--provider', 'claude'], 1, 'nowhere'],
    [['assemble'], 2, '--provider'],
    [['assemble', '--provider', 'cluade'], 2, 'cluade'],
    [['asemble'], 2, 'asemble'],
    [['map', '--agent', 'cluade'], 2, 'cluade'],
    [['thread', 'set', 'abc'], 2, '--instructions'],
  ]) {
    expect(await preamble.attempt(args), args.join(' ')).toEqual({
      code,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  }
});
