import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from '../harness/app.ts';
import { BIN } from '../harness/cli.ts';

test("an MCP client launches a thread whose role is in the model's request and in the open window", async ({
  app,
  scratch,
  model,
  useAgent,
}) => {
  await useAgent('claude');
  const { path } = await app.call('project.add', { folder: scratch.repo('shop'), trusted: true });
  const client = new Client({ name: 'coordinator', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], env: scratch.env }));
  const use = async (name: string, input: object) =>
    (await client.callTool({ name, arguments: input })).structuredContent;
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    'thread_launch',
    'thread_send',
    'thread_read',
    'thread_update',
    'thread_list',
    'instructions_preview',
  ]);

  const hire = {
    path,
    provider: 'claude',
    title: 'Billing reviewer',
    instructions: 'You review billing.',
    message: 'Start',
    requestId: 'hire-1',
  };
  const [{ id }, again] = await Promise.all([use('thread_launch', hire), use('thread_launch', hire)]);
  expect(again.id).toBe(id);
  expect((await model.turn(0)).system).toContain(
    (await use('instructions_preview', { path, provider: 'claude', thread: id })).text,
  );
  expect(model.lastTurn().system).toContain('You review billing.');
  await app.page.getByText('Billing reviewer').first().click();
  await expect(app.page.getByRole('textbox', { name: 'Instructions' })).toHaveValue('You review billing.');

  await use('thread_update', { id, memory: 'Amounts are in cents.' });
  await expect(app.page.getByRole('textbox', { name: 'Memory' })).toHaveValue('Amounts are in cents.');
  expect(await use('thread_send', { id, message: 'Go on' })).toMatchObject({ status: 'done', text: 'scripted reply' });
  expect(model.turns).toHaveLength(2);
  expect(model.lastTurn().system).toContain('Amounts are in cents.');

  const child = await use('thread_launch', { path, provider: 'claude', parent: id });
  model.reply({ shell: 'touch made.txt' });
  expect(await use('thread_send', { id: child.id, message: 'Make it' })).toMatchObject({
    status: 'needs_you',
    text: expect.stringContaining('touch made.txt'),
  });
  expect(model.lastTurn().text).not.toMatch(/review billing|in cents|Go on/);
  expect(await use('thread_read', { id: child.id })).toMatchObject({
    status: 'needs_you',
    instructions: '',
    parent: { id, relation: 'child' },
  });
  expect((await use('thread_list', {})).threads).toHaveLength(2);
  expect(
    await client.callTool({ name: 'thread_launch', arguments: { path, provider: 'claude', trusted: true } }),
  ).toMatchObject({ isError: true });
  await client.close();
});
