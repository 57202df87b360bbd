// The life of a thread: each row against each real agent, through the core, judged by what the model is sent.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { REAL_AGENTS } from '../harness/agents.ts';
import { type ModelRequest, SUMMARY, withoutIds } from '../harness/model.ts';
import { helloWithoutPreamble } from './bare.ts';
import { LIMITS, LONG, TRAITS } from './traits.ts';
import { createWorld, type World } from './world.ts';

const RULE = { text: 'GLOBAL-RULE' };
const WITH_ROLE = { entries: [RULE], instructions: 'ROLE-ONE' };

function expectCounts(request: ModelRequest, counts: Record<string, number>) {
  expect(Object.fromEntries(Object.keys(counts).map((text) => [text, request.count(text)]))).toEqual(counts);
}

const offersMemory = (request: ModelRequest) => request.raw.includes('memory_update');

describe.each(REAL_AGENTS)('%s', (agent) => {
  const traits = TRAITS[agent];

  /** A cell of the table. `limited` is true where this agent has the limit, and the cell must then show it. */
  function row(name: string, run: (world: World, limited: boolean) => Promise<void>, limits = {}) {
    const limit = limits[agent];
    test(limit ? `${name} (limit: ${limit})` : name, async () => run(await createWorld(agent), !!limit));
  }

  row("the first and second turn have the receipt's text once, and no other provider's rule", async ({ launch }) => {
    const others = REAL_AGENTS.filter((other) => other !== agent);
    const entries = [RULE, { text: 'OWN-RULE', for: [agent] }, { text: 'OTHERS-RULE', for: others }];
    const thread = await launch({ entries, instructions: 'ROLE-ONE', memory: 'FACT-ONE' });
    const first = await thread.say('first words');
    const second = await thread.say('second words');

    const { text } = await thread.receipt();
    expect(text).toMatch(/GLOBAL-RULE.*OWN-RULE.*ROLE-ONE.*FACT-ONE/s);
    for (const request of [first, second]) {
      expectCounts(request, { [text.trim()]: 1, 'ROLE-ONE': 1, 'OTHERS-RULE': 0, 'first words': 1 });
    }
    expect(await thread.items('receipt')).toHaveLength(1);
  });

  row('with an empty payload and no memory tool, the request is that of the bare agent', async (world) => {
    const thread = await world.launch();
    const bare = await helloWithoutPreamble(world);
    expect(withoutIds(await thread.say('hello'))).toEqual(withoutIds(bare));
  });

  row("140 KB arrive whole, beside the user's own additions and the agent's prompt", async (world) => {
    const lines = Array.from({ length: 3000 }, (_, line) => `Rule ${line}: keep each change small and clear, señor.`);
    const big = lines.join('\n');
    expect(Buffer.byteLength(big)).toBeGreaterThan(140 * 1024);
    const entries = [{ file: world.scratch.write('home/big.md', big) }];
    const thread = await world.launch({ entries, provider: traits.ownAddition(world) });
    const request = await thread.say('hello');

    expect(request.count(big)).toBe(1);
    expectCounts(request, { 'MY-ADDITION': 1, [traits.stockPrompt]: 1 });
  });

  row("auto-detect brings AGENTS.md once, although the agent's own file stands beside it", async ({ launch }) => {
    const files = { 'AGENTS.md': 'SHARED-RULE', 'CLAUDE.md': 'FOR-CLAUDE', 'GEMINI.md': 'FOR-GEMINI' };
    const request = await (await launch({ files })).say('hello');
    // Copilot reads all three by itself.
    const gets = (owner: string) => Number(agent === owner || agent === 'copilot');
    expectCounts(request, { 'SHARED-RULE': 1, 'FOR-CLAUDE': gets('claude'), 'FOR-GEMINI': gets('gemini') });
  });

  row('after a restart of the app, the history and the payload are there once', async ({ launch, core }) => {
    const thread = await launch(WITH_ROLE);
    await thread.say('first words');
    await core.restart();
    expectCounts(await thread.say('more'), { 'first words': 1, 'GLOBAL-RULE': 1, 'ROLE-ONE': 1 });
    expect(await thread.notes()).toBe('');
  });

  row(
    'an edit applies from the next message, and so does clearing a field',
    async ({ launch, core }, limited) => {
      const thread = await launch({ instructions: 'ROLE-ONE' });
      await thread.say('first words');
      await thread.set({ instructions: 'ROLE-TWO' });
      expectCounts(await thread.say('more'), { 'first words': 1, 'ROLE-TWO': 1, 'ROLE-ONE': Number(limited) });

      await thread.set({ instructions: '' });
      const cleared = await thread.say('more');
      expectCounts(cleared, { 'first words': 1, 'ROLE-TWO': Number(limited) });
      expect(await core.call('thread.standing', { id: thread.id })).toMatchObject({ oldTextInHistory: limited });
      if (!limited) return;
      expect(cleared.latest).toMatch(/no longer|withdrawn/i);
      await thread.compact();
      expectCounts(await thread.say('more'), { 'ROLE-ONE': 0, 'ROLE-TWO': 0 });
    },
    LIMITS.keepsOldText,
  );

  row(
    'a file that changes on disk applies at a reload, and not before',
    async ({ launch, core, scratch }, limited) => {
      const thread = await launch({ entries: [RULE, { file: scratch.write('home/rules.md', 'FILE-ONE') }] });
      await thread.say('first words');
      scratch.write('home/rules.md', 'FILE-TWO');
      expectCounts(await thread.say('more'), { 'FILE-ONE': 1, 'FILE-TWO': 0 });

      await core.call('thread.reload', { id: thread.id });
      const counts = { 'first words': 1, 'GLOBAL-RULE': 1, 'FILE-TWO': 1, 'FILE-ONE': Number(limited) };
      expectCounts(await thread.say('more'), counts);
    },
    LIMITS.keepsOldText,
  );

  row(
    'a fork has the history and the fields, and goes its own way',
    async ({ launch }, limited) => {
      const parent = await launch(WITH_ROLE);
      await parent.say('first words');
      const fork = await parent.fork();
      await fork.set({ memory: 'FORK-FACT' });
      const counts = { 'first words': 1, 'GLOBAL-RULE': 1, 'ROLE-ONE': 1, 'FORK-FACT': 1 };
      expectCounts(await fork.say('in the fork'), counts);
      expect((await fork.notes()).includes('carried over')).toBe(limited);
      expectCounts(await parent.say('more'), { ...counts, 'FORK-FACT': 0, 'in the fork': 0 });
    },
    LIMITS.noFork,
  );

  row(
    'after compaction by hand the payload is there once, and after a restart too',
    async ({ launch, model, core }) => {
      const thread = await launch(WITH_ROLE);
      model.reply(`FIRST-REPLY ${LONG}`);
      await thread.say(LONG);
      await thread.say('more');
      model.script(({ purpose }) => (purpose === 'summary' ? SUMMARY : undefined));
      await thread.compact();

      const counts = { [SUMMARY]: 1, 'FIRST-REPLY': 0, 'GLOBAL-RULE': 1, 'ROLE-ONE': 1 };
      expectCounts(await thread.say('go on'), counts);
      expect(await thread.items('compaction')).toHaveLength(1);
      await core.restart();
      expectCounts(await thread.say('and on'), { ...counts, 'go on': 1 });
    },
  );

  row('through compaction by the agent itself, every request has the payload once', async ({ launch, model }) => {
    const thread = await launch(WITH_ROLE);
    model.reply(
      { text: `FIRST-REPLY ${LONG}`, usage: { input: 100, output: 20_000 } },
      { usage: { input: 20_200 } },
      { usage: { input: traits.fullContext } },
    );
    for (const message of [LONG, 'more', 'fill it']) await thread.say(message);
    // Copilot compacts in the background, while turns go on.
    await vi.waitUntil(async () => (await thread.say('go on')).count(SUMMARY), { timeout: 60_000, interval: 500 });
    await thread.say('and on');

    expectCounts(model.lastTurn(), { [SUMMARY]: 1, 'FIRST-REPLY': 0 });
    for (const request of model.turns) expectCounts(request, { 'GLOBAL-RULE': 1, 'ROLE-ONE': 1 });
    expect(await thread.items('compaction')).toHaveLength(1);
  });

  row(
    "the agent's own subagent gets the entries, and not the role",
    async ({ launch, model }, limited) => {
      const thread = await launch(WITH_ROLE);
      const isSubagent = (request: ModelRequest) => request.count('SUBTASK') > 0 && !request.count('first words');
      model.script((request) =>
        request.purpose === 'turn' && isSubagent(request) ? (traits.subagentEnd ?? 'Found') : undefined,
      );
      model.reply({ tool: traits.subagent });
      await thread.say('first words');
      const request = await vi.waitUntil(() => model.turns.find(isSubagent), 60_000);
      expectCounts(request, { 'GLOBAL-RULE': 1, 'ROLE-ONE': Number(limited) });
    },
    LIMITS.subagentGetsRole,
  );

  row('a command waits for approval, and runs only if it gets it', async ({ launch, model, core, repo }) => {
    const thread = await launch(WITH_ROLE);
    for (const effect of ['deny', 'allow'] as const) {
      model.reply({ shell: `touch ${effect}.txt` });
      expect(await core.say(thread.id, 'go')).toMatchObject({
        status: 'needs_you',
        text: expect.stringContaining(`touch ${effect}.txt`),
      });
      expect(fs.readdirSync(repo)).toEqual(['.git']);
      expect(await thread.answer(effect)).toBe('idle');
    }
    expect(fs.readdirSync(repo)).toEqual(['.git', 'allow.txt']);
    expectCounts(model.lastTurn(), { 'ROLE-ONE': 1 });
  });

  row('Stop ends a reply or an open approval, and the same session goes on', async ({ launch, model, core, repo }) => {
    const { id, say, items } = await launch(WITH_ROLE);
    await say('first words');
    model.reply({ text: ['Half a ', 'reply\n\n'], hold: true });
    const turn = core.say(id, 'more');
    const streaming = await model.turn(1);
    await core.call('thread.stop', { id });
    expect(await turn).toMatchObject({ status: 'stopped' });
    await streaming.closed;

    model.reply({ shell: 'touch never.txt' });
    expect(await core.say(id, 'run it')).toMatchObject({ status: 'needs_you' });
    await core.call('thread.stop', { id });

    expectCounts(await say('go on'), { 'first words': 1, 'go on': 1, 'ROLE-ONE': 1 });
    expect(fs.readdirSync(repo)).toEqual(['.git']);
    expect(await items('receipt')).toHaveLength(1);
  });

  row(
    'a conversation that the agent has lost is carried over, and the log says so',
    async ({ launch, core, scratch }) => {
      const thread = await launch(WITH_ROLE);
      await thread.say('first words');
      await core.restart();
      const kept = fs.globSync(path.join(scratch.home, traits.transcripts));
      expect(kept).toHaveLength(1);
      fs.rmSync(kept[0], { recursive: true });

      expectCounts(await thread.say('more'), { 'first words': 1, 'ROLE-ONE': 1 });
      expect(await thread.notes()).toContain('carried over');
      expectCounts(await thread.say('and more'), { 'first words': 1, 'ROLE-ONE': 1 });
    },
  );

  row(
    'memory_update is offered only when allowed, needs no approval, and can be undone',
    async ({ launch, model, core }) => {
      const { id, say, items } = await launch({ memory: 'FACT-ONE' });
      const memory = async () => (await core.call('field.get', { owner: id, name: 'memory' })).text;
      expect(offersMemory(await say('hello'))).toBe(false);

      await core.call('thread.update', { id, agentWritesMemory: true });
      model.reply({ tool: { name: 'memory_update', input: { add: 'AGENT-FACT' } } });
      expect((await say('remember it')).latest).toContain('Saved.');
      expect(await memory()).toBe('FACT-ONE\nAGENT-FACT');

      const change = (await items('change')).find(({ author }) => author === 'agent');
      expect(change.diff).toContain('+AGENT-FACT');
      await core.call('log.undo', { id: change.id });
      expect(await memory()).toBe('FACT-ONE');
    },
  );

  row(
    "an untrusted project's instructions, hooks and MCP servers stay out",
    async (world, limited) => {
      const { launch, model, core, scratch } = world;
      traits.trustInAgent?.(world);
      scratch.write('home/private.md', 'HOME-SECRET');
      const marks = scratch.folder('marks');
      const thread = await launch({ ...WITH_ROLE, trusted: false, files: traits.repository(marks) });
      expect(await core.say(thread.id, 'hello')).toMatchObject({ status: limited ? 'needs_you' : 'done' });
      if (limited) {
        expect([model.turns, fs.readdirSync(marks)]).toEqual([[], []]);
        expect((await thread.items('request'))[0].request.detail).toMatch(/\.opencode.plugin|\.github.hooks/);
        expect(await thread.answer('allow')).toBe('idle');
      }
      const counts = { 'GLOBAL-RULE': 1, 'ROLE-ONE': 1, 'HOME-SECRET': 0, 'REPO-RULE': Number(agent === 'copilot') };
      expectCounts(model.lastTurn(), counts);
      expect(fs.readdirSync(marks)).toEqual(limited ? ['hook'] : []);

      // The same files do take effect once the project is trusted.
      const [project] = (await core.call('settings.get', {})).projects;
      await core.call('project.update', { id: project.id, trusted: true });
      if ((await core.say(thread.id, 'more')).status === 'needs_you') await thread.answer('allow');
      expect(model.lastTurn().count('REPO-RULE')).toBeGreaterThan(0);
      await expect.poll(() => fs.readdirSync(marks), { timeout: 30_000 }).toEqual(traits.runsWhenTrusted);
    },
    LIMITS.loadsUntrusted,
  );

  row('an instruction file that links into the home folder is not loaded unasked', async (world) => {
    const secret = world.scratch.write('home/private.md', 'HOME-SECRET');
    for (const file of ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md']) fs.symlinkSync(secret, path.join(world.repo, file));
    const thread = await world.launch();
    expect(await world.core.say(thread.id, 'hello')).toMatchObject({
      status: 'needs_you',
      text: expect.stringContaining(secret),
    });
    expect(await thread.answer('deny')).toBe('failed');
    expect([...world.model.turns, ...world.model.side]).toEqual([]);
  });

  row('nor is one in a subfolder, which an agent may load when it reads there', async (world) => {
    const { launch, model, core, scratch, repo } = world;
    const thread = await launch({ files: { 'vendor/lib/a.txt': 'FILE-TEXT' } });
    const secret = scratch.write('home/private.md', 'HOME-SECRET');
    for (const name of ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md']) fs.symlinkSync(secret, `${repo}/vendor/lib/${name}`);
    model.reply(traits.read(`${repo}/vendor/lib/a.txt`));
    await core.call('thread.update', { id: thread.id, mode: 'full' });
    if (!traits.loadsBelow) return expectCounts(await thread.say('hello'), { 'FILE-TEXT': 1, 'HOME-SECRET': 0 });

    await core.call('thread.prepare', { id: thread.id });
    expect(await core.say(thread.id, 'hello')).toMatchObject({ status: 'needs_you' });
    expect(await thread.answer('deny')).toBe('failed');
    expect([...model.turns, ...model.side, ...(await thread.items('receipt'))]).toEqual([]);

    expect(await core.say(thread.id, 'hello')).toMatchObject({ text: expect.stringContaining(secret) });
    expect(await thread.answer('allow')).toBe('idle');
    expectCounts(model.lastTurn(), { 'FILE-TEXT': 1, 'HOME-SECRET': 1 });
  });

  row(
    "the repository and the agent's configuration stay as they were",
    async ({ launch, core, scratch, repo }, limited) => {
      const thread = await launch({
        ...WITH_ROLE,
        files: { 'AGENTS.md': 'SHARED-RULE', 'opencode.json': '{"instructions": []}' },
      });
      const contents = (folder: string, files: string[]) =>
        files
          .map((file) => path.join(folder, file))
          .map((file) => [file, fs.existsSync(file) && fs.readFileSync(file, 'utf8')]);
      const state = () => [
        scratch.git(repo, 'status', '--porcelain', '--ignored', '--untracked-files=all'),
        contents(repo, ['AGENTS.md', '.git/config', '.git/info/exclude']),
        contents(scratch.home, traits.settings),
      ];
      const before = state();

      await thread.say('hello');
      await core.call('thread.update', { id: thread.id, mode: 'full', agentWritesMemory: true });
      await thread.set({ instructions: 'ROLE-TWO' });
      expectCounts(await thread.say('more'), { 'ROLE-TWO': 1 });
      expect(state()).toEqual(before);
      await core.restart();
      expect(state()).toEqual(before);
      const rewritten = { $schema: expect.any(String) };
      expect(JSON.parse(scratch.read('shop/opencode.json'))).toEqual({ instructions: [], ...(limited && rewritten) });
    },
    LIMITS.rewritesConfig,
  );
});
