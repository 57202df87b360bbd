import { Failure, holdsPassword, isSecret, MASK, type Provider } from '@preamble/contract';
import type { StoredProvider } from './providers.ts';

/** The system's keychain. Without one, secrets rely on the store being private. */
export interface Keychain {
  available(): boolean;
  encrypt(text: string): Buffer;
  decrypt(bytes: Buffer): string;
}

export const NO_KEYCHAIN: Keychain = {
  available: () => false,
  encrypt: () => Buffer.alloc(0),
  decrypt() {
    throw new Error('there is no keychain');
  },
};

/** The secret itself is then in the user's environment. */
const isReference = (value: string) => /^([\w-]+:? )*\$\{\w+\}$/.test(value);

/** Takes the secrets out of a provider. A value that is still `MASK` keeps what `before` had. */
export function seal(provider: Provider, before: StoredProvider | undefined, keychain: Keychain): StoredProvider {
  const env = { ...provider.env };
  const sealed: StoredProvider['sealed'] = {};
  for (const [name, value] of Object.entries(env)) {
    if (value === MASK) {
      const kept = before?.sealed[name];
      if (!kept) throw new Failure('invalid', `No value is stored for ${name}. Type it again.`);
      sealed[name] = kept;
    } else if ((isSecret(name, provider.secrets) || holdsPassword(value)) && value !== '' && !isReference(value)) {
      sealed[name] = keychain.available() ? `keychain:${keychain.encrypt(value).toString('base64')}` : `plain:${value}`;
      env[name] = MASK;
    }
  }
  return { provider: { ...provider, env }, sealed };
}

/** Undefined when the keychain will not give it back. */
export function unsealValue(sealed: string, keychain: Keychain): string | undefined {
  const value = sealed.slice(sealed.indexOf(':') + 1);
  try {
    return sealed.startsWith('plain:') ? value : keychain.decrypt(Buffer.from(value, 'base64'));
  } catch {
    return undefined;
  }
}

export function unseal({ provider, sealed }: StoredProvider, keychain: Keychain): Provider {
  const env = { ...provider.env };
  for (const [name, secret] of Object.entries(sealed)) {
    const value = unsealValue(secret, keychain);
    if (value === undefined) {
      throw new Failure(
        'failed',
        `The keychain did not give back ${name} of ${provider.id}. Unlock it, or type the value again.`,
      );
    }
    env[name] = value;
  }
  return { ...provider, env };
}
