import fs from 'node:fs';
import { realProvider } from '../harness/agents.ts';
import type { App } from '../harness/app.ts';
import { ROOT } from '../harness/cli.ts';
import { SUMMARY } from '../harness/model.ts';
import { expect, partsOf, test } from './conversation-stage.ts';

const copyImage = ({ electron }: App) =>
  electron.evaluate(({ clipboard, nativeImage }) =>
    clipboard.writeImage(nativeImage.createFromBitmap(Buffer.alloc(4 * 32 * 32, 200), { width: 32, height: 32 })),
  );

test('an approval shows the whole command, and keys allow or deny it', async ({ app, shop, model }) => {
  await shop.open('Approvals', 'claude');
  const { say, request, row, log, page, message } = partsOf(app.page);
  const long = `touch allowed.txt && echo ${'long '.repeat(200)}END\u202e`;
  model.reply({ shell: long }, { shell: 'touch denied.txt' }, 'Done.');
  await say('Go');
  await expect(request).toContainText(long.replace('\u202e', '\\u{202e}'));
  await expect(row('Approvals, needs you')).toBeVisible();
  await expect(log.getByRole('button', { name: /^touch allowed.* waiting for you$/ })).toBeVisible();
  await app.expectAccessible();

  await message.pressSequentially('1 y');
  expect(fs.existsSync(`${shop.folder}/allowed.txt`)).toBe(false);
  await page.keyboard.press('Control+1');
  await expect(request).toContainText('touch denied.txt');
  await page.keyboard.press('Control+2');
  await expect(log.getByText('Done.')).toBeVisible();
  expect(fs.readdirSync(shop.folder).filter((name) => name.endsWith('.txt'))).toEqual(['allowed.txt']);
  await expect(log.getByRole('button', { name: /^touch|^Allowed|^Denied/ })).toHaveText([/exit 0$/, /\.txt denied$/]);
  await expect(log.getByRole('img', { name: 'allowed by you' })).toHaveCount(1);
  await expect(message).toHaveValue('1 y');
});

test("the agent's questions take an option or the user's own words, also after a visit to another thread", async ({
  app,
  shop,
  model,
}) => {
  await shop.open('Questions', 'claude');
  const { say, request, page, row } = partsOf(app.page);
  const ask = (question: string, labels: string[]) => ({
    question,
    header: 'Choice',
    multiSelect: false,
    options: labels.map((label) => ({ label, description: `Use ${label}` })),
  });
  const questions = [ask('Which store?', ['SQLite', 'Postgres']), ask('Which port?', ['80', '443'])];
  model.reply({ tool: { name: 'AskUserQuestion', input: { questions } } });
  await say('Set it up');
  await expect(request).toContainText('Which store?');
  await shop.open('Other');
  await expect(request).toBeHidden();
  await app.resize(700, 800);
  await page.getByRole('button', { name: 'Threads: one needs you' }).click();
  await row('Questions, needs you').click();
  await expect(request).toContainText('Which store?');
  await app.expectAccessible();

  await page.keyboard.press('Control+2');
  await page.keyboard.press('Enter');
  await expect(request).toContainText('Which port?');
  await request.getByRole('textbox').fill('Port 8317');
  await page.keyboard.press('Enter');
  expect((await model.turn(1)).latest).toMatch(/Which store\?.{1,8}Postgres.*Which port\?.{1,8}Port 8317/s);
  await expect(page.getByRole('button', { name: 'Answered “Postgres, Port 8317” to: Which store?' })).toBeVisible();
});

test('Stop ends the turn, and the follow-ups and the draft wait through a restart', async ({ app, shop, model }) => {
  await shop.open('Queue', 'codex');
  let ui = partsOf(app.page);
  model.reply({ text: 'Thinking it over', hold: true });
  await ui.say('First');
  await expect(ui.log.getByText('Thinking it over')).toBeVisible();
  await ui.say('Second');
  await ui.say('Third');
  await expect(ui.queue.getByRole('listitem')).toHaveText(['Second', 'Third']);
  await ui.button('Edit queued message').last().click();
  await expect(ui.message).toHaveValue('Third');
  await ui.button('Stop').click();
  await expect(ui.log.getByText('Stopped.')).toBeVisible();
  await model.turns[0].closed;
  await ui.message.pressSequentially(', unfinished');

  await app.restart();
  ui = partsOf(app.page);
  await expect(ui.message).toHaveValue('Third, unfinished');
  expect(model.turns).toHaveLength(1);
  await ui.button('Send now').click();
  expect((await model.turn(1)).latest).toContain('Second');
  await expect(ui.queue).toBeHidden();
});

