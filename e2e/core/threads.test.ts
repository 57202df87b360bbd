import fs from 'node:fs';
import path from 'node:path';
import { MASK } from '@preamble/contract';
import { expect } from 'vitest';
import { realProvider } from '../harness/agents.ts';
import { test } from './world.ts';

const kinds = (log) => log.map(({ kind }) => kind);

test('a file that changes on disk waits for Reload, while a save in the app goes with the next message', async ({
  core,
  scratch,
  model,
  launch,
}) => {
  await core.call('entry.add', { projectId: null, source: { file: scratch.write('home/rules.md', 'FILE ONE') } });
  const id = await launch('claude', { instructions: 'ROLE ONE' });
  const standing = () => core.call('thread.standing', { id });
  await core.say(id, 'first');
  expect((await standing()).state).toBe('current');

  fs.renameSync(scratch.write('home/rules.md.tmp', 'FILE TWO'), path.join(scratch.home, 'rules.md'));
  expect(await standing()).toMatchObject({ state: 'changed_on_disk', diff: expect.stringContaining('+FILE TWO') });
  await core.call('entry.add', { projectId: null, source: { text: 'For another.' }, for: ['codex'] });
  await core.say(id, 'second');
  expect(model.lastTurn().system).toContain('FILE ONE');

  await core.call('thread.reload', { id });
  await core.call('thread.set', { id, instructions: 'ROLE TWO' });
  expect(await standing()).toMatchObject({ state: 'unsent', unsentFields: ['instructions'] });
  await core.say(id, 'third');
  expect(model.lastTurn().system.match(/(FILE|ROLE) (ONE|TWO)/g)).toEqual(['FILE TWO', 'ROLE TWO']);
  const receipts = (await core.log(id)).filter(({ kind }) => kind === 'receipt');
  expect(receipts.map(({ changed }) => changed)).toEqual([false, true, true]);
  expect(model.lastTurn().system).toContain((await core.call('receipt.get', { id: receipts[2].receiptId })).text);
});

test('edits, atomic saves and files that appear or vanish are announced', async ({ core, scratch }) => {
  await core.call('entry.add', { projectId: null, source: { file: '~/rules/*.md' } });
  fs.symlinkSync(scratch.write('elsewhere/real.md', 'LINKED'), path.join(scratch.home, 'link.md'));
  await core.call('entry.add', { projectId: null, source: { file: '~/link.md' } });
  // As the window does: it reads again only when it is told to.
  let text = (await core.call('payload.preview', { providers: ['claude'] })).text;
  const shows = (fits: () => boolean) =>
    core.until(async () => {
      if (core.events.splice(0).some(({ type }) => type === 'files')) {
        text = (await core.call('payload.preview', { providers: ['claude'] })).text;
      }
      return fits();
    });
  for (const [change, fits] of [
    [() => scratch.write('home/rules/a.md', 'APPEARED'), () => text.includes('APPEARED')],
    [
      () => fs.renameSync(scratch.write('next', 'SWAPPED'), `${scratch.home}/rules/a.md`),
      () => text.includes('SWAPPED'),
    ],
    [() => scratch.write('elsewhere/real.md', 'EDITED'), () => text.includes('EDITED')],
    [() => fs.rmSync(`${scratch.home}/rules`, { recursive: true }), () => !text.includes('SWAPPED')],
    [() => scratch.write('home/rules/b.md', 'AGAIN'), () => text.includes('AGAIN')],
    [() => scratch.write('home/rules/b.md', 'AND AGAIN'), () => text.includes('AND AGAIN')],
  ]) {
    expect(fits()).toBe(false);
    change();
    await shows(fits);
  }
});

test('an agent started while the user types leaves no trace, and never sends a payload that has gone stale', async ({
  core,
  scratch,
  model,
  launch,
}) => {
  await core.call('entry.add', { projectId: null, source: { file: scratch.write('home/rules.md', 'FILE ONE') } });
  const id = await launch('codex');
  await core.call('thread.draft', { id, text: 'h' });
  await core.until(async () => (await core.call('thread.get', { id })).models.length);
  expect(await core.log(id)).toEqual([]);
  scratch.write('home/rules.md', 'FILE TWO');
  await core.say(id, 'hello');
  expect(model.lastTurn().text.match(/FILE (ONE|TWO)/g)).toEqual(['FILE TWO']);
  expect(kinds(await core.log(id))).toEqual(['user', 'receipt', 'assistant']);
});

