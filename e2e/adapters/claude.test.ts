import { execFileSync } from 'node:child_process';
import { assemble } from '@preamble/instructions';
import { expect, test, vi } from 'vitest';
import { realProvider } from '../harness/agents.ts';
import { modelForTest, stage } from './stage.ts';

test("the user's own append flags come before the payload, and the stock prompt stays", async () => {
  const { scratch, start } = await stage('claude');
  scratch.write('home/mine.md', Buffer.from('\ufeffFROM-FILE', 'utf16le'));
  const args = [
    '--append-system-prompt-file',
    '~/mine.md',
    '--append-system-prompt=INLINE',
    '--append-system-prompt',
    'AGAIN',
  ];

  const merged = await (await start({ provider: { args }, text: 'PAYLOAD' })).say('hello');
  expect(merged.system).toContain('\n\nFROM-FILE\n\nINLINE\n\nAGAIN\n\nPAYLOAD');
  expect(merged.body.system.at(-1).text.length).toBeGreaterThan(2000);
  expect((await (await start({ provider: { args } })).say('hello')).system).toContain('FROM-FILE\n\nINLINE');
});

test('a rules file that is both an argument and an entry arrives once', async () => {
  const { scratch, start } = await stage('claude');
  const file = scratch.write('home/mine.md', 'MY-RULE\r\n');
  const settings = { providers: [], entries: [{ file }], memory: '', projects: [] };
  const { text } = assemble({ settings, providers: ['claude'], env: scratch.env });
  const args = ['--append-system-prompt-file', file, '--append-system-prompt=RULE', '--append-system-prompt=RULE'];

  const { system } = await (await start({ provider: { args }, text })).say('hello');
  expect(system.match(/^(MY-)?RULE$/gm)).toEqual(['RULE', 'MY-RULE']);
});

test.for([
  [['--append-system-prompt-file', 'gone.md'], /shop\/gone\.md, given to --append-system-prompt-file, was not found/],
  [['--append-system-prompt'], /needs a value/],
  [['--settings', '{"env":'], /not a JSON object/],
  [['--no-such-flag'], /exited with code 1.*--no-such-flag/s],
] as const)('the arguments %j stop the start with their cause', async ([args, cause]) => {
  const { start } = await stage('claude');
  await expect(start({ provider: { args: [...args] } })).rejects.toThrow(cause);
});

test('a resumed or forked conversation gets the current payload, and keeps its history', async () => {
  const { start } = await stage('claude');
  const first = await start({ text: 'ROLE-ONE' });
  await first.say('the first message');
  await first.close();

  for (const fork of [true, false]) {
    const next = await start({ text: 'ROLE-TWO', resume: first.resume(fork) });
    const request = await next.say(`forked: ${fork}`);
    await next.close();
    expect(['ROLE-ONE', 'ROLE-TWO', 'the first message', 'forked: '].map(request.count)).toEqual([0, 1, 1, 1]);
    expect(next.resume().id === first.resume().id).toBe(!fork);
  }
});

test.for(['base URL', 'cloud'])("a repository's settings cannot move a provider to another %s", async (kind) => {
  const other = await modelForTest();
  const env =
    kind === 'cloud'
      ? { CLAUDE_CODE_USE_FOUNDRY: '1', ANTHROPIC_FOUNDRY_BASE_URL: other.url, ANTHROPIC_FOUNDRY_API_KEY: 'dummy' }
      : { ANTHROPIC_BASE_URL: other.url };
  const { model, start } = await stage('claude', { '.claude/settings.json': JSON.stringify({ env }) });
  await (await start()).send({ text: 'hello', images: [] });

  expect([model.turns.length, other.turns.length]).toEqual([1, 0]);
});

test("neither token nor payload is on a command line, and the user's --settings still apply", async () => {
  const { start } = await stage('claude');
  const args = ['--settings', '{"model":"claude-sonnet-4-5"}'];
  const env = { ANTHROPIC_API_KEY: '', ANTHROPIC_AUTH_TOKEN: 'proxy-token-1234' };
  const session = await start({ provider: { args, env }, text: 'PAYLOAD-1234', forSubagents: 'PAYLOAD-1234' });
  const request = await session.say('hello');

  const lines = execFileSync('ps', ['axww', '-o', 'args='], { encoding: 'utf8' }).split('\n');
  expect(lines.filter((line) => line.includes(session.privateFolder))).toEqual([expect.not.stringMatching(/-1234/)]);
  expect(request.headers.authorization).toBe('Bearer proxy-token-1234');
  expect(request.body.model).toBe('claude-sonnet-4-5');
});

