import { Failure, type Payload } from '@preamble/contract';
import type { Db } from './database.ts';

export interface StoredReceipt extends Payload {
  id: number;
  channel: string;
  previousText: string | null;
}

export function addReceipt(db: Db, payload: Payload, channel: string, previous: Payload | undefined): number {
  db.run('INSERT OR IGNORE INTO payloads VALUES (?, ?)', payload.sha256, payload.text);
  return db.run(
    'INSERT INTO receipts (sha256, previous_sha256, channel, parts) VALUES (?, ?, ?, ?)',
    ...[payload.sha256, previous?.sha256, channel, JSON.stringify(payload.parts)],
  );
}

export function getReceipt(db: Db, id: number): StoredReceipt {
  const row = db.get<Omit<StoredReceipt, 'parts'> & { parts: string }>(
    `SELECT id, channel, parts, now.sha256, now.text, octet_length(now.text) AS bytes, previous.text AS previousText
     FROM receipts JOIN payloads AS now USING (sha256)
     LEFT JOIN payloads AS previous ON previous.sha256 = previous_sha256 WHERE id = ?`,
    id,
  );
  if (!row) throw new Failure('not_found', `There is no receipt ${id}.`);
  return { ...row, parts: JSON.parse(row.parts) };
}

/** Forks share receipts, so one goes only when no log shows it. */
export function purgeReceipts(db: Db): void {
  db.run("DELETE FROM receipts WHERE id NOT IN (SELECT body ->> 'receiptId' FROM log WHERE kind = 'receipt')");
  db.run(
    `DELETE FROM payloads WHERE sha256 NOT IN (
       SELECT sha256 FROM receipts UNION SELECT previous_sha256 FROM receipts WHERE previous_sha256 NOT NULL)`,
  );
}
