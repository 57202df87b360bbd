import Sqlite from 'better-sqlite3';
import { homeOf } from '../../apps/desktop/src/core/home.ts';
import { expect, test } from '../harness/app.ts';
import { button, closeSettings, details, field, openSettings, openThread, preview, showThread } from './panels.ts';

test('typing makes one revision per edit, and the history shows each and restores it', async ({ app, scratch }) => {
  const { page } = app;
  const ref = { owner: await openThread(app, scratch.repo('shop')), name: 'instructions' } as const;
  const texts = async () => (await app.call('field.history', ref)).map(({ text }) => text);
  const role = field(details(app), 'Instructions');

  await role.pressSequentially('Review');
  await expect.poll(texts).toEqual(['Review']);
  await role.pressSequentially(' billing.');
  await expect.poll(texts).toEqual(['Review billing.']);
  await expect(details(app)).toContainText('32,753 bytes left');
  await expect(details(app)).toContainText('Not sent yet');
  await role.blur();
  await role.fill('Write docs.');
  await app.expectAccessible();

  await button(page, 'History of Instructions').click();
  const history = page.getByRole('dialog', { name: 'History of Instructions' });
  await expect(history.getByRole('tab')).toHaveCount(2);
  await expect(history.getByRole('tabpanel')).toContainText('-Review billing.+Write docs.');
  await app.expectAccessible();
  await history.getByRole('tab').last().click();
  await button(history, 'Restore').click();
  await expect(role).toHaveValue('Review billing.');
  expect(await texts()).toEqual(['Review billing.', 'Write docs.', 'Review billing.']);
});

test('the last keys are kept on closing the panel, switching thread and quitting', async ({ app, scratch }) => {
  const shop = scratch.repo('shop');
  const other = await openThread(app, shop, 'claude', 'Other');
  const id = await openThread(app, shop);
  const stored = async (owner: string) => (await app.call('field.get', { owner, name: 'memory' })).text;

  await field(details(app), 'Memory').fill('before closing');
  await app.page.keyboard.press('ControlOrMeta+i');
  await expect.poll(() => stored(id)).toBe('before closing');

  await app.page.keyboard.press('ControlOrMeta+i');
  await field(details(app), 'Memory').fill('before switching');
  await app.page.keyboard.press('ControlOrMeta+]');
  await expect(field(details(app), 'Memory')).toHaveValue('');
  expect([await stored(id), await stored(other)]).toEqual(['before switching', '']);

  await field(details(app), 'Memory').fill('before quitting');
  await app.close();
  expect(await app.cli('assemble', shop, '--provider', 'claude', '--thread', other)).toContain('before quitting');
  await app.restart();
  await expect(field(details(app), 'Memory')).toHaveValue('before quitting');
  await expect(details(app)).toContainText('Saved');
  expect(await app.call('field.history', { owner: other, name: 'memory' })).toMatchObject([
    { text: 'before quitting', conflict: false },
  ]);
});

test('memory one byte over the limit is refused, and its draft outlives the app', async ({ app, scratch }) => {
  const ref = { owner: await openThread(app, scratch.repo('shop')), name: 'memory' } as const;
  const long = '字'.repeat(10_923);
  await field(details(app), 'Memory').fill(long);
  await expect(details(app)).toContainText('1 byte over the limit');
  await expect(app.page.getByRole('main')).toContainText('Your edit to the memory is not saved');
  await app.expectAccessible();

  await app.restart();
  const memory = field(details(app), 'Memory');
  await expect(memory).toHaveValue(long);
  expect((await app.call('field.get', ref)).text).toBe('');
  await expect(memory).toBeEditable();
  await memory.fill(`${long.slice(1)}ab`);
  await expect(details(app)).toContainText('0 bytes left');
  await expect.poll(async () => (await app.call('field.get', ref)).text).toBe(`${long.slice(1)}ab`);
});

test('a save that fails keeps the draft and names the cause, and goes through later', async ({ app, scratch }) => {
  const ref = { owner: await openThread(app, scratch.repo('shop')), name: 'memory' } as const;
  const database = new Sqlite(homeOf(scratch.env).database);
  database.exec("CREATE TRIGGER refuse BEFORE INSERT ON revisions BEGIN SELECT raise(ABORT, 'no room'); END");
  await field(details(app), 'Memory').fill('Amounts are in cents.');
  await expect(details(app).getByRole('alert')).toContainText('no room');
  await expect(field(details(app), 'Memory')).toHaveValue('Amounts are in cents.');

  await field(details(app), 'Memory').blur();
  await app.call('field.get', ref);
  database.exec('DROP TRIGGER refuse').close();
  await button(details(app), 'Try again').click();
  await expect(details(app).getByRole('alert')).toBeHidden();
  expect((await app.call('field.get', ref)).text).toBe('Amounts are in cents.');
});

