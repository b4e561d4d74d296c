import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { readRecording } from '../lib/probe/recording-file';
import { expect, expectAccessible, expectNoSidewaysScroll, open, PHONE, share, test, visit } from './fixtures';

const row = (page, type: string) => page.locator(`tr[data-type="${type}"]`);
const cell = (page, type: string, column: string) => row(page, type).locator(`[data-column="${column}"]`);
const search = (page) => page.getByRole('searchbox', { name: 'Search types' });
const moreOptions = (page) => page.getByRole('button', { name: 'More options' }).click();
const panel = (page) => page.getByRole('region', { name: /→/ });

test.describe('without script', () => {
  test.use({ javaScriptEnabled: false });
  test('the table is in the exported page', async ({ page }) => {
    await page.goto('./');
    await expect(cell(page, 'smallint', 'ClickHouse')).toContainText('Int16');
    await expect(row(page, 'tstzmultirange')).toBeVisible();
  });
});

test('the first load has at most 225 kB of compressed script', async ({ page, watch, request }) => {
  await open(page);
  await page.waitForLoadState('networkidle');
  let size = 0;
  for (const url of new Set(watch.requests.filter((each) => each.endsWith('.js'))))
    size += gzipSync(await (await request.get(url)).body()).length;
  expect(size).toBeGreaterThan(100_000);
  expect(size).toBeLessThanOrEqual(225_000);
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
  await expect(panel(page)).toContainText('Partly measured');
  await cell(page, 'integer', 'Snowflake').click();
  await expect(panel(page)).toContainText('only what the tool sends to it was measured');
  // The probe has no column of this length.
  await search(page).fill('varchar(7)');
  await cell(page, 'character varying(7)', 'Snowflake').click();
  await expect(panel(page)).toContainText('Its docs and code agree');
  expect(watch.requests.filter((url) => /worker|\.wasm/.test(url))).toEqual([]);
});

test('filters, columns and settings act at once, and back and forward retrace them', async ({ page }) => {
  await open(page);
  await moreOptions(page);
  await page.getByRole('button', { name: 'docs and code differ' }).click();
  await expect(row(page, 'smallint')).toBeHidden();
  await expect(cell(page, 'date', 'ClickHouse')).toContainText(/Date32.*Its docs: Date/);
  await expect(page).toHaveURL(/#1\.matrix\./);
  await page.goBack();
  await expect(row(page, 'smallint')).toBeVisible();
  await page.goForward();
  await expect(row(page, 'smallint')).toBeHidden();
  await page.getByRole('button', { name: 'docs and code differ' }).click();

  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING').selectOption('true');
  await expect(cell(page, 'numeric', 'ClickHouse')).toContainText('String');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Columns' }).click();
  await page.getByLabel('PeerDB → BigQuery').first().uncheck();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'lossy', exact: true }).click();
  await page.reload();
  await expect(row(page, 'smallint')).toBeHidden();
  await expect(cell(page, 'numeric', 'ClickHouse')).toContainText('String');
  await expect(cell(page, 'numeric', 'BigQuery')).toHaveCount(0);
});