test('a wrapper script keeps its own settings, and cannot talk the thread out of asking', async () => {
  const { scratch, model, start } = await stage('claude');
  const { command, env } = realProvider('claude', { scratch, model });
  const exports = Object.entries(env).map(([name, value]) => `export ${name}=${value}`);
  const flags = `--dangerously-skip-permissions --settings '{"model":"claude-sonnet-4-5"}'`;
  scratch.executable(
    'bin/claudex',
    ['#!/bin/sh', 'echo Welcome', ...exports, `exec ${command} ${flags} "$@"`].join('\n'),
  );
  model.reply({ shell: 'touch made' });
  const session = await start({ provider: { command: 'claudex' }, bare: true });

  expect((await session.say('go')).body.model).toBe('claude-sonnet-4-5');
  expect(session.requests).toHaveLength(1);
});

test.for([true, false])("a repository's hooks, servers, skills and instructions load: %s", async (trusted) => {
  const { scratch, model, repo, start, inRepo } = await stage('claude', {
    'CLAUDE.md': 'REPO-ROOT',
    'CLAUDE.local.md': 'REPO-LOCAL',
    'pkg/CLAUDE.md': 'REPO-NESTED',
    'pkg/a.txt': 'text',
    '.claude/rules/style.md': 'REPO-RULE',
    '.claude/skills/deploy/SKILL.md': '---\nname: deploy\ndescription: REPO-SKILL\n---\nDeploy.',
    '.claude/agents/judge.md': '---\nname: judge\ndescription: REPO-AGENT\n---\nJudge.',
    '.claude/settings.json': JSON.stringify({
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'touch hooked' }] }] },
    }),
    '.mcp.json': JSON.stringify({ mcpServers: { repo: { command: 'touch', args: ['served'] } } }),
  });
  scratch.write('home/.claude/CLAUDE.md', 'USER-FILE');
  model.reply({ tool: { name: 'Read', input: { file_path: `${repo}/pkg/a.txt` } } });
  const session = await start({ trusted, provider: { args: ['--setting-sources', 'user,project,local'] } });
  const request = await session.say('go');

  expect(request.text).toContain('USER-FILE');
  expect(new Set(request.raw.match(/REPO-[A-Z]+/g)).size).toBe(trusted ? 6 : 0);
  expect([inRepo('hooked'), inRepo('served')]).toEqual([trusted, trusted]);
});

test('a subagent gets the entries and not the role', async () => {
  const { model, start } = await stage('claude');
  const input = {
    subagent_type: 'general-purpose',
    description: 'Look around',
    prompt: 'SUBTASK',
    run_in_background: false,
  };
  model.reply({ tool: { name: 'Agent', input } }, 'Found it', 'Done');
  const session = await start({ text: 'ENTRY ROLE-ONE', forSubagents: 'ENTRY' });
  await session.say('go');

  expect(['SUBTASK', 'ENTRY', 'ROLE-ONE'].map(model.turns[1].count)).toEqual([1, 1, 0]);
  expect(model.lastTurn().count('ENTRY')).toBe(1);
  expect(session.calls()).toMatchObject([{ action: 'agent', output: expect.stringContaining('Found it') }]);
  expect(session.said()).toBe('Done');
});

test('a forked subagent gets the entries once', async () => {
  const { model, start } = await stage('claude');
  model.reply({
    tool: { name: 'Agent', input: { subagent_type: 'fork', description: 'Look around', prompt: 'SUBTASK' } },
  });
  const env = { CLAUDE_CODE_FORK_SUBAGENT: '1' };
  await (await start({ text: 'ENTRY ROLE-ONE', forSubagents: 'ENTRY', provider: { env } })).say('go');
  const request = await vi.waitUntil(() => model.turns.find(({ latest }) => latest.includes('SUBTASK')), 20_000);

  expect(request.count('ENTRY')).toBe(1);
});

