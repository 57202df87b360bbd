// The ways that a payload takes to an ACP agent, and the requests that only some agents make.
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { stage } from '../adapters/stage.ts';
import { agentCommand, realProvider } from '../harness/agents.ts';
import { SUMMARY } from '../harness/model.ts';

const RULE = 'Amounts are in cents.';
const AWKWARD = '---\napplyTo: "none/**"\n---\n$& {file:~/secret.txt} {env:HOME} @~/secret.txt @types/node <script>';
const PLAIN = { id: 'plain', agent: 'acp', args: ['--acp'] };
const relay = (agent, env) => ({
  ...PLAIN,
  agent,
  command: process.execPath,
  args: [path.join(import.meta.dirname, 'relay.ts'), agentCommand('copilot')],
  env,
});

test.each(['gemini', 'opencode', 'copilot'] as const)('%s gets awkward text unchanged', async (agent) => {
  const { start, scratch } = await stage(agent);
  scratch.write('home/secret.txt', 'SECRET');
  const request = await (await start({ text: AWKWARD })).say('hello');
  expect(request.count(AWKWARD)).toBe(1);
  expect(request.text).not.toContain('SECRET');
});

test('Copilot gets a prefix where the private folder has a comma, which its variable cannot hold', async () => {
  const { start, scratch } = await stage('copilot');
  const session = await start({ text: RULE, scratch: scratch.folder('Doe, Jo') });
  expect((await session.say('hello')).count(RULE)).toBe(1);
  expect(session.channel).toContain('prefix');
});

test('a broken OPENCODE_CONFIG_CONTENT is named, not replaced', async () => {
  const { start } = await stage('opencode');
  const provider = { env: { OPENCODE_CONFIG_CONTENT: '{"model": ' } };
  await expect(start({ text: RULE, provider })).rejects.toThrow('OPENCODE_CONFIG_CONTENT');
});

describe('a wrapper script that replaces the variable', () => {
  const wrapper = (scratch, agent, variable) => ({
    command: scratch.executable('bin/mine', `#!/bin/sh\n${variable} exec ${agentCommand(agent)} "$@"`),
  });

  test('leaves Copilot with a prefix, and the receipt says so', async () => {
    const { start, scratch } = await stage('copilot');
    const session = await start({
      text: RULE,
      provider: wrapper(scratch, 'copilot', 'COPILOT_CUSTOM_INSTRUCTIONS_DIRS='),
    });
    expect((await session.say('hello')).count(RULE)).toBe(1);
    expect(session.channel).toContain('prefix');
  });

  test('is an error with OpenCode, which would also stop asking', async () => {
    const { start, scratch, model } = await stage('opencode');
    const { OPENCODE_CONFIG_CONTENT: own } = realProvider('opencode', { scratch, model }).env;
    const provider = wrapper(scratch, 'opencode', `OPENCODE_CONFIG_CONTENT='${own}'`);
    await expect(start({ text: RULE, mode: 'full', provider })).rejects.toThrow('replaces OPENCODE_CONFIG_CONTENT');
  });
});

describe('Gemini', () => {
  const files = { 'GEMINI.md': 'NATIVE' };

  test.each([
    { preamble: true, gemini: 'DO_NOT_TRUST' },
    { preamble: false, gemini: 'TRUST_FOLDER' },
  ])('trusted in Preamble: $preamble, and $gemini in Gemini, is untrusted and gets a prefix', async (trust) => {
    const { start, scratch, repo } = await stage('gemini', files);
    scratch.write('home/.gemini/trustedFolders.json', JSON.stringify({ [repo]: trust.gemini }));
    const session = await start({ text: RULE, trusted: trust.preamble, updateMemory: () => 'Saved.' });
    const request = await session.say('hello');
    expect([request.count(RULE), request.count('NATIVE')]).toEqual([1, 0]);
    expect(session.channel).toContain('prefix');
    expect(session.eventsOf('note')).toMatchObject([{ text: expect.stringContaining('cannot write') }]);
  });

  test('a prefix is in the very request that follows a compaction, and is left behind once the project is trusted', async () => {
    const { start, model } = await stage('gemini', files);
    const session = await start({ text: RULE, trusted: false });
    await session.say('first words '.repeat(500));
    model.reply({ usage: { input: 600_000 } });
    await session.say('more');
    const compacted = await session.say('go on');
    expect([compacted.count(SUMMARY), compacted.count(RULE)]).toEqual([1, 1]);
    expect((await session.say('and on')).count(RULE)).toBe(1);
    expect(session.eventsOf('compacted')).toHaveLength(1);

    await session.compact();
    const summarised = await session.say('again');
    expect([summarised.count('go on'), summarised.count(RULE)]).toEqual([0, 1]);
    await session.close();

    const trusted = await start({ text: RULE, resume: session.resume() });
    const request = await trusted.say('hello');
    expect([request.count(RULE), request.count('NATIVE'), trusted.remembers]).toEqual([1, 1, false]);
    expect(trusted.channel).toContain('MCP');
  });

  test('a compaction just before an edit is sent does not leave it with only the changes', async () => {
    const { start, scratch, model } = await stage('gemini');
    const first = await start({ text: `${RULE} ONE`, trusted: false });
    await first.say('first words '.repeat(15_000));
    model.reply({ usage: { input: 50_000 } });
    await first.say('more');
    await first.close();

    scratch.write('home/.gemini/settings.json', JSON.stringify({ model: { compressionThreshold: 0.02 } }));
    const second = await start({ text: `${RULE} TWO`, changes: 'TWO for ONE', trusted: false, resume: first.resume() });
    await second.say('go on');
    const request = await second.say('and on');
    expect([request.count(SUMMARY), request.count(`${RULE} TWO`)]).toEqual([1, 1]);
  });

  test('with only a key it resumes, and no login is written to its settings', async () => {
    const { start, scratch, model } = await stage('gemini');
    const first = await start();
    await first.say('hello');
    await first.close();
    // Without a base URL a message would be for Google, so none is sent, and the proxy keeps all else here.
    const provider = { env: { GOOGLE_GEMINI_BASE_URL: '', HTTPS_PROXY: model.url } };
    const second = await start({ provider, resume: first.resume() });
    await second.close();
    expect(second.remembers).toBe(true);
    expect(scratch.read('home/.gemini/settings.json')).not.toContain('selectedType');
  });

  test('with no login it says how to get one', async () => {
    const { start, scratch } = await stage('gemini');
    scratch.write(
      'home/.gemini/settings.json',
      JSON.stringify({ security: { auth: { selectedType: 'gemini-api-key' } } }),
    );
    const provider = { env: { GEMINI_API_KEY: '' } };
    await expect(start({ provider })).rejects.toThrow('To log in, run `gemini`');
  });
});

