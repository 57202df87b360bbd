import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { startCore } from '../harness/core.ts';
import { isAlive } from '../harness/processes.ts';
import { test } from './world.ts';

async function unruly(scratch, timing, ...args: string[]) {
  const core = startCore(scratch, { timing });
  onTestFinished(async () => void (await core.close()));
  const command = { command: 'node', args: [path.join(import.meta.dirname, 'unruly-agent.js'), ...args] };
  await core.call('provider.save', { provider: { id: 'unruly', agent: 'acp', ...command } });
  const { path: folder } = await core.call('project.add', { folder: scratch.folder('shop'), trusted: true });
  const { id } = await core.call('thread.launch', { folder, provider: 'unruly' });
  const alive = () => scratch.read('shop/starts').trim().split('\n').map(Number).filter(isAlive);
  return { core, id, ends: () => expect.poll(alive, { timeout: 30_000 }).toEqual([]) };
}

test('an agent that never answers is ended, and the log says so', async ({ scratch }) => {
  const { core, id, ends } = await unruly(scratch, { start: 3000 }, 'mute');
  expect(await core.say(id, 'hello')).toMatchObject({
    status: 'failed',
    text: expect.stringContaining('did not answer within 3 seconds'),
  });
  await ends();
});

test('a crash ends the turn with its cause, and the next message carries the conversation over', async ({
  scratch,
}) => {
  const { core, id } = await unruly(scratch, {});
  expect(await core.say(id, 'crash')).toMatchObject({
    status: 'failed',
    text: expect.stringContaining('out of cheese'),
  });
  expect(await core.say(id, 'behave')).toMatchObject({
    status: 'done',
    notes: [expect.stringContaining('carried over')],
  });
});

test('a turn that falls silent is ended with the cause', async ({ scratch }) => {
  const { core, id, ends } = await unruly(scratch, { silence: 500 });
  expect(await core.say(id, 'hang')).toMatchObject({
    status: 'failed',
    text: expect.stringContaining('no sign of life'),
  });
  await ends();
});

test('Stop answers at once, and ends an agent that ignores it', async ({ scratch }) => {
  const { core, id, ends } = await unruly(scratch, { stop: 500 });
  const result = core.say(id, 'hang');
  await core.until(async () => (await core.log(id)).some(({ kind }) => kind === 'assistant'));
  await core.call('thread.stop', { id });
  expect((await core.call('thread.get', { id })).status).toBe('idle');
  expect(await result).toMatchObject({ status: 'stopped', text: 'working' });
  await ends();
  expect((await core.say(id, 'behave')).status).toBe('done');
});

test('an idle session ends, and the next message starts another', async ({ scratch }) => {
  const { core, id, ends } = await unruly(scratch, { idle: 200, stop: 200 });
  await core.say(id, 'behave');
  await ends();
  expect((await core.say(id, 'behave')).status).toBe('done');
});

test('50 MB of tool output keeps its two ends, says what it left out, and stays off the event stream', async ({
  scratch,
}) => {
  const { core, id } = await unruly(scratch, {});
  expect((await core.say(id, 'flood')).status).toBe('done');
  const row = (await core.log(id)).find(({ kind }) => kind === 'tool');
  const { output } = await core.call('log.item', { id: row.id });
  expect(output.replace(/x+/g, '')).toMatch(/^START\s+\[\d+ characters are left out\]\s+END$/);
  expect(JSON.stringify(core.events).length).toBeLessThan(50_000);
});

test('a program with no plan mode gets no message in Plan, and is ended', async ({ scratch }) => {
  const { core, id, ends } = await unruly(scratch, {});
  await core.call('thread.update', { id, mode: 'plan' });
  expect(await core.say(id, 'behave')).toMatchObject({ status: 'failed', text: expect.stringMatching(/no plan mode/) });
  await ends();
});
