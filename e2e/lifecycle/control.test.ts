// What the work log makes of the user's answers and commands, with each real agent.
import { expect, test } from 'vitest';
import { outcomeOf } from '../../packages/contract/src/index.ts';
import { REAL_AGENTS, realProvider } from '../harness/agents.ts';
import { createWorld } from './world.ts';

test.each(REAL_AGENTS)('%s: a call says whether it was allowed, denied or stopped', async (agent) => {
  const { launch, core, model } = await createWorld(agent);
  const thread = await launch();
  const lastCall = async () => (await thread.items('tool')).at(-1);
  async function askFor(shell: string) {
    model.reply({ shell });
    expect(await core.say(thread.id, 'go')).toMatchObject({ status: 'needs_you' });
    await expect.poll(lastCall).toMatchObject({ approval: 'open' });
  }

  await askFor('touch allowed.txt');
  await thread.answer('allow');
  expect(await lastCall()).toMatchObject({ approval: 'allow', state: 'done' });

  await askFor('touch denied.txt');
  await thread.answer('deny');
  expect(outcomeOf(await lastCall())).toBe('denied');

  await askFor('touch stopped.txt');
  await core.call('thread.stop', { id: thread.id });
  expect(outcomeOf(await lastCall())).toBe('stopped');
  expect(await lastCall()).not.toHaveProperty('approval');
  expect((await thread.items('request')).map(({ onCall }) => onCall)).toEqual([true, true, true]);
});

test('/clear is marked, keeps the instructions, and what it cleared does not come back', async () => {
  const { launch, core, model, scratch } = await createWorld('claude');
  const thread = await launch({ instructions: 'ROLE-ONE' });
  const heard = () => ['OLD-WORDS', 'NEW-WORDS', 'ROLE-ONE'].map((text) => model.lastTurn().count(text));
  await thread.say('OLD-WORDS');
  await thread.say('/clear');
  expect(await thread.items('cleared')).toHaveLength(1);
  await core.restart();
  await thread.say('NEW-WORDS');
  expect(heard()).toEqual([0, 1, 1]);

  await core.call('provider.save', { provider: realProvider('codex', { scratch, model }) });
  const fork = await core.call('thread.fork', { id: thread.id, provider: 'codex' });
  await core.say(fork.id, 'go on');
  expect(heard()).toEqual([0, 1, 1]);
});

test('a refused key from the shell profile is named, not taken for a missing login', async () => {
  const { core, model, scratch, repo, provider } = await createWorld('claude');
  const {
    env: { ANTHROPIC_API_KEY, ...env },
    ...rest
  } = provider();
  scratch.write('home/.profile', `export ANTHROPIC_API_KEY=${ANTHROPIC_API_KEY}`);
  await core.call('provider.save', { provider: { ...rest, env } });
  model.script(() => ({ error: { status: 401, message: 'invalid x-api-key' } }));
  const { id } = await core.call('thread.launch', { folder: repo, provider: 'claude' });
  expect((await core.say(id, 'hello')).text).toMatch(/^The ANTHROPIC_API_KEY of your environment was refused/);
});
