// What the work log makes of the user's answers and commands, with each real agent.
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { outcomeOf } from '../../packages/contract/src/index.ts';
import { REAL_AGENTS, realProvider } from '../harness/agents.ts';
import { TRAITS } from './traits.ts';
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

test.each(REAL_AGENTS)('%s: choosing a mode takes back what was allowed for the session', async (agent) => {
  const { launch, core, model } = await createWorld(agent);
  const thread = await launch();
  const run = async () => {
    model.reply({ shell: 'node -e 1' });
    return (await core.say(thread.id, 'go')).status;
  };
  expect(await run()).toBe('needs_you');
  await thread.answer('always');
  expect(await run()).toBe('done');
  await core.call('thread.update', { id: thread.id, mode: 'ask' });
  expect(await run()).toBe('needs_you');
});

describe.each(['claude', 'codex'] as const)('a subagent of %s that outlasts its turn', (agent) => {
  /** The subagent waits for `goOn`, then wants to run a command. The main agent answers after `mainMayEnd`. */
  async function delegate(mainMayEnd?: Promise<unknown>) {
    const world = await createWorld(agent);
    const { core, model } = world;
    const thread = await world.launch();
    const gate = Promise.withResolvers();
    const isSubagent = (request) =>
      request.purpose === 'turn' && request.count('SUBTASK') && !request.count('MAIN-TASK');
    const replies = [{ text: 'Working', hold: gate.promise, shell: 'touch sub.txt' }];
    model.script((request) => (isSubagent(request) ? (replies.shift() ?? 'Reported') : undefined));
    const { name, input } = TRAITS[agent].subagent;
    const tool = { name, input: agent === 'claude' ? { ...input, run_in_background: true } : input };
    const subagent = vi.waitUntil(() => model.turns.find(isSubagent), 60_000);
    model.reply({ tool }, { text: 'Delegated', hold: Promise.all([subagent, mainMayEnd]) });
    const turn = core.say(thread.id, 'MAIN-TASK');
    const status = async () => (await core.call('thread.get', { id: thread.id })).status;
    const ran = () => fs.existsSync(`${world.repo}/sub.txt`);
    return { ...world, thread, turn, status, ran, subagent: await subagent, goOn: gate.resolve };
  }

  test('keeps the thread working until it has reported', async () => {
    const { thread, turn, status, ran, goOn } = await delegate();
    expect(await turn).toMatchObject({ status: 'done' });
    expect(await status()).toBe('working');
    goOn();
    expect(await thread.settled()).toBe('needs_you');
    expect(await thread.answer('allow')).toBe('idle');
    expect(ran()).toBe(true);
  });

  test('keeps its approval open when the turn ends', async () => {
    const end = Promise.withResolvers();
    const { core, thread, status, ran, goOn } = await delegate(end.promise);
    goOn();
    expect(await thread.settled()).toBe('needs_you');
    const seen = core.events.length;
    end.resolve();
    await core.until(() => core.events.slice(seen).some(({ item }) => item?.text === 'Delegated'));
    expect(await status()).toBe('needs_you');
    await thread.answer('allow');
    expect(ran()).toBe(true);
  });

  test('is ended by Stop, and the thread goes on', async () => {
    const { core, model, thread, turn, status, ran, subagent } = await delegate();
    await turn;
    await core.call('thread.stop', { id: thread.id });
    expect(await status()).toBe('idle');
    await subagent.closed;
    expect((await thread.say('Something else')).latest).toContain('Something else');
    expect(await status()).toBe('idle');
    expect(ran()).toBe(false);
    expect(model.turns.filter((request) => request.count('MAIN-TASK'))).toHaveLength(3);
    expect(await thread.items('receipt')).toHaveLength(1);
  });
});

test('a turn that a quit cuts off is unread afterwards, and says why it stopped', async () => {
  const { launch, core, model } = await createWorld('codex');
  const thread = await launch();
  model.reply({ hold: true });
  await core.call('thread.send', { id: thread.id, text: 'go' });
  await model.turn(0);
  await core.restart();
  expect(await core.call('thread.get', { id: thread.id })).toMatchObject({ status: 'idle', unread: true });
  expect(await thread.notes()).toContain('Preamble was quit');
});

test('a first message that was answered only with a question is not carried over again', async () => {
  const { launch, core, model } = await createWorld('claude');
  const thread = await launch();
  const options = ['Up', 'Down'].map((label) => ({ label, description: label }));
  const questions = [{ question: 'Which way?', header: 'Way', multiSelect: false, options }];
  model.reply({ tool: { name: 'AskUserQuestion', input: { questions } } });
  expect(await core.say(thread.id, 'FIRST-WORDS')).toMatchObject({ status: 'needs_you' });
  await core.call('thread.stop', { id: thread.id });
  expect((await thread.say('go on')).count('FIRST-WORDS')).toBe(1);
});
