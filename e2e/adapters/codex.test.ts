import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { agentCommand } from '../harness/agents.ts';
import { modelForTest, stage } from './stage.ts';

const CONFIG = 'home/.codex/config.toml';
const trusting = (repo: string) => `[projects."${repo}"]\ntrust_level = "trusted"\n`;
const FULL_CONTEXT = { usage: { input: 5_000_000 } };
const edited = (role: string) => ({ text: `RULES ${role}`, changes: `The role is now ${role}` });

/** A conversation of one turn under `RULES ROLE-ONE`, whose session is still open. */
async function begun() {
  const staged = await stage('codex');
  const first = await staged.start({ text: 'RULES ROLE-ONE' });
  await first.say('the first message');
  return { ...staged, first };
}

test.for([
  [[], 'IN-CONFIG'],
  [['-c', 'developer_instructions="IN-ARGUMENT"'], 'IN-ARGUMENT'],
  [['--profile', 'work'], 'IN-PROFILE'],
  [['-p', 'work', '-c', 'developer_instructions="IN-ARGUMENT"'], 'IN-ARGUMENT'],
] as const)("with the arguments %j, the user's own %s comes before the payload", async ([args, own]) => {
  const { scratch, start } = await stage('codex');
  scratch.write(CONFIG, 'developer_instructions = "IN-CONFIG"');
  scratch.write('home/.codex/work.config.toml', 'developer_instructions = "IN-PROFILE"');
  const request = await (await start({ provider: { args: [...args] }, text: 'PAYLOAD' })).say('hello');

  expect(request.system).toContain(`${own}\n\nPAYLOAD`);
  expect(request.text.match(/IN-(CONFIG|ARGUMENT|PROFILE)/g)).toHaveLength(1);
});

test("a profile's server and the model in the arguments are used, though the app server takes neither", async () => {
  const { scratch, start } = await stage('codex');
  const other = await modelForTest();
  const server = `[model_providers.other]\nname = "other"\nbase_url = "${other.url}/v1"`;
  scratch.write('home/.codex/work.config.toml', `model_provider = "other"\n${server}`);
  await (await start({ provider: { args: ['-p', 'work', '-m', 'gpt-5.5'] } })).send({ text: 'hello', images: [] });

  expect(other.lastTurn().body.model).toBe('gpt-5.5');
  await expect(start({ provider: { args: ['-p', 'gone'] } })).rejects.toThrow(/gone\.config\.toml cannot be used/);
});

test('edits that follow one another arrive in order, and compaction leaves only the last', async () => {
  const { first, start } = await begun();
  await first.close();
  const unused = await start({ ...edited('ROLE-UNSENT'), resume: first.resume() });
  await unused.close();
  const second = await start({ ...edited('ROLE-TWO'), resume: first.resume() });
  await second.say('second');
  await second.close();
  const third = await start({ ...edited('ROLE-THREE'), resume: first.resume() });
  await third.say('third');

  expect((await third.say('fourth')).system.match(/RULES|ROLE-\w+/g)).toEqual([
    'RULES',
    'ROLE-ONE',
    'ROLE-TWO',
    'ROLE-THREE',
  ]);
  expect(third.keepsOldText).toBe(true);
  await third.compact();
  expect(third.eventsOf('compacted')).toHaveLength(1);
  expect((await third.say('fifth')).text.match(/RULES|ROLE-\w+/g)).toEqual(['RULES', 'ROLE-THREE']);
});

test.for(['by hand', 'by itself'])('compaction %s just after an edit leaves the payload there once', async (how) => {
  const { model, first, start } = await begun();
  if (how === 'by itself') model.reply(FULL_CONTEXT);
  await first.say('a long one');
  await first.close();
  const second = await start({ ...edited('ROLE-TWO'), resume: first.resume() });
  if (how === 'by hand') await second.compact();

  expect((await second.say('next')).text.match(/RULES|ROLE-\w+/g)).toEqual(['RULES', 'ROLE-TWO']);
});

test.for([false, true])('an edit just after a compaction arrives once (in a fork: %s)', async (fork) => {
  const { first, start } = await begun();
  await first.compact();
  await first.close();
  const second = await start({ ...edited('ROLE-TWO'), resume: first.resume(fork) });

  expect((await second.say('next')).text.match(/RULES|ROLE-\w+/g)).toEqual(['RULES', 'ROLE-ONE', 'ROLE-TWO']);
});

