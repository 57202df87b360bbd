import fs from 'node:fs';
import { MASK } from '@preamble/contract';
import { expect } from 'vitest';
import { homeOf } from '../../apps/desktop/src/core/home.ts';
import { startCore } from '../harness/core.ts';
import { test } from './world.ts';

const SECRET = 'sk-very-secret-value';
const claudex = {
  id: 'claudex',
  agent: 'claude',
  command: 'claude',
  env: { ANTHROPIC_AUTH_TOKEN: SECRET, EMPTY_KEY: '' },
};
const file = (settings: object) => ({ text: JSON.stringify({ version: 1, ...settings }) });

test('export, then import into an empty home, gives the same payload for every provider and project', async ({
  core,
  scratch,
}) => {
  const rules = { 'AGENTS.md': 'Repository rule.', 'docs/a.md': 'Rule a.', 'docs/b.md': 'Rule b.' };
  const folders = [scratch.repo('home/shop', rules), scratch.repo('site', rules), scratch.folder('notes', rules)];
  const projects = [];
  for (const folder of folders)
    projects.push(await core.call('project.add', { folder, trusted: folder !== folders[2] }));
  scratch.write('home/style.md', 'Be brief.');
  await core.call('provider.save', { provider: claudex });
  for (const entry of [
    { source: { file: 'docs/b.md' }, index: 0 },
    { source: { file: '~/style.md' }, for: ['claudex'], required: true },
    { source: { file: '~/style.md' }, for: ['agent:codex'], offIn: [projects[1].id] },
    { source: { text: 'Off.' }, enabled: false },
    { source: { text: 'For nobody.' }, for: [] },
    { source: { file: 'docs/*.md' }, projectId: projects[0].id },
  ]) {
    await core.call('entry.add', { projectId: null, ...entry });
  }
  for (const owner of ['global', projects[0].id])
    await core.call('field.append', { owner, name: 'memory', text: `Fact ${owner}` });

  for (const withDetect of [true, false]) {
    if (!withDetect) await core.call('entry.delete', { id: 'auto-detect' });
    const text = await core.call('settings.export', {});
    expect(await core.call('settings.import', { text })).toEqual([]);
    const other = startCore(scratch, { env: { ...scratch.env, PREAMBLE_HOME: scratch.folder(`empty-${withDetect}`) } });
    await other.call('settings.import', { text });
    expect(await other.call('settings.import', { text })).toEqual([]);
    const texts = new Set();
    for (const { id } of (await core.call('settings.get', {})).providers) {
      for (const folder of folders) {
        const preview = async (of) => (await of.call('payload.preview', { providers: [id], folder })).text;
        expect(await preview(other), `${id} in ${folder}`).toBe(await preview(core));
        texts.add(await preview(core));
      }
    }
    expect(texts.size).toBeGreaterThan(5);
    await other.close();
  }
});

test('import merges, previews without changing, keeps replaced memory, and can be undone', async ({ core, shop }) => {
  const { id } = await core.call('thread.launch', { folder: shop, provider: 'claude' });
  await core.call('entry.add', { projectId: null, source: { text: 'Mine.' } });
  await core.call('field.append', { owner: 'global', name: 'memory', text: 'Old.' });
  const before = await core.call('settings.export', {});
  const incoming = file({
    providers: [claudex],
    entries: [{ text: 'Theirs.' }, { detect: true, enabled: false }],
    memory: 'New.',
    projects: [
      { path: shop, trusted: false },
      { path: '~/not/cloned/yet', memory: 'Waits.', entries: [{ file: 'x.md' }] },
    ],
  });

  const preview = await core.call('settings.import', { ...incoming, dryRun: true });
  expect(await core.call('settings.export', {})).toBe(before);
  expect(await core.as({ author: 'cli' })('settings.import', incoming)).toEqual(preview);
  expect(JSON.parse(await core.call('settings.export', {})).entries).toEqual([
    { text: 'Theirs.' },
    { text: 'Mine.' },
    { detect: true, enabled: false },
  ]);
  expect(await core.call('field.history', { owner: 'global', name: 'memory' })).toMatchObject([
    { text: 'New.' },
    { text: 'Old.' },
  ]);

  const [change] = await core.log(id);
  expect(JSON.stringify(change)).not.toContain(SECRET);
  await core.call('log.undo', { id: change.id });
  expect(await core.call('settings.export', {})).toBe(before);
});

