import fs from 'node:fs';
import type { Locator } from '@playwright/test';
import { chatter, distanceToEnd, expect, FULL_TURN, partsOf, REPLY, said, test } from './conversation-stage.ts';

const topOf = async (locator: Locator) => Math.round((await locator.boundingBox())?.y ?? Number.NaN);

test('a reply streams in as Markdown, with its reasoning folded and its code coloured and copyable', async ({
  app,
  shop,
  model,
}) => {
  await shop.open('Refunds', 'claude');
  const { log, say, button } = partsOf(app.page);
  const rest = Promise.withResolvers();
  model.reply({
    reasoning: 'It is doubled somewhere.',
    text: REPLY.match(/.{1,40}/gs) ?? [],
    delay: 5,
    hold: rest.promise,
  });
  await say('Check the refund path');

  await expect(log.getByRole('cell', { name: 'Retry' })).toBeVisible();
  await expect(log.getByText('Working…')).toBeVisible();
  rest.resolve(null);
  await expect(log.getByText('Working…')).toBeHidden();
  await expect(log.locator('.hljs-keyword').first()).toHaveText('export');
  await button('Copy code').click();
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe(/```ts\n(.*)\n```/s.exec(REPLY)?.[1]);

  await expect(log.getByText('It is doubled somewhere.')).toBeHidden();
  await button('Reasoning').click();
  await expect(log.getByText('It is doubled somewhere.')).toBeVisible();
});

test('model output is text: no HTML runs, no image loads, and only web links leave for the browser', async ({
  app,
  shop,
  model,
}) => {
  await shop.open('Links', 'claude');
  const { log, say, page } = partsOf(app.page);
  const opened = await app.electron.evaluateHandle(({ shell }) => {
    const urls: string[] = [];
    shell.openExternal = async (url) => void urls.push(url);
    return urls;
  });
  const html = '<img src=x onerror="document.title=1"><script>document.title=2</script>';
  model.reply(
    `${html}\n\n![chart](${model.url}/chart.png) [docs](${model.url}/docs) [run](javascript:alert(1)) [up](../secret.md)`,
  );
  await say('<b>bold</b> $& {file:x}');

  await expect(log).toContainText(html);
  await expect(log).toContainText('<b>bold</b> $& {file:x}');
  await expect(log.locator('img, script, b')).toHaveCount(0);
  await expect(log.getByRole('link')).toHaveText(['Image: chart', 'docs']);
  await log.getByRole('link', { name: 'docs' }).click();
  await expect.poll(() => opened.jsonValue()).toEqual([`${model.url}/docs`]);
  await expect(page).toHaveTitle('Links – Preamble');
});

test('a tool call opens to its input, output and exit code, and an edit to its diff', async ({ app, shop, model }) => {
  const { id } = await shop.open('Tools', 'claude');
  await app.call('thread.update', { id, mode: 'full' });
  const { log, say, button } = partsOf(app.page);
  const file_path = `${shop.folder}/refund.ts`;
  model.reply(
    { shell: 'seq 1 1500; exit 3' },
    { tool: { name: 'Read', input: { file_path } } },
    { tool: { name: 'Edit', input: { file_path, old_string: 'cents * 2', new_string: 'cents' } } },
    'Mended.',
  );
  await say('Mend it');
  await expect(log.getByText('Mended.')).toBeVisible();

  await button(/^seq 1 1500.*exit 3$/).click();
  await expect(log.getByRole('figure', { name: 'Input' })).toContainText('seq 1 1500; exit 3');
  await expect(log.getByRole('figure', { name: 'Output' })).toContainText(/1499\s+1500/);
  await button(/refund\.ts \+1 −1$/).click();
  await expect(log.getByText('+export const refund = (cents: number) => cents;')).toBeVisible();
});

