// A store with a past, written straight into the database.
import Sqlite from 'better-sqlite3';
import { homeOf } from '../apps/desktop/src/core/home.ts';
import { startCore } from '../e2e/harness/core.ts';
import type { Scratch } from '../e2e/harness/scratch.ts';
import { markdown, seeded } from './inputs.ts';

interface Size {
  /** The number of log items of each thread. Thread N is `Thread N`, with the id `tN`; the first is the latest. */
  threads: number[];
  entries?: number;
}

export async function fillStore(scratch: Scratch, seed: number, { threads, entries = 0 }: Size) {
  const random = seeded(seed);
  const core = startCore(scratch);
  const project = await core.call('project.add', { folder: scratch.repo('shop'), trusted: true });
  const files = Array.from({ length: entries }, (_, n) =>
    scratch.write(`home/rules/${n}.md`, markdown(`Rule ${n}`, 400, random)),
  );
  await core.call('settings.import', {
    text: JSON.stringify({ version: 1, entries: files.map((file) => ({ file })) }),
  });
  await core.close();

  const texts = Array.from({ length: 500 }, (_, n) => markdown(`Note ${n}`, 60 + random(400), random));
  const text = () => texts[random(texts.length)];
  const tool = () => ({ kind: 'tool', action: 'command', title: 'npm test', state: 'done', input: '', output: text() });
  const turn = [
    () => ({ kind: 'user', text: text(), images: [], author: 'window' }),
    tool,
    tool,
    tool,
    () => ({ kind: 'assistant', text: text() }),
  ];
  const db = new Sqlite(homeOf(scratch.env).database);
  const addThread = db.prepare(
    "INSERT INTO threads (id, project_id, title, provider, folder, mode, created_at, active_at) VALUES (?, ?, ?, 'codex', ?, 'ask', 0, ?)",
  );
  const addItem = db.prepare('INSERT INTO log (thread_id, at, kind, open, body) VALUES (?, 0, ?, 0, ?)');
  db.transaction(() => {
    for (const [n, items] of threads.entries()) {
      addThread.run(`t${n}`, project.id, `Thread ${n}`, project.path, Date.now() - n * 60_000);
      for (let item = 0; item < items; item++) {
        const body = turn[item % turn.length]();
        addItem.run(`t${n}`, body.kind, JSON.stringify(body));
      }
    }
  })();
  db.close();
  return project;
}