test('two writers conflict, and neither text is lost', async ({ app, scratch }) => {
  const id = await openThread(app, scratch.repo('shop'));
  const memory = field(details(app), 'Memory');
  await app.cli('thread', 'set', id, '--memory', 'Shared.');
  await expect(memory).toHaveValue('Shared.');

  // A draft that is too long waits unsaved, for as long as the other writer takes.
  await memory.fill('x'.repeat(40_000));
  await app.cli('thread', 'set', id, '--memory', 'Shared.\nTheirs.');
  await memory.fill('Shared.\nMine.');
  await expect(details(app).getByRole('alert')).toContainText('changed elsewhere');
  await expect(details(app)).toContainText('-Theirs.+Mine.');
  expect(await app.call('field.history', { owner: id, name: 'memory' })).toMatchObject([
    { text: 'Shared.\nMine.', conflict: true },
    { text: 'Shared.\nTheirs.', author: 'cli', conflict: false },
    { text: 'Shared.' },
  ]);
  await app.expectAccessible();

  await button(details(app), 'Keep both').click();
  await expect
    .poll(async () => (await app.call('field.get', { owner: id, name: 'memory' })).text)
    .toBe('Shared.\nTheirs.\nMine.');
  await expect(details(app).getByRole('alert')).toBeHidden();

  await memory.fill('x'.repeat(40_000));
  await app.cli('thread', 'set', id, '--memory', 'Theirs again.');
  await memory.fill('Mine again.');
  await expect(button(details(app), 'Keep theirs')).toBeVisible();
  await memory.fill('Mine again, typed on.');
  await button(details(app), 'Keep theirs').click();
  await expect(memory).toHaveValue('Theirs again.');
  const [kept] = await app.call('field.history', { owner: id, name: 'memory' });
  expect(kept).toMatchObject({ text: 'Mine again, typed on.', conflict: true });
});

test('global and project memory reach the payload, and hiding a row changes nothing in it', async ({
  app,
  scratch,
}) => {
  const id = await openThread(app, scratch.repo('shop'));
  await field(details(app), 'Memory').fill('THREAD-FACT');
  const settings = await openSettings(app, 'Memory');
  await expect(field(settings, 'Memory for shop')).toBeEditable();
  await field(settings, 'Memory for all projects').fill('GLOBAL-FACT');
  await field(settings, 'Memory for shop').fill('PROJECT-FACT');
  await app.expectAccessible();
  await openSettings(app);
  await expect(preview(app)).toContainText(/GLOBAL-FACT.*PROJECT-FACT/s);

  await openSettings(app, 'Thread details');
  await settings.getByRole('switch', { name: 'Memory' }).click();
  await app.expectAccessible();
  await closeSettings(app);
  await expect(field(details(app), 'Memory')).toBeHidden();
  await button(details(app), 'View payload').click();
  await expect(app.page.getByRole('dialog')).toContainText(/GLOBAL-FACT.*PROJECT-FACT.*THREAD-FACT/s);
  await app.expectAccessible();
  expect((await app.call('thread.standing', { id })).payload.text).toContain('THREAD-FACT');
});

test('a fork has the fields, a delegated child has none, and lineage leads to both', async ({
  app,
  scratch,
  useAgent,
}) => {
  const { page } = app;
  await useAgent('claude');
  await openThread(app, scratch.repo('shop'));
  await field(details(app), 'Instructions').fill('THE-ROLE');
  await button(details(app), 'Fork').click();
  await page.getByRole('menuitem', { name: 'On claude' }).click();
  await expect(button(details(app), 'Forked from Reviewer')).toBeVisible();
  await expect(field(details(app), 'Instructions')).toHaveValue('THE-ROLE');

  await showThread(app, 'Reviewer');
  await button(details(app), 'Delegate…').click();
  await button(page, 'Start thread').click();
  await expect(button(details(app), 'Delegated by Reviewer')).toBeVisible();
  await expect(field(details(app), 'Instructions')).toBeEditable();
  await expect(field(details(app), 'Instructions')).toHaveValue('');
  await button(details(app), 'Delegated by Reviewer').click();
  await expect(details(app).getByRole('button', { name: /^(Fork|Child) ./ })).toHaveCount(2);
});