test('a follow-up can cut in on a turn, in place of an answer to its approval', async ({ app, shop, model }) => {
  await shop.open('Steer', 'claude');
  const { say, request, button, log } = partsOf(app.page);
  model.reply({ shell: 'touch wrong.txt' }, 'As you wish.');
  await say('Go');
  await expect(request).toBeVisible();
  await say('Not that file');
  await button('Stop and send now').click();
  await expect(log.getByText('As you wish.')).toBeVisible();
  expect(model.lastTurn().latest).toContain('Not that file');
  await expect(button('touch wrong.txt stopped')).toBeVisible();
  expect(fs.existsSync(`${shop.folder}/wrong.txt`)).toBe(false);
});

test('the role, mode, model and pasted image that were just chosen all go with the message', async ({
  app,
  shop,
  model,
}) => {
  await shop.open('Choices', 'claude');
  const { say, choose, button, message, log, page } = partsOf(app.page);
  await choose('Permissions: Ask', /^Full access/);
  await choose('Model: Default model', 'Another model…');
  await page.keyboard.type('house-model');
  await page.keyboard.press('Enter');
  await expect(button('Model: house-model')).toBeVisible();

  await copyImage(app);
  await message.press('Control+v');
  await expect(button('Remove image 1')).toBeVisible();
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'huge.png', mimeType: 'image/png', buffer: Buffer.alloc(5_000_001) });
  await expect(page.getByRole('alert')).toContainText('huge.png is over 5 MB');

  model.reply({ shell: 'touch unasked.txt' }, 'Seen.');
  await page.getByRole('textbox', { name: 'Instructions' }).fill('You review billing.');
  await say('Look at this');
  await expect(log.getByText('Seen.')).toBeVisible();
  const [request] = model.turns;
  expect(request.body.model).toBe('house-model');
  expect(request.count('You review billing.')).toBe(1);
  expect(request.raw.match(/"type":"image"/g)).toHaveLength(1);
  expect(fs.existsSync(`${shop.folder}/unasked.txt`)).toBe(true);
  await button('Attachment 1').click();
  await expect(page.getByRole('dialog').getByRole('img', { name: 'Attachment 1' })).toBeVisible();
  await app.expectAccessible();
});

test('the first keystroke readies the agent, whose slash commands then complete; /compact compacts', async ({
  app,
  shop,
  model,
  scratch,
}) => {
  scratch.write(
    'home/.claude/commands/audit.md',
    '---\ndescription: Audit the books\n---\nAudit every ledger in $ARGUMENTS.',
  );
  await shop.open('Commands', 'claude');
  const { message, page, log, say, button } = partsOf(app.page);
  model.reply({ text: 'Audited.', usage: { input: 50_000 } });
  await message.pressSequentially('/');
  await expect(page.getByRole('option', { name: /audit/ }).first()).toContainText('Audit the books');
  await expect(page.getByRole('option', { name: /^\/__|\(removed\)/ })).toHaveCount(0);
  await message.pressSequentially('aud');
  await app.expectAccessible();
  await page.keyboard.press('Enter');
  await expect(message).toHaveValue('/audit ');
  await page.keyboard.type('March\n');
  expect((await model.turn(0)).text).toContain('Audit every ledger in March.');
  await expect(button(/^Context: [1-9]\d?% full$/)).toBeVisible();
  await expect(button('Send')).toBeVisible();

  await say('/compact');
  await expect(log.getByText('Conversation compacted')).toBeVisible();
  await say('Go on');
  expect((await model.turn(1)).text).toContain(SUMMARY);
});

test('a thread plans first, and goes ahead in the mode that is chosen then', async ({ app, shop, model }) => {
  await shop.open('Plan', 'codex');
  const { page, say, log, button } = partsOf(app.page);
  await button('Permissions: Ask').click();
  await page.getByRole('menuitemcheckbox', { name: /^Plan/ }).click();
  model.reply('<proposed_plan>\n## Refunds\n\n1. Round in `refund()`\n</proposed_plan>');
  await say('Mend the refunds');
  await expect(log.getByRole('heading', { name: 'Refunds' })).toBeVisible();
  expect(model.lastTurn().count('# Plan Mode')).toBe(1);

  await button('Go ahead with the plan…').click();
  await app.expectAccessible();
  await page.getByRole('menuitem', { name: /^Edit/ }).click();
  const { text } = await model.turn(1);
  expect(text).toMatch(/You are now in Default mode.*Go ahead with the plan\./s);
  await expect(button('Permissions: Edit')).toBeVisible();
  await expect(log.getByText('scripted reply')).toBeVisible();
  await expect(button('Go ahead with the plan…')).toBeHidden();
});

