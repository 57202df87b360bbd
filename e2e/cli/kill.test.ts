import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { unwrap } from '@preamble/contract';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { homeOf } from '../../apps/desktop/src/core/home.ts';
import { callSocket } from '../../apps/desktop/src/core/socket/client.ts';
import { realProvider } from '../harness/agents.ts';
import { appPid, descendantsOf, isAlive } from '../harness/processes.ts';
import { test } from './world.ts';

const KILLS = Number(process.env.KILLS ?? 4);

test(`killed at ${KILLS} random moments, the app loses nothing that it acknowledged and leaves nothing behind`, {
  timeout: KILLS * 60_000,
}, async ({ scratch, model, preamble, setUp }) => {
  const providers = (['claude', 'codex'] as const).map((agent) => realProvider(agent, { scratch, model }));
  const shop = await setUp('claude', { providers });
  model.script(() => ({ text: Array(100).fill('streaming '), delay: 10, hold: true }));
  const home = homeOf(scratch.env);
  const call = async (name: string, input: object) =>
    unwrap(
      (await callSocket(home.socket, { name, input, caller: { author: 'cli' } })) ?? {
        ok: false,
        code: 'failed',
        message: 'gone',
      },
    );
  const moments = await fc.sample(fc.noBias(fc.nat(1500)), { seed: 7, numRuns: KILLS });

  for (const [round, moment] of moments.entries()) {
    const { id } = await call('thread.launch', { folder: shop, provider: providers[round % 2].id });
    const pid = appPid(scratch.env);
    const acknowledged = { memory: 0, messages: ['message 0'] };
    await call('thread.send', { id, text: 'message 0' });
    const writing = (async () => {
      for (let n = 1; ; n++) {
        await call('thread.set', { id, memory: String(n) });
        acknowledged.memory = n;
        if (n % 10) continue;
        await call('thread.send', { id, text: `message ${n}` });
        acknowledged.messages.push(`message ${n}`);
      }
    })().catch((error) => error.message);

    await sleep(moment);
    const children = descendantsOf(pid);
    process.kill(pid, 'SIGKILL');
    expect(await writing).toMatch(/gone|ended before|ECONNRESET/);
    await expect.poll(() => children.filter(isAlive), { timeout: 20_000 }).toEqual([]);

    const thread = JSON.parse(await preamble('thread', 'show', id, '--json'));
    expect(Number(thread.memory)).toBeGreaterThanOrEqual(acknowledged.memory);
    const kept = [...thread.log.filter(({ kind }) => kind === 'user'), ...thread.queue].map(({ text }) => text);
    expect(kept.slice(0, acknowledged.messages.length)).toEqual(acknowledged.messages);
    expect(thread.log.at(-1)).toMatchObject({ kind: 'error', text: expect.stringContaining('interrupted') });
    expect(fs.globSync(`${home.sessions}/*`)).toEqual([]);
    const db = new Sqlite(home.database, { readonly: true });
    expect([db.pragma('integrity_check', { simple: true }), db.pragma('foreign_key_check')]).toEqual(['ok', []]);
    db.close();
  }
});
