import { type Environment, holdsPassword, isSecret, MASK, type Provider } from '@preamble/contract';

/** Anything shorter is as likely to be an ordinary word or number. */
const SHORTEST_SECRET = 8;

export type Redact = <Value>(value: Value) => Value;

/** Keeps a provider's secrets out of the work log, whatever its agent prints. */
export function openRedactor() {
  const secrets = new Set<string>();
  const clean = (text: string) => [...secrets].reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  const redact: Redact = (value) =>
    secrets.size === 0
      ? value
      : JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'string' ? clean(each) : each)));
  return {
    redact,
    learn({ env: own, secrets: marked }: Provider, env: Environment) {
      const values = [
        ...Object.entries(own).filter(([name, value]) => isSecret(name, marked) || holdsPassword(value)),
        // The user's shell has much that only sounds secret, such as SSH_KEY_PATH.
        ...Object.entries(env).filter(([name]) => /(API_KEY|TOKEN|SECRET|PASSWORD)$/i.test(name)),
      ];
      for (const [, value] of values) if (value && value.length >= SHORTEST_SECRET) secrets.add(value);
    },
  };
}