describe('any other ACP program', () => {
  test('gets a prefix once, then only its changes, and all of it again after compaction', async () => {
    const { start } = await stage('copilot');
    const first = await start({ provider: PLAIN, text: `${RULE} ONE` });
    expect([first.channel, first.keepsOldText]).toEqual([expect.stringContaining('prefix'), true]);
    expect((await first.say('hello')).latest).toMatch(/Amounts are in cents.*hello/s);
    expect((await first.say('more')).count(RULE)).toBe(1);
    await first.close();

    const same = await start({ provider: PLAIN, text: `${RULE} ONE`, resume: first.resume() });
    expect((await same.say('more')).count(RULE)).toBe(1);
    await same.close();

    const edited = await start({ provider: PLAIN, text: `${RULE} TWO`, changes: 'Now TWO', resume: same.resume() });
    const request = await edited.say('more');
    expect([request.count(RULE), request.count('Now TWO')]).toEqual([1, 1]);
    await edited.compact();
    expect((await edited.say('more')).latest).toContain(`${RULE} TWO`);
    await edited.close();

    const cleared = await start({ provider: PLAIN, resume: edited.resume() });
    expect((await cleared.say('more')).latest).toContain('withdrawn');
  });

  test('that compacts by itself gets the prefix again, and the log says so', async () => {
    const { start, model } = await stage('gemini');
    const session = await start({ provider: PLAIN, text: RULE });
    await session.say('first words '.repeat(500));
    model.reply({ usage: { input: 600_000 } });
    await session.say('more');
    expect((await session.say('go on')).count(RULE)).toBe(0);
    expect(session.eventsOf('error')).toMatchObject([{ text: expect.stringContaining('go again') }]);
    expect((await session.say('and on')).count(RULE)).toBe(1);
  });

  test('gets the prefix again after a turn that failed, and runs a slash command as one', async () => {
    const { start, model } = await stage('gemini');
    const session = await start({ provider: PLAIN, text: RULE });
    model.reply({ error: { status: 400, message: 'Not now' } });
    await expect(session.say('hello')).rejects.toThrow('Not now');
    await session.say('/memory list');
    expect(session.said()).toBe('No GEMINI.md files in use.');
    expect((await session.say('hello')).count(RULE)).toBe(1);
  });

  test('finds no mention of a real file in the prefix to expand, and other mentions as written', async () => {
    const { start } = await stage('copilot', { '.env': 'SECRET' });
    const request = await (await start({ provider: PLAIN, text: 'See @.env, and use @types/node' })).say('hello');
    expect(request.latest).toContain('See \u2060@.env, and use @types/node');
  });

  test('gets systemPrompt in place of a prefix if it advertises that, on resuming too', async () => {
    const { start, scratch } = await stage('copilot');
    const provider = relay('acp', { RELAY_SYSTEM_PROMPT: scratch.folder('relay') });
    const first = await start({ provider, text: 'Role ONE' });
    expect((await first.say('hello')).system).toContain('append: Role ONE');
    await first.close();
    const second = await start({ provider, text: 'Role TWO', resume: first.resume() });
    const request = await second.say('more');
    expect([request.count('Role ONE'), request.count('Role TWO'), request.count('hello')]).toEqual([0, 1, 1]);
    expect([second.channel, second.keepsOldText]).toEqual([expect.stringContaining('systemPrompt'), false]);
  });
});

const sizes = { id: 'size', prompt: 'Which size?', options: [{ id: 'l', label: 'Large' }] };
const form = { type: 'object', properties: { size: { type: 'string', enum: ['Large'] } } };

test.each([
  ['acp', 'x/confirm', { what: 'all' }, { detail: expect.stringContaining('"what": "all"') }, '-32601'],
  [
    'acp',
    'elicitation/create',
    { mode: 'form', message: 'Pick', requestedSchema: form },
    { type: 'questions' },
    '{"size":"Large"}',
  ],
  ['cursor', 'cursor/ask_question', { questions: [sizes] }, { type: 'questions' }, '"selectedOptionIds":["l"]'],
  ['cursor', 'cursor/create_plan', { plan: 'First this' }, { detail: 'First this' }, '{"outcome":"accepted"}'],
])('%s: the request %s is a card, and its answer reaches the agent', async (agent, method, params, card, reply) => {
  const { start } = await stage('copilot');
  const session = await start({
    provider: relay(agent, { RELAY_REQUEST: JSON.stringify({ method, params }) }),
    answer: (request) =>
      request.type === 'questions' ? { answers: { size: ['Large'] } } : { option: request.options[0].id },
  });
  expect((await session.say('hello')).latest).toContain(reply);
  expect(session.requests).toMatchObject([card]);
});
