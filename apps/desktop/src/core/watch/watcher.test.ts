import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createScratch } from '../../../../../e2e/harness/scratch.ts';
import { openWatcher } from './watcher.ts';

test('when the system has no watch left for one folder, the others are still watched', async () => {
  const scratch = createScratch();
  // The real limit is shared by all of the user's processes, so a test must not use it up.
  const watch = vi.spyOn(fs, 'watch').mockImplementationOnce(() => {
    throw Object.assign(new Error('too many open files'), { code: 'EMFILE' });
  });
  syncBuiltinESMExports();
  const changed = vi.fn();
  const watcher = openWatcher(changed);
  onTestFinished(() => {
    watcher.close();
    watch.mockRestore();
    syncBuiltinESMExports();
    scratch.remove();
  });

  watcher.add(new Map([[scratch.folder('refused'), ['a.md']]]));
  await expect.poll(() => changed.mock.calls.length).toBe(1);
  watcher.add(new Map([[scratch.folder('watched'), ['a.md']]]));
  await expect.poll(() => changed.mock.calls.length).toBe(2);
  expect(watch.mock.results.map(({ type }) => type)).toEqual(['throw', 'return']);
  scratch.write('watched/a.md', 'A');
  await expect.poll(() => changed.mock.calls.length).toBeGreaterThan(2);
});
