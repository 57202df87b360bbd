import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { spawnAgent } from '../../apps/desktop/src/core/agents/process.ts';
import { agentCommand } from '../harness/agents.ts';
import { isAlive } from '../harness/processes.ts';
import { pidIn, scratchForTest, stage } from './stage.ts';

const PROCESS = path.join(import.meta.dirname, '../../apps/desktop/src/core/agents/process.ts');

/** Ignores every hint to end, and leaves an orphan in a process group of its own. Prints both pids. */
const STUBBORN = `
  const orphan = require('node:child_process').execFileSync(process.execPath, ['-p', \`
    const child = require('node:child_process').spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });
    child.unref();
    child.pid\`]);
  process.on('SIGTERM', () => {});
  console.log(JSON.stringify({ pids: [process.pid, Number(orphan)] }));
  setInterval(() => {}, 1000);`;

function startScript(script: string, signal = new AbortController().signal) {
  const { root, env, folder } = scratchForTest();
  const scratch = folder('private', { 'payload.md': 'text' });
  return { scratch, ...spawnAgent({ command: 'node', args: ['-e', script], cwd: root, env, scratch, signal }) };
}

test.for(['closed', 'aborted', 'crashed'])('a stubborn agent that is %s leaves no process and no file', async (how) => {
  const killer = new AbortController();
  const agent = startScript(STUBBORN, killer.signal);
  const { pids } = JSON.parse((await once(agent.stdout, 'data'))[0]);
  expect(pids.filter(isAlive)).toHaveLength(2);

  if (how === 'closed') void agent.close();
  if (how === 'aborted') killer.abort();
  if (how === 'crashed') process.kill(pids[0], 'SIGKILL');
  expect(await agent.ended).toBe(how === 'crashed' ? 'node was ended by SIGKILL.' : 'node was stopped.');
  expect(fs.existsSync(agent.scratch)).toBe(false);
  await expect.poll(() => pids.filter(isAlive)).toEqual([]);
});

test('no process and no file outlives an app that is killed', async () => {
  const { root, env, folder } = scratchForTest();
  const scratch = folder("private 'one' $x", { 'payload.md': 'text' });
  const command = JSON.stringify({ command: 'node', args: ['-e', STUBBORN], cwd: root, env, scratch });
  const script = `import { spawnAgent } from ${JSON.stringify(PROCESS)};
    spawnAgent({ ...${command}, signal: new AbortController().signal }).stdout.pipe(process.stdout);`;
  const app = spawn(process.execPath, ['--input-type=module', '-e', script], { env, detached: true });
  const { pids } = JSON.parse((await once(app.stdout, 'data'))[0]);
  expect(pids.filter(isAlive)).toHaveLength(2);

  process.kill(-(app.pid as number), 'SIGKILL');
  await expect.poll(() => [...pids.filter(isAlive), fs.existsSync(scratch)], { timeout: 20_000 }).toEqual([false]);
});

test('messages come whole and in order, and other output becomes part of the cause', async () => {
  const agent = startScript(`
    console.log('A banner');
    console.log(JSON.stringify({ long: 'é'.repeat(3e6) }));
    console.log('{"last":1}');
    console.error('\\x1b[31mOut of luck\\x1b[0m');
    process.exitCode = 7;`);

  expect((await agent.stdout.toArray()).map((line) => JSON.parse(line))).toEqual([
    { long: 'é'.repeat(3e6) },
    { last: 1 },
  ]);
  expect((await agent.ended).split('\n').sort()).toEqual(['A banner', 'Out of luck', 'node exited with code 7:']);
});

test.for([
  ['noise\\n', 'printed over 1 MB that is not its protocol'],
  ['{', 'sent a message of over 64 MB'],
])('an agent that prints %j without end is killed', async ([text, cause]) => {
  const agent = startScript(`const more = () => process.stdout.write('${text}'.repeat(1e5), more); more();`);

  expect(await agent.stdout.toArray()).toEqual([]);
  expect(await agent.ended).toContain(cause);
  expect((await agent.ended).length).toBeLessThan(2100);
});

describe.each(['claude', 'codex'] as const)('%s', (agent) => {
  test.for([
    ['crashes', 'echo "Segmentation fault" >&2; exit 139', /exited with code 139:\nSegmentation fault/],
    ['prints garbage', 'echo "{nonsense"; echo \'{"id":[]}\'; yes', /not its protocol/],
    ['never answers', 'sleep 600', /was stopped/],
  ] as const)('the start fails with the cause when the program %s', async ([what, script, cause]) => {
    const { scratch, start } = await stage(agent);
    const command = scratch.executable('bin/broken', `#!/bin/sh\n${script}`);
    const signal = AbortSignal.timeout(what === 'never answers' ? 1000 : 60_000);

    await expect(start({ provider: { command }, signal })).rejects.toThrow(cause);
    expect(fs.readdirSync(`${scratch.root}/private`)).toEqual([]);
  });

  test('a turn fails with the cause when the real agent is killed, and its command dies with it', async () => {
    const { scratch, model, start } = await stage(agent);
    const command = scratch.executable(
      'bin/wrapped',
      `#!/bin/sh\necho $$ > ../agent\nexec ${agentCommand(agent)} "$@"`,
    );
    model.reply({ shell: 'echo $$ > ../command; sleep 600' });
    const session = await start({ mode: 'full', provider: { command } });
    const turn = session.say('go');
    const commandPid = await pidIn(scratch, 'command');
    process.kill(await pidIn(scratch, 'agent'), 'SIGKILL');

    await expect(turn).rejects.toThrow('wrapped was ended by SIGKILL');
    await expect(session.say('again')).rejects.toThrow('wrapped was ended by SIGKILL');
    await expect.poll(() => isAlive(commandPid)).toBe(false);
  });

  test('a command that prints 50 MB gives events of a bounded size', async () => {
    const { model, start } = await stage(agent);
    model.reply({ shell: 'yes 0123456789 | head -c 50000000' });
    const session = await start({ mode: 'full' });
    await session.say('go');

    await expect
      .poll(session.calls, { timeout: 60_000 })
      .toMatchObject([{ state: 'done', output: expect.stringContaining('0123456789') }]);
    expect(JSON.stringify(session.events).length).toBeLessThan(3_000_000);
  });
});
