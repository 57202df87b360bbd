import { expect, test } from 'vitest';
import { providerEnvironment } from './index.ts';

test('a provider takes values from the user, and an empty value is not an unset one', () => {
  const provider = { env: { A: 'x${TOKEN}', B: '${EMPTY}', C: '${NOPE}${constructor}', D: '$TOKEN' } };
  const { env, own, unset } = providerEnvironment(provider, { TOKEN: '$&${EMPTY}', EMPTY: '', A: 'user' });
  expect(own).toEqual({ A: 'x$&${EMPTY}', B: '', C: '', D: '$TOKEN' });
  expect(env).toMatchObject({ ...own, EMPTY: '' });
  expect(unset).toEqual(['NOPE', 'constructor']);
});
