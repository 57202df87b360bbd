import { defaultProvider, Failure, NAMED_AGENTS, type Offers, type Provider } from '@preamble/contract';
import type { Db } from './database.ts';

/** In `provider`, each secret reads as `MASK`; its value is in `sealed`. */
export interface StoredProvider {
  provider: Provider;
  sealed: Record<string, string>;
}

export const isBuiltIn = (id: string): boolean => NAMED_AGENTS.some((agent) => agent === id);

/** The built-in ones first, as changed by the user; then the user's own. */
export function listProviders(db: Db): StoredProvider[] {
  const all = new Map<string, StoredProvider>(
    NAMED_AGENTS.map((agent) => [agent, { provider: defaultProvider(agent), sealed: {} }]),
  );
  for (const row of db.all<{ id: string; provider: string; sealed: string }>(
    'SELECT * FROM providers ORDER BY rowid',
  )) {
    all.set(row.id, { provider: JSON.parse(row.provider), sealed: JSON.parse(row.sealed) });
  }
  return [...all.values()];
}

export const findProvider = (db: Db, id: string): StoredProvider | undefined =>
  listProviders(db).find(({ provider }) => provider.id === id);

export function getProvider(db: Db, id: string): StoredProvider {
  const found = findProvider(db, id);
  if (found) return found;
  const known = listProviders(db).map(({ provider }) => provider.id);
  throw new Failure('invalid', `There is no provider "${id}". The providers are: ${known.join(', ')}.`);
}

export function putProvider(db: Db, { provider, sealed }: StoredProvider): void {
  db.run(
    'INSERT INTO providers VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET provider = excluded.provider, sealed = excluded.sealed',
    provider.id,
    JSON.stringify(provider),
    JSON.stringify(sealed),
  );
}

/** Filters that name the provider stay as they are, so none widens. */
export function deleteProvider(db: Db, id: string): void {
  db.run('DELETE FROM providers WHERE id = ?', id);
  db.run('DELETE FROM offers WHERE provider = ?', id);
}

export function getOffers(db: Db, provider: string): Offers {
  const row = db.get<{ offers: string }>('SELECT offers FROM offers WHERE provider = ?', provider);
  return row ? JSON.parse(row.offers) : { models: [], commands: [] };
}

export function putOffers(db: Db, provider: string, offers: Partial<Offers>): void {
  db.run('REPLACE INTO offers VALUES (?, ?)', provider, JSON.stringify({ ...getOffers(db, provider), ...offers }));
}