test.for(['answered', 'stopped'])('an edit follows a compaction in mid-turn, whose turn was then %s', async (how) => {
  const { model, first, start } = await begun();
  model.reply({ shell: 'echo hi', ...FULL_CONTEXT }, how === 'stopped' ? { hold: true } : 'Done');
  const turn = first.say('a long one');
  await model.turn(2);
  if (how === 'stopped') first.interrupt();
  await turn;
  await first.close();
  const second = await start({ ...edited('ROLE-TWO'), resume: first.resume() });

  expect(first.eventsOf('compacted')).toHaveLength(1);
  expect(['RULES', 'ROLE-TWO'].map((await second.say('next')).count)).toEqual([1, 1]);
});

test('an edit arrives once after a first turn that was stopped at once', async () => {
  const { start } = await stage('codex');
  const first = await start({ text: 'RULES ROLE-ONE' });
  const turn = first.send({ text: 'hello', images: [] });
  first.interrupt();
  await turn;
  await first.close();
  const second = await start({ ...edited('ROLE-TWO'), resume: first.resume() });

  expect(['RULES', 'ROLE-TWO'].map((await second.say('next')).count)).toEqual([1, 1]);
});

test.for(['before', 'after'])('an edit still arrives when a compaction fails %s it', async (when) => {
  const { model, first, start } = await begun();
  model.script(({ purpose }) =>
    purpose === 'summary' ? { error: { status: 400, message: 'No summaries' } } : undefined,
  );
  if (when === 'before') await expect(first.compact()).rejects.toThrow('No summaries');
  await first.close();
  const second = await start({ ...edited('ROLE-TWO'), resume: first.resume() });
  if (when === 'after') await expect(second.compact()).rejects.toThrow('No summaries');

  expect(['RULES', 'ROLE-TWO'].map((await second.say('next')).count)).toEqual([1, 1]);
});

test("clearing everything is said at once, and compaction leaves only the user's own text", async () => {
  const { scratch, start } = await stage('codex');
  scratch.write(CONFIG, 'developer_instructions = "MINE"');
  const first = await start({ text: 'ROLE-ONE' });
  await first.say('hello');
  await first.close();
  const second = await start({ changes: 'The role is withdrawn', resume: first.resume() });

  expect((await second.say('next')).system).toContain('The role is withdrawn');
  await second.compact();
  expect(['MINE', 'ROLE-ONE', 'withdrawn'].map((await second.say('last')).count)).toEqual([1, 0, 0]);
});

test('a fork of a running session goes its own way, and an unused fork leaves nothing', async () => {
  const { scratch, first, start } = await begun();
  await (await start({ resume: first.resume(true) })).close();
  expect(fs.globSync('.codex/sessions/**/*.jsonl', { cwd: scratch.home })).toHaveLength(1);

  const fork = await start({ ...edited('ROLE-TWO'), resume: first.resume(true) });
  expect(['the first message', 'ROLE-TWO'].map((await fork.say('in the fork')).count)).toEqual([1, 1]);
  expect(['in the fork', 'ROLE-TWO'].map((await first.say('in the parent')).count)).toEqual([0, 0]);
});

test.for(['edit', 'full'] as const)(
  'in mode %s no start, resume or fork writes trust into the config',
  async (mode) => {
    const { scratch, start } = await stage('codex');
    const first = await start({ mode });
    await first.say('hello');
    await first.close();
    const folder = scratch.repo('moved');
    for (const fork of [true, false]) {
      const next = await start({ mode, folder, resume: first.resume(fork) });
      expect((await next.say('where are you?')).latest).toContain(folder);
      await next.close();
    }

    expect(scratch.read(CONFIG)).not.toContain('trust');
  },
);

test.for([true, false])("a repository's config, servers, skills and instructions load: %s", async (trusted) => {
  const { scratch, repo, start, inRepo } = await stage('codex', {
    'AGENTS.md': 'REPO-ROOT',
    'pkg.v2/AGENTS.md': 'REPO-NESTED',
    '.agents/skills/one/SKILL.md': '---\nname: REPO-SKILL\ndescription: One\n---\nOne.',
    '.codex/skills/two/SKILL.md': '---\nname: REPO-OTHER\ndescription: Two\n---\nTwo.',
    '.codex/config.toml':
      'developer_instructions = "REPO-CONFIG"\n[mcp_servers.repo]\ncommand = "touch"\nargs = ["served"]',
  });
  scratch.write(CONFIG, trusting(repo));
  scratch.write('home/.codex/AGENTS.md', 'USER-FILE');
  const request = await (await start({ trusted, folder: `${repo}/pkg.v2`, text: 'PAYLOAD' })).say('hello');

  expect(request.text).toContain('USER-FILE');
  expect(new Set(request.raw.match(/REPO-[A-Z]+/g)).size).toBe(trusted ? 5 : 0);
  await expect.poll(() => inRepo('pkg.v2/served'), { timeout: 20_000 }).toBe(trusted);
});

