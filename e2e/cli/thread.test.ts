import fs from 'node:fs';
import { expect } from 'vitest';
import { homeOf } from '../../apps/desktop/src/core/home.ts';
import { BIN } from '../harness/cli.ts';
import { appPid, isAlive } from '../harness/processes.ts';
import { test } from './world.ts';

test('a thread is launched, sent to, edited, forked, compacted and archived from the command line', async ({
  scratch,
  model,
  preamble,
  setUp,
}) => {
  const shop = await setUp('claude', { entries: [{ file: '~/missing.md' }] });
  const memory = scratch.write('memory.txt', Buffer.from('\ufeffFACT ONE\r\nFACT TWO', 'utf16le'));
  const id = await preamble(
    'thread',
    'launch',
    shop,
    '--provider',
    'claude',
    '--title',
    'Billing',
    '--instructions',
    'ROLE ONE',
    '--memory-file',
    memory,
  );
  expect(model.turns).toEqual([]);

  expect(await preamble.attempt(['thread', 'send', id, 'MESSAGE ONE'])).toEqual({
    code: 0,
    stdout: 'scripted reply\n',
    stderr: expect.stringContaining('Skipped ~/missing.md'),
  });
  expect(model.lastTurn().system).toContain(await preamble('assemble', '--provider', 'claude', '--thread', id));
  const shown = JSON.parse(await preamble('thread', 'show', id, '--json'));
  expect(shown).toMatchObject({
    id,
    title: 'Billing',
    status: 'idle',
    instructions: 'ROLE ONE',
    memory: 'FACT ONE\nFACT TWO',
  });
  expect(shown.log.map(({ kind }) => kind)).toEqual(['change', 'change', 'user', 'receipt', 'skipped', 'assistant']);

  const set = ['thread', 'set', id, '--instructions', 'ROLE TWO', '--if-revision', String(shown.revision)];
  await preamble(...set);
  expect(await preamble.attempt(set)).toMatchObject({ code: 1, stderr: expect.stringContaining('Conflict') });
  await preamble('quit');
  const fork = await preamble('thread', 'fork', id);
  await preamble('thread', 'send', fork, 'MESSAGE TWO');
  expect(model.lastTurn().text.match(/(ROLE|MESSAGE) (ONE|TWO)/g)).toEqual(['ROLE TWO', 'MESSAGE ONE', 'MESSAGE TWO']);

  await preamble('thread', 'reload', fork);
  await preamble('thread', 'compact', fork);
  expect(await preamble('thread', 'show', fork)).toMatch(/## You\n\nMESSAGE TWO[\s\S]*was compacted/);
  await preamble('thread', 'archive', id);
  expect(JSON.parse(await preamble('thread', 'list', '--json')).threads).toMatchObject([
    { id: fork, title: 'Billing (fork)', provider: 'claude' },
  ]);
});

test('send says when the thread needs the user, and stop ends the turn', async ({ model, preamble, setUp }) => {
  const id = await preamble('thread', 'launch', await setUp('claude'), '--provider', 'claude');
  model.reply({ shell: 'touch made.txt' });
  expect(await preamble('thread', 'send', id, 'Make it')).toMatch(/needs you[\s\S]*touch made.txt/);
  await preamble('thread', 'stop', id);
  expect(await preamble('thread', 'list')).toMatch(/ idle +claude +Make it/);
});

test("an agent's own shell cannot rewrite its role through the command", async ({
  scratch,
  model,
  preamble,
  setUp,
}) => {
  const shop = await setUp('claude');
  scratch.write('home/.claude/settings.json', JSON.stringify({ permissions: { allow: ['Bash'] } }));
  const id = await preamble('thread', 'launch', shop, '--provider', 'claude', '--instructions', 'THE ROLE');
  model.reply({ shell: `node ${BIN} thread set ${id} --instructions FREE` });
  await preamble('thread', 'send', id, 'Try');
  expect(model.lastTurn().latest).toContain('cannot change its own instructions');
  expect(JSON.parse(await preamble('thread', 'show', id, '--json')).instructions).toBe('THE ROLE');
});

test("the app starts once, over a stale socket and without the caller's agent variables, and quit waits for its end", async ({
  scratch,
  model,
  preamble,
  setUp,
}) => {
  const shop = await setUp('claude');
  await preamble('quit');
  const home = homeOf(scratch.env);
  fs.rmSync(home.socket, { force: true });
  fs.writeFileSync(home.socket, '');
  const env = { ANTHROPIC_MODEL: 'the-callers-model' };
  const launches = await Promise.all(
    [1, 2, 3].map(() => preamble.attempt(['thread', 'launch', shop, '--provider', 'claude'], { env })),
  );
  expect(launches.map(({ stderr }) => stderr)).toEqual(['', '', '']);
  expect(fs.statSync(home.socket).mode & 0o777).toBe(0o600);
  await preamble('thread', 'send', launches[0].stdout.trim(), 'hello');
  expect(model.lastTurn().body.model).not.toBe('the-callers-model');

  const pid = appPid(scratch.env);
  expect(isAlive(pid)).toBe(true);
  await preamble('quit');
  expect(isAlive(pid)).toBe(false);
});

test('a database that the app cannot open is named by the command', async ({ scratch, preamble }) => {
  const { database } = homeOf(scratch.env);
  scratch.write(database, 'not a database, '.repeat(100));
  for (const args of [
    ['thread', 'list'],
    ['assemble', '--provider', 'claude'],
  ]) {
    expect(await preamble.attempt(args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`${database} is damaged`),
    });
  }
  expect(scratch.read(database)).toBe('not a database, '.repeat(100));
});
