import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createWorld } from './world.ts';

const CHECKOUT = path.resolve(import.meta.dirname, '../../..');
const MANIFEST = 'packages/instructions/package.json';

const USE = `
import { assemble, mapLoads, openDisk, type Payload } from '@preamble/instructions';
import { LIMITS } from '@preamble/instructions/vocabulary';

const [folder = '', HOME] = process.argv.slice(2);
const settings = { providers: [], entries: [{ file: '*.md' }], memory: '', projects: [] };
const payload: Payload = assemble({ settings, folder, providers: ['gemini'], env: { HOME }, trust: true }, openDisk());
// @ts-expect-error: the types are real
payload.txet;
const map = mapLoads({ folder, agents: [{ agent: 'codex', env: { HOME } }] });
console.log(payload.parts.map((part) => part.status).join(), map.agents[0]?.files[0]?.status, LIMITS.importHops);
`;

test('the packed library runs and type-checks outside the checkout, with only its declared dependencies', () => {
  const world = createWorld({ 'AGENTS.md': '`code` @docs/a.md', 'docs/a.md': 'A' });
  const run = (cwd: string, command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

  // Packing changes the manifest for a moment, which the other tests must not see.
  const copy = world.folder('checkout');
  for (const file of ['package.json', 'tsconfig.json', 'LICENSE', '.gitignore', 'packages/instructions'])
    fs.cpSync(path.join(CHECKOUT, file), path.join(copy, file), { recursive: true });
  world.link('checkout/node_modules', path.join(CHECKOUT, 'node_modules'));
  const tarball = run(copy, 'npm', 'pack', '--silent', '-w', '@preamble/instructions').trim();
  expect(world.read(`checkout/${MANIFEST}`)).toBe(fs.readFileSync(path.join(CHECKOUT, MANIFEST), 'utf8'));

  const app = world.folder('app', { 'package.json': '{ "type": "module" }', 'use.ts': USE });
  run(
    world.folder('app/node_modules/@preamble/instructions'),
    'tar',
    '-xzf',
    path.join(copy, tarball),
    '--strip-components=1',
  );
  for (const name of Object.keys(JSON.parse(world.read(`checkout/${MANIFEST}`)).dependencies)) {
    const installed = [copy, `${copy}/packages/instructions`]
      .map((at) => `${at}/node_modules/${name}`)
      .findLast(fs.existsSync);
    world.link(`app/node_modules/${name}`, installed);
  }

  expect(run(app, process.execPath, 'use.ts', world.shop, world.home)).toBe('sent,sent loaded 5\n');
  expect(run(app, `${CHECKOUT}/node_modules/.bin/tsc`, '--noEmit', '--strict', '--module', 'nodenext', 'use.ts')).toBe(
    '',
  );
});
