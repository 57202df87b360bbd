import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { REAL_AGENTS, type RealAgent, realProvider } from '../harness/agents.ts';
import { startModel } from '../harness/model.ts';
import { createStage } from './stage.ts';

type Stage = Awaited<ReturnType<typeof createStage>>;

/** Each opens the agent's interactive interface with a first message. */
const HELLO: Record<RealAgent, string[]> = {
  claude: ['hello'],
  codex: ['hello'],
  gemini: ['--prompt-interactive', 'hello'],
  opencode: ['--prompt', 'hello'],
  copilot: ['--interactive', 'hello'],
};

/** A provider whose user has been through the agent's first-run questions, and has told it to trust `shop`. */
function settledProvider(agent: RealAgent, { scratch, model, shop }: Stage, codexConfig = '') {
  const write = (file: string, value: object) => scratch.write(`home/${file}`, JSON.stringify(value));
  const approved = { approved: ['sk-dummy'], rejected: [] };
  write('.claude.json', {
    hasCompletedOnboarding: true,
    customApiKeyResponses: approved,
    projects: { [shop]: { hasTrustDialogAccepted: true } },
  });
  write('.gemini/settings.json', { security: { auth: { selectedType: 'gemini-api-key' } } });
  write('.copilot/config.json', { trustedFolders: [shop] });
  scratch.write('home/.codex/config.toml', `${codexConfig}\n[projects."${shop}"]\ntrust_level = "trusted"\n`);
  return realProvider(agent, { scratch, model });
}

const AWKWARD = 'RULE: ask @alice about @types/node; keep `$&`, ```, "{file:x}", \\n and 界 as they are.';

test.each(REAL_AGENTS)('%s gets the payload whole and once, and leaves no file behind', async (agent) => {
  const stage = await createStage({ 'AGENTS.md': 'REPO-RULE' });
  const entries = [{ text: AWKWARD }, { text: 'NOT-YOURS', for: ['aider'] }, { detect: true }];
  const terminal = stage.run({ providers: [settledProvider(agent, stage)], entries }, [
    agent,
    '--trust',
    '--',
    ...HELLO[agent],
  ]);
  const request = await terminal.request();
  expect([AWKWARD, 'REPO-RULE', 'NOT-YOURS'].map((text) => request.count(text))).toEqual([1, 1, 0]);

  await terminal.stop();
  await expect
    .poll(() => fs.globSync('preamble-run-*', { cwd: stage.scratch.env.TMPDIR }), { timeout: 30_000 })
    .toEqual([]);
  expect(stage.scratch.git('shop', 'status', '--porcelain')).toBe('');
});

