import { once } from 'node:events';
import type { Home } from '../home.ts';
import { startWorker } from '../workers.ts';
import { dailyBackups } from './backups.ts';
import type { Db } from './database.ts';
import { purgeReceipts } from './receipts.ts';
import { purgeThreads } from './threads.ts';

const DAY = 24 * 60 * 60_000;

/** Once a day: lets go of deleted threads and makes a backup. */
export async function keepUp(db: Db, home: Home): Promise<void> {
  const [newest] = dailyBackups(home);
  if (newest && Date.now() - newest.at < DAY) return;
  db.transaction(() => {
    purgeThreads(db, Date.now() - DAY);
    purgeReceipts(db);
  });
  await once(startWorker(import.meta.url, 'backup', home), 'exit').catch((error: Error) => {
    throw new Error(`Today's backup failed: ${error.message}`);
  });
}
