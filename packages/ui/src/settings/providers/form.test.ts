import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formOf, providerOf, variable, variablesIn } from './form.ts';

const claudex = { id: 'claudex', agent: 'claude', command: 'claude', args: [], env: {} };
const typed = (change) => providerOf({ ...formOf(claudex), ...change });

test('any arguments come back from the form as they went in', async () => {
  const word = fc.string({ unit: fc.constantFrom(...` \n\t"'\\$a-=é`) });
  await fc.assert(
    fc.property(fc.array(word), (args) => {
      expect(providerOf(formOf({ ...claudex, args })).args).toEqual(args);
    }),
    { seed: 1 },
  );
});

test('arguments are split as in a shell, but a Windows path keeps its backslashes', () => {
  const { args } = typed({ args: String.raw` --flag "two words"  --at=C:\rules\a.md --say="it's" ''` });
  expect(args).toEqual(['--flag', 'two words', String.raw`--at=C:\rules\a.md`, "--say=it's", '']);
});

test('an open quote, a nameless value and a name set twice are refused with the cause', () => {
  expect(() => typed({ args: '--say "hello' })).toThrow('quote');
  expect(() => typed({ variables: [variable('', 'x')] })).toThrow('no name');
  expect(() => typed({ variables: [variable('A', '1'), variable('A', '2')] })).toThrow('A is set twice');
});

test('an empty value is kept, and an empty row is not', () => {
  expect(typed({ variables: [variable('A', ''), variable()] }).env).toEqual({ A: '' });
});

test('the assignments of a pasted script become variables', () => {
  const script = '#!/bin/sh\r\n# OLD=1\r\nexport URL="http://x/?a=b"\r\nTOKEN=$PROXY MODE=\'a b\' claude --x=1\r\n';
  expect(variablesIn(script).map(({ name, value }) => [name, value])).toEqual([
    ['URL', 'http://x/?a=b'],
    ['TOKEN', '${PROXY}'],
    ['MODE', 'a b'],
  ]);
});
