import { expect, partsOf, said, test } from './conversation-stage.ts';

test('a new thread takes two keys, or a choice of provider and worktree', async ({
  app,
  shop,
  model,
  scratch,
  useAgent,
}) => {
  await useAgent('codex');
  const { page, title, message, dialog, button, choose, say } = partsOf(app.page);
  await page.keyboard.press('Control+n');
  await expect(dialog.getByLabel('Provider')).toHaveValue('codex');
  await page.keyboard.press('Enter');
  await expect(message).toBeFocused();
  await page.keyboard.type('Name the branch\n');
  await expect(title).toHaveText('Name the branch');
  expect((await model.turn(0)).text).toContain(`<cwd>${shop.folder}</cwd>`);

  await useAgent('claude');
  scratch.git(shop.folder, 'worktree', 'add', '-b', 'hotfix', '../shop-hotfix');
  await page.keyboard.press('Control+n');
  await dialog.getByLabel('Provider').selectOption('claude');
  await dialog.getByRole('combobox', { name: 'Start folder' }).fill('~/nowhere');
  await button('Start thread').click();
  await expect(dialog.getByRole('alert')).toContainText('nowhere');
  await choose('Worktree', /^hotfix/);
  await button('Start thread').click();
  await expect(dialog).toBeHidden();
  await say('And here?');
  const request = await model.turn(1);
  expect(request.format).toBe('anthropic');
  expect(request.text).toContain(`${shop.folder}-hotfix`);
});

