import { LIMITS } from '@preamble/contract';
import { expect } from 'vitest';
import { test as base } from './world.ts';

const test = base.extend<{ id: string }>({
  async id({ core, shop }, use) {
    await use((await core.call('thread.launch', { folder: shop, provider: 'claude' })).id);
  },
});

test('saves of one edit make one revision, and an old one can be restored', async ({ core, id }) => {
  const ref = { owner: id, name: 'memory' } as const;
  let base = 0;
  for (const [text, edit] of [
    ['a', 'one'],
    ['ab', 'one'],
    ['abc', 'one'],
    ['other', 'two'],
  ]) {
    base = (await core.call('field.save', { ...ref, text, base, edit })).field.revision;
  }
  const history = await core.call('field.history', ref);
  expect(history.map(({ text }) => text)).toEqual(['other', 'abc']);
  expect((await core.call('field.restore', { ...ref, revisionId: history[1].id })).text).toBe('abc');
});

test('the second of two writers gets a conflict, and neither text is lost', async ({ core, id }) => {
  const ref = { owner: id, name: 'instructions' } as const;
  const cli = core.as({ author: 'cli' });
  await cli('thread.set', { id, instructions: 'from the command', ifRevision: 0 });
  const second = await core.call('field.save', { ...ref, text: 'from the window', base: 0 });
  expect(second).toMatchObject({ saved: false, field: { text: 'from the command' } });
  await expect(cli('thread.set', { id, instructions: 'late', ifRevision: 0 })).rejects.toMatchObject({
    code: 'conflict',
  });
  expect(await core.call('field.history', ref)).toMatchObject([
    { text: 'late', conflict: true },
    { text: 'from the window', conflict: true },
    { text: 'from the command', conflict: false, author: 'cli' },
  ]);
});

test('the limit counts UTF-8 bytes', async ({ core, id }) => {
  const ref = { owner: id, name: 'memory' } as const;
  const full = `${'记'.repeat(Math.floor(LIMITS.field / 3))}ab`;
  await expect(core.call('field.save', { ...ref, text: `${full}c`, base: 0 })).rejects.toThrow(
    '32769 bytes; the limit is 32768',
  );
  expect((await core.call('field.save', { ...ref, text: full, base: 0 })).field.text).toBe(full);
  await expect(core.call('field.append', { ...ref, text: 'x' })).rejects.toThrow('room left for 0');
});

test('undo takes out one change and keeps the later ones', async ({ core, id }) => {
  const cli = core.as({ author: 'cli' });
  for (const memory of ['one', 'one\ntwo', 'one\ntwo\nthree']) await cli('thread.set', { id, memory });
  const [, second] = await core.log(id);
  expect(second).toMatchObject({ kind: 'change', author: 'cli', diff: expect.stringContaining('+two') });
  await core.call('log.undo', { id: second.id });
  expect((await core.call('field.get', { owner: id, name: 'memory' })).text).toBe('one\nthree');
  await expect(core.call('log.undo', { id: second.id })).rejects.toThrow('nothing left to undo');
});

test('what the agent wrote stays labelled as its own until the user rewrites it', async ({ core, id }) => {
  const ref = { owner: id, name: 'memory' } as const;
  const labelled = async () => {
    const { parts, text } = await core.call('payload.preview', { providers: ['claude'], threadId: id });
    return parts
      .filter(({ source }) => /agent/i.test(source))
      .map(({ span }) => text.slice(...span))
      .join();
  };
  await core.call('thread.update', { id, agentWritesMemory: true });
  await core.call('field.append', { ...ref, text: 'USER FACT' });
  await core.as({ author: 'cli', thread: id })('thread.set', { id, memory: 'USER FACT\nAGENT FACT' });
  const { revision } = await core.call('field.append', { ...ref, text: 'LATER FACT' });
  expect((await labelled()).match(/\w+ FACT/g)).toEqual(['AGENT FACT']);
  await core.call('field.save', { ...ref, text: 'USER FACT\nAGENT FACT, checked', base: revision });
  expect(await labelled()).toBe('');
});
