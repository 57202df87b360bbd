// What a turn of each ACP agent shows and asks, at the adapter.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { stage } from '../adapters/stage.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

const WRITE = {
  gemini: (file_path, content) => ({ name: 'write_file', input: { file_path, content } }),
  opencode: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
  copilot: (path, file_text) => ({ name: 'create', input: { path, file_text } }),
};
const IN_BACKGROUND = {
  gemini: (command) => ({ tool: { name: 'run_shell_command', input: { command, is_background: true } } }),
  opencode: (command) => ({ shell: `${command} > /dev/null 2>&1 &` }),
  copilot: (command) => ({
    tool: { name: 'bash', input: { command, description: 'Serve', mode: 'async', detach: true } },
  }),
};

const picking = (effect) => (request) => ({ option: request.options.find((option) => option.effect === effect).id });

/** OpenCode's second model also takes images. */
async function withTwoModels(agent) {
  const staged = await stage(agent);
  const big = { attachment: true, modalities: { input: ['text', 'image'], output: ['text'] } };
  staged.scratch.write(
    'home/.config/opencode/opencode.json',
    JSON.stringify({ provider: { scripted: { models: { big } } } }),
  );
  return { ...staged, other: { gemini: 'gemini-2.5-flash', opencode: 'scripted/big', copilot: 'gpt-4o' }[agent] };
}

describe.each(['gemini', 'opencode', 'copilot'] as const)('%s', (agent) => {
  test('a turn shows reasoning, commands, diffs, context use and failures, and asks before each change', async () => {
    const { start, model, repo, inRepo } = await stage(agent);
    const session = await start({ answer: picking('allow') });
    const command = 'touch made\necho printed; sh -c "exit 3"';
    model.reply(
      { reasoning: 'Let me see.', text: ['Run', 'ning.'], shell: command },
      { tool: WRITE[agent](path.join(repo, 'new.txt'), 'fresh\n') },
      'Done.',
    );
    await session.say('go');

    expect(session.said()).toBe('Running.Done.');
    expect(new Set(session.eventsOf('text').map(({ id }) => id)).size).toBe(2);
    expect(session.said('reasoning')).toContain('Let me see.');
    const edits = [{ path: path.join(repo, 'new.txt'), patch: expect.stringContaining('+fresh') }];
    expect(session.requests).toMatchObject([{ detail: command }, { edits }]);
    const [ran, wrote] = session.calls();
    expect(ran).toMatchObject({ action: 'command', title: 'touch made …', input: command });
    expect(ran.output).toContain('printed');
    // Gemini tells no exit code over ACP.
    expect(ran.exitCode).toBe(agent === 'gemini' ? undefined : 3);
    expect(wrote).toMatchObject({ action: 'edit', state: 'done', edits });
    expect(inRepo('made') && inRepo('new.txt')).toBe(true);
    expect(session.eventsOf('context').at(-1).size).toBeGreaterThan(10_000);
    expect(session.eventsOf('note')).toEqual([]);
    expect(session.eventsOf('offers').flatMap(({ offers }) => offers.commands ?? [])).toContainEqual(
      expect.objectContaining({ name: 'compact' }),
    );

    expect(await session.backgroundCommands()).toEqual([]);
    model.reply(IN_BACKGROUND[agent]('sleep 321'));
    await session.say('serve');
    expect(await session.backgroundCommands()).toEqual([expect.stringContaining('sleep 321')]);

    model.reply({ error: { status: 400, message: 'No such model' } });
    await expect(session.say('again')).rejects.toThrow('No such model');
  });

  test('the edit mode writes ordinary files unasked, and the full mode never asks', async () => {
    const { start, model, repo, inRepo } = await stage(agent);
    const editing = await start({ mode: 'edit', answer: picking('deny') });
    model.reply({ tool: WRITE[agent](path.join(repo, 'new.txt'), 'fresh\n') }, { shell: 'touch asked' });
    await editing.say('go');
    expect(editing.requests).toMatchObject([{ detail: 'touch asked' }]);
    model.reply({ tool: WRITE[agent](path.join(repo, '.git/hooks/pre-commit'), 'exit 1\n') });
    await editing.say('go on');
    expect([inRepo('new.txt'), inRepo('asked'), inRepo('.git/hooks/pre-commit')]).toEqual([true, false, false]);
    await editing.close();

    const free = await start({ mode: 'full', trusted: false });
    model.reply({ shell: 'touch unasked' });
    await free.say('go');
    expect(free.requests).toEqual([]);
    expect(inRepo('unasked')).toBe(true);
  });

  test('a resumed conversation takes another model, and an image', async () => {
    const { start, model, other } = await withTwoModels(agent);
    const first = await start();
    await first.say('first words');
    await first.close();
    const second = await start({ resume: first.resume(), model: other });
    await second.send({ text: 'look', images: [{ mediaType: 'image/png', data: PIXEL }] });

    const request = model.lastTurn();
    expect(request.body.model ?? request.url).toContain(path.basename(other));
    expect(request.text).toContain('first words');
    expect(request.latest).toContain(PIXEL.slice(0, 20));
    expect(second.said()).toBe('scripted reply');
    // On a model server of the user's own, Copilot lists no models.
    const offered = second.eventsOf('offers').flatMap(({ offers }) => offers.models ?? []);
    expect(offered.length > 1).toBe(agent !== 'copilot');
  });
});