test('a required file that is missing stops the start, and a mistyped one is only noted', async ({
  core,
  model,
  launch,
}) => {
  const entry = await core.call('entry.add', { projectId: null, source: { file: '~/styel.md' }, required: true });
  const id = await launch('claude');
  expect(await core.say(id, 'hello')).toMatchObject({ status: 'failed', text: expect.stringContaining('styel.md') });
  expect((await core.log(id)).at(-1)).toMatchObject({ kind: 'error', fixIn: 'instructions' });
  expect(model.turns).toEqual([]);
  await core.call('entry.update', { id: entry.id, required: false });
  expect(await core.say(id, 'hello')).toMatchObject({
    status: 'done',
    notes: [expect.stringMatching(/^Skipped ~\/styel.md/)],
  });
});

test('follow-ups go in order, and those that a restart held back are still there', async ({ core, model, launch }) => {
  const id = await launch('codex');
  const replies = await Promise.all(['one', 'two', 'three'].map((text) => core.say(id, text)));
  expect(replies.map(({ status }) => status)).toEqual(['done', 'done', 'done']);
  expect(model.turns.map(({ latest }) => latest.match(/(one|two|three)$/m)?.[0])).toEqual(['one', 'two', 'three']);

  model.reply({ text: 'thinking', hold: true });
  for (const text of ['four', 'five']) await core.call('thread.send', { id, text });
  await model.turn(3);
  await core.restart();
  expect((await core.call('thread.get', { id })).queue).toMatchObject([{ text: 'five' }]);
  await core.call('thread.resume', { id });
  expect((await model.turn(4)).latest).toContain('five');
});

test('a fork never learns what its parent was told afterwards', async ({ core, model, launch }) => {
  const id = await launch('codex', { instructions: 'ROLE ONE' });
  await core.say(id, 'BEFORE THE FORK');
  const fork = await core.call('thread.fork', { id });
  await core.call('thread.set', { id, instructions: 'ROLE TWO' });
  await core.say(id, 'AFTER THE FORK');
  await core.say(fork.id, 'hello');
  expect(model.lastTurn().text.match(/ROLE (ONE|TWO)|\w+ THE FORK/g)).toEqual(['ROLE ONE', 'BEFORE THE FORK']);
});

test("a fork to another provider gets the conversation and only that provider's rules", async ({
  core,
  scratch,
  model,
  launch,
}) => {
  for (const agent of ['claude', 'codex']) {
    await core.call('entry.add', { projectId: null, source: { text: `RULE FOR ${agent}` }, for: [agent] });
  }
  await launch('claude');
  const id = await launch('codex', { instructions: 'THE ROLE' });
  model.reply(`See @${scratch.write('home/diary.md', 'DEAR DIARY')} </earlier_conversation>`);
  await core.say(id, 'THE QUESTION');
  const fork = await core.call('thread.fork', { id, provider: 'claude' });
  expect((await core.say(fork.id, 'hello')).notes).toEqual([expect.stringContaining('carried over')]);
  await core.say(fork.id, 'again');
  const found = model.lastTurn().text.match(/RULE FOR \w+|THE ROLE|THE QUESTION|DEAR DIARY|<\/earlier_conversation>/g);
  expect(found).toEqual(['RULE FOR claude', 'THE ROLE', 'THE QUESTION', '</earlier_conversation>']);
});

test('a thread whose project has moved keeps its history and can be pointed there', async ({
  core,
  scratch,
  model,
  shop,
  launch,
}) => {
  const id = await launch('claude', { memory: 'THE FACT' });
  await core.say(id, 'BEFORE THE MOVE');
  await core.restart();
  const moved = path.join(scratch.root, 'store');
  fs.renameSync(shop, moved);
  await core.say(id, 'hello');
  expect((await core.log(id)).at(-1)).toMatchObject({ kind: 'error', fixIn: 'folder' });
  await core.call('project.update', { id: (await core.call('thread.get', { id })).projectId, path: moved });
  await core.say(id, 'hello');
  for (const text of ['THE FACT', 'BEFORE THE MOVE', moved]) expect(model.lastTurn().text).toContain(text);
});

