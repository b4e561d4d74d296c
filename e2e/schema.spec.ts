import { PGlite } from '@electric-sql/pglite';
import { readFragment } from '../lib/links/fragment';
import { hasShared, needsShared, readShared } from '../test/support/shared';
import { expect, expectAccessible, expectNoSidewaysScroll, open, PHONE, share, test, visit } from './fixtures';
import {
  button,
  cause,
  copied,
  editor,
  NULLS,
  openFiles,
  paste,
  review,
  SHOP,
  saved,
  summary,
  tab,
} from './schema-support';

async function expectDecisionsOnOneScreen(page) {
  await expect(cause(page, NULLS)).toBeVisible();
  await expect(summary(page)).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('region', { name: 'Needs a decision' })).toBeInViewport({ ratio: 1 });
}

test(needsShared('all that Pagila needs decided fits on one screen'), async ({ page }) => {
  test.skip(!hasShared);
  await review(page, readShared('corpus/pagila.sql'));
  await expectDecisionsOnOneScreen(page);
});

test('the example fits on one screen, and its fixes can be tried, undone and accepted', async ({ page }) => {
  await open(page, 'schema');
  expect(await copied(page, 'Copy the catalog query')).toMatch(/^WITH [^\n]+$/);
  await expectAccessible(page);
  await button(page, 'Review an example').click();
  await expectDecisionsOnOneScreen(page);
  await expect(page.getByText('TRUNCATE is not replicated')).toHaveCount(1);
  await expect(page.getByRole('region', { name: 'Only with rare values' }).getByRole('listitem')).toHaveCount(0);
  await expectAccessible(page);

  await button(page, 'Apply PEERDB_NULLABLE=true').click();
  await expect(cause(page, NULLS)).toHaveCount(0);
  await page.keyboard.press('Tab');
  await expect(button(page, 'Undo')).toBeFocused();
  await page.keyboard.press('Enter');
  await button(cause(page, NULLS), /^Override/).click();
  await expect(cause(page, NULLS)).toHaveCount(0);
  await button(cause(page, 'nullable_enabled=true', 'Column overrides'), 'Remove').click();

  await button(cause(page, NULLS), 'Accept…').click();
  await page.keyboard.type('Zero is never real');
  await page.keyboard.press('Enter');
  await expect(cause(page, NULLS, 'Accepted')).toContainText('Zero is never real');
  await page.reload();
  await button(cause(page, NULLS, 'Accepted'), 'Reopen').click();
  await expect(cause(page, NULLS)).toBeVisible();
  await button(cause(page, 'Updates erase large'), /^Copy SQL/).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain('ALTER TABLE public.senders REPLICA IDENTITY FULL;');
});

test('a column opens its answer and overrides, and the scope narrows the review', async ({ page }) => {
  await review(page);
  await tab(page, 'Columns');
  await page.getByRole('searchbox').fill('CUSTOMERS int');
  const rows = page.getByRole('table', { name: 'Columns' }).getByRole('rowheader');
  await expect(rows).toHaveText(['customers.id', 'customers.visits']);
  await button(page, 'Verdict').click();
  await expect(rows).toHaveText(['customers.visits', 'customers.id']);
  await button(page, 'customers.visits').click();
  await page.getByLabel('nullable_enabled', { exact: true }).selectOption('true');
  await expect(page.getByRole('row', { name: 'customers.visits' })).toContainText('Nullable(Int32)');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await page.getByRole('searchbox').fill('');
  await button(page, 'docs and code differ').click();
  await button(page, 'customers.born').click();
  await expect(page.getByRole('region', { name: 'customers.born' })).toContainText(/Its docs.*Its code/);

  await tab(page, 'Scope');
  await page.getByRole('checkbox', { name: 'events' }).uncheck();
  await page.getByRole('checkbox', { name: 'born' }).uncheck();
  await expect(summary(page)).toContainText('Left out: 1 table and 1 column.');
  await page.getByRole('radio', { name: 'Snapshot only' }).check();
  await expectAccessible(page);
  await tab(page, 'Findings');
  await expect(page.getByText('Nothing needs a decision.')).toBeVisible();
  await tab(page, 'Destination DDL');
  const ddl = await copied(page, 'Copy the destination DDL');
  expect(ddl).toMatch(/CREATE TABLE.*customers.*visits\W+Nullable\(Int32\)/s);
  expect(ddl).not.toMatch(/`(?:events|born)`/);
  await expectAccessible(page);
});

test('an audit that real Postgres runs in two parts ranks the review', async ({ page }) => {
  const schema = 'CREATE TABLE a (id int PRIMARY KEY, n int); CREATE TABLE b (id int PRIMARY KEY, day date NOT NULL);';
  const postgres = new PGlite();
  await postgres.exec(
    `${schema} INSERT INTO a VALUES (1, 0); INSERT INTO b VALUES (1, '9999-12-31'), (2, '9999-12-31')`,
  );
  await review(page, schema);
  for (const table of ['a', 'b']) {
    await tab(page, 'Audit');
    await page.getByLabel('Sample (%)').fill('0');
    await expect(page.getByRole('main').getByRole('alert')).toContainText('percentage above 0');
    await page.getByLabel('Sample (%)').fill('100');
    await page.getByLabel('Timeout per table (s)').fill('30');
    await button(page, /^(All|1 of 2) tables$/).click();
    await button(page, 'None').click();
    await page.getByRole('checkbox', { name: table, exact: true }).check();
    await page.keyboard.press('Escape');
    const query = await copied(page, 'Copy the audit query');
    expect(query).toContain('statement_timeout = 30000');
    const { fields, rows } = (await postgres.exec(query)).at(-1);
    const lines = [fields.map(({ name }) => name), ...rows.map(Object.values)];
    await paste(page, lines.join('\n'), 'Audit result');
    await button(page, 'Rank by these counts').click();
    await expect(cause(page, NULLS)).toContainText('none today');
  }
  await postgres.close();
  await page.reload();
  await expect(cause(page, '').first()).toContainText(/year-9999.*2 rows/);
  await tab(page, 'Audit');
  await paste(page, 'name,total\nx,1', 'Audit result');
  await button(page, 'Rank by these counts').click();
  await expect(page.getByText('This is not the audit’s result')).toBeVisible();
  await expectAccessible(page);
});