test('/model and /rename change what the window shows', async ({ app, shop, model }) => {
  await shop.open('Own', 'claude');
  const { say, button, title } = partsOf(app.page);
  await say('/rename The books');
  await expect(title).toHaveText('The books');
  await say('/model house-model');
  await expect(button('Model: house-model')).toBeVisible();
  await say('Go');
  expect((await model.turn(0)).body.model).toBe('house-model');
});

test('an edit is approved with nothing hidden, and a grant for the session stays on record', async ({
  app,
  shop,
  model,
}) => {
  await shop.open('Edits', 'claude');
  const { say, request, page, log, button } = partsOf(app.page);
  const write = (name: string) => ({
    tool: { name: 'Write', input: { file_path: `${shop.folder}/${name}`, content: '/* \u202e ok */' } },
  });
  model.reply(write('denied.ts'), write('new.ts'), 'Done.');
  await say('Go');
  await expect(request).toContainText('+/* \\u{202e} ok */');
  await page.keyboard.press('Control+2');
  await expect(request).toContainText('new.ts');
  await page.keyboard.press('Control+3');
  await expect(log.getByText('Done.')).toBeVisible();
  await expect(button('Allow for this session: all edits')).toBeVisible();
  await button('Write denied.ts denied').click();
  await expect(log.getByText('+/* \\u{202e} ok */')).toBeVisible();
});

test('an @ finds a file by any part of its path, and the up arrow brings back the last message', async ({
  app,
  shop,
  model,
  scratch,
}) => {
  scratch.folder(shop.folder, {
    'docs/money.md': '',
    'docs/tax rates.md': '',
    'node_modules/x/money.js': '',
    'out/money.js': '',
    '.gitignore': 'out\n',
    '.github/my flows/ci.yml': '',
  });
  await shop.open('Keys', 'codex');
  const { message, page, log } = partsOf(app.page);
  const options = page.getByRole('option');
  await message.pressSequentially('Read @do');
  await expect(options.first()).toHaveText('@docs/');
  await page.keyboard.press('Tab');
  await expect(options).toHaveText(['@docs/money.md', '@"docs/tax rates.md"']);
  await options.last().click();
  await page.keyboard.type('now');

  await page.keyboard.press('Home');
  await page.keyboard.type(' ');
  await page.keyboard.press('Home');
  await page.keyboard.type('@mony');
  await expect(options).toHaveText(['@docs/money.md']);
  await page.keyboard.press('Enter');
  await page.keyboard.type('first.\n');
  const sent = '@docs/money.md first. Read @"docs/tax rates.md" now';
  expect((await model.turn(0)).latest).toContain(sent);
  await expect(log.getByText('scripted reply')).toBeVisible();
  await page.keyboard.press('ArrowUp');
  await expect(message).toHaveValue(sent);

  await message.fill('@flows');
  await page.keyboard.press('Tab');
  await expect(message).toHaveValue('@".github/my flows/');
  await page.keyboard.press('Tab');
  await expect(message).toHaveValue('@".github/my flows/ci.yml" ');
});

test('the models of an agent that has never run are listed when the menu opens', async ({ app, shop, model }) => {
  await shop.open('Models', 'claude');
  const { choose, say } = partsOf(app.page);
  await choose('Model: Default model', 'Haiku');
  await say('Go');
  expect((await model.turn(0)).body.model).toContain('haiku');
});

/** An image is written a moment after it shows: sooner than a user can quit, but not than a test can. */
async function imagesOnDisk() {
  const result = (request: IDBRequest) =>
    new Promise((done) => request.addEventListener('success', () => done(request.result)));
  if ((await indexedDB.databases()).length === 0) return 0;
  const db = await result(indexedDB.open('keyval-store'));
  return (await result(db.transaction('keyval').objectStore('keyval').get('draft-images')))?.length;
}