test('a thread that finishes out of sight is unread until it is opened, and is announced', async ({
  app,
  shop,
  model,
}) => {
  await shop.open('Slow', 'claude');
  const { say, row, page, log } = partsOf(app.page);
  const end = Promise.withResolvers();
  model.reply({ text: 'At last.', hold: end.promise });
  await say('Take your time');
  await shop.open('Other');
  await expect(row('Slow, working')).toBeVisible();
  end.resolve(null);
  await expect(row('Slow, unread')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Announcements' })).toHaveText('Slow finished.');
  await page.keyboard.press('Control+]');
  await expect(log.getByText('At last.')).toBeVisible();
  await expect(row('Slow')).toBeVisible();
});

test('threads keep their own drafts, and are renamed, archived and deleted with undo', async ({ app, shop }) => {
  await shop.open('Docs');
  const { message, row, page, choose, button, title } = partsOf(app.page);
  await message.fill('For the docs');
  await shop.open('Billing');
  await expect(message).toHaveValue('');

  await row('Billing').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename…' }).click();
  await page.keyboard.type('Refunds\n');
  await expect(title).toHaveText('Refunds');

  await choose('Thread actions', 'Archive');
  await expect(row('Refunds')).toBeHidden();
  await row('1 archived').click();
  await row('Refunds').click();
  await choose('Thread actions', 'Unarchive');
  await expect(row('1 archived')).toBeHidden();

  await row('Docs').click();
  await choose('Thread actions', 'Delete');
  await expect(row('Docs')).toBeHidden();
  await page.getByRole('status').filter({ hasText: 'Deleted “Docs”' }).getByRole('button', { name: 'Undo' }).click();
  await expect(title).toHaveText('Docs');
  await expect(message).toHaveValue('For the docs');
  await expect(button('Send')).toBeEnabled();
});

test('a fork carries the conversation and role to another provider, a child neither, and a thread exports', async ({
  app,
  shop,
  model,
  scratch,
  useAgent,
}) => {
  await useAgent('codex');
  await shop.open('Billing', 'claude');
  const { say, log, choose, dialog, button, page, row } = partsOf(app.page);
  await page.getByRole('textbox', { name: 'Instructions' }).fill('You review billing.');
  model.reply('The code word is heron.');
  await say('Pick a word');
  await expect(button('Send')).toBeVisible();
  await expect(log.getByText('heron')).toBeVisible();
  await expect(log.getByText('Working…')).toBeHidden();

  await app.pickNext(`${scratch.root}/billing.md`);
  await choose('Thread actions', 'Export as Markdown…');
  await expect(page.getByText('Exported “Billing”')).toBeVisible();
  expect(scratch.read('billing.md')).toMatch(/^# Billing.*Pick a word.*heron/s);

  await choose('Thread actions', 'Fork to another provider…');
  await expect(dialog.getByLabel('Provider')).toHaveValue('codex');
  await button('Fork').click();
  await expect(dialog).toBeHidden();
  await say('Which word?');
  const forked = await model.turn(1);
  expect([forked.format, forked.count('heron'), forked.count('You review billing.')]).toEqual(['responses', 1, 1]);

  await row('Billing').click();
  await choose('Thread actions', 'Delegate to a child thread…');
  await button('Start thread').click();
  await expect(dialog).toBeHidden();
  await say('Which word?');
  const child = await model.turn(2);
  expect([child.format, child.count('heron'), child.count('You review billing.')]).toEqual(['anthropic', 0, 0]);
});

test('among 5,000 threads, the sidebar and the palette reach any by keyboard', async ({ app, shop }) => {
  shop.past(Array.from({ length: 5000 }, (_, index) => ({ title: `Thread ${index}`, log: [said(`Note ${index}.`)] })));
  await app.restart();
  const { page, row, title, dialog } = partsOf(app.page);
  const tree = page.getByRole('tree');
  await tree.press('End');
  await tree.press('ArrowRight');
  await expect(row('4,990 older')).toHaveAttribute('aria-expanded', 'true');
  await tree.press('End');
  await expect(row('Thread 4999')).toBeInViewport();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(60);
  await tree.press('Delete');
  await expect(row('Thread 4999')).toBeHidden();
  await tree.press('Control+z');
  await expect(row('Thread 4999')).toBeAttached();
  await tree.press('Enter');
  await expect(title).toHaveText('Thread 4998');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('thread 2345\n');
  await expect(title).toHaveText('Thread 2345');
  await expect(row('Thread 2345')).toBeInViewport();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('rename\n');
  await expect(dialog.getByRole('textbox', { name: 'Title' })).toBeFocused();
});

test('the native menu and `preamble open` steer the window', async ({ app, shop, scratch }) => {
  await shop.open('Billing');
  const { page, dialog, title, choose } = partsOf(app.page);
  const clickMenu = (label: string) =>
    app.electron.evaluate(({ Menu }, label) => {
      const items = Menu.getApplicationMenu()?.items.flatMap(({ submenu }) => submenu?.items ?? []);
      items?.find((item) => item.label === label)?.click();
    }, label);
  await clickMenu('Thread Details');
  await expect(page.getByRole('complementary')).toBeHidden();

  await app.cli('open', scratch.repo('home/site'));
  await expect(dialog).toContainText('site');
  await app.cli('open', shop.folder);
  await expect(dialog).toBeHidden();
  await expect(title).toHaveText('Billing');
  await choose('Thread actions', 'Archive');
  await app.cli('open', shop.folder);
  await expect(dialog.getByRole('heading')).toHaveText('New thread');
});

test('a new thread takes the place of one left blank, but not of one with anything in it', async ({ app, shop }) => {
  const { page, message, dialog } = partsOf(app.page);
  const ids = async () => (await app.call('thread.list', {})).map(({ id }) => id);
  async function start() {
    await page.keyboard.press('Control+n');
    await dialog.getByRole('button', { name: 'Start thread' }).click();
    await expect(dialog).toBeHidden();
    return (await ids())[0];
  }
  const scripted = await app.call('thread.launch', { folder: shop.folder, provider: 'claude' });
  await start();
  const drafted = await start();
  await message.fill('Half a thought');
  const briefed = await start();
  await page.getByRole('textbox', { name: 'Instructions' }).fill('You review billing.');
  const tuned = await start();
  await app.call('thread.update', { id: tuned, model: 'house-model' });
  await start();
  const last = await start();
  await expect.poll(ids).toEqual([last, tuned, briefed, drafted, scripted.id]);
});

test('the side panels are resized by pointer and by keyboard, and stay so', async ({ app, shop }) => {
  await shop.open('Widths');
  const { page } = app;
  const widths = () =>
    Promise.all(['nav', 'aside'].map(async (panel) => (await app.page.locator(panel).boundingBox()).width));
  await page.getByRole('separator', { name: 'Width of the sidebar' }).hover();
  await page.mouse.down();
  await page.mouse.move(351, 300);
  await page.mouse.up();
  await page.getByRole('separator', { name: 'Width of the thread details' }).press('ArrowLeft');
  await expect.poll(widths).toEqual([350, 335]);
  await app.restart();
  await expect.poll(widths).toEqual([350, 335]);
});

test('a search shows a reply without its Markdown, and the user’s words as typed', async ({ app, shop }) => {
  const reply = { kind: 'assistant', text: '## Powers\n**Yes**: `2**8` is a power' } as const;
  shop.past([{ title: 'Maths', log: [said('Is **2** or 2**8 a power?'), reply] }]);
  const hits = await app.call('thread.search', { query: 'power' });
  expect(hits.map(({ excerpt }) => excerpt)).toEqual(['Powers Yes: 2**8 is a power', 'Is **2** or 2**8 a power?']);
});

test('one key goes to a thread that needs the user, and then to one that is unread', async ({ app, shop, model }) => {
  const { page, title, request, log } = partsOf(app.page);
  const asks = await shop.open('Asks', 'claude');
  const done = await shop.open('Done');
  await shop.open('Here');
  model.reply({ shell: 'touch a.txt' });
  for (const { id } of [asks, done]) await app.call('thread.send', { id, text: 'Go', wait: true });
  await expect(page.getByRole('treeitem', { name: 'Done, unread' })).toBeVisible();
  await page.keyboard.press('Control+j');
  await expect(title).toHaveText('Asks');
  await request.getByRole('button', { name: /^Deny/ }).click();
  await expect(log).toContainText('scripted reply');
  await page.keyboard.press('Control+j');
  await expect(title).toHaveText('Done');
});
