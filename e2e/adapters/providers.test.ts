import { describe, expect, test } from 'vitest';
import { adapterFor } from '../../apps/desktop/src/core/agents/adapters.ts';
import { loginEnvironment } from '../../apps/desktop/src/core/agents/environment.ts';
import { providerStatus, resolveProvider } from '../../apps/desktop/src/core/agents/providers.ts';
import { defaultProvider } from '../../packages/contract/src/index.ts';
import { scratchForTest } from './stage.ts';

const claude = defaultProvider('claude');

describe('the login environment', () => {
  test('finds an agent under a version manager, past a banner and a daemon', async () => {
    const scratch = scratchForTest();
    const command = scratch.executable('home/.nvm/bin/claude', '#!/bin/sh');
    const profile = 'echo Welcome=1; export PATH="$HOME/.nvm/bin:$PATH" LINES_OF="a=1\nb=2" EMPTY=; sleep 3 &';
    scratch.write('home/.profile', profile);
    const env = await loginEnvironment({ ...scratch.env, KEPT: 'yes' }, 10_000);

    expect(env).toEqual({
      ...scratch.env,
      KEPT: 'yes',
      PATH: `${scratch.home}/.nvm/bin:${scratch.bin}`,
      LINES_OF: 'a=1\nb=2',
      EMPTY: '',
    });
    expect((await resolveProvider(claude, env)).provider.command).toBe(command);
  });

  test.for(['sleep 600', 'exit 1', 'yes'])("is the app's own when the profile does `%s`", async (profile) => {
    const scratch = scratchForTest();
    scratch.write('home/.profile', `export LOST=1; ${profile}`);
    expect(await loginEnvironment(scratch.env, 500)).toEqual(scratch.env);
    expect(await loginEnvironment(scratch.env, 500, Promise.resolve({ KEY: 'known' }))).toEqual({ KEY: 'known' });
  });

  test("keeps the app's own PATH after one that the profile sets afresh", async () => {
    const scratch = scratchForTest();
    scratch.write('home/.profile', 'export PATH="$HOME/bin"');
    expect((await loginEnvironment(scratch.env, 10_000)).PATH).toBe(`${scratch.home}/bin:${scratch.bin}`);
  });

  test("is the app's own when the shell is gone", async () => {
    const env = { ...scratchForTest().env, SHELL: '/no/such/shell' };
    expect(await loginEnvironment(env, 10_000)).toEqual(env);
  });
});

describe('a provider', () => {
  test("gets the user's variables, then its own", async () => {
    const scratch = scratchForTest();
    const command = scratch.executable('home/my tools/claude', '#!/bin/sh');
    const provider = { ...claude, command: ' "~/my tools/claude" ', env: { TOKEN: 'x-${MINE}', BLANKED: '' } };

    expect(await resolveProvider(provider, { ...scratch.env, MINE: 'secret', BLANKED: 'set' })).toEqual({
      provider: { ...claude, command, env: { TOKEN: 'x-secret', BLANKED: '' } },
      env: { ...scratch.env, MINE: 'secret', TOKEN: 'x-secret', BLANKED: '' },
    });
  });

  test.for([
    [{}, /"claude" was not found on your PATH.*npm install -g @anthropic-ai\/claude-code/],
    [{ command: '~/.gitconfig' }, /is not a program that can be run/],
    [{ command: 'sh', env: { TOKEN: '${PROXY_TOKEN}' } }, /needs PROXY_TOKEN from your environment/],
  ] as const)('with %j cannot start, and says what to do', async ([changes, problem]) => {
    const { env } = scratchForTest();
    await expect(resolveProvider({ ...claude, ...changes }, env)).rejects.toThrow(problem);
    expect((await providerStatus({ ...claude, ...changes }, env)).problem).toMatch(problem);
  });

  test('for Aider points to the terminal', async () => {
    await expect(adapterFor('aider')).rejects.toThrow('preamble run');
  });

  test.for([
    ['exec claude "$@"', undefined],
    ['# once had --append-system-prompt-file x\nexec claude "$@"', undefined],
    ['exec claude --append-system-prompt "Be brief" "$@"', {}],
    ['exec claude --append-system-prompt-file "$UNKNOWN/a.md"', {}],
    ['exec claude --append-system-prompt-file \\\n  ~/CLAUDEX.md "$@"', { file: '~/CLAUDEX.md' }],
    ['exec claude --append-system-prompt "$(cat "$HOME/my rules.md")"', { file: '~/my rules.md' }],
    ['RULES="${HOME}/r.md"\nexec claude --append-system-prompt-file="$RULES"', { file: '~/r.md' }],
  ] as const)('whose script is %j is seen as the wrapper %j', async ([script, wrapper]) => {
    const scratch = scratchForTest();
    const path = scratch.executable('bin/claudex', `#!/bin/sh\n${script}\n`);
    expect(await providerStatus({ ...claude, command: 'claudex' }, scratch.env)).toEqual({
      id: 'claude',
      path,
      wrapper,
    });
  });
});