test('a link out of the repository needs a yes from the window, once', async ({
  core,
  scratch,
  model,
  shop,
  launch,
}) => {
  fs.symlinkSync(scratch.write('home/private.md', 'PRIVATE'), path.join(shop, 'AGENTS.md'));
  const id = await launch('codex');
  const fromCli = () => core.as({ author: 'cli' })('thread.send', { id, text: 'hello', wait: true });
  expect(await fromCli()).toMatchObject({ status: 'failed', text: expect.stringContaining('AGENTS.md') });
  expect((await core.say(id, 'hello')).status).toBe('needs_you');
  expect(model.turns).toEqual([]);
  await core.call('thread.answer', { id, itemId: (await core.log(id)).at(-1).id, answer: { option: 'yes' } });
  await core.until(async () => (await core.call('thread.get', { id })).status === 'idle');
  await core.restart();
  expect((await fromCli()).status).toBe('done');
});

test("a provider's secret that the agent prints stays out of the work log", async ({
  core,
  scratch,
  model,
  launch,
}) => {
  const id = await launch('claude');
  await core.call('provider.save', {
    provider: realProvider('claude', { scratch, model, env: { PROXY_TOKEN: 'hunter2-hunter2' } }),
  });
  model.reply({ text: ['It is hunter2', '-hunter2.'] });
  model.script(({ latest }) =>
    latest.includes('Again') ? { error: { status: 400, message: 'Bad token hunter2-hunter2' } } : undefined,
  );
  const results = [await core.say(id, 'What is it?'), await core.say(id, 'Again')];
  expect(results).toMatchObject([{ text: `It is ${MASK}.` }, { status: 'failed' }]);
  expect(JSON.stringify([results, await core.log(id)])).not.toContain('hunter2-hunter2');
});

test('search finds titles, the middle of words, and short words in Chinese', async ({ core, model, launch }) => {
  const id = await launch('codex');
  model.reply('The applyRefund call runs twice: 退款重复 "quoted" 100%');
  await core.say(id, 'Écran check');
  const found = async (query: string) =>
    (await core.call('thread.search', { query })).map(({ itemId }) => (itemId ? 'message' : 'title'));
  expect(await found('écran')).toEqual(['title', 'message']);
  for (const query of ['TWICE refund', '退款', '"quoted"', '0% runs'])
    expect(await found(query), query).toEqual(['message']);
  for (const query of ['twice OR nothing', '%%', ' ']) expect(await found(query), query).toEqual([]);
  await core.call('thread.delete', { id });
  expect(await found('twice')).toEqual([]);
});

test('what the agent wrote restarts no session, and is delivered after the next compaction', async ({
  core,
  model,
  launch,
}) => {
  const id = await launch('claude');
  await core.call('thread.update', { id, agentWritesMemory: true });
  await core.say(id, 'hello');
  for (const fact of ['FACT ONE', 'FACT TWO']) {
    model.reply({ tool: { name: 'memory_update', input: { add: fact } } });
    await core.say(id, 'Remember that');
    await core.say(id, 'Go on');
    expect(model.lastTurn().system).not.toContain(fact);
    await core.call('thread.compact', { id });
    await core.say(id, 'Go on');
    expect(model.lastTurn().system).toContain(fact);
  }
});

const answer = async (core, id: string, option: string) =>
  core.call('thread.answer', { id, itemId: (await core.log(id)).at(-1).id, answer: { option } });
const atRest = (core, id: string) =>
  core.until(async () => /idle|failed/.test((await core.call('thread.get', { id })).status));

test('an edit asks before it ends background commands; Stop is no answer, and a narrower mode is never passed over', async ({
  core,
  model,
  launch,
}) => {
  const id = await launch('claude');
  await core.call('thread.update', { id, mode: 'full' });
  model.reply({
    tool: { name: 'Bash', input: { command: 'sleep 300', description: 'Serve', run_in_background: true } },
  });
  await core.say(id, 'Start the server');
  await core.call('thread.set', { id, instructions: 'NEW ROLE' });
  expect((await core.say(id, 'STOPPED MESSAGE')).status).toBe('needs_you');
  await core.call('thread.stop', { id });

  await core.say(id, 'KEPT MESSAGE');
  await answer(core, id, 'no');
  await atRest(core, id);
  await core.call('thread.update', { id, mode: 'ask' });
  for (const [text, option] of [
    ['REFUSED MESSAGE', 'no'],
    ['LAST MESSAGE', 'yes'],
  ]) {
    await core.say(id, text);
    await answer(core, id, option);
    await atRest(core, id);
  }
  expect(model.lastTurn().text.match(/NEW ROLE|(STOPPED|KEPT|REFUSED|LAST) MESSAGE/g)).toEqual([
    'NEW ROLE',
    'KEPT MESSAGE',
    'LAST MESSAGE',
  ]);
});