test('a link shows the same review, holds the catalog alone, and spares the reader’s schema', async ({
  page,
  browser,
}) => {
  await review(page);
  await button(cause(page, NULLS), /^Override/).click();
  await expect(cause(page, NULLS)).toHaveCount(0);
  await button(cause(page, 'Updates erase large'), 'Accept…').click();
  await page.getByLabel('Reason').fill('Names are short');
  await button(page, 'Accept').click();
  await expect(cause(page, 'Names are short', 'Accepted')).toBeVisible();
  expect(page.url()).toMatch(/#schema$/);
  const link = await share(page);
  const state = JSON.stringify(readFragment(new URL(link).hash).state);
  expect(state).toContain('customers');
  expect(state).not.toMatch(/secret|hello/);

  const other = await browser.newPage();
  await review(other, 'CREATE TABLE mine (id int PRIMARY KEY)');
  await visit(other, link);
  const shown = (on) => on.getByRole('region', { name: 'Review' });
  await expect(shown(other)).toHaveText(await shown(page).textContent());
  await other.getByLabel('Destination', { exact: true }).selectOption('Snowflake');
  await other.reload();
  await expect(other.getByLabel('Destination', { exact: true })).toHaveValue('snowflake');
  await expect(summary(other)).toContainText('2 tables and 7 columns');
  await button(other, 'Back to my schema').click();
  await expect(editor(other)).toContainText('mine');
  await expect(other.getByLabel('Destination', { exact: true })).toHaveValue('clickhouse');
  await other.close();
});

test('routes are compared, and a review is exported, saved and opened', async ({ page }) => {
  await review(page);
  await tab(page, 'Compare routes');
  await page.getByRole('radio', { name: 'Destinations of PeerDB' }).check();
  await expect(page.getByRole('row', { name: /customers.visits/ })).toContainText(NULLS);
  await expectAccessible(page);
  await button(page, 'Review PeerDB → BigQuery').click();
  await button(page, 'Export').click();
  expect(await saved(page, 'Markdown')).toContain('PeerDB → BigQuery');
  expect(await saved(page, 'CSV')).toMatch(/customers,visits,.*INT/);
  expect(JSON.parse(await saved(page, 'JSON')).tables.map(({ name }) => name)).toEqual(['customers', 'events']);
  const file = await saved(page, 'Saved review');
  await page.keyboard.press('Escape');
  await page.getByLabel('Destination', { exact: true }).selectOption('Snowflake');
  await paste(page, file.slice(0, -20));
  await expect(page.getByText('This saved review is cut short')).toBeVisible();
  await button(page, 'Clear').click();
  await openFiles(page, { 'review.json': file });
  await expect(page.getByLabel('Destination', { exact: true })).toHaveValue('bigquery');
  await expect(summary(page)).toContainText('2 tables and 7 columns');
});

test('Oracle DDL is read, and a column is given one of its allowed targets', async ({ page }) => {
  await open(page, 'schema');
  await page.getByLabel('Source', { exact: true }).selectOption('Oracle');
  await button(page, 'Review an example').click();
  await tab(page, 'Columns');
  await button(page, /scanned_at/i).click();
  const target = page.getByLabel('target', { exact: true });
  await expect(target.getByRole('option')).toHaveText(['auto', 'timestamp', 'timestamptz']);
  await target.selectOption('timestamptz');
  await expect(
    page
      .getByRole('row', { name: /scanned_at/i })
      .getByRole('cell')
      .nth(1),
  ).toHaveText(/timestamptz|with time zone/);
});

test('Values takes the schema’s enums and domains, after a reload too', async ({ page }) => {
  await review(page);
  await page.getByRole('link', { name: 'Values' }).click();
  await expect(page).toHaveURL(/#value$/);
  await page.reload();
  await page.getByLabel('Type', { exact: true }).fill('grade');
  await page.getByLabel('Value', { exact: true }).fill('1.25');
  await expect(page.getByRole('status', { name: 'Reading' })).toContainText('1.3', { timeout: 100_000 });
  await page.getByLabel('Type', { exact: true }).fill('mood');
  await page.getByLabel('Value', { exact: true }).fill('glad');
  await expect(page.getByRole('status', { name: 'Reading' })).toContainText('glad');
});

test('it works at phone width, and prints unfolded with every column', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await review(page, `${SHOP}CREATE TABLE "<img src=x>" ("${'long'.repeat(15)}" int);`);
  for (const name of ['Columns', 'Scope', 'Audit', 'Destination DDL', 'Compare routes', 'Findings']) {
    await tab(page, name);
    await expect(page.getByRole('tabpanel', { name })).toBeVisible();
    await expectNoSidewaysScroll(page);
  }
  await expectAccessible(page);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('article').getByRole('row')).toHaveCount(9);
  await expect(page.getByRole('article')).toContainText('<img src=x>');
  await expect(page.getByRole('article')).toContainText('ALTER TABLE public.customers REPLICA IDENTITY FULL;');
  await expect(page.getByRole('button')).toHaveCount(0);
});
