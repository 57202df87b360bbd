// Run by bad-disks.test.ts in a mount namespace of its own, where it can make disks that are full, read-only or dead.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { startCore } from '../harness/core.ts';
import { createScratch } from '../harness/scratch.ts';

const scratch = createScratch();
const disk = scratch.folder('disk');
const env = { ...scratch.env, PREAMBLE_HOME: `${disk}/preamble` };
const MEMORY = { owner: 'global', name: 'memory' } as const;
const mount = (...args: string[]) => execFileSync('mount', [...args, disk]);

const cases = {
  async full() {
    mount('-t', 'tmpfs', '-o', 'size=4m', 'small');
    const core = startCore(scratch, { env });
    await core.call('field.save', { ...MEMORY, text: 'saved before', base: 0 });
    assert.throws(() => fs.writeFileSync(`${disk}/filler`, Buffer.alloc(5e6)), /ENOSPC/);
    const save = () => core.call('field.save', { ...MEMORY, text: 'x'.repeat(30_000), base: 1 });
    await assert.rejects(save, /the disk is full/);
    assert.equal((await core.call('field.get', MEMORY)).text, 'saved before');
    fs.rmSync(`${disk}/filler`);
    assert.equal((await save()).saved, true);
  },

  async 'read-only'() {
    mount('-t', 'tmpfs', 'frozen');
    await startCore(scratch, { env }).close();
    mount('-o', 'remount,ro');
    assert.throws(() => startCore(scratch, { env }), /preamble\.db cannot be written: it is read-only/);
  },

  async dead() {
    // A file system whose server never answers, as when the network is gone.
    const server = fs.openSync('/dev/fuse', 'r+');
    const options = 'fd=3,rootmode=40000,user_id=0,group_id=0';
    execFileSync('mount', ['-i', '-t', 'fuse', '-o', options, 'dead', disk], { stdio: [0, 1, 2, server] });
    const core = startCore(scratch, { timing: { file: 1000 } });
    for (const source of [{ file: `${disk}/a.md` }, { file: `${disk}/more/*.md` }, { text: 'STILL SENT' }]) {
      await core.call('entry.add', { projectId: null, source });
    }
    const preview = core.call('payload.preview', { providers: ['claude'] });
    const first = await Promise.race([preview, core.call('thread.list', {})]);
    assert.deepEqual(first, [], 'other calls go on meanwhile');
    const { text, parts } = await preview;
    assert.match(text, /STILL SENT/);
    assert.equal(parts.filter(({ reason }) => reason?.includes('did not answer in time')).length, 2);
    assert.equal(await core.close(), false);
    fs.closeSync(server);
  },
};

await cases[process.argv[2]]();
execFileSync('umount', ['--lazy', disk]);
scratch.remove();
console.log('held');
process.exit();
