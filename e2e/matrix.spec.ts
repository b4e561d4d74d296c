import { gzipSync } from 'node:zlib';
import { expect, expectAccessible, expectNoSidewaysScroll, open, PHONE, share, test, visit } from './fixtures';

const row = (page, type: string) => page.locator(`tr[data-type="${type}"]`);
const cell = (page, type: string, column: string) => row(page, type).locator(`[data-column="${column}"]`);
const search = (page) => page.getByRole('searchbox', { name: 'Search types' });
const panel = (page) => page.getByRole('region', { name: /→/ });

test.describe('without script', () => {
  test.use({ javaScriptEnabled: false });
  test('the table is in the exported page', async ({ page }) => {
    await page.goto('./');
    await expect(cell(page, 'smallint', 'ClickHouse')).toContainText('Int16');
    await expect(row(page, 'tstzmultirange')).toBeVisible();
  });
});

test('the first load has at most 300 kB of compressed script', async ({ page, watch, request }) => {
  await open(page);
  await page.waitForLoadState('networkidle');
  let size = 0;
  for (const url of new Set(watch.requests.filter((each) => each.endsWith('.js'))))
    size += gzipSync(await (await request.get(url)).body()).length;
  expect(size).toBeGreaterThan(100_000);
  expect(size).toBeLessThanOrEqual(300_000);
});

test('search takes aliases and declarations, and explains what it cannot take', async ({ page, watch }) => {
  await open(page);
  await search(page).fill('bigserial');
  await expect(row(page, 'bigint')).toBeVisible();
  await expect(row(page, 'text')).toBeHidden();
  await search(page).fill('decimal(12,3)[]');
  await expect(cell(page, 'numeric(12,3)[]', 'ClickHouse')).toContainText('Array(Decimal(12, 3))');
  await search(page).fill('numeric(2000)');
  await expect(page.getByText('must be between 1 and 1000')).toBeVisible();
  await search(page).fill('intger');
  await expect(page.getByText('intger is not built in')).toBeVisible();
  await page.getByRole('button', { name: 'Did you mean integer?' }).click();
  await cell(page, 'integer', 'ClickHouse').click();
  await expect(panel(page)).toContainText('Page and source agree');
  expect(watch.requests.filter((url) => /worker|\.wasm/.test(url))).toEqual([]);
});

test('filters, columns and settings act at once, and back and forward retrace them', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: 'page and source differ' }).click();
  await expect(row(page, 'smallint')).toBeHidden();
  await expect(cell(page, 'date', 'ClickHouse')).toContainText(/Date32.*≠ page: Date/);
  await expect(page).toHaveURL(/#1\.matrix\./);
  await page.goBack();
  await expect(row(page, 'smallint')).toBeVisible();
  await page.goForward();
  await expect(row(page, 'smallint')).toBeHidden();
  await page.getByRole('button', { name: 'page and source differ' }).click();

  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING').selectOption('true');
  await expect(cell(page, 'numeric', 'ClickHouse')).toContainText('String');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Destinations' }).click();
  await page.getByLabel('PeerDB → BigQuery').first().uncheck();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'lossy', exact: true }).click();
  await page.reload();
  await expect(row(page, 'smallint')).toBeHidden();
  await expect(cell(page, 'numeric', 'ClickHouse')).toContainText('String');
  await expect(cell(page, 'numeric', 'BigQuery')).toHaveCount(0);
});