test('the output of a running command follows its end', async ({ app, shop, model, scratch }) => {
  const { id } = await shop.open('Live', 'codex');
  await app.call('thread.update', { id, mode: 'full' });
  const { log, say, button } = partsOf(app.page);
  model.reply(
    { shell: 'sleep 1; seq 100; until [ -f go ]; do sleep 0.1; done; seq 101 200; sleep 60' },
    { hold: true },
  );
  await say('Count');
  await button(/seq 100/).click();
  const output = log.getByRole('figure', { name: 'Output' }).locator('[tabindex]');
  await expect(output).toContainText(/99\s+100/);
  scratch.write(`${shop.folder}/go`, '');
  await expect(output).toContainText(/199\s+200/);
  const belowSight = await output.evaluate(
    (box) => box.firstElementChild.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom,
  );
  expect(belowSight).toBeLessThanOrEqual(0);
});

test('a link, an edit and the folder open in the chosen editor, at their line', async ({ app, shop, scratch }) => {
  const path = scratch.write('home/shop/my #1.ts', '');
  const edit = { ...FULL_TURN.find((item) => item.edits), edits: [{ path, patch: '@@ -7 +7 @@\n-a b\n+a c' }] };
  shop.past([{ title: 'Links', log: [edit, { kind: 'assistant', text: 'See [there](refund.ts:12).' }] }]);
  await app.restart();
  const { row, button, log, page, choose } = partsOf(app.page);
  const opened = await app.electron.evaluateHandle(({ app, shell }) => {
    const all: string[] = [];
    app.getApplicationNameForProtocol = (link) => (link.startsWith('zed:') ? 'Zed' : '');
    shell.openExternal = shell.showItemInFolder = async (what) => void all.push(what);
    return all;
  });
  await row('Links').click();
  await log.getByRole('link').click();
  await expect.poll(() => opened.jsonValue()).toEqual([`${shop.folder}/refund.ts`]);

  await app.call('preferences.set', { editor: 'vscode' });
  await log.getByRole('link').click();
  await expect(page.getByRole('alert')).toContainText('VS Code was not found');

  await app.call('preferences.set', { editor: 'zed' });
  await log.getByRole('link').click();
  await button(/^Edit refund/).click();
  await expect(log.locator('mark')).toHaveText(['b', 'c']);
  await app.expectAccessible();
  await button('Open my #1.ts in your editor').click();
  await choose('Thread actions', 'Open folder');
  const links = ['/refund.ts:12', '/my%20%231.ts:7', ''].map((rest) => `zed://file${shop.folder}${rest}`);
  await expect.poll(async () => (await opened.jsonValue()).slice(1)).toEqual(links);
});

test('a long run of steps folds, but for its last three', async ({ app, shop }) => {
  shop.past([{ title: 'Refunds', log: FULL_TURN }]);
  await app.restart();
  const { row, button, log } = partsOf(app.page);
  await row('Refunds').click();
  await expect(button('npm test exit 1')).toBeVisible();
  await expect(button('Read webhook.ts')).toBeHidden();
  await button('4 earlier steps: 1 lookup, 2 reads').click();
  await expect(button('Read webhook.ts')).toBeVisible();
  await expect(log.getByRole('figure', { name: 'Plan · 1 of 3 done' })).toContainText('Test the retry');
  await expect(log.getByText('Conversation compacted')).toBeVisible();
});

test('the log follows a reply only while the user is at its end', async ({ app, shop, model }) => {
  await shop.open('Scroll', 'claude');
  const { log, say, button, page } = partsOf(app.page);
  model.reply({ text: Array.from({ length: 3000 }, (_, line) => `Line ${line}.\n\n`), delay: 20 });
  await say('Count');
  await expect(log.getByText('Line 60.')).toBeAttached();
  await expect.poll(() => distanceToEnd(log)).toBeLessThan(2);

  await log.hover();
  await page.mouse.wheel(0, -300);
  await expect(button('Jump to latest')).toBeVisible();
  await expect.poll(() => distanceToEnd(log)).toBeGreaterThan(1000);
  const [held, below] = [await topOf(log.getByText('Line 50.')), await distanceToEnd(log)];
  await expect.poll(() => distanceToEnd(log)).toBeGreaterThan(below + 1000);
  expect(await topOf(log.getByText('Line 50.'))).toBe(held);

  await button('Jump to latest').click();
  const height = await log.evaluate((box) => box.scrollHeight);
  await expect.poll(() => log.evaluate((box) => box.scrollTop)).toBeGreaterThan(height + 500);
  await expect(button('Jump to latest')).toBeHidden();
});

