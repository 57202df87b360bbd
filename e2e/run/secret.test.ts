import { expect } from 'vitest';
import { test } from '../cli/world.ts';
import { realProvider } from '../harness/agents.ts';

test('a stored secret is fetched from the app, which starts for it, and reaches the model’s server', async ({
  scratch,
  model,
  preamble,
  setUp,
}) => {
  const claude = realProvider('claude', { scratch, model });
  const env = { ...claude.env, ANTHROPIC_API_KEY: 'sk-stored-secret' };
  const shop = await setUp('claude', { providers: [{ ...claude, env }], entries: [{ text: 'RULE-ONE' }] });
  await preamble('quit');

  const { code, stdout, stderr } = await preamble.attempt(['run', 'claude', '--', '-p', 'hello'], { cwd: shop });
  expect({ code, stderr }).toMatchObject({ code: 0 });
  expect(model.lastTurn().headers['x-api-key']).toBe('sk-stored-secret');
  expect(model.lastTurn().count('RULE-ONE')).toBe(1);
  expect(stdout + stderr).not.toContain('sk-stored-secret');
});
