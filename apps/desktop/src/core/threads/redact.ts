import { isSecret, MASK, type Provider } from '@preamble/contract';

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
    learn({ env, secrets: marked }: Provider) {
      for (const [name, value] of Object.entries(env)) {
        if (isSecret(name, marked) && value.length >= SHORTEST_SECRET) secrets.add(value);
      }
    },
  };
}