test('a thread of 50,000 items opens at its end, pages back without a jump, and opens at a search hit', async ({
  app,
  shop,
}) => {
  shop.past([{ title: 'Long', log: chatter(50_000).with(20_000, said('Where is the needle?')) }]);
  await app.restart();
  const { log, row, button, page } = partsOf(app.page);
  await row('Long').click();
  await expect(log.getByText('Reply 49999.')).toBeInViewport();
  await expect(log.locator('[data-page]')).toHaveCount(2);
  await expect.poll(() => distanceToEnd(log)).toBeLessThan(2);

  for (let round = 0; round < 12; round++) {
    // Scrolled and measured in one go, before the next page can arrive.
    const first = await log.evaluate((box) => {
      box.scrollTop = 100;
      const line = box.querySelector('article p');
      return { text: line?.textContent ?? '', top: Math.round(line?.getBoundingClientRect().y ?? 0) };
    });
    await expect(log.locator('article p').first()).not.toHaveText(first.text);
    expect(Math.abs((await topOf(log.getByText(first.text))) - first.top)).toBeLessThan(2);
  }
  expect(await log.getByRole('article').count()).toBeLessThan(300);

  await page.keyboard.press('Control+f');
  await page.keyboard.type('needle');
  await page.getByRole('option', { name: /Where is the needle/ }).waitFor();
  await page.keyboard.press('Enter');
  await expect(log.getByText('Where is the needle?')).toBeInViewport();
  await expect(log.getByText('Reply 20001.')).toBeInViewport();
  await button('Jump to latest').click();
  await expect(log.getByText('Reply 49999.')).toBeInViewport();
});

test('a scroll up is not undone by a page that arrives above in the same frame', async ({ app, shop }) => {
  shop.past([{ title: 'Long', log: chatter(200) }]);
  await app.restart();
  const { log, row, button, page } = partsOf(app.page);
  await page.evaluate(() =>
    new MutationObserver((changes) => {
      const [first, second] = document.querySelectorAll('[data-page]');
      if (second && changes.some(({ addedNodes }) => addedNodes[0] === first))
        first.closest('[role=log]').scrollBy(0, -100);
    }).observe(document.body, { childList: true, subtree: true }),
  );
  await row('Long').click();
  await expect(button('Jump to latest')).toBeVisible();
  expect(Math.round(await distanceToEnd(log))).toBe(100);
});

test('remembered text reaches the agent, and a change from outside can be undone', async ({ app, shop, model }) => {
  const { id } = await shop.open('Memory', 'claude');
  const { log, say, choose, button, page } = partsOf(app.page);
  const memory = page.getByRole('textbox', { name: 'Memory' });
  model.reply('Amounts are in cents.');
  await say('What unit?');
  await log.getByText('Amounts are in cents.').click({ clickCount: 3 });
  await choose('Remember this', 'For this thread');
  await expect(memory).toHaveValue(/^Amounts are in cents\.\s*$/);
  await say('Again');
  expect((await model.turn(1)).system).toContain('Amounts are in cents.');

  await app.cli('thread', 'set', id, '--memory', 'Amounts are in euros.');
  await button('Thread memory changed by the command line').click();
  await expect(log.getByText('+Amounts are in euros.')).toBeVisible();
  await log.getByRole('button', { name: 'Undo' }).click();
  await expect(log.getByText('Undone')).toBeVisible();
  await expect(memory).toHaveValue(/cents/);
});

