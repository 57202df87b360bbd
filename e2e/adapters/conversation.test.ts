import { fileURLToPath } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { isAlive } from '../harness/processes.ts';
import { modelForTest, pidIn, stage } from './stage.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

describe.each(['claude', 'codex'] as const)('%s', (agent) => {
  const chosen = agent === 'claude' ? 'claude-sonnet-4-5' : 'gpt-5.5';
  const inBackground = (command: string) =>
    agent === 'claude'
      ? { name: 'Bash', input: { command, run_in_background: true } }
      : { name: 'exec_command', input: { cmd: command, yield_time_ms: 250 } };
  const editOf = (repo: string) =>
    agent === 'claude'
      ? [
          { tool: { name: 'Read', input: { file_path: `${repo}/a.txt` } } },
          { tool: { name: 'Edit', input: { file_path: `${repo}/a.txt`, old_string: 'two', new_string: 'deux' } } },
        ]
      : [
          {
            tool: {
              name: 'apply_patch',
              input: '*** Begin Patch\n*** Update File: a.txt\n@@\n-two\n+deux\n*** End Patch',
            },
          },
        ];

  test('streams reasoning and text, and reports its context, models and commands', async () => {
    const { model, start } = await stage(agent);
    model.reply({ reasoning: 'Let me think', text: ['One ', 'two'], usage: { input: 5000, output: 20 } });
    const session = await start();
    await session.say('hello');

    expect(session.said('reasoning')).toBe('Let me think');
    expect(session.eventsOf('text').map(({ delta }) => delta)).toEqual(['One ', 'two']);
    expect(session.eventsOf('context').at(-1)).toMatchObject({
      used: 5020,
      size: expect.toSatisfy((n) => n > 100_000),
    });
    const offers = Object.assign({}, ...session.eventsOf('offers').map((event) => event.offers));
    expect(offers.models.length).toBeGreaterThan(1);
    expect(offers.commands).toContainEqual(expect.objectContaining({ name: 'compact' }));
  });

  test('sends an image, to the chosen model, after a resume too', async () => {
    const { model, start } = await stage(agent);
    const first = await start();
    await first.say('hello');
    await first.close();
    const second = await start({ model: chosen, resume: first.resume() });
    await second.send({ text: 'What is this?', images: [{ mediaType: 'image/png', data: PIXEL }] });

    expect(model.lastTurn().body.model).toBe(chosen);
    expect(model.lastTurn().latest).toContain('What is this?');
    expect(model.lastTurn().latest).toContain(PIXEL);
  });

  test("goes back to the provider's model when the thread's choice is taken away", async () => {
    const { start } = await stage(agent);
    const usual = (await (await start()).say('hello')).body.model;
    const first = await start({ model: chosen });
    await first.say('hello');
    await first.close();

    expect((await (await start({ resume: first.resume() })).say('again')).body.model).toBe(usual);
  });

  test("resumes on the provider's server as it is now", async () => {
    const { start } = await stage(agent);
    const first = await start();
    await first.say('the first message');
    await first.close();
    const moved = await modelForTest();
    const args = [
      '-c',
      'model_provider="moved"',
      '-c',
      `model_providers.moved={name="moved",base_url="${moved.url}/v1"}`,
    ];
    const provider = agent === 'claude' ? { env: { ANTHROPIC_BASE_URL: moved.url } } : { args };
    await (await start({ provider, resume: first.resume() })).say('again');

    expect(moved.lastTurn().text).toContain('the first message');
  });

  test("asks before another MCP server's tool, and puts that server's form to the user", async () => {
    const { model, start } = await stage(agent);
    const server = { command: 'node', args: [fileURLToPath(new URL('./form-server.ts', import.meta.url))] };
    const args =
      agent === 'claude'
        ? ['--mcp-config', JSON.stringify({ mcpServers: { shop: { ...server, alwaysLoad: true } } })]
        : ['-c', `mcp_servers.shop={command="node",args=${JSON.stringify(server.args)},required=true}`];
    model.reply({ tool: { name: 'order', input: { item: 'blue paint' } } });
    const answers = { size: ['large'], count: ['2'], gift: ['No'] };
    const session = await start({
      provider: { args },
      answer: ({ type }) => (type === 'approval' ? { option: 'allow' } : { answers }),
    });
    await session.say('go');

    expect(session.requests).toMatchObject([
      { type: 'approval', detail: expect.stringContaining('blue paint') },
      { type: 'questions' },
    ]);
    expect(session.calls()).toMatchObject([{ title: 'shop: order', state: 'done' }]);
    expect(JSON.parse(session.calls()[0].output)).toEqual({ size: 'large', count: 2, gift: false });
  });

  test('asks with the whole command, then shows its output and exit code', async () => {
    const { model, start, inRepo } = await stage(agent);
    const command = `touch made; echo ${'long'.repeat(500)}; exit 3`;
    model.reply({ shell: command });
    const session = await start();
    await session.say('go');

    expect(session.requests).toMatchObject([{ type: 'approval', detail: expect.stringContaining(command) }]);
    expect(inRepo('made')).toBe(true);
    expect(session.calls()).toMatchObject([
      {
        action: 'command',
        title: command,
        state: 'failed',
        exitCode: 3,
        output: expect.stringContaining('long'.repeat(500)),
      },
    ]);
  });

  test('does not run a denied command, and carries on', async () => {
    const { model, start, inRepo } = await stage(agent);
    model.reply({ shell: 'touch made' }, 'Understood');
    const session = await start({ answer: () => ({ option: 'deny' }) });
    await session.say('go');

    expect(inRepo('made')).toBe(false);
    expect(session.calls()).toMatchObject([{ state: 'failed' }]);
    expect(session.said()).toBe('Understood');
  });

  test('remembers "allow for this session" without writing it anywhere', async () => {
    const { model, scratch, repo, start } = await stage(agent);
    const shell = 'node --eval 0';
    model.reply({ shell }, { shell });
    const session = await start({ answer: () => ({ option: 'always' }) });
    await session.say('go');

    expect(session.calls()).toMatchObject([{ exitCode: 0 }, { exitCode: 0 }]);
    expect(session.requests).toHaveLength(1);
    expect(scratch.git(repo, 'status', '--porcelain', '--ignored')).toBe('');
  });

  test.for([
    ['ask', 1],
    ['edit', 0],
  ] as const)('in mode %s an edit asks %i times, and shows as a diff', async ([mode, times]) => {
    const { model, scratch, repo, start } = await stage(agent, { 'a.txt': 'one\ntwo\n' });
    model.reply(...editOf(repo));
    const session = await start({ mode });
    await session.say('go');

    const edits = [{ path: `${repo}/a.txt`, patch: expect.stringMatching(/^@@ .*\n-two\n.*\+deux/s) }];
    expect(session.requests).toMatchObject(Array(times).fill({ edits }));
    expect(session.calls().at(-1)).toMatchObject({ action: 'edit', title: 'Edit a.txt', state: 'done', edits });
    expect(scratch.read('shop/a.txt')).toBe('one\ndeux\n');
  });

  test('in full mode nothing asks, and a resume in ask mode asks again', async () => {
    const { model, scratch, start } = await stage(agent);
    const shell = `echo out >> ${scratch.home}/outside`;
    model.reply({ shell }, 'Done', { shell });
    const first = await start({ mode: 'full' });
    await first.say('go');
    await first.close();
    const second = await start({ resume: first.resume(), answer: () => ({ option: 'deny' }) });
    await second.say('again');

    expect([first.requests.length, second.requests.length]).toEqual([0, 1]);
    expect(scratch.read('home/outside')).toBe('out\n');
  });

  test('stops at once, while a reply streams, and while an approval is open, and then goes on', async () => {
    const { model, start, inRepo } = await stage(agent);
    const session = await start({
      answer() {
        session.interrupt();
        return null;
      },
    });
    model.script(() => ({ text: 'Half', hold: true }));
    const early = session.send({ text: 'first', images: [] });
    session.interrupt();
    await early;

    model.script(() => ({ text: 'Streaming', hold: true }));
    const streaming = session.say('second');
    await vi.waitUntil(() => session.said().includes('Streaming'), 60_000);
    session.interrupt();
    await (await streaming).closed;

    model.script(() => ({ shell: 'touch made' }));
    await session.say('third');
    expect(inRepo('made')).toBe(false);

    model.script(() => 'Back again');
    await session.say('fourth');
    expect(session.said()).toMatch(/Back again$/);
  });

  test.for([undefined, chosen])("stop ends the turn's command and spares an earlier one (model: %s)", async (name) => {
    const { scratch, model, start } = await stage(agent);
    model.reply({ tool: inBackground('echo $$ > ../server; sleep 600') }, 'Started', {
      shell: 'echo $$ > ../build; sleep 600',
    });
    const session = await start({ mode: 'full', model: name });
    await session.say('start the server');
    const turn = session.say('build');
    const [server, build] = await Promise.all([pidIn(scratch, 'server'), pidIn(scratch, 'build')]);
    session.interrupt();
    await turn;

    await expect.poll(() => isAlive(build), { timeout: 20_000 }).toBe(false);
    expect(isAlive(server)).toBe(true);
  });

  test('stop reaches a subagent', async () => {
    const { model, start } = await stage(agent);
    const tool =
      agent === 'claude'
        ? { name: 'Agent', input: { description: 'Look around', prompt: 'SUBTASK', run_in_background: true } }
        : { name: 'spawn_agent', input: { task_name: 'scout', message: 'SUBTASK', fork_turns: 'none' } };
    model.reply({ tool }, { hold: true }, { hold: true });
    const session = await start({ mode: 'full' });
    const turn = session.say('go');
    await model.turn(2);
    await expect.poll(session.backgroundCommands).toHaveLength(1);
    session.interrupt();

    await Promise.all([turn, ...model.turns.map(({ closed }) => closed)]);
    await expect.poll(session.backgroundCommands, { timeout: 20_000 }).toEqual([]);
  });

  test("fails the turn with the server's words, and takes the next", async () => {
    const { model, start } = await stage(agent);
    model.script(() => ({ error: { status: 400, message: 'No such plan' } }));
    const session = await start();
    await expect(session.say('go')).rejects.toThrow('No such plan');

    model.script(() => 'Back again');
    await session.say('again');
    expect(session.said()).toBe('Back again');
  });

  test('writes memory without asking, and passes a refusal on to the model', async () => {
    const { model, start } = await stage(agent);
    const updateMemory = vi.fn(({ add }) => {
      if (add === 'too much') throw new Error('Only 12 bytes are left');
      return 'Saved it';
    });
    const write = (add: string) => ({ tool: { name: 'memory_update', input: { add } } });
    model.reply(write('Amounts are in cents'), write('too much'));
    const session = await start({ updateMemory });
    await session.say('remember');

    expect(model.turns[0].raw).toContain('memory_update');
    expect(updateMemory).toHaveBeenCalledWith({ add: 'Amounts are in cents' });
    expect(model.turns[1].latest).toContain('Saved it');
    expect(model.turns[2].latest).toContain('Only 12 bytes are left');
    expect(session.requests).toEqual([]);
    expect(session.calls()).toMatchObject([{ state: 'done', output: 'Saved it' }, { state: 'failed' }]);
  });

  test('names a command that runs in the background', async () => {
    const { model, start } = await stage(agent);
    model.reply({ tool: inBackground('sleep 600') });
    const session = await start({ mode: 'full' });
    expect(await session.backgroundCommands()).toEqual([]);
    await session.say('go');
    expect(await session.backgroundCommands()).toEqual([expect.stringContaining('sleep 600')]);
  });

  test('begins anew, and says so, when the conversation is lost', async () => {
    const { start } = await stage(agent);
    const resume = { id: '0199aaaa-bbbb-7ccc-8ddd-eeeeeeeeeeee', fork: false };
    const session = await start({ resume, text: 'ROLE-TWO', changes: 'Now ROLE-TWO' });

    expect(session.remembers).toBe(false);
    expect((await session.say('hello')).count('ROLE-TWO')).toBe(1);
  });

  test('reports the files that it loaded, and sends nothing before the first message', async () => {
    const { model, repo, start } = await stage(agent, { 'AGENTS.md': 'Be brief.' });
    const session = await start({ text: 'ROLE' });
    await session.close();

    expect(session.loaded).toEqual([`${repo}/AGENTS.md`]);
    expect([...model.turns, ...model.side, ...session.eventsOf('conversation')]).toEqual([]);
  });
});
