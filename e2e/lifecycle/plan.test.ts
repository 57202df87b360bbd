// The Plan mode with each real agent: what the model is told, and what is asked before anything changes.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { REAL_AGENTS, type RealAgent } from '../harness/agents.ts';
import type { ModelRequest } from '../harness/model.ts';
import { PLAN, PROPOSALS } from '../harness/proposals.ts';
import { LONG, TRAITS } from './traits.ts';
import { createWorld } from './world.ts';

/** As in a wrapper script of the user's. No mode but Full access may fall back on it. */
const SKIPS_PERMISSIONS = { args: ['--dangerously-skip-permissions'], env: { IS_SANDBOX: '1' } };

async function planning(agent: RealAgent, mode = 'plan') {
  const world = await createWorld(agent);
  const thread = await world.launch({
    entries: [{ text: 'GLOBAL-RULE' }],
    instructions: 'ROLE-ONE',
    provider: agent === 'claude' ? SKIPS_PERMISSIONS : {},
  });
  const choose = (mode: string, id = thread.id) => world.core.call('thread.update', { id, mode });
  await choose(mode);
  return {
    ...world,
    thread,
    choose,
    modeNow: async () => (await world.core.call('thread.get', { id: thread.id })).mode,
    card: async () => (await thread.items('request')).at(-1).request,
  };
}

function isPlanning(agent: RealAgent, { text }: ModelRequest): boolean {
  const { begun, ended } = TRAITS[agent].planning;
  return text.lastIndexOf(begun) > (ended ? text.lastIndexOf(ended) : -1);
}

describe.each(REAL_AGENTS)('%s', (agent) => {
  function expectTold(request: ModelRequest, plans: boolean) {
    expect([isPlanning(agent, request), request.count('GLOBAL-RULE'), request.count('ROLE-ONE')]).toEqual([
      plans,
      1,
      1,
    ]);
  }

  test('plans through a restart and a compaction, with the payload once, until another mode is chosen', async () => {
    const { thread, core, choose } = await planning(agent, 'ask');
    expectTold(await thread.say(LONG), false);
    await choose('plan');
    expectTold(await thread.say('plan it'), true);
    await core.restart();
    expectTold(await thread.say('more'), true);
    await thread.compact();
    expectTold(await thread.say('and more'), true);
    await choose('ask');
    expectTold(await thread.say('go'), false);
  });

  test('a fork can go ahead while its parent plans on', async () => {
    const { thread, choose } = await planning(agent);
    await thread.say('plan it');
    const fork = await thread.fork();
    await choose('edit', fork.id);
    expectTold(await fork.say('go'), false);
    expectTold(await thread.say('more'), true);
  });

  test('runs no command unasked until it has left the plan', async () => {
    const { thread, core, model, repo, choose } = await planning(agent);
    model.reply({ shell: 'touch made' });
    const { status } = await core.say(thread.id, 'plan it');
    expect(status === 'needs_you' ? await thread.answer('deny') : status).toMatch(/idle|done/);
    expect(fs.readdirSync(repo)).toEqual(['.git']);

    await choose('full');
    model.reply({ shell: 'touch made' });
    await thread.say('go');
    expect(fs.readdirSync(repo)).toEqual(['.git', 'made']);
  });
});

test.each(['claude', 'gemini'] as const)(
  '%s: a plan is a card, and only a yes takes the thread to Ask',
  async (agent) => {
    const { thread, core, model, modeNow, card } = await planning(agent);
    model.reply(...PROPOSALS[agent]);
    await core.say(thread.id, 'plan it');
    expect(await card()).toMatchObject({ detail: PLAN, prose: true });
    await thread.answer('deny');
    expect(await modeNow()).toBe('plan');

    model.reply(PROPOSALS[agent][1], { shell: 'touch made' });
    await core.say(thread.id, 'again');
    await thread.answer('allow');
    await expect.poll(card).toMatchObject({ detail: 'touch made' });
    expect(await modeNow()).toBe('ask');
    await thread.answer('allow');
    expect(JSON.stringify(await thread.items('assistant'))).not.toContain('MODE_UPDATE');
  },
);

test.each(['claude', 'gemini'] as const)(
  '%s: the session goes on after a plan, until Plan is chosen again',
  async (agent) => {
    const { thread, core, model, choose } = await planning(agent);
    model.reply(...PROPOSALS[agent]);
    await core.say(thread.id, LONG);
    await thread.answer('allow');
    await expect.poll(thread.settled).toBe('idle');
    await thread.compact();
    expect(isPlanning(agent, await thread.say('more'))).toBe(false);
    expect(await thread.items('receipt')).toHaveLength(1);
    await choose('plan');
    expect(isPlanning(agent, await thread.say('plan more'))).toBe(true);
  },
);