test('a fact is remembered from a reply by keyboard alone', async ({ app, shop, model }) => {
  const { projectId } = await shop.open('Memory', 'claude');
  const { log, say, page, dialog } = partsOf(app.page);
  model.reply('Amounts are in cents');
  await say('What unit?');
  await log.getByRole('article', { name: 'Reply' }).getByRole('button', { name: 'Remember…' }).press('Enter');
  await expect(dialog.getByRole('textbox')).toHaveValue('Amounts are in cents');
  await app.expectAccessible();
  for (const key of ['End', '!', 'Tab', 'ArrowDown', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByText('Remembered for this project')).toBeVisible();
  expect((await app.call('field.get', { owner: projectId, name: 'memory' })).text.trim()).toBe('Amounts are in cents!');
});

test('a plan stays in sight through a long turn, and leaves with it', async ({ app, shop, model }) => {
  await shop.open('Plan', 'opencode');
  const { log, say, page, button, row } = partsOf(app.page);
  const plan = page.getByRole('region', { name: 'Plan in progress' });
  const todos = [
    { content: 'Find it', status: 'completed', priority: 'high' },
    { content: 'Fix it', status: 'in_progress', priority: 'high' },
  ];
  model.reply(
    { tool: { name: 'todowrite', input: { todos } } },
    { text: `${'Words.\n\n'.repeat(60)}The end.`, hold: true },
  );
  await say('Go');
  await expect(log.getByText('The end.')).toBeInViewport();
  await expect(log.getByText('Fix it', { exact: true })).toBeAttached();
  await expect(log.getByText('Fix it', { exact: true })).not.toBeInViewport();
  await expect(plan).toHaveText('Plan · 1 of 2 done · Fix it');

  await shop.open('Other');
  await expect(plan).toBeHidden();
  await row('Plan, working').click();
  await plan.getByRole('button').click();
  await expect(plan.getByRole('listitem')).toHaveText(['Find it', 'Fix it']);
  await app.expectAccessible();
  await button('Stop').click();
  await expect(plan).toBeHidden();
});

test('when the project has moved, the error leads to its new folder and the message goes out', async ({
  app,
  shop,
  model,
}) => {
  await shop.open('Moved', 'claude');
  const { log, say, button, dialog, row } = partsOf(app.page);
  fs.renameSync(shop.folder, `${shop.folder}-2`);
  await expect(app.page.getByRole('main')).toContainText('Cannot open the folder ~/shop: not found');
  await say('Still there?');
  await expect(row('Moved, failed')).toBeVisible();
  await button('Choose another folder').click();
  await expect(dialog.getByRole('heading')).toHaveText('Where is shop now?');
  await app.pickNext(`${shop.folder}-2`);
  await button('Browse…').click();
  await expect(dialog.getByRole('combobox')).toHaveValue('~/shop-2');
  await button('Trust and move').click();
  await button('Send again').click();
  await expect(log.getByText('scripted reply')).toBeVisible();
  expect(model.lastTurn().count('Still there?')).toBe(1);
  expect(model.lastTurn().text).toContain(`${shop.folder}-2`);
});

test('Page Up and Page Down in the composer scroll the log', async ({ app, shop }) => {
  shop.past([{ title: 'Long', log: chatter(60) }]);
  await app.restart();
  const { row, log, message } = partsOf(app.page);
  await row('Long').click();
  await expect(log.getByText('Question 58.')).toBeInViewport();
  await message.press('PageUp');
  await expect(log.getByText('Question 58.')).not.toBeInViewport();
  await message.press('PageDown');
  await expect(log.getByText('Question 58.')).toBeInViewport();
});

test('the log stays at its end when the window is resized or zoomed', async ({ app, shop }) => {
  shop.past([{ title: 'Sizes', log: [...chatter(10), ...FULL_TURN] }]);
  await app.restart();
  const { page, row, log } = partsOf(app.page);
  await row('Sizes').click();
  await expect(log.getByText('Stopped.')).toBeInViewport();
  for (const [width, height, zoom] of [
    [900, 700, 1],
    [900, 700, 2],
    [1280, 800, 1],
    [900, 700, 2],
  ]) {
    await app.resize(width, height, zoom);
    await expect.poll(() => page.evaluate(() => innerWidth)).toBe(width / zoom);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await expect.poll(() => distanceToEnd(log)).toBeLessThan(2);
  }
});