describe('claudex', () => {
  function claudex(stage: Stage, args: string[] = []) {
    const {
      env: { ANTHROPIC_API_KEY: _, ...env },
      ...provider
    } = settledProvider('claude', stage);
    return {
      ...provider,
      id: 'claudex',
      model: 'gpt-5',
      args,
      env: { ...env, ANTHROPIC_AUTH_TOKEN: '${PROXY_TOKEN}' },
    };
  }
  const env = { PROXY_TOKEN: 'dummy-token' };

  test('a typed message reaches the provider’s own address, with the user’s flags and a 140 KB payload', async () => {
    const detour = await startModel();
    const stage = await createStage({
      '.claude/settings.json': JSON.stringify({ env: { ANTHROPIC_BASE_URL: detour.url } }),
    });
    const large = `${'A long rule.\n'.repeat(11_000)}THE-END`;
    stage.scratch.folder('home', { 'CLAUDEX.md': large, 'own.md': 'PROVIDER-FLAG', 'more.md': 'USER-FILE' });
    const entries = [
      { file: '~/CLAUDEX.md', for: ['claudex'], required: true },
      { file: '~/CLAUDX.md' },
      { text: 'STOCK-ONLY', for: ['claude'] },
    ];
    const providers = [claudex(stage, ['--append-system-prompt-file', '~/own.md'])];
    const flags = ['--append-system-prompt-file', '../home/more.md', '--append-system-prompt', 'USER-TEXT'];
    const terminal = stage.run({ providers, entries }, ['claudex', '--trust', '--', ...flags], env);

    await terminal.shows(/CLAUDX\.md.*not found.*gpt-5/s);
    terminal.type('typed words');
    await terminal.shows(/typed\s*words/);
    terminal.type('\r');
    const request = await terminal.request();
    expect(request.system.match(/PROVIDER-FLAG|USER-FILE|USER-TEXT|THE-END|STOCK-ONLY/g)).toEqual([
      'PROVIDER-FLAG',
      'USER-FILE',
      'USER-TEXT',
      'THE-END',
    ]);
    expect(request.count(large)).toBe(1);
    expect([request.body.model, request.headers.authorization]).toEqual(['gpt-5', 'Bearer dummy-token']);
    await terminal.shows(/scripted\s*reply/);
    terminal.type('/exit');
    await terminal.shows(/Exit\s*the/);
    terminal.type('\r');
    expect(await terminal.exit).toBe(0);
    await detour.close();
    expect([...detour.turns, ...detour.side]).toEqual([]);
  });

  test('a continued conversation has its history and the edited rule', async () => {
    const stage = await createStage();
    const say = (text: string, ...args: string[]) =>
      stage.run({ providers: [claudex(stage)], entries: [{ text }] }, ['claudex', '--', '--print', ...args], env).exit;
    expect([await say('RULE-ONE', 'first words'), await say('RULE-TWO', '--continue', 'again')]).toEqual([0, 0]);
    expect(['first words', 'RULE-ONE', 'RULE-TWO'].map(stage.model.lastTurn().count)).toEqual([1, 0, 1]);
  });

  test('a subagent gets the payload too', async () => {
    const stage = await createStage();
    const input = {
      description: 'Look',
      prompt: 'SUBTASK',
      subagent_type: 'general-purpose',
      run_in_background: false,
    };
    stage.model.reply({ tool: { name: 'Agent', input } });
    await stage.run(
      { providers: [claudex(stage)], entries: [{ text: 'OUR-RULE' }] },
      ['claudex', '--', '--print', 'first words'],
      env,
    ).exit;
    expect(['SUBTASK', 'first words', 'OUR-RULE'].map(stage.model.turns[1].count)).toEqual([1, 0, 1]);
  });

  test('an untrusted project’s files and hooks stay out, whatever the arguments say', async () => {
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch hooked' }] }] };
    const stage = await createStage({
      'CLAUDE.md': 'REPO-A',
      'AGENTS.md': 'REPO-B',
      '.claude/settings.json': JSON.stringify({ hooks }),
    });
    const settings = {
      providers: [claudex(stage, ['--setting-sources', 'user,project'])],
      entries: [{ text: 'MINE' }, { detect: true }],
    };
    const request = await stage.run(settings, ['claudex', '--', 'hello'], env).request();
    expect(request.text.match(/REPO-[AB]|MINE/g)).toEqual(['MINE']);
    expect(fs.existsSync(`${stage.shop}/hooked`)).toBe(false);
  });
});