test('a draft keeps its images through a restart, until they are sent', async ({ app, shop, model }) => {
  await shop.open('Images', 'claude');
  const attached = () => app.page.getByRole('list', { name: 'Attached images' });
  await copyImage(app);
  await partsOf(app.page).message.press('Control+v');
  await expect(attached()).toBeVisible();
  await partsOf(app.page).message.pressSequentially('Look');
  await expect.poll(() => app.page.evaluate(imagesOnDisk)).toBe(1);

  await app.restart();
  await expect(attached()).toBeVisible();
  await partsOf(app.page).message.press('Enter');
  expect((await model.turn(0)).raw.match(/"type":"image"/g)).toHaveLength(1);
  await app.restart();
  await expect(partsOf(app.page).log.getByRole('img', { name: 'Attachment 1' })).toBeVisible();
  await expect(attached()).toBeHidden();
});

for (const agent of ['gemini', 'copilot'] as const) {
  test(`${agent} asks before a command, and runs it once allowed`, async ({ app, shop, model }) => {
    await shop.open('Asks', agent);
    const { say, request, log, page } = partsOf(app.page);
    model.reply({ shell: 'touch allowed.txt' }, 'Done.');
    await say('Go');
    await expect(request).toContainText('touch allowed.txt');
    expect(fs.existsSync(`${shop.folder}/allowed.txt`)).toBe(false);
    await page.keyboard.press('Control+1');
    await expect(log.getByText('Done.')).toBeVisible();
    expect(fs.existsSync(`${shop.folder}/allowed.txt`)).toBe(true);
  });
}

test('an agent that would follow a link out of the project starts only when the user agrees', async ({
  app,
  shop,
  model,
  scratch,
}) => {
  fs.symlinkSync(scratch.write('home/private.md', 'PRIVATE-TEXT'), `${shop.folder}/AGENTS.md`);
  await shop.open('Link', 'codex');
  const { say, request, button } = partsOf(app.page);
  await say('Go');
  await expect(request.getByRole('listitem')).toHaveText(/^~\/shop\/AGENTS.md.* to ~\/private.md$/);
  await app.expectAccessible();
  await button('Do not start').click();
  await button('Send again').click();
  await expect(request).toBeVisible();
  expect(model.turns).toEqual([]);
  await button('Start with these files').click();
  expect((await model.turn(0)).count('PRIVATE-TEXT')).toBe(1);
});

test('a request of an unknown kind gets a card that shows all of it and can be answered', async ({
  app,
  shop,
  scratch,
  model,
}) => {
  const copilot = realProvider('copilot', {
    scratch,
    model,
    env: { RELAY_REQUEST: '{"method":"x/confirm","params":{"what":"all"}}' },
  });
  const relay = { command: process.execPath, args: [`${ROOT}/e2e/lifecycle/relay.ts`, copilot.command] };
  await app.call('provider.save', { provider: { ...copilot, ...relay, id: 'other', agent: 'acp' } });
  const { id } = await shop.open('Unknown');
  await app.call('thread.update', { id, provider: 'other' });
  const { say, request, log } = partsOf(app.page);
  await say('Go');
  await expect(request).toContainText('"what": "all"');
  await app.expectAccessible();
  await request.getByRole('button').last().click();
  await expect(log.getByText('scripted reply')).toBeVisible();
});

test('a subagent’s approval still shows after a later message and a visit elsewhere', async ({ app, shop, model }) => {
  await shop.open('Helper', 'claude');
  const { say, request, log, row } = partsOf(app.page);
  const turnEnded = Promise.withResolvers();
  const replies = [{ text: 'Working', hold: turnEnded.promise, shell: 'touch sub.txt' }];
  model.script((sent) =>
    sent.count('SUBTASK') && !sent.count('MAIN-TASK') ? (replies.shift() ?? 'Reported') : undefined,
  );
  const input = { description: 'Help', prompt: 'SUBTASK', run_in_background: true };
  model.reply({ tool: { name: 'Agent', input } }, 'Delegated.', 'Still here.');
  const [{ id }] = await app.call('thread.list', {});
  await app.call('thread.send', { id, text: 'MAIN-TASK', wait: true });
  turnEnded.resolve();
  await expect(request).toContainText('touch sub.txt');
  await say('Meanwhile');
  await expect(log.getByText('Still here.')).toBeVisible();

  await shop.open('Other');
  await row('Helper, needs you').click();
  await expect(request).toContainText('touch sub.txt');
  await request
    .getByRole('button', { name: /^Allow/ })
    .first()
    .click();
  await expect.poll(() => fs.existsSync(`${shop.folder}/sub.txt`)).toBe(true);
});
