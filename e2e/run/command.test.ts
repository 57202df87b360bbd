// What `run` does around any agent. A shell script stands in where only the process matters.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BIN } from '../harness/cli.ts';
import { createStage } from './stage.ts';

async function withScript(script: string, agent = 'claude', files: Record<string, string> = {}) {
  const stage = await createStage(files);
  const command = stage.scratch.executable('bin/agent', `#!/bin/sh\n${script}\n`);
  const start = (args: string[] = [], entries: object[] = [{ text: 'SECRET-RULE' }], env = {}) =>
    stage.run({ providers: [{ id: 'p', agent, command, env }], entries }, ['p', ...args]);
  const leftovers = () => fs.globSync('preamble-run-*', { cwd: stage.scratch.env.TMPDIR, withFileTypes: true });
  return { ...stage, start, leftovers };
}

test('the exit code is the agent’s, and the payload and token are in neither its arguments nor a file left behind', async () => {
  const { start, leftovers } = await withScript('echo "$@"; env | grep -c SECRET-RULE; exit 42');
  const terminal = start(['--', 'two words'], undefined, { TOKEN: 'SECRET-TOKEN' });
  expect(await terminal.exit).toBe(42);
  expect(terminal.screen()).toMatch(/two words\s+0\s+$/);
  expect(terminal.screen()).not.toContain('SECRET');
  expect(leftovers()).toEqual([]);
});

test.each([
  ['SIGTERM', 143],
  ['SIGHUP', 129],
  ['SIGINT', 130],
])('%s is passed on, and the private folder removed', async (signal, code) => {
  const { start, leftovers } = await withScript('stty raw; echo ready; exec sleep 100');
  const terminal = start();
  await terminal.shows(/ready/);
  expect(leftovers().map(({ parentPath, name }) => fs.statSync(`${parentPath}/${name}`).mode & 0o777)).toEqual([0o700]);
  process.kill(terminal.pid, signal);
  expect(await terminal.exit).toBe(code);
  expect(leftovers()).toEqual([]);
});

test('Ctrl-C reaches the agent once, and does not end the run', async () => {
  const counts = `let n = 0; process.on('SIGINT', () => console.log('got', ++n)).on('SIGTERM', () => process.exit(n)); setInterval(() => {}, 1e5); console.log('ready')`;
  const terminal = (await withScript(`exec node -e "${counts}"`)).start();
  await terminal.shows(/ready/);
  terminal.type('\x03');
  await terminal.shows(/got/);
  process.kill(terminal.pid, 'SIGTERM');
  expect(await terminal.exit).toBe(1);
});

test.each([
  ['a required file is missing', 'claude', [{ file: '~/gone.md', required: true }], {}, /required.*gone\.md/],
  ['a variable is not set', 'claude', [], { A: '${NOT_SET}' }, /needs NOT_SET/],
  ['Cursor has no channel', 'cursor', undefined, {}, /no known way/],
  ['Gemini would drop the payload', 'gemini', undefined, {}, /only in a trusted folder/],
])('the agent is not started when %s', async (_, agent, entries, env, message) => {
  const { start, leftovers } = await withScript('exit 0', agent);
  const terminal = start([], entries, env);
  expect(await terminal.exit).toBe(1);
  expect(terminal.screen()).toMatch(message);
  expect(leftovers()).toEqual([]);
});

test('an agent that cannot be kept from an untrusted project’s files starts only with trust', async () => {
  const { start } = await withScript('exit 0', 'copilot', { 'AGENTS.md': 'REPO' });
  const refused = start();
  expect(await refused.exit).toBe(1);
  expect(refused.screen()).toMatch(/--trust.*shop\/AGENTS\.md/s);
  expect(await start(['--trust']).exit).toBe(0);
});

test.each(['.', 'pkg'])(
  'a native file in %s that links out of a trusted repository stops the start',
  async (folder) => {
    const { start, scratch, shop } = await withScript('exit 0');
    fs.symlinkSync(scratch.write('home/private.md', 'PRIVATE'), `${scratch.folder(`${shop}/${folder}`)}/CLAUDE.md`);
    const terminal = start(['--trust']);
    expect(await terminal.exit).toBe(1);
    expect(terminal.screen()).toContain('private.md');
  },
);

test('Aider is told to read the payload and the files of its own configuration', async () => {
  const files = { '.aider.conf.yml': 'read: [CONVENTIONS.md]', 'CONVENTIONS.md': 'CONFIGURED\n' };
  const { start } = await withScript('while [ "$1" = --read ]; do cat "$2"; shift 2; done', 'aider', files);
  const terminal = start(['--trust'], [{ text: 'RULE' }, { detect: true }]);
  await terminal.exit;
  expect(terminal.screen().match(/CONFIGURED|RULE/g)).toEqual(['CONFIGURED', 'RULE']);
});

test.each([
  ['opencode', ['--model', 'a/b', '../other']],
  ['copilot', ['-C', '../other']],
  ['codex', ['-C../other']],
])('the payload is that of the folder which %s is sent to', async (agent, args) => {
  const { start, scratch } = await withScript('exit 0', agent);
  scratch.repo('other');
  const terminal = start(['--trust', '--', ...args], [{ file: 'gone.md' }]);
  await terminal.exit;
  expect(terminal.screen()).toContain('/other/gone.md');
});

test.each([
  ['codex', ['exec'], true],
  ['codex', ['-mother'], false],
  ['codex', ['-c', 'model=other'], false],
  ['claude', ['--model=other'], false],
  ['aider', ['-m', 'fix the tests'], true],
])('%s with %j gets the provider’s model: %s', async (agent, args, gets) => {
  const { run, scratch } = await withScript('echo "$@"');
  const providers = [{ id: 'p', agent, command: `${scratch.bin}/agent`, model: 'mine' }];
  const terminal = run({ providers }, ['p', '--', ...args]);
  expect(await terminal.exit).toBe(0);
  expect(terminal.screen().includes('--model mine')).toBe(gets);
});

test('a provider without variables passes no --settings, which would replace a wrapper script’s', async () => {
  const terminal = (await withScript('echo "$@"')).start();
  expect(await terminal.exit).toBe(0);
  expect(terminal.screen().match(/--[\w-]*(settings|snapshot)\b/g)).toEqual(['--system-prompt-snapshot']);
});

test('a command of OpenCode’s is not taken for the folder of the same name', async () => {
  const { start, scratch } = await withScript('exit 0', 'opencode');
  scratch.repo('shop/web');
  const terminal = start(['--trust', '--', 'web'], [{ file: 'gone.md' }]);
  await terminal.exit;
  expect(terminal.screen()).toContain('/shop/gone.md');
});

test('Copilot is not started with the flag that makes it drop the payload', async () => {
  const { start } = await withScript('exit 0', 'copilot');
  const args = ['--', '--no-custom-instructions'];
  const refused = start(args);
  expect(await refused.exit).toBe(1);
  expect(refused.screen()).toContain('would drop your instructions');
  expect(await start(args, []).exit).toBe(0);
});

test('a script saved with CRLF is named as the cause', async () => {
  const { start, scratch } = await withScript('');
  scratch.executable('bin/agent', '#!/bin/sh\r\nexit 0\r\n');
  const terminal = start();
  expect(await terminal.exit).toBe(1);
  expect(terminal.screen()).toMatch(/agent could not be started.*CRLF/s);
});

test('a command that calls `preamble run` again is stopped', async () => {
  const terminal = (await withScript(`exec node ${BIN} run p --settings ../settings.json`)).start();
  expect(await terminal.exit).toBe(1);
  expect(terminal.screen()).toContain('again');
});