test('a cell shows docs and code, and its link opens the same elsewhere', async ({ page, context }) => {
  await open(page);
  await cell(page, 'date', 'ClickHouse').click();
  await expect(panel(page)).toContainText(/Its docsDate.*Partly measured \(the verdict follows this\)Date32/);
  await expect(
    panel(page)
      .getByRole('link', { name: /kind\.go/ })
      .last(),
  ).toHaveAttribute('href', /blob\/[0-9a-f]{40}\//);
  await moreOptions(page);
  await page.getByRole('radio', { name: 'Its docs' }).check();
  const other = await context.newPage();
  await page.bringToFront();
  await visit(other, await share(page));
  await expect(panel(other)).toContainText('Its docs (the verdict follows this)');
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
    await page.getByLabel('Tool', { exact: true }).selectOption({ label: tool });
    await moreOptions(page);
    await page.getByLabel('Types of').selectOption({ label: system });
    await search(page).fill(declaration);
    await row(page, declaration).getByRole('button').first().click();
    await page.getByRole('button', { name: 'Try a value' }).click();
    await expect(page.getByRole('heading', { name: `${system} holds ${declaration}` })).toBeVisible();
    expect(watch.requests.filter((url) => url.endsWith('.wasm'))).toEqual([]);
    await expect(page).toHaveURL(/#(1\.)?value/);
    await page.goBack();
    await page.getByLabel('Tool', { exact: true }).selectOption('peerdb');
    await expect(cell(page, 'smallint', 'ClickHouse')).toContainText('Int16');
  });
}

test('docs against code lists the disagreements', async ({ page }) => {
  await open(page);
  await moreOptions(page);
  await page.getByRole('radio', { name: 'Docs against code' }).check();
  await expect(page.getByRole('row', { name: 'date Destination type Date Date32' })).toBeVisible();
  await search(page).fill('hstore');
  await page.getByRole('button', { name: 'hstore' }).first().click();
  await expect(panel(page)).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'hstore' }).first()).toBeFocused();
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
  await expect(page.getByRole('button', { name: 'Try a value' })).toBeVisible();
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
  await moreOptions(page);
  await page.getByRole('button', { name: 'docs and code differ' }).click();
  await cell(page, 'hstore', 'Snowflake').click();
  await expect(panel(page).getByRole('heading')).toBeInViewport();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test('a question leads to its cell, and a tool that is not listed to Measure', async ({ page }) => {
  await open(page);
  await search(page).fill('postgres numeric to snowflake artie');
  await expect(page.locator('.matrix-cell')).toHaveCount(1);
  await expect(page.getByLabel('Destination', { exact: true })).toHaveValue('snowflake');
  await search(page).press('Enter');
  await expect(panel(page).getByRole('heading')).toHaveText('numeric Artie → Snowflake');
  await search(page).fill('uuid rivery to clickhouse');
  await expect(page.getByText('We know no route from Postgres to ClickHouse by Rivery.')).toBeVisible();
  await search(page).fill('fivetran');
  await page.getByRole('link', { name: 'Measure your own pipeline' }).click();
  await expect(page).toHaveURL(/#measure/);
});

test('a cell says how well it is known, and counts rare values as its panel does', async ({ page }) => {
  await open(page, 'matrix', { by: 'destination', to: 'snowflake', search: 'jsonb' });
  await expect(cell(page, 'jsonb', 'Rivery')).toContainText('assumed');
  await cell(page, 'jsonb', 'PeerDB').click();
  const [counted] = (await cell(page, 'jsonb', 'PeerDB').innerText()).match(/\d+ rare values/);
  await expect(panel(page).locator('summary').first()).toContainText(counted);
  await cell(page, 'jsonb', 'Rivery').click();
  await expect(panel(page)).toContainText('We assume');
  await expect(panel(page)).not.toContainText('Our assumption: Our assumption');
});

test('the panel shows every difference that the list does, and shapes as WKT', async ({ page }) => {
  await open(page, 'matrix', {
    tool: 'artie',
    search: 'interval',
    open: { type: 'interval', route: 'artie/snowflake' },
  });
  await expect(panel(page).getByRole('row', { name: /Stored as.*no transform.*microseconds/ })).toBeVisible();
  await open(page, 'matrix', { view: 'disagreements', search: 'geometry' });
  await expect(page.getByRole('cell', { name: /^SRID=4326;POINT/ }).first()).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('0101000020');
});

test('a recording is the first column beside the tools of its destination', async ({ page }) => {
  const recording = readRecording(readFileSync('recordings/dlt-postgres.json', 'utf8'), 'the recording');
  await open(page, 'matrix', { by: 'destination', to: 'postgres', recording, search: 'smallint' });
  const measured = cell(page, 'smallint', 'dlt (your recording)');
  await expect(measured).toContainText('measured');
  await expect(cell(page, 'smallint', 'PeerDB')).toBeVisible();
  await measured.click();
  await expect(panel(page)).toContainText('Measured');
  await expect(panel(page)).not.toContainText('Its code');
});

test('hidden columns have a way back, and print names the filters and settings', async ({ page }) => {
  await open(page, 'matrix', { from: 'rivery', by: 'destination', hidden: ['rivery/snowflake'] });
  await page.getByRole('button', { name: 'Show all columns' }).click();
  await expect(row(page, 'TIMESTAMP')).toBeVisible();
  await open(page, 'matrix', { verdicts: ['lossy'], settings: { peerdb: { PEERDB_NULLABLE: 'true' } } });
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByText(/lossy\. Settings: PEERDB_NULLABLE=true/)).toBeVisible();
});

test('the best match and the open cell stay in view, and a low window shows rows', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await open(page, 'matrix', { open: { type: 'tsvector', route: 'peerdb/elasticsearch' } });
  await expect(panel(page)).toContainText('How we know');
  await expect(cell(page, 'tsvector', 'Elasticsearch')).toBeInViewport({ ratio: 0.9 });
  await search(page).fill('int');
  await expect(row(page, 'integer').getByRole('rowheader')).toBeInViewport();

  await page.setViewportSize({ width: 844, height: 390 });
  await open(page, 'matrix', {});
  await cell(page, 'tsvector', 'ClickHouse').click();
  await expect(panel(page).getByRole('heading')).toBeInViewport();
  await expect(cell(page, 'tsvector', 'ClickHouse')).toBeInViewport({ ratio: 0.9 });
});

test('a panel that cannot be loaded is a small message that can be closed', async ({ page, watch }) => {
  watch.expectedErrors.push(/Failed to load|ERR_FAILED/);
  await page.setViewportSize(PHONE);
  await open(page);
  await page.route(/\.js$/, (route) => route.abort());
  await cell(page, 'smallint', 'ClickHouse').click();
  await expect(panel(page).getByRole('alert')).toBeInViewport();
  await page.getByRole('button', { name: 'Close' }).click();
  await expect(panel(page)).toBeHidden();
});
