// Each way to install Preamble, outside the checkout, runs the main story.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { homeOf } from '../../apps/desktop/src/core/home.ts';
import { realProvider } from '../harness/agents.ts';
import { DISPLAY, ELECTRON, ELECTRON_FLAGS, expect, test } from '../harness/app.ts';
import { cliIn, ROOT } from '../harness/cli.ts';

const RUNTIME = path.join(ROOT, 'node_modules/electron/dist');
const run = (cwd: string, [command, ...args]: string[]) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

test.describe.configure({ timeout: 900_000 });

async function mainStory(
  { scratch, model },
  install: { app: string[]; command: string[]; env: Record<string, string> },
) {
  const preamble = cliIn(scratch, { command: install.command, env: { ...DISPLAY, ...install.env } });
  scratch.write('home/rules.md', 'THE RULE');
  const shop = scratch.repo('shop', { 'AGENTS.md': 'THE CONVENTION', 'CLAUDE.md': 'For Claude.' });
  const settings = {
    version: 1,
    providers: [realProvider('claude', { scratch, model }), realProvider('codex', { scratch, model })],
    entries: [{ file: '~/rules.md' }, { file: '~/typo.md' }, { text: 'THE CODEX-ONLY', for: ['codex'] }],
    projects: [{ path: shop, trusted: true }],
  };
  const told = () => model.lastTurn().text.match(/THE (RULE|CODEX-ONLY|ROLE|FACT|CONVENTION)/g);

  try {
    // The command starts the app, and opens its window.
    await preamble('import', scratch.write('settings.json', JSON.stringify(settings)));
    const launch = (provider: string) =>
      preamble(
        'thread',
        'launch',
        shop,
        '--provider',
        provider,
        '--title',
        `On ${provider}`,
        '--instructions',
        'THE ROLE',
      );
    expect(await preamble('thread', 'send', await launch('codex'), 'hello')).toBe('scripted reply');
    expect(told()).toEqual(['THE RULE', 'THE CODEX-ONLY', 'THE ROLE', 'THE CONVENTION']);
    await launch('claude');
    await preamble('open');
  } finally {
    await preamble('quit');
  }
  // Only a window that was open leaves its place behind.
  expect(fs.existsSync(path.join(homeOf(scratch.env).folder, 'electron/window.json'))).toBe(true);

  // The fuses shut out Node's inspector, so the window is driven through Chromium's.
  const [program, ...args] = install.app;
  const app = spawn(program, [...args, ...ELECTRON_FLAGS, '--remote-debugging-port=0'], {
    env: { ...scratch.env, ...DISPLAY },
  });
  const exited = once(app, 'exit');
  let said = '';
  app.stderr.on('data', (data) => (said += data));
  try {
    await expect.poll(() => said).toMatch(/ws:\S+\n/);
    const [context] = (await chromium.connectOverCDP(said.match(/ws:\S+/)[0])).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await page.getByText('On claude').first().click();
    await page.getByRole('textbox', { name: 'Memory' }).fill('THE FACT');
    await page.getByLabel('Message', { exact: true }).fill('hello');
    await page.keyboard.press('Enter');
    await expect(page.getByText('scripted reply').first()).toBeVisible();
    await expect(page.getByText('~/typo.md').first()).toBeVisible();
    expect(told()).toEqual(['THE RULE', 'THE ROLE', 'THE FACT', 'THE CONVENTION']);
  } finally {
    app.kill();
    await exited;
  }
}

function installWithNpm(scratch, what: string) {
  const prefix = scratch.folder('user', { 'package.json': '{}' });
  run(prefix, ['npm', 'install', '--prefer-offline', '--no-audit', what]);
  expect(fs.existsSync(path.join(prefix, 'node_modules/electron'))).toBe(true);
  return {
    app: [ELECTRON, path.join(prefix, 'node_modules/preamble')],
    command: [path.join(prefix, 'node_modules/.bin/preamble')],
    // Electron's package would download a runtime; the checkout has one.
    env: { ELECTRON_OVERRIDE_DIST_PATH: RUNTIME },
  };
}

/** The working tree's files, without anything built or installed. */
function copyOfSource(scratch): string {
  const files = run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0');
  const source = scratch.folder('source');
  for (const file of files) {
    if (fs.statSync(path.join(ROOT, file), { throwIfNoEntry: false })?.isFile())
      fs.cpSync(path.join(ROOT, file), path.join(source, file));
  }
  return scratch.repo('source');
}

test('the tarball', async ({ scratch, model }) => {
  run(ROOT, ['npm', 'pack', '--ignore-scripts', '--pack-destination', scratch.root]);
  await mainStory({ scratch, model }, installWithNpm(scratch, fs.globSync(`${scratch.root}/*.tgz`)[0]));
});

test('a git URL', async ({ scratch, model }) => {
  await mainStory({ scratch, model }, installWithNpm(scratch, `git+file://${copyOfSource(scratch)}`));
});

if (process.platform === 'linux') {
  test('the unpacked Linux package, which holds no agent', async ({ scratch, model }) => {
    const version = execFileSync(ELECTRON, ['-p', 'process.versions.electron'], {
      env: { ELECTRON_RUN_AS_NODE: '1' },
      encoding: 'utf8',
    });
    const options = [
      `-c.electronDist=${RUNTIME}`,
      `-c.electronVersion=${version.trim()}`,
      `-c.directories.output=${scratch.root}`,
    ];
    run(ROOT, ['node_modules/.bin/electron-builder', '--linux', 'dir', ...options]);
    const unpacked = path.join(scratch.root, 'linux-unpacked');
    // Claude Code alone is over 300 MB.
    expect(Number.parseInt(run(unpacked, ['du', '-sm', 'resources']), 10)).toBeLessThan(60);
    const app = path.join(unpacked, 'preamble-app');
    const command = [app, path.join(unpacked, 'resources/app.asar/bin/preamble.js')];
    await mainStory({ scratch, model }, { app: [app], command, env: { ELECTRON_RUN_AS_NODE: '1' } });
  });
}
