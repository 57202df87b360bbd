import { Failure } from '@preamble/contract';
import { providerStatus } from '../agents/providers.ts';
import { announceSettings, changeSettings } from '../announce.ts';
import { deleteProvider, findProvider, getProvider, listProviders, putProvider } from '../store/providers.ts';
import { seal, unseal } from '../store/secrets.ts';
import type { Handlers } from './handlers.ts';

export const providers = {
  'provider.save'({ provider, create }, core) {
    const before = findProvider(core.db, provider.id);
    if (create && before) throw new Failure('conflict', `There is already a provider named ${provider.id}.`);
    changeSettings(core, () => putProvider(core.db, seal(provider, before, core.keychain)));
  },
  'provider.delete': ({ id }, core) => changeSettings(core, () => deleteProvider(core.db, id)),
  async 'provider.statuses'(_, { db, userEnv, keychain }) {
    const env = await userEnv();
    const statuses = await Promise.all(listProviders(db).map(({ provider }) => providerStatus(provider, env)));
    return { statuses, keychain: keychain.available() };
  },
  async 'provider.lookAgain'(_, core) {
    await core.userEnv(true);
    announceSettings(core);
  },
  'provider.unseal': ({ id }, { db, keychain }) => unseal(getProvider(db, id), keychain),
} satisfies Partial<Handlers>;