test.each([
  ['gemini', { args: ['--yolo'] }],
  ['copilot', { args: ['--acp', '--allow-all'], env: { COPILOT_ALLOW_ALL: 'true' } }],
])('%s asks in the ask mode, although its provider starts it with all allowed', async (agent, provider) => {
  const { start, model, scratch, inRepo } = await stage(agent);
  scratch.write('home/.copilot/settings.json', JSON.stringify({ defaultPermissionMode: 'allow-all' }));
  const session = await start({ provider, answer: picking('deny') });
  model.reply({ shell: 'touch made' });
  await session.say('go');
  expect([session.requests.length, inRepo('made')]).toEqual([1, false]);
});

describe('OpenCode', () => {
  test('its HTTP server is locked, and its death ends the turn with the cause', async () => {
    const { start, model, scratch } = await stage('opencode');
    const session = await start({ mode: 'full' });
    model.reply({ shell: `ps -o args= -p "$OPENCODE_PID" > ${scratch.root}/args` });
    await session.say('go');
    const [, port] = /--port=(\d+)/.exec(scratch.read('args'));
    expect((await fetch(`http://127.0.0.1:${port}/session`)).status).toBe(401);

    model.reply({ shell: 'kill -9 "$OPENCODE_PID"' });
    await expect(session.say('again')).rejects.toThrow('SIGKILL');
  });

  test("the user's own rules stay in force, a subagent can ask, and to-dos are a plan", async () => {
    const { start, model, scratch, inRepo } = await stage('opencode', { kept: '' });
    const permission = { bash: { 'rm *': 'deny', 'touch free': 'allow' } };
    scratch.write('home/.config/opencode/opencode.json', JSON.stringify({ permission }));
    const session = await start({ answer: picking('allow') });
    model.reply(
      { tool: { name: 'todowrite', input: { todos: [{ content: 'Tidy', status: 'in_progress', priority: 'high' }] } } },
      { shell: 'rm kept' },
      { shell: 'touch free' },
      { tool: { name: 'task', input: { subagent_type: 'general', description: 'Help', prompt: 'Help out' } } },
      { shell: 'touch delegated' },
    );
    await session.say('go');
    expect(session.requests).toMatchObject([{ detail: 'touch delegated' }]);
    expect([inRepo('kept'), inRepo('free'), inRepo('delegated')]).toEqual([true, true, true]);
    expect(session.eventsOf('plan').at(-1).steps).toEqual([{ text: 'Tidy', state: 'active' }]);
  });
});

describe('Copilot', () => {
  test('instructions too large for the model fail the turn, where Copilot would end it as if all were well', async () => {
    const { start, model } = await stage('copilot');
    const session = await start({ text: 'Keep each change small.\n'.repeat(20_000) });
    await expect(session.send({ text: 'go', images: [] })).rejects.toThrow('No response');
    expect(session.eventsOf('note')[0].text).toContain('context budget');
    expect(model.turns).toEqual([]);
  });

  test("a subagent's words are its call's output, and the explore subagent gets no payload", async () => {
    const { start, model } = await stage('copilot');
    const session = await start({ text: 'RULE-ONE' });
    const input = { agent_type: 'explore', name: 'scout', description: 'Look', prompt: 'SUBTASK' };
    model.reply({ tool: { name: 'task', input } }, 'Found it', 'Done');
    await session.say('go');
    expect(['SUBTASK', 'RULE-ONE'].map(model.turns[1].count)).toEqual([1, 0]);
    expect(session.calls()).toMatchObject([{ action: 'agent', output: 'Found it' }]);
    expect([session.said(), session.eventsOf('compacted')]).toEqual(['Done', []]);
  });

  test('a reply that only begins like an error is a reply', async () => {
    const { start, model } = await stage('copilot');
    const session = await start();
    model.reply({ text: ['Error: EPERM', ' means that it is not permitted.'], delay: 200 });
    await session.say('explain');
    expect(session.said()).toBe('Error: EPERM means that it is not permitted.');
  });

  test('the edit mode asks about a file that is a link out of the folder', async () => {
    const { start, model, scratch, repo } = await stage('copilot');
    fs.symlinkSync(scratch.write('home/notes.txt', 'mine'), path.join(repo, 'link.txt'));
    const session = await start({ mode: 'edit', answer: picking('deny') });
    model.reply({
      tool: { name: 'edit', input: { path: path.join(repo, 'link.txt'), old_str: 'mine', new_str: 'x' } },
    });
    await session.say('go');
    expect(session.requests).toHaveLength(1);
    expect(scratch.read('home/notes.txt')).toBe('mine');
  });
});
