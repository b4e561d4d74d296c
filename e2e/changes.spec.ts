import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { readFragment } from '../lib/links/fragment';
import { expect, expectAccessible, expectNoSidewaysScroll, open, PHONE, share, test, visit } from './fixtures';

const editor = (page: Page, side: string) => page.getByRole('textbox', { name: `Schema ${side}` });
const changes = (page: Page) => page.getByRole('region', { name: 'Changes' });
const change = (page: Page, text: string) => changes(page).getByRole('article').filter({ hasText: text });
const alert = (page: Page) => page.getByRole('main').getByRole('alert');
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

const SCHEMA = `-- a private remark
CREATE TABLE crates (id int PRIMARY KEY, label text, grams bigint NOT NULL, pin text DEFAULT 'hunter2');`;
const MIGRATION = 'ALTER TABLE crates RENAME label TO title;\nALTER TABLE crates ALTER grams TYPE float8;';

async function compare(page: Page, before: string, after: string) {
  await open(page, 'changes');
  await editor(page, 'before').fill(before);
  await editor(page, 'after').fill(after);
}

async function download(page: Page, format: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, `Download ${format}`).click()]);
  return readFileSync(await file.path(), 'utf8');
}

test.describe('two schemas', () => {
  test('the example puts the tools side by side, is accessible and survives a reload', async ({ page }) => {
    await open(page, 'changes');
    await button(page, 'Show a worked example').click();
    await expect(changes(page)).toContainText('6 changes');
    await expect(changes(page).getByRole('article').last()).toContainText(/PeerDB.*Artie.*CloudQuery.*Rivery/);
    await button(page, 'Unfold all').click();
    await expect(change(page, 'rentals.metres').locator('[data-tool=rivery]')).toContainText(
      /9007199254740993.*9007199254740992/,
    );
    await expectAccessible(page);
    await page.reload();
    await expect(editor(page, 'after')).toContainText('DROP promo_code');
    await page.setViewportSize(PHONE);
    await button(page, 'Unfold all').click();
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  });

  test('it says what the second input was taken for, and takes a correction', async ({ page }) => {
    await compare(page, SCHEMA, 'CREATE TABLE pallets (id int PRIMARY KEY);');
    await expect(changes(page)).toContainText('read as a migration');
    await expect(changes(page).getByRole('article')).toHaveText([/pallets table added/]);
    await page.getByLabel('Read as').selectOption('A whole schema');
    await expect(change(page, 'table dropped')).toContainText('crates');
    await expect(changes(page)).toContainText('read as a whole schema');
  });

  test('it follows what a migration does to old rows, and says when it cannot', async ({ page }) => {
    const table = 'CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL);';
    await compare(page, table, 'ALTER TABLE t ALTER n TYPE int USING n * 100;');
    await expect(change(page, 'values rewritten').locator('[data-tool=peerdb]')).toContainText('Postgres rewrote');
    await expect(changes(page)).not.toContainText('could not be checked');
    await editor(page, 'after').fill(table.replace('n int', 'n bigint'));
    await expect(changes(page)).toContainText('could not be checked');
  });

  test('a bad statement is listed on its own side, and the rest is compared', async ({ page }) => {
    await compare(page, SCHEMA, `${MIGRATION}\nALTER TABEL crates;`);
    await expect(page.getByRole('list', { name: 'Problems in Schema after' })).toContainText(/Line 3 .*TABEL/);
    await expect(page.getByRole('list', { name: 'Problems in Schema before' })).toHaveCount(0);
    await expect(changes(page)).toContainText('has 1 problem');
    await expect(changes(page).getByRole('article')).toHaveCount(2);
  });

  test('one route gives its columns, and exports in which names stay text', async ({ page }) => {
    await compare(page, SCHEMA, `${MIGRATION}\nALTER TABLE crates ADD "=<b>|x" int;`);
    await page.getByLabel('Destination').selectOption('ClickHouse');
    await page.getByLabel('Tool', { exact: true }).selectOption('PeerDB');
    await expect(changes(page)).not.toContainText('Artie');
    await button(page, 'Unfold all').click();
    await expect(change(page, 'renamed from label').getByRole('listitem')).toContainText([
      'label String',
      'title String',
    ]);
    await expect(change(page, 'crates.=<b>|x')).toContainText('added as integer');
    const csv = await download(page, 'CSV');
    expect(csv).toContain('peerdb,clickhouse,public,crates,title,rename');
    expect(csv).not.toMatch(/,"?=/);
    expect(await download(page, 'Markdown')).toMatch(/^## Schema changes: PeerDB → ClickHouse\n\n3 changes/);
  });

  test('a link shows the same without the text, and leaves the reader’s own alone', async ({ page }) => {
    await compare(page, SCHEMA, MIGRATION);
    await button(page, 'Unfold all').click();
    const seen = await changes(page).innerText();
    expect(page.url()).toMatch(/#changes$/);
    const link = await share(page);
    expect(JSON.stringify(readFragment(new URL(link).hash).state)).not.toMatch(/hunter2|private|ALTER/);

    const reader = await page.context().newPage();
    await compare(reader, 'CREATE TABLE mine (id int);', '');
    await visit(reader, link);
    await button(reader, 'Unfold all').click();
    expect(await changes(reader).innerText()).toBe(seen);
    await reader.getByLabel('Destination').selectOption('ClickHouse');
    await expect(changes(reader)).not.toContainText('Rivery');
    await button(reader, 'Compare my own schemas').click();
    await expect(editor(reader, 'before')).toContainText('mine');
  });

  test('thousands of changes come a page at a time, and can be searched', async ({ page }) => {
    const dump = (type: string) =>
      Array.from({ length: 3000 }, (_, at) => `CREATE TABLE t${at} (id int PRIMARY KEY, n ${type});`).join('\n');
    await open(page, 'changes');
    for (const [side, type] of [
      ['before', 'int'],
      ['after', 'text'],
    ]) {
      await page
        .getByRole('group', { name: `Schema ${side} editor` })
        .locator('[type=file]')
        .setInputFiles({ name: 'schema.sql', mimeType: 'text/plain', buffer: Buffer.from(dump(type)) });
    }
    await expect(changes(page).getByRole('article')).toHaveCount(50);
    await button(page, 'Next').click();
    await expect(changes(page)).toContainText('51–100 of 3,000 changes');
    await page.getByRole('searchbox').fill('T2999.');
    await expect(changes(page).getByRole('article')).toHaveText([/t2999\.n integer → text/]);
  });

  test('a failed download of the parser can be tried again', async ({ page, context, watch }) => {
    watch.expectedErrors.push(/Failed to load resource/);
    await context.route(/\.wasm$/, (route) => route.abort());
    await compare(page, SCHEMA, MIGRATION);
    await expect(alert(page)).toContainText('could not be downloaded');
    await context.unroute(/\.wasm$/);
    await button(page, 'Try again').click();
    await expect(changes(page)).toContainText('2 changes');
  });
});

test('two types are compared on every tool without WebAssembly', async ({ page, watch }) => {
  const result = page.getByRole('region', { name: 'What happens' });
  await open(page, 'retype');
  await expect(result.locator('[data-tool=rivery]')).toContainText('9007199254740992');
  await expectAccessible(page);
  await page.getByLabel('Type before').fill('int4');
  await page.getByLabel('Type after').fill('txet');
  await expect(alert(page)).toContainText(/After: .*Did you mean text\?/);
  await page.getByLabel('Type after').fill('text');
  await expect(result.locator('[data-tool=rivery]').getByRole('listitem').first()).toHaveText('value STRING');
  await expect(result.locator('[data-tool=peerdb]').getByRole('listitem').first()).toHaveText('value INT64');
  await button(page, 'Swap').click();
  const link = await share(page);
  await page.keyboard.press('Escape');
  await button(page, 'integer → bigint').click();
  await visit(page, link);
  await expect(result.getByRole('heading', { level: 2 })).toHaveText('text → integer');
  await page.setViewportSize(PHONE);
  await expectNoSidewaysScroll(page);
  expect(watch.requests.filter((url) => url.endsWith('.wasm'))).toEqual([]);
});

test('Rivery’s conflicts are found by cell, by key and by either spelling', async ({ page }) => {
  const winner = page.getByRole('region', { name: 'Winner' });
  const grid = page.getByRole('table');
  await open(page, 'conflict');
  await expect(grid.getByRole('button')).toHaveCount(144);
  await expect(winner).toContainText(/FLOAT wins.*9007199254740993.*9007199254740992/);
  await expectAccessible(page);

  await grid.getByRole('button', { name: /^DATE against TIMESTAMP/ }).click();
  await expect(winner).toContainText('TIMESTAMP wins');
  for (const key of ['ArrowDown', 'ArrowDown', 'End']) await page.keyboard.press(key);
  await expect(button(page, 'VARCHAR against OBJECT: no winner, unknown')).toBeFocused();
  await expect(winner).toContainText('No winner is known');

  for (const [first, second] of [
    ['int8', 'float4'],
    ['real', 'bigserial'],
  ]) {
    await page.getByLabel('One type').fill(first);
    await page.getByLabel('The other').fill(second);
    await expect(winner).toContainText('REAL wins');
    await expect(grid.getByRole('button', { pressed: true })).toHaveAccessibleName(/: REAL, lossy$/);
  }
  await page.getByLabel('The other').fill('BIGNIT');
  await expect(alert(page)).toContainText('Did you mean BIGINT?');

  await page.setViewportSize(PHONE);
  await grid.getByRole('button', { name: /^SMALLINT against INTEGER/ }).click();
  await expect(winner.getByText('INTEGER wins')).toBeInViewport();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});