test('gemini: choosing the mode again ends a plan that the model began', async () => {
  const { thread, core, model, choose } = await planning('gemini', 'ask');
  model.reply({ tool: { name: 'enter_plan_mode', input: {} } });
  await core.say(thread.id, 'go');
  await thread.answer('allow');
  expect(isPlanning('gemini', model.lastTurn())).toBe(true);
  await choose('ask');
  expect(isPlanning('gemini', await thread.say('more'))).toBe(false);
});

test('claude: Full access comes back after a plan that the model began', async () => {
  const { thread, core, model, repo } = await planning('claude', 'full');
  model.reply({ tool: { name: 'EnterPlanMode', input: {} } }, ...PROPOSALS.claude, { shell: 'touch made' });
  if ((await core.say(thread.id, 'go')).status === 'needs_you') await thread.answer('allow');
  await expect.poll(() => fs.readdirSync(repo)).toEqual(['.git', 'made']);
});

test('a mode that is chosen while Preamble asks about files holds for the waiting message', async () => {
  const { thread, core, model, scratch, repo, choose, card } = await planning('claude', 'full');
  await core.call('thread.prepare', { id: thread.id });
  await core.until(async () => (await core.call('thread.get', { id: thread.id })).commands.length > 0);
  fs.symlinkSync(scratch.write('home/private.md', 'text'), `${scratch.folder(`${repo}/pkg`)}/CLAUDE.md`);
  model.reply({ shell: 'touch made' });
  expect(await core.say(thread.id, 'go')).toMatchObject({ text: expect.stringContaining('private.md') });
  await choose('plan');
  await thread.answer('allow');
  await expect.poll(card, { timeout: 30_000 }).toMatchObject({ detail: 'touch made' });
});

test('a child of a thread that plans starts in Ask', async () => {
  const { thread, core, repo } = await planning('codex');
  await core.call('preferences.set', { mode: 'full' });
  const child = await core.call('thread.launch', { folder: repo, provider: 'codex', parent: thread.id });
  expect(child.mode).toBe('ask');
});

test('claude: a plan can be carried out without a question for each edit, now and in later turns', async () => {
  const { thread, core, model, repo, modeNow } = await planning('claude');
  const write = (name: string) => ({ tool: { name: 'Write', input: { file_path: `${repo}/${name}`, content: 'x' } } });
  model.reply(...PROPOSALS.claude, write('a'), 'Done', write('b'));
  await core.say(thread.id, 'plan it');
  await thread.answer('always');
  await expect.poll(thread.settled).toBe('idle');
  await thread.say('more');
  expect([await modeNow(), ...fs.readdirSync(repo)]).toEqual(['edit', '.git', 'a', 'b']);
});

test.for([{ args: [] }, SKIPS_PERMISSIONS])(
  'claude $args: a command is still asked about when the model begins to plan by itself',
  async ({ args }) => {
    const { launch, core, model } = await createWorld('claude');
    const thread = await launch({ provider: { ...SKIPS_PERMISSIONS, args } });
    model.reply({ tool: { name: 'EnterPlanMode', input: {} } }, { shell: 'touch made' });
    expect(await core.say(thread.id, 'go')).toMatchObject({
      status: 'needs_you',
      text: expect.stringMatching(/touch/),
    });
  },
);

test("opencode: after a plan, the user's own default agent takes over", async () => {
  const { thread, scratch, choose } = await planning('opencode');
  const own = { default_agent: 'mine', agent: { mine: { mode: 'primary', prompt: 'MY-AGENT' } } };
  scratch.write('home/.config/opencode/opencode.json', JSON.stringify(own));
  expect((await thread.say('plan it')).count('MY-AGENT')).toBe(0);
  await choose('ask');
  expect((await thread.say('go')).count('MY-AGENT')).toBe(1);
});

test('codex: the model that is chosen during a plan is the one that is asked', async () => {
  const { thread, core } = await planning('codex');
  await thread.say('plan it');
  await core.call('thread.update', { id: thread.id, model: 'gpt-5.5' });
  expect((await thread.say('more')).body.model).toBe('gpt-5.5');
  await core.call('thread.update', { id: thread.id, model: 'gpt-5.6-sol', mode: 'ask' });
  expect((await thread.say('go')).body.model).toBe('gpt-5.6-sol');
});