test('a cell shows both bases, and its link opens the same elsewhere', async ({ page, context }) => {
  await open(page);
  await cell(page, 'date', 'ClickHouse').click();
  await expect(panel(page)).toContainText(/The page saysDate.*The source does \(leads\)Date32/);
  await expect(
    panel(page)
      .getByRole('link', { name: /kind\.go/ })
      .last(),
  ).toHaveAttribute('href', /blob\/[0-9a-f]{40}\//);
  await page.getByRole('radio', { name: 'Vendor’s page' }).check();
  const other = await context.newPage();
  await page.bringToFront();
  await visit(other, await share(page));
  await expect(panel(other)).toContainText('The page says (leads)');
});

test('what NULL becomes is said at the column’s head, and one click cures it', async ({ page }) => {
  await open(page);
  await expect(page.getByRole('columnheader', { name: /ClickHouse/ })).toContainText('NULL becomes 0');
  await cell(page, 'integer', 'ClickHouse').click();
  await expect(panel(page)).toContainText('If the column is nullable');
  await panel(page).getByRole('button', { name: 'Apply PEERDB_NULLABLE=true' }).click();
  await expect(panel(page)).not.toContainText('If the column is nullable');
  await expect(page.getByRole('columnheader', { name: /ClickHouse/ })).not.toContainText('NULL becomes 0');
});

test('a cell leads to its value, and the matrix is found again as it was left', async ({ page }) => {
  await open(page, 'matrix', { search: 'uuid' });
  await cell(page, 'uuid', 'Snowflake').click();
  await page.getByRole('button', { name: 'Try a value' }).click();
  await expect(page.getByLabel('Type', { exact: true })).toHaveValue('uuid');
  await expect(page.getByLabel('Destination')).toHaveValue('snowflake');
  await page.getByRole('link', { name: 'Matrix', exact: true }).click();
  await expect(panel(page)).toContainText('PeerDB → Snowflake');
});

test('a destination can be fixed, with the tools side by side', async ({ page }) => {
  await open(page);
  await page.getByRole('radio', { name: 'By destination' }).check();
  await page.getByLabel('Destination', { exact: true }).selectOption('clickhouse');
  await expect(cell(page, 'smallint', 'PeerDB')).toContainText('Int16');
  await expect(cell(page, 'smallint', 'Artie')).toContainText('Int64');
});

for (const [tool, system, declaration] of [
  ['CloudQuery', 'Arrow', 'Decimal128(12,4)'],
  ['procopy', 'Oracle', 'NUMBER(12,4)'],
  ['Rivery', 'Rivery', 'TIMESTAMP'],
]) {
  test(`${system}’s types are sources too, in the matrix and for values`, async ({ page, watch }) => {
    await open(page);
    await page.getByRole('radio', { name: tool }).check();
    await page.getByLabel('Types of').selectOption({ label: system });
    await search(page).fill(declaration);
    await row(page, declaration).getByRole('button').first().click();
    await page.getByRole('button', { name: 'Try a value' }).click();
    await expect(page.getByRole('heading', { name: `${system} holds ${declaration}` })).toBeVisible();
    expect(watch.requests.filter((url) => url.endsWith('.wasm'))).toEqual([]);
    await expect(page).toHaveURL(/#(1\.)?value/);
    await page.goBack();
    await page.getByRole('radio', { name: 'PeerDB' }).check();
    await expect(cell(page, 'smallint', 'ClickHouse')).toContainText('Int16');
  });
}

test('page against source lists the disagreements', async ({ page }) => {
  await open(page);
  await page.getByRole('radio', { name: 'Page against source' }).check();
  await expect(page.getByRole('row', { name: 'date Destination type Date Date32' })).toBeVisible();
  await search(page).fill('hstore');
  await page.getByRole('button', { name: 'hstore' }).first().click();
  await expect(panel(page)).toBeVisible();
  await expectAccessible(page);
});

test('the keyboard reaches every cell and its panel', async ({ page }) => {
  await open(page);
  await page.getByRole('columnheader').last().getByRole('button').focus();
  await page.keyboard.press('Tab');
  await expect(cell(page, 'smallint', 'ClickHouse')).toBeFocused();
  for (const key of ['ArrowDown', 'End', 'ArrowLeft', 'Home', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(panel(page).getByRole('heading')).toHaveText('integer PeerDB → Snowflake');
  await page.keyboard.press('ArrowDown');
  await expect(panel(page).getByRole('heading')).toHaveText('bigint PeerDB → Snowflake');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('button', { name: 'Try a value' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(panel(page)).toBeHidden();
  await expect(cell(page, 'bigint', 'Snowflake')).toBeFocused();
  await page.keyboard.press('Control+End');
  await expect(page.locator('.matrix-cell').last()).toBeFocused();
  await expect(page.locator('.matrix-cell').last()).toBeInViewport();
  await expect(page.getByRole('columnheader').last()).toBeInViewport();
});

test('axe finds nothing in the table, the panel or the settings', async ({ page }) => {
  await open(page, 'matrix', {
    search: 'num',
    verdicts: ['lossy', 'fails'],
    open: { type: 'numeric(50,10)', route: 'peerdb/snowflake' },
  });
  await expect(panel(page)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Settings' }).click();
  await expectAccessible(page);
});

test('a phone stacks the cells', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await open(page);
  await expectNoSidewaysScroll(page);
  await search(page).fill('hstore');
  await page.getByRole('button', { name: 'Filters' }).click();
  await page.getByRole('button', { name: 'page and source differ' }).click();
  await cell(page, 'hstore', 'Snowflake').click();
  await expect(panel(page).getByRole('heading')).toBeInViewport();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});