test("a repository's config stays out until Codex itself trusts the project", async () => {
  const { start } = await stage('codex', { '.codex/config.toml': 'developer_instructions = "REPO-CONFIG"' });
  expect((await (await start({ mode: 'edit', text: 'PAYLOAD' })).say('hello')).text).not.toContain('REPO-CONFIG');
});

test("distrust in Codex's own config holds in a project that Preamble trusts", async () => {
  const { scratch, repo, start } = await stage('codex', { 'AGENTS.md': 'REPO-ROOT' });
  scratch.write(CONFIG, trusting(repo).replace('"trusted"', '"untrusted"'));
  const session = await start({ mode: 'edit' });

  expect((await session.say('hello')).text).not.toContain('REPO-ROOT');
  expect(session.loaded).toEqual([]);
});

test("a repository's config cannot move the provider to another server", async () => {
  const other = await modelForTest();
  const { scratch, model, repo, start } = await stage('codex', {
    '.codex/config.toml': `developer_instructions = "REPO-CONFIG"
model_provider = "other"
model_providers.other = { name = "other", base_url = "${other.url}/v1" }
model_providers.scripted.base_url = "${other.url}/v1"`,
  });
  scratch.write(CONFIG, trusting(repo));
  await (await start()).send({ text: 'hello', images: [] });

  expect(other.turns).toEqual([]);
  expect(model.lastTurn().text).toContain('REPO-CONFIG');
});

test.for([
  ['none', 'ENTRY'],
  ['all', 'ENTRY'],
  ['none', ''],
])('a subagent that forks %s of the turns gets the entries (%j) and not the role', async ([fork_turns, entries]) => {
  const { model, start } = await stage('codex');
  model.reply({ tool: { name: 'spawn_agent', input: { task_name: 'scout', message: 'SUBTASK', fork_turns } } });
  const session = await start({ text: `${entries} ROLE-ONE`, forSubagents: entries });
  await session.say('go');
  const request = await vi.waitUntil(() => model.turns.find(({ headers }) => headers['x-openai-subagent']), 20_000);

  expect(['ENTRY', 'ROLE-ONE'].map(request.count)).toEqual([entries ? 1 : 0, 0]);
  expect(session.said()).toBe('scripted reply');
});

test('a subagent that forks the turns after an edit gets the current entries, and inherits the old text', async () => {
  const { model, start } = await stage('codex');
  const first = await start({ text: 'ENTRY-ONE ROLE-ONE', forSubagents: 'ENTRY-ONE' });
  await first.say('hello');
  await first.close();
  model.reply({ tool: { name: 'spawn_agent', input: { task_name: 'scout', message: 'SUBTASK', fork_turns: 'all' } } });
  const second = await start({
    text: 'ENTRY-TWO ROLE-ONE',
    forSubagents: 'ENTRY-TWO',
    changes: 'Now ENTRY-TWO',
    resume: first.resume(),
  });
  await second.say('go');
  const request = await vi.waitUntil(() => model.turns.find(({ headers }) => headers['x-openai-subagent']), 20_000);

  expect(request.text).toMatch(/ENTRY-ONE ROLE-ONE.*ENTRY-TWO/s);
});

test("the thread's marker reaches commands and the user's MCP servers", async () => {
  const { scratch, model, start } = await stage('codex');
  const server = `command = "sh"\nargs = ["-c", "echo $PREAMBLE_THREAD $MINE > ${scratch.root}/seen"]\nenv_vars = ["MINE"]`;
  scratch.write(CONFIG, `[shell_environment_policy]\ninherit = "core"\n[mcp_servers.own]\n${server}`);
  model.reply({ shell: 'echo is $PREAMBLE_THREAD' });
  const session = await start({ mode: 'full', env: { PREAMBLE_THREAD: 't1', MINE: 'kept' } });
  await session.say('go');

  expect(session.calls()[0].output).toContain('is t1');
  await expect.poll(() => scratch.read('seen'), { timeout: 20_000 }).toBe('t1 kept\n');
});