test.for([
  ['{"version": 1,\n"entries": [}', 'on line 2'],
  ['{"version": 2}', 'version: must be 1'],
  ['{"version": 1, "entires": []}', 'entires'],
  [
    '{"version": 1, "memory": "x", "entries": [{"text": "a"}, {"file": "a", "text": "b"}]}',
    'entries[1]: must have exactly one',
  ],
  ['{"version": 1, "entries": [{"text": "a", "for": ["agent:cluade"]}]}', 'entries[0].for[0]'],
  ['{"version": 1, "projects": [{"path": "src/shop"}]}', 'projects[0].path: must be absolute'],
  ['{"version": 1, "providers": [{"id": "a", "agent": "claude"}, {"id": "b"}]}', '"b" needs an "agent"'],
])('the bad file %s is refused by its field, and changes nothing', async ([text, cause], { core }) => {
  const before = await core.call('settings.export', {});
  await expect(core.call('settings.import', { text })).rejects.toThrow(cause);
  expect(await core.call('settings.export', {})).toBe(before);
});

test('a secret is sealed by the keychain, masked in the window and exported by name', async ({ scratch }) => {
  const flip = (bytes: Buffer) => Buffer.from(bytes.map((byte) => byte ^ 0x55));
  const keychain = {
    available: () => true,
    encrypt: (text) => flip(Buffer.from(text)),
    decrypt: (bytes) => String(flip(bytes)),
  };
  const core = startCore(scratch, { keychain });
  const env = { ...claudex.env, HEADERS: `Cookie: ${SECRET}`, PROXY_KEY: '${OTHER}', MAX_OUTPUT_TOKENS: '8000' };
  await core.call('provider.save', { provider: { ...claudex, env, secrets: ['HEADERS'] } });

  const { builtIn: _, ...shown } = (await core.call('settings.get', {})).providers.at(-1);
  expect(shown.env).toEqual({ ...env, ANTHROPIC_AUTH_TOKEN: MASK, HEADERS: MASK });
  await core.call('provider.save', { provider: { ...shown, model: 'gpt-5' } });
  expect((await core.call('provider.unseal', { id: 'claudex' })).env).toEqual(env);
  const exported = await core.call('settings.export', {});
  expect(JSON.parse(exported).providers[0].env.ANTHROPIC_AUTH_TOKEN).toBe('${ANTHROPIC_AUTH_TOKEN}');
  await core.close();
  expect(exported + JSON.stringify(core.events) + fs.readFileSync(homeOf(scratch.env).database)).not.toContain(SECRET);
});

test('deleting a provider never widens a filter', async ({ core }) => {
  await core.call('provider.save', { provider: claudex });
  await core.call('entry.add', { projectId: null, source: { text: 'Only claudex.' }, for: ['claudex'] });
  await core.call('provider.delete', { id: 'claudex' });
  expect((await core.call('payload.preview', { providers: ['claude', 'codex'] })).text).toBe('');
});

test('undoing an import never takes what was typed since', async ({ core, shop }) => {
  const { id } = await core.call('thread.launch', { folder: shop, provider: 'claude' });
  await core.as({ author: 'cli' })('settings.import', file({ entries: [{ text: 'Imported.' }] }));
  const entry = (await core.call('settings.get', {})).entries.at(-1);
  await core.call('entry.update', { id: entry.id, source: { text: 'Rewritten.' } });
  await expect(core.call('log.undo', { id: (await core.log(id))[0].id })).rejects.toMatchObject({ code: 'conflict' });
  expect(await core.call('settings.export', {})).toContain('Rewritten.');
});

test('trusting a folder does not trust the repository around it', async ({ core, scratch }) => {
  const path = `${scratch.repo('big', { 'sub/a.md': 'a' })}/sub`;
  await expect(core.call('settings.import', file({ projects: [{ path, trusted: true }] }))).rejects.toThrow(
    'name its root',
  );
});

test('headers, and a password in an address, are secrets', async ({ core }) => {
  const env = {
    ANTHROPIC_CUSTOM_HEADERS: `Authorization: Bearer ${SECRET}`,
    HTTPS_PROXY: `http://me:${SECRET}@127.0.0.1:1`,
  };
  await core.call('provider.save', { provider: { ...claudex, env } });
  expect(await core.call('settings.export', {})).not.toContain(SECRET);
});
