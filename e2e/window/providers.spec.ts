import fs from 'node:fs';
import { MASK } from '@preamble/contract';
import { type RealAgent, realProvider } from '../harness/agents.ts';
import { expect, test } from '../harness/app.ts';
import { button, closeSettings, entryRow, field, openSettings, openThread, preview, workLog } from './panels.ts';

const SECRET = 'sk-very-secret';

test('a secret is masked once saved, survives other edits, and is in no export', async ({ app, scratch }) => {
  const { page } = app;
  const unsealed = () => app.call('provider.unseal', { id: 'claudex' });
  const settings = await openSettings(app, 'Providers');
  await button(settings, 'New provider').click();
  await field(settings, 'Name').fill('claude');
  await settings.getByLabel('Value of ANTHROPIC_AUTH_TOKEN').fill(SECRET);
  await openSettings(app, 'Memory');
  await closeSettings(app);
  await openSettings(app, 'Providers');
  await button(settings, 'Create provider').click();
  await expect(settings.getByRole('alert')).toContainText('already a provider named claude');
  await app.expectAccessible();
  await field(settings, 'Name').fill('claudex');
  await button(settings, 'Create provider').click();

  await expect(settings.getByLabel('Value of ANTHROPIC_AUTH_TOKEN')).toHaveValue(MASK);
  await expect(settings).toContainText('This system has no keychain');
  await button(settings, 'Add variable').click();
  await app.call('shell.copy', { text: 'export PROXY_HEADER="also hidden"\nexport REGION=eu' });
  await page.keyboard.press('ControlOrMeta+v');
  await button(settings, 'Keep PROXY_HEADER secret').click();
  await expect(settings.getByLabel('Value of PROXY_HEADER')).toHaveValue(MASK);
  await app.expectAccessible();

  await field(settings, 'Arguments').fill('--add-dir "two words"');
  await field(settings, 'Model').fill('gpt-5');
  await page.keyboard.press('Escape');
  await expect.poll(unsealed).toMatchObject({ model: 'gpt-5', args: ['--add-dir', 'two words'] });
  expect((await unsealed()).env).toEqual({ ANTHROPIC_AUTH_TOKEN: SECRET, PROXY_HEADER: 'also hidden', REGION: 'eu' });

  await openSettings(app, 'Data');
  await app.pickNext(`${scratch.root}/out.json`);
  await button(settings, 'Export…').click();
  await expect(page.getByText('Settings exported')).toBeVisible();
  expect(JSON.parse(scratch.read('out.json')).providers[0].env).toEqual({
    ANTHROPIC_AUTH_TOKEN: '${ANTHROPIC_AUTH_TOKEN}',
    PROXY_HEADER: '${PROXY_HEADER}',
    REGION: 'eu',
  });
});

test('a wrapper script’s rules file becomes an entry, which reaches nobody once its provider is deleted', async ({
  app,
  scratch,
}) => {
  scratch.write('home/CLAUDEX.md', 'WRAPPER-RULE');
  scratch.executable('bin/claudex', '#!/bin/sh\nexec claude --append-system-prompt-file "$HOME/CLAUDEX.md" "$@"\n');
  await app.call('provider.save', { provider: { id: 'claudex', agent: 'claude', command: 'claudex' } });
  const settings = await openSettings(app, 'Providers');
  await expect(settings).toContainText('"claude" was not found on your PATH');
  await settings.getByRole('button', { name: /^claudex/ }).click();
  await expect(settings).toContainText('the script’s own would be lost');
  await app.expectAccessible();
  await button(settings, 'Add ~/CLAUDEX.md for claudex').click();
  await expect(settings).toContainText('is sent from Instructions');
  await button(settings, 'See what it gets').click();
  await expect(preview(app)).toContainText('WRAPPER-RULE');

  await openSettings(app, 'Providers');
  await button(settings, 'Delete…').click();
  await button(app.page, 'Delete provider').click();
  await expect(settings.getByRole('button', { name: /^claudex/ })).toBeHidden();
  await closeSettings(app);
  await openSettings(app);
  await expect(entryRow(app, '~/CLAUDEX.md')).toContainText('claudex (deleted)');
  await expect(preview(app)).toContainText('Nothing to add');
});

test('an agent that is installed while the app is open is found without a restart', async ({ app, scratch, model }) => {
  const { page } = app;
  const install = (agent: RealAgent) => {
    const { command, env } = realProvider(agent, { scratch, model });
    fs.symlinkSync(command, `${scratch.folder(`home/.${agent}-bin`)}/${agent}`);
    const variables = Object.entries({ ...env, PATH: `$HOME/.${agent}-bin:$PATH` });
    fs.appendFileSync(
      `${scratch.home}/.profile`,
      variables.map(([name, value]) => `export ${name}="${value}"\n`).join(''),
    );
  };
  await expect(page.getByText('No agent was found')).toBeVisible();
  const settings = await openSettings(app, 'Providers');
  await expect(settings.getByRole('code').first()).toHaveText('npm install -g @anthropic-ai/claude-code');
  await expect(settings).toContainText("full path of claude's command below");
  await closeSettings(app);
  install('codex');
  await button(page, 'Look again').click();
  await expect(page.getByRole('list', { name: 'Agents found' })).toHaveText('Codex');

  await openThread(app, scratch.repo('home/shop'), 'claude');
  await page.getByLabel('Message', { exact: true }).fill('hello');
  await page.keyboard.press('Enter');
  await expect(workLog(app)).toContainText('was not found on your PATH');
  install('claude');
  await button(page, 'Send again').click();
  await expect(workLog(app)).toContainText('scripted reply');
});

test('a new provider’s rules file stops reaching everyone, if it was listed so', async ({ app, scratch }) => {
  const file = scratch.write('home/CLAUDEX.md', 'CLAUDEX-RULE');
  await app.call('entry.add', { projectId: null, source: { file } });
  const settings = await openSettings(app, 'Providers');
  await button(settings, 'New provider').click();
  await field(settings, 'Name').fill('claudex');
  await settings.getByLabel('Rules file').fill('~/CLAUDEX.md');
  await expect(settings).toContainText('It is listed for everyone now');
  await button(settings, 'Create provider').click();
  await expect(button(settings, 'See what it gets')).toBeVisible();
  const payloadOf = async (provider: string) => (await app.call('payload.preview', { providers: [provider] })).text;
  expect(await payloadOf('claudex')).toContain('CLAUDEX-RULE');
  expect(await payloadOf('claude')).toBe('');
  await app.page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => payloadOf('claude')).toContain('CLAUDEX-RULE');
});
