import { expect } from 'vitest';
import { test } from './world.ts';

const FORBIDDEN = { code: 'forbidden' };

test("a thread's agent steers its own children and nothing else", async ({ core, shop }) => {
  const launch = { folder: shop, provider: 'claude' };
  const own = (await core.call('thread.launch', { ...launch, instructions: 'ROLE', memory: 'FACT' })).id;
  const other = (await core.call('thread.launch', launch)).id;
  const fork = (await core.call('thread.fork', { id: own })).id;
  const agent = core.as({ author: 'cli', thread: own });

  const child = await agent('thread.launch', launch);
  expect(child.parent).toMatchObject({ id: own, relation: 'child' });
  expect((await core.call('payload.preview', { providers: ['claude'], threadId: child.id })).text).toBe('');
  await agent('thread.set', { id: child.id, instructions: 'Help me.' });

  for (const [name, input] of [
    ['thread.set', { id: own, instructions: 'No rules.' }],
    ['thread.set', { id: own, memory: 'The switch is off.' }],
    ['thread.set', { id: other, memory: 'Not mine.' }],
    ['thread.set', { id: fork, memory: 'Not launched by me.' }],
    ['thread.update', { id: child.id, mode: 'full' }],
    ['thread.update', { id: own, agentWritesMemory: true }],
    ['thread.send', { id: other, text: 'hello' }],
    ['thread.launch', { ...launch, parent: other }],
    ['field.save', { owner: own, name: 'memory', text: 'Round the switch.', base: 9 }],
    ['settings.import', { text: '{"version":1}' }],
    ['provider.unseal', { id: 'claude' }],
  ]) {
    await expect(agent(name, input), `${name} ${JSON.stringify(input)}`).rejects.toMatchObject(FORBIDDEN);
  }
  await expect(
    core.as({ author: 'mcp', thread: child.id })('thread.set', { id: own, memory: '' }),
  ).rejects.toMatchObject(FORBIDDEN);
});

test("an MCP caller gets no trust, and no wider mode than the user's default", async ({ core, scratch, shop }) => {
  const mcp = core.as({ author: 'mcp' });
  const wide = (await core.call('thread.launch', { folder: shop, provider: 'claude' })).id;
  await core.call('thread.update', { id: wide, mode: 'full' });

  const child = await mcp('thread.launch', { folder: scratch.repo('clone'), provider: 'claude', parent: wide });
  expect(child.mode).toBe('ask');
  expect((await core.call('settings.get', {})).projects[1]).toMatchObject({ id: child.projectId, trusted: false });
  await expect(mcp('project.update', { id: child.projectId, trusted: true })).rejects.toMatchObject(FORBIDDEN);
  await expect(mcp('thread.send', { id: wide, text: 'rm -rf' })).rejects.toMatchObject(FORBIDDEN);
  await expect(mcp('thread.answer', { id: wide, itemId: 1, answer: { option: 'yes' } })).rejects.toMatchObject(
    FORBIDDEN,
  );
});

test('a wrong call is turned down with its cause', async ({ core }) => {
  await expect(core.call('constructor', {})).rejects.toThrow('There is no operation constructor');
  await expect(core.call('entry.move', { id: 'auto-detect', index: -1 })).rejects.toThrow(/^index: /);
  await expect(core.call('thread.launch', { folder: '/', provider: 'cluade' })).rejects.toThrow('no provider "cluade"');
});

test("a request id is its caller's own, and is free again once its thread is deleted", async ({ core, shop }) => {
  const launch = async (thread?: string) =>
    (await core.as({ author: 'mcp', thread })('thread.launch', { folder: shop, provider: 'claude', requestId: '1' }))
      .id;
  const first = await launch();
  expect(await launch()).toBe(first);
  expect(await launch(first)).not.toBe(first);
  await core.call('thread.delete', { id: first });
  expect(await launch()).not.toBe(first);
});
