import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startCore } from '../harness/core.ts';
import { createScratch } from '../harness/scratch.ts';

const text = fc.string({ unit: 'grapheme', maxLength: 12 });
const pick = fc.nat(20);
const name = fc.constantFrom('instructions', 'memory');

const step = fc.oneof(
  fc.record({ do: fc.constant('add'), text, at: pick }),
  fc.record({ do: fc.constant('move'), pick, at: pick }),
  fc.record({ do: fc.constantFrom('toggle', 'remove', 'fork', 'delete'), pick }),
  fc.record({ do: fc.constantFrom('save', 'staleSave', 'setAndUndo'), pick, name, text }),
  fc.record({ do: fc.constantFrom('launch', 'restart'), text }),
);

test('any sequence of operations leaves the store as a simple model of it', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 60 }), async (steps) => {
    const scratch = createScratch();
    const core = startCore(scratch);
    const { call } = core;
    const { id: projectId } = await call('project.add', { folder: scratch.folder('shop'), trusted: true });
    let entries = [];
    const threads = new Map();

    for (const s of steps) {
      const entry = entries[s.pick % entries.length];
      const id = [...threads.keys()][s.pick % threads.size];
      const ref = { owner: id, name: s.name };
      if (s.do === 'restart') await core.restart();
      if (s.do === 'add') {
        const added = await call('entry.add', { projectId, source: { text: s.text }, index: s.at });
        entries.splice(s.at, 0, { id: added.id, text: s.text, enabled: true });
      }
      if (s.do === 'launch') {
        const launched = await call('thread.launch', {
          folder: scratch.folder('shop'),
          provider: 'codex',
          memory: s.text,
        });
        threads.set(launched.id, { instructions: '', memory: s.text });
      }
      if (entry && s.do === 'toggle') {
        entry.enabled = !entry.enabled;
        await call('entry.update', { id: entry.id, enabled: entry.enabled });
      }
      if (entry && (s.do === 'move' || s.do === 'remove')) {
        entries = entries.filter((other) => other !== entry);
        if (s.do === 'move') entries.splice(s.at, 0, entry);
        await (s.do === 'move'
          ? call('entry.move', { id: entry.id, index: s.at })
          : call('entry.delete', { id: entry.id }));
      }
      if (!id) continue;
      if (s.do === 'fork') threads.set((await call('thread.fork', { id })).id, { ...threads.get(id) });
      if (s.do === 'delete' && threads.delete(id)) await call('thread.delete', { id });
      if (s.do === 'save' || s.do === 'staleSave') {
        const { revision } = await call('field.get', ref);
        const stale = s.do === 'staleSave' && revision > 0;
        await call('field.save', { ...ref, text: s.text, base: revision - Number(stale) });
        if (!stale) threads.get(id)[s.name] = s.text;
        if (s.text) expect((await call('field.history', ref)).map((each) => each.text)).toContain(s.text);
      }
      if (s.do === 'setAndUndo' && s.text !== threads.get(id)[s.name]) {
        await core.as({ author: 'cli' })('thread.set', { id, [s.name]: s.text });
        await call('log.undo', { id: (await core.log(id)).at(-1).id });
      }
    }

    const stored = (await call('settings.get', {})).entries.filter((each) => each.projectId);
    expect(stored).toMatchObject(entries);
    expect((await call('thread.list', {})).map((each) => each.id).sort()).toEqual([...threads.keys()].sort());
    for (const [owner, fields] of threads) {
      for (const each of ['instructions', 'memory'])
        expect((await call('field.get', { owner, name: each })).text).toBe(fields[each]);
    }
    await core.close();
    scratch.remove();
  });
  await fc.assert(property, { seed: 2027, numRuns: 15 });
});