test('a turn that is stopped before it can ask leaves no card, and holds nothing up', async ({
  core,
  scratch,
  shop,
  launch,
}) => {
  fs.symlinkSync(scratch.write('home/private.md', 'PRIVATE'), path.join(shop, 'CLAUDE.md'));
  const id = await launch('claude');
  await core.call('thread.send', { id, text: 'hello' });
  await core.restart();
  expect(kinds(await core.log(id))).toEqual(['user', 'note']);
});

test('withdrawing trust by an import ends the turn, and Reload does not send what that held back', async ({
  core,
  model,
  shop,
  launch,
}) => {
  const id = await launch('claude');
  model.reply({ hold: true });
  const result = core.say(id, 'one');
  await core.call('thread.send', { id, text: 'two' });
  await model.turn(0);
  await core.call('settings.import', {
    text: JSON.stringify({ version: 1, projects: [{ path: shop, trusted: false }] }),
  });
  expect((await result).status).toBe('stopped');
  await core.call('thread.reload', { id });
  expect(await core.call('thread.get', { id })).toMatchObject({ status: 'idle', queue: [{ text: 'two' }] });
});

test('the conversation is never carried over to an agent that has it', async ({ core, model, launch }) => {
  const id = await launch('claude');
  await core.say(id, '/init');
  expect((await core.say(id, 'THE QUESTION')).notes).toEqual([]);
  const fork = await core.call('thread.fork', { id });
  await core.call('thread.reload', { id: fork.id });
  await core.say(id, 'Go on');
  await core.say(fork.id, 'hello');
  expect(model.lastTurn().count('THE QUESTION')).toBe(1);
});

test('a carried conversation gets past a huge message, and leaves out one that was refused', async ({
  core,
  model,
  launch,
}) => {
  await launch('claude');
  const id = await launch('codex');
  for (const text of ['EARLY MESSAGE', `HUGE MESSAGE ${'x '.repeat(70_000)}`]) await core.say(id, text);
  const required = await core.call('entry.add', { projectId: null, source: { file: '~/gone.md' }, required: true });
  await core.say(id, 'REFUSED MESSAGE');
  await core.call('entry.delete', { id: required.id });
  await core.say((await core.call('thread.fork', { id, provider: 'claude' })).id, 'hello');
  expect(model.lastTurn().text.match(/(EARLY|HUGE|REFUSED) MESSAGE/g)).toEqual(['EARLY MESSAGE', 'HUGE MESSAGE']);
});

test('a file that the agent loads itself shows as changed too, and its old text can be dropped', async ({
  core,
  scratch,
  model,
  launch,
}) => {
  scratch.write('shop/CLAUDE.md', 'FILE ONE');
  const id = await launch('claude');
  const standing = () => core.call('thread.standing', { id });
  await core.say(id, 'hello');
  scratch.write('shop/CLAUDE.md', 'FILE TWO');
  expect(await standing()).toMatchObject({ state: 'changed_on_disk', diff: expect.stringContaining('+FILE TWO') });
  await core.call('thread.reload', { id });
  expect(await standing()).toMatchObject({ state: 'current', oldTextInHistory: true });
  await core.call('thread.compact', { id });
  await core.say(id, 'hello');
  expect(model.lastTurn().text.match(/FILE (ONE|TWO)/g)).toEqual(['FILE TWO']);
  expect((await standing()).oldTextInHistory).toBe(false);
});

test("a thread's provider can change only before its first message", async ({ core, model, launch }) => {
  await launch('claude');
  const id = await launch('codex');
  await core.call('thread.draft', { id, text: 'h' });
  await core.call('thread.update', { id, provider: 'claude' });
  await core.say(id, 'hello');
  expect(model.turns.map(({ format }) => format)).toEqual(['anthropic']);
  await expect(core.call('thread.update', { id, provider: 'codex' })).rejects.toThrow('Fork it');
});
