import { expect, test } from 'vitest';
import { providerEnvironment } from './index.ts';

test('a provider takes values from the user, and an empty value is not an unset one', () => {
  const provider = { env: { A: 'x${TOKEN}', B: '${EMPTY}', C: '${NOPE}${constructor}', D: '$TOKEN' } };
  const { env, own, unset } = providerEnvironment(provider, { TOKEN: '$&${EMPTY}', EMPTY: '', A: 'user' });
  expect(own).toEqual({ A: 'x$&${EMPTY}', B: '', C: '', D: '$TOKEN' });
  expect(env).toMatchObject({ ...own, EMPTY: '' });
  expect(unset).toEqual(['NOPE', 'constructor']);
});

test('a value that starts with ~/ is in the home folder, as it is in a shell', () => {
  const provider = { env: { CODEX_HOME: '~/.work', A: 'a~/b', B: '~b', C: '${KEY}' } };
  const { own } = providerEnvironment(provider, { HOME: '/home/me', KEY: '~/k' });
  expect(own).toEqual({ CODEX_HOME: '/home/me/.work', A: 'a~/b', B: '~b', C: '~/k' });
});