test('memory is written although the user has an HTTP proxy', async () => {
  const { model, start } = await stage('codex');
  const proxy = await modelForTest();
  const updateMemory = vi.fn(() => 'Saved');
  model.reply({ tool: { name: 'memory_update', input: { add: 'A fact' } } });
  await (await start({ updateMemory, env: { HTTP_PROXY: proxy.url } })).say('go');

  expect(updateMemory).toHaveBeenCalledOnce();
});

test('a plan, and a question that waits for its answer', async () => {
  const { scratch, model, start } = await stage('codex');
  scratch.write(CONFIG, '[features]\ndefault_mode_request_user_input = true\n[tools.update_plan]\nenabled = true');
  const plan = [
    { step: 'Read', status: 'completed' },
    { step: 'Write', status: 'in_progress' },
  ];
  const options = ['Red', 'Blue'].map((label) => ({ label, description: `Paint it ${label}` }));
  const questions = [{ id: 'colour', header: 'Colour', question: 'Which colour?', options }];
  model.reply(
    { tool: { name: 'update_plan', input: { plan } } },
    { tool: { name: 'request_user_input', input: { questions } } },
  );
  const session = await start({ model: 'gpt-5.5', answer: () => ({ answers: { colour: ['my own green'] } }) });

  expect((await session.say('go')).latest).toContain('my own green');
  expect(session.requests).toMatchObject([{ type: 'questions', questions: [{ text: 'Which colour?', options }] }]);
  expect(session.eventsOf('plan')).toMatchObject([
    {
      steps: [
        { text: 'Read', state: 'done' },
        { text: 'Write', state: 'active' },
      ],
    },
  ]);
});

test('the answer to a question asked on the side joins the running turn', async () => {
  const { model, start } = await stage('codex');
  const questions = [{ title: 'Which colour?', options: ['Red', 'Blue'] }];
  model.reply({ tool: { name: 'request_user_input_async', input: { questions } } });
  model.script(({ text }) =>
    model.turns.length > 1 && !text.includes('my own green') ? { shell: 'sleep 0.1' } : undefined,
  );
  const session = await start({ mode: 'full', answer: () => ({ answers: { 'Which colour?': ['my own green'] } }) });

  expect((await session.say('go')).text).toContain('Which colour?\nmy own green');
  expect(session.requests).toMatchObject([{ questions: [{ options: [{ label: 'Red' }, { label: 'Blue' }] }] }]);
});

test('a request of an unknown kind becomes a card that shows all of it', async () => {
  const { scratch, start } = await stage('codex');
  const request = JSON.stringify({ id: 'new', method: 'item/teleport/requestApproval', params: { to: 'the moon' } });
  const later = `(until [ -e ../go ]; do sleep 0.1; done; echo '${request}') &`;
  const command = scratch.executable('bin/newer', `#!/bin/sh\n${later}\nexec ${agentCommand('codex')} "$@"`);
  const session = await start({ provider: { command } });
  scratch.write('go', '');

  await expect
    .poll(() => session.requests, { timeout: 20_000 })
    .toMatchObject([{ title: expect.stringContaining('teleport'), detail: expect.stringContaining('the moon') }]);
});

test('a skill and /review run as slash commands', async () => {
  const { scratch, model, start } = await stage('codex');
  scratch.write('home/.agents/skills/greet/SKILL.md', '---\nname: greet\ndescription: Greets\n---\nSKILL-BODY');
  const session = await start({ text: 'ENTRY ROLE-ONE', forSubagents: 'ENTRY' });
  expect((await session.say('/greet everyone')).latest).toContain('SKILL-BODY');

  model.reply('Looks fine');
  const review = await session.say('/review the refund path');
  expect(review.latest).toContain('the refund path');
  expect(review.count('ENTRY')).toBe(1);
  expect(session.said().match(/Looks fine/g)).toHaveLength(1);
});

test('without a login, the start fails with what to do', async () => {
  const { model, start } = await stage('codex');
  const args = ['-c', 'model_provider="openai"', '-c', `openai_base_url="${model.url}/v1"`];
  await expect(start({ provider: { args } })).rejects.toThrow('Codex is not logged in. Run `codex login`');
});

test('a refused key fails the turn with what to do', async () => {
  const { model, start } = await stage('codex');
  model.script(() => ({ error: { status: 401, message: 'Bad key' } }));
  await expect((await start()).say('hello')).rejects.toThrow(/Bad key.*codex login/s);
});
