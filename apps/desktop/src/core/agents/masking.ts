import { isSecret, MASK } from '@preamble/contract';
import type { Adapter, SessionOptions } from './adapter.ts';

/** Anything shorter, such as `1` or `true`, would mask ordinary text. */
const SHORTEST_SECRET = 8;

function maskerFor({ env, secrets }: SessionOptions['provider']): <Value>(value: Value) => Value {
  const values = Object.entries(env)
    .filter(([name, value]) => isSecret(name, secrets) && value.length >= SHORTEST_SECRET && !/^\d+$/.test(value))
    .map(([, value]) => value)
    .sort((a, b) => b.length - a.length);
  const mask = (_key: string, value: unknown) =>
    typeof value === 'string' ? values.reduce((text, secret) => text.replaceAll(secret, MASK), value) : value;
  return (value) => (values.length ? JSON.parse(JSON.stringify(value, mask)) : value);
}

/** Keeps a provider's secrets out of the work log: servers quote a bad key in their errors, and agents run `env`. */
export const withSecretsMasked =
  (adapter: Adapter): Adapter =>
  async (options) => {
    const mask = maskerFor(options.provider);
    const rethrow = (error: Error): never => {
      throw new Error(mask(error.message));
    };
    const session = await adapter({
      ...options,
      emit: (event) => options.emit(mask(event)),
      ask: (request) => options.ask(mask(request)),
    }).catch(rethrow);
    const { send, compact } = session;
    // In place, so that an adapter can still correct `channel` later.
    return Object.assign(session, {
      send: (message: Parameters<typeof send>[0]) => send(message).catch(rethrow),
      compact: () => compact().catch(rethrow),
    });
  };