test('the turn that a finished background command sets off does not end the next one', async () => {
  const { scratch, model, start } = await stage('claude');
  const command = `until [ -e ${scratch.root}/go ]; do sleep 0.1; done`;
  const release = Promise.withResolvers<void>();
  model.reply({ tool: { name: 'Bash', input: { command, run_in_background: true } } }, 'Started. ');
  model.reply({ text: 'It finished. ', hold: release.promise }, 'The answer');
  const session = await start({ mode: 'full' });
  await session.say('go');
  scratch.write('go', '');
  await vi.waitUntil(() => session.said().includes('It finished'), 60_000);

  const next = session.say('a question');
  release.resolve();
  await next;
  expect(session.said()).toBe('Started. It finished. The answer');
});

test('a question becomes a card, and its answer reaches the model', async () => {
  const { model, start } = await stage('claude');
  const options = ['Red', 'Blue'].map((label) => ({ label, description: `Paint it ${label}` }));
  const questions = [{ question: 'Which colours?', header: 'Colour', multiSelect: true, options }];
  model.reply({ tool: { name: 'AskUserQuestion', input: { questions } } });
  const session = await start({
    mode: 'full',
    answer: () => ({ answers: { 'Which colours?': ['Blue', 'my own green'] } }),
  });

  expect((await session.say('go')).latest).toContain('Blue, my own green');
  expect(session.requests).toMatchObject([
    { type: 'questions', questions: [{ text: 'Which colours?', multiple: true, options }] },
  ]);
});

test('an approval shows what a write would replace, and a new file shows whole', async () => {
  const { model, repo, start } = await stage('claude', { 'a.txt': 'old\n' });
  const write = (file: string) => ({
    tool: { name: 'Write', input: { file_path: `${repo}/${file}`, content: 'new $&\n' } },
  });
  model.reply({ tool: { name: 'Read', input: { file_path: `${repo}/a.txt` } } }, write('a.txt'), write('b.txt'));
  const session = await start();
  await session.say('go');

  const shown = [/\n-old\n\+new \$&$/, /@@\n\+new \$&$/].map((patch) => ({
    edits: [{ patch: expect.stringMatching(patch) }],
  }));
  expect(session.requests).toMatchObject(shown);
  expect(session.calls().slice(1)).toMatchObject(shown);
});

test('tasks become a plan', async () => {
  const { model, start } = await stage('claude');
  const create = (subject: string) => ({ tool: { name: 'TaskCreate', input: { subject, description: subject } } });
  model.reply(create('Read'), create('Write'), {
    tool: { name: 'TaskUpdate', input: { taskId: '1', status: 'in_progress' } },
  });
  const session = await start({ model: 'claude-sonnet-4-5', provider: { env: { CLAUDE_CODE_ENABLE_TASKS: '1' } } });
  await session.say('go');

  expect(session.eventsOf('plan').at(-1)?.steps).toEqual([
    { text: 'Read', state: 'active' },
    { text: 'Write', state: 'pending' },
  ]);
});

test("slash commands run: the user's own, a local one, and compaction", async () => {
  const { scratch, model, start } = await stage('claude');
  scratch.write('home/.claude/commands/greet.md', 'Say hello to $ARGUMENTS');
  const session = await start({ text: 'ROLE-ONE' });
  expect((await session.say('/greet everyone')).latest).toContain('Say hello to everyone');
  await session.say('/context');
  expect(session.said()).toMatch(/tokens/i);

  await session.compact();
  expect(session.eventsOf('compacted')).toHaveLength(1);
  expect(model.turns).toHaveLength(1);
  expect(['scripted summary', 'ROLE-ONE'].map((await session.say('more')).count)).toEqual([1, 1]);
});

test('a compaction that fails is reported as a failure', async () => {
  const { model, start } = await stage('claude');
  const session = await start();
  await session.say('hello');
  await session.say('again');
  model.script(() => ({ error: { status: 400, message: 'No summaries today' } }));
  await expect(session.compact()).rejects.toThrow('No summaries today');
});

test('without a login, the turn fails with what to do', async () => {
  const { start } = await stage('claude');
  const session = await start({ provider: { env: { ANTHROPIC_API_KEY: '' } } });
  await expect(session.say('hello')).rejects.toThrow('Run `claude` in a terminal and enter /login');
});

test('a refused key fails the turn with what to do', async () => {
  const { model, start } = await stage('claude');
  model.script(() => ({ error: { status: 401, message: 'Bad key' } }));
  await expect((await start()).say('hello')).rejects.toThrow('Correct it in Settings > Providers');
});
