import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

// Mount namespaces are Linux's.
test.runIf(process.platform === 'linux').for(['full', 'read-only', 'dead'])(
  'on a disk that is %s, the cause is named and nothing is lost',
  async (kind) => {
    const script = path.join(import.meta.dirname, 'bad-disks.ts');
    const { stdout } = await promisify(execFile)(
      'unshare',
      ['--map-root-user', '--mount', process.execPath, script, kind],
      { timeout: 60_000, killSignal: 'SIGKILL' },
    );
    expect(stdout).toBe('held\n');
  },
);
