import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { homeOf } from '../../apps/desktop/src/core/home.ts';
import { migrations } from '../../apps/desktop/src/core/store/migrations.ts';
import { startCore } from '../harness/core.ts';
import { test } from './world.ts';

const schemaOf = (file: string) =>
  new Sqlite(file)
    .prepare("SELECT name, replace(replace(sql, ' ', ''), char(10), '') AS sql FROM sqlite_schema ORDER BY name")
    .all();

test.for(migrations.map((_, index) => index + 1))(
  'a database of format %i opens whole',
  async (format, { scratch, core: _ }) => {
    const env = { ...scratch.env, PREAMBLE_HOME: scratch.folder('old') };
    const dump = fs.readFileSync(path.join(import.meta.dirname, `formats/${format}.sql`), 'utf8');
    new Sqlite(homeOf(env).database).exec(dump).close();
    const { call, log, close } = startCore(scratch, { env });
    // This fails if a released migration has been edited.
    expect(schemaOf(homeOf(env).database)).toEqual(schemaOf(homeOf(scratch.env).database));

    expect(JSON.parse(await call('settings.export', {}))).toMatchObject({
      providers: [{ id: 'claudex', model: 'gpt-5' }],
      entries: [
        { detect: true },
        { file: '~/style.md' },
        { for: ['claudex'], required: true, offIn: ['/home/user/src/shop'] },
      ],
      memory: 'I work in UTC+1.',
      projects: [{ trusted: true, entries: [{ file: 'docs/*.md' }], memory: 'Releases are on Tuesdays.' }],
    });
    expect((await call('provider.unseal', { id: 'claudex' })).env).toEqual({ ANTHROPIC_AUTH_TOKEN: 'dummy-token' });
    expect((await call('settings.get', {})).preferences.theme).toBe('dark');

    const [{ id }, fork] = await call('thread.list', {});
    expect(await call('thread.get', { id })).toMatchObject({
      draft: 'And the',
      queue: [{ text: 'Then add a test.' }],
      children: [{ id: fork.id }],
    });
    const items = await log(id);
    expect(items.map(({ kind }) => kind)).toEqual([
      'change',
      'user',
      'receipt',
      'skipped',
      'assistant',
      'user',
      'note',
    ]);
    expect((await call('receipt.get', { id: items[2].receiptId })).text).toMatch(/Be brief[\s\S]*You review billing/);
    expect(await call('thread.search', { query: 'applied twice' })).toHaveLength(2);
    await call('log.undo', { id: items[0].id });
    expect(await call('field.history', { owner: id, name: 'memory' })).toMatchObject([
      { text: '' },
      { text: 'Amounts are in cents.' },
    ]);
    await close();
  },
);
