import { expect, test } from 'vitest';
import { fileOf } from './file-link.ts';

test.each([
  ['refund.ts:12', 'refund.ts', 12],
  ['refund.ts:1-3', 'refund.ts', 1],
  ['/shop/src/a.ts#L4-L9', 'src/a.ts', 4],
  ['app/%5Bid%5D/page.tsx:3:7', 'app/[id]/page.tsx', 3],
  ['caf%C3%A9.md#menu', 'café.md', undefined],
  ['100%.md', '100%.md', undefined],
  ['Makefile', 'Makefile', undefined],
])('%s names a file of the folder', (link, file, line) => {
  expect(fileOf(link, '/shop')).toEqual({ path: `/shop/${file}`, line });
});

test.each([
  '',
  '#top',
  'localhost:3000',
  'javascript:alert(1)',
  'file:///etc/passwd',
  '/shopping/a.ts',
  '~/a.md',
  '%2e%2e/a.md',
  '/shop/../a.md',
])('"%s" names none', (link) => expect(fileOf(link, '/shop')).toBeUndefined());