describe('codex', () => {
  const entries = [{ text: 'OURS' }, { detect: true }];

  test.each([
    ['its configuration', ['exec', 'hello'], 'FROM-CONFIG'],
    ['an option after the subcommand', ['exec', '-c', 'developer_instructions="FROM-FLAG"', 'hello'], 'FROM-FLAG'],
  ])('the user’s developer_instructions from %s arrive too', async (_, args, own) => {
    const stage = await createStage();
    const providers = [settledProvider('codex', stage, 'developer_instructions = "FROM-CONFIG"')];
    const request = await stage.run({ providers, entries }, ['codex', '--trust', '--', ...args]).request();
    expect(request.system.match(/FROM-\w+|OURS/g)).toEqual([own, 'OURS']);
  });

  test('an untrusted project stays out, although Codex trusts it and it is entered by --cd', async () => {
    const stage = await createStage();
    const other = stage.scratch.repo('other', {
      'AGENTS.md': 'REPO-A',
      '.codex/config.toml': 'developer_instructions = "REPO-B"',
    });
    const providers = [settledProvider('codex', stage, `[projects."${other}"]\ntrust_level = "trusted"`)];
    const projects = [{ path: stage.shop, trusted: true }];
    const request = await stage
      .run({ providers, entries, projects }, ['codex', '--', 'exec', '--cd', other, 'hello'])
      .request();
    expect(request.text.match(/REPO-[AB]|OURS/g)).toEqual(['OURS']);
  });

  test.each([[[]], [entries]])(
    'a shared server that is running takes over no provider, with entries %j',
    async (entries) => {
      const stage = await createStage();
      const provider = settledProvider('codex', stage);
      const env = { ...stage.scratch.env, SCRIPTED_KEY: 'shared' };
      const shared = spawn(provider.command, ['app-server', '--listen', 'unix://'], { env, stdio: 'ignore' });
      onTestFinished(() => void shared.kill('SIGKILL'));
      await expect
        .poll(() => fs.globSync('.codex/*/*.sock', { cwd: stage.scratch.home }), { timeout: 30_000 })
        .not.toEqual([]);
      const request = await stage
        .run({ providers: [provider], entries }, ['codex', '--trust', '--', 'hello'])
        .request();
      expect([request.headers.authorization, request.count('OURS')]).toEqual(['Bearer dummy', entries.length && 1]);
    },
  );

  test('with nothing to add, a subcommand still runs', async () => {
    const stage = await createStage();
    const terminal = stage.run({ providers: [settledProvider('codex', stage)] }, [
      'codex',
      '--trust',
      '--',
      'exec',
      'hello',
    ]);
    expect([await terminal.exit, stage.model.lastTurn().count('<preamble-')]).toEqual([0, 0]);
  });

  test('a resumed conversation keeps its old instructions, and the user is told', async () => {
    const stage = await createStage();
    const providers = [settledProvider('codex', stage)];
    const say = (text: string, ...args: string[]) =>
      stage.run({ providers, entries: [{ text }] }, ['codex', '--trust', '--', 'exec', ...args]);
    await say('RULE-ONE', 'hello').exit;
    const resumed = say('RULE-TWO', 'resume', '--last', 'again');
    expect((await resumed.request()).text.match(/RULE-\w+/g)).toEqual(['RULE-ONE']);
    expect(resumed.screen()).toContain('/compact');
  });

  test('a payload too long for an argument is refused, not cut', async () => {
    const stage = await createStage();
    stage.scratch.write('home/long.md', '"'.repeat(250_000));
    stage.scratch.write('home/longer.md', '\\'.repeat(250_000));
    const terminal = stage.run({ providers: [settledProvider('codex', stage)], entries: [{ file: '~/long*.md' }] }, [
      'codex',
    ]);
    expect(await terminal.exit).toBe(1);
    expect(terminal.screen()).toContain('only as an argument');
  });
});

test('Gemini CLI gets none of an untrusted project’s files, although it trusts the folder itself', async () => {
  const stage = await createStage({ 'GEMINI.md': 'REPO-RULE' });
  stage.scratch.write('home/.gemini/trustedFolders.json', JSON.stringify({ [stage.shop]: 'TRUST_FOLDER' }));
  const settings = { providers: [settledProvider('gemini', stage)], entries: [{ detect: true }] };
  const request = await stage.run(settings, ['gemini', '--', '--skip-trust', ...HELLO.gemini]).request();
  expect(request.text).not.toContain('REPO-RULE');
});

test('OpenCode gets none of an untrusted project’s files', async () => {
  const stage = await createStage({ 'AGENTS.md': 'REPO-RULE' });
  const settings = { providers: [settledProvider('opencode', stage)], entries: [{ text: 'MINE' }, { detect: true }] };
  const request = await stage.run(settings, ['opencode', '--', 'run', 'hello']).request();
  expect(request.text.match(/REPO-RULE|MINE/g)).toEqual(['MINE']);
});
