import { DuckDBInstance } from '@duckdb/node-api';
import { readFragment } from '../lib/links/fragment';
import { expect, expectAccessible, expectNoSidewaysScroll, open, PHONE, share, test, visit } from './fixtures';
import { tapWorker } from './worker-line';

const grid = (page) => page.getByRole('grid', { name: 'Rows' });
const cell = (page, row: number, column: number) =>
  grid(page).locator(`[aria-rowindex="${row + 1}"] [aria-colindex="${column + 1}"]`);
const rowNumbers = (page) => grid(page).getByRole('rowheader');
const counts = (page) => page.getByRole('status', { name: 'Counts' });
const editor = (page, name = 'Pasted rows') => page.getByRole('textbox', { name, exact: true });
const table = (page) => page.getByLabel('Table', { exact: true });
const alert = (page) => page.getByRole('main').getByRole('alert');

function openFile(page, name: string, content: string | Buffer) {
  const input = page.getByRole('group', { name: 'Pasted rows editor' }).locator('input[type=file]');
  return input.setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

test('the example: causes, cells, keys, a fix, Parquet and a phone', async ({ page }) => {
  await open(page, 'rows');
  await expect(page.getByRole('button', { name: 'Try an example' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Try an example' }).click();
  await expect(cell(page, 2, 2)).toHaveText('empty string');
  await expect(cell(page, 3, 2)).toHaveText('lossy: NULL→empty string');
  await expect(page.getByRole('list', { name: 'Problems in Pasted rows' })).toContainText(
    'Line 7 Row 6, column born: date/time field value out of range',
  );

  await test.step('filters', async () => {
    await page.getByLabel('Only damaged rows').check();
    await expect(rowNumbers(page)).toHaveText(['3', '4', '5', '6']);
    await page.getByRole('button', { name: /NULL becomes 0.*2 cells/ }).click();
    await expect(rowNumbers(page)).toHaveText(['3']);
    await page.getByRole('button', { name: 'Apply PEERDB_NULLABLE=true' }).click();
    await expect(rowNumbers(page)).toHaveCount(7);
    await expect(cell(page, 3, 2)).toHaveText('NULL');
  });
  await test.step('the keyboard', async () => {
    await expect(grid(page)).toBeFocused();
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter'])
      await page.keyboard.press(key);
    const panel = page.getByRole('region', { name: /Row 4, born/ });
    await expect(panel).toContainText(/1900-01-01 by its code.*1970-01-01 by its docs.*How we know/);
    await expectAccessible(page);
    await grid(page).press('ArrowDown');
    await page.keyboard.press('ArrowDown');
    await expect(page.getByRole('region', { name: /Row 6, born/ })).toContainText('out of range');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('region', { name: /Row 6/ })).toBeHidden();
    await expect(grid(page)).toBeFocused();
  });
  await test.step('a Parquet file that DuckDB reads', async () => {
    await page.getByRole('button', { name: 'procopy → Parquet' }).click();
    await page.getByRole('button', { name: 'Parquet file…' }).click();
    const account = page.getByRole('list', { name: 'What differs in the file' });
    await expect(account).toContainText('scores is left out.');
    await expect(account).toContainText('In born, 1 cell is NULL (row 6).');
    await expectAccessible(page);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Download loans.parquet' }).click(),
    ]);
    const duckdb = await (await DuckDBInstance.create()).connect();
    const read = await duckdb.runAndReadAll('SELECT id, borrower, balance::text FROM read_parquet($1) LIMIT 3', [
      await download.path(),
    ]);
    expect(read.getRows()).toEqual([
      [1, 'Ada', '1200.500000000'],
      [2, '', '80.000000000'],
      [3, null, null],
    ]);
    await page.keyboard.press('Escape');
  });
  await page.setViewportSize(PHONE);
  await cell(page, 1, 2).click();
  await expect(page.getByRole('region', { name: /Row 1, borrower/ })).toBeInViewport();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test('rows meet their table, and bad input is named', async ({ page }) => {
  await open(page, 'rows');
  await editor(page).fill('{"ID": 9007199254740993, "at": "2024-07-01 12:00"}\n{"ID": 2, "at": ');
  await expect(page.getByText('These rows need a table')).toBeVisible();
  await editor(page, 'CREATE TABLE').fill(
    'CREATE TABLE a (id int8, at timestamptz); CREATE TABLE b (id int8, at timestamptz); CREATE TABLE c (note text);',
  );
  await expect(page.getByText('fit several tables alike')).toBeVisible();
  await table(page).selectOption({ label: 'c' });
  await expect(alert(page)).toContainText('The table c has none of these columns');
  await table(page).selectOption({ label: 'b' });
  await expect(cell(page, 1, 1)).toHaveText('9007199254740993');
  await expect(page.getByRole('list', { name: 'Problems in Pasted rows' })).toContainText('Line 2');
  await page.getByLabel('Session time zone').fill('Europe/Nowhere');
  await expect(alert(page)).toContainText('Europe/Nowhere');
  await page.getByLabel('Session time zone').fill('Europe/Berlin');
  await expect(cell(page, 1, 2)).toHaveText('2024-07-01T10:00:00Z');
  await openFile(page, 'wide.csv', Buffer.from('\ufeffid\n1', 'utf16le'));
  await expect(alert(page)).toContainText('wide.csv is not UTF-8');
  await page.reload();
  await expect(cell(page, 1, 2)).toHaveText('2024-07-01T10:00:00Z');
});

test('the Schema screen’s tables serve', async ({ page }) => {
  await open(page, 'schema');
  await page
    .locator('.cm-content')
    .fill("CREATE TYPE mood AS ENUM ('glad'); CREATE TABLE a (x int); CREATE TABLE moods (m mood, n int);");
  await expect(page.getByRole('button', { name: 'Share' })).toBeEnabled();
  await page.getByRole('link', { name: 'Values' }).click();
  await page.getByRole('link', { name: 'Rows', exact: true }).click();
  await editor(page).fill('  m   | n\n------+---\n glad | 1\n sad  | 2\n(2 rows)');
  await expect(table(page).locator('option:checked')).toHaveText('moods');
  await expect(cell(page, 2, 1)).toContainText('invalid input value for enum');
});

test('a dump brings its tables, and its link holds one of them', async ({ page, context }) => {
  await open(page, 'rows');
  const dump = `SET client_encoding = 'UTF8';
CREATE TABLE public.notes (id integer NOT NULL, body text DEFAULT 'a private default');
CREATE TABLE public.users (password text);
COPY public.users (password) FROM stdin;\nhunter2\n\\.
COPY public.notes (id, body) FROM stdin;\n1\t<b>bold</b>\n2\t\\N\n\\.\n`;
  await openFile(page, 'dump.sql', dump);
  await expect(cell(page, 1, 1)).toHaveText('hunter2');
  await table(page).selectOption({ label: 'notes' });
  await expect(cell(page, 1, 2)).toHaveText('<b>bold</b>');
  const link = await share(page);
  await expect(page.getByRole('dialog')).toContainText('the one table notes, all its rows');
  expect(JSON.stringify(readFragment(new URL(link).hash))).not.toMatch(/hunter2|users|private/);
  const other = await context.newPage();
  await visit(other, link);
  await expect(cell(other, 1, 2)).toHaveText('<b>bold</b>');
  await expect(counts(other)).toHaveText((await counts(page).textContent()) ?? '');
});

test('many rows and many columns: progress, Cancel, and only the cells in view', async ({ page }) => {
  const worker = await tapWorker(page, 'Postgres is reading');
  await open(page, 'rows');
  const dumpOf = (height: number, width: number) => {
    const columns = Array.from({ length: width }, (_, at) => `c${at} ${at ? 'numeric' : 'date'}`);
    const rows = Array.from({ length: height }, (_, row) =>
      columns.map((_, at) => (at ? `${row + 1}.${at}e0` : row === height - 2 ? '1850-01-01' : '2024-01-01')).join('\t'),
    );
    return `CREATE TABLE t (${columns});\nCOPY t FROM stdin;\n${rows.join('\n')}\n\\.\n`;
  };
  await openFile(page, 'long.sql', dumpOf(100_000, 10));
  await expect(page.getByText('Postgres is reading the rows…')).toBeVisible({ timeout: 60_000 });
  await page.getByRole('button', { name: 'Cancel' }).click();
  await worker.release();
  await expect(alert(page)).toContainText('Cancelled.');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(counts(page)).toContainText('100,000 rows', { timeout: 90_000 });
  await expect(cell(page, 1, 2)).toHaveText('1.1');
  await grid(page).press('Control+End');
  await expect(cell(page, 100_000, 10)).toHaveText('100000.9');
  await expect(cell(page, 100_000, 10)).toBeInViewport({ ratio: 0.9 });
  expect(await grid(page).locator('td').count()).toBeLessThan(400);
  await page.getByLabel('Only damaged rows').check();
  await expect(rowNumbers(page)).toHaveText(['99,999']);

  await test.step('another route casts nothing again', async () => {
    await worker.takeLabels();
    await page.getByLabel('Destination').selectOption('postgres');
    await expect(page.getByText('No row has such a cell.')).toBeVisible();
    expect(new Set(await worker.takeLabels())).toEqual(new Set(['Converting…']));
    await page.getByLabel('Only damaged rows').uncheck();
  });

  await openFile(page, 'wide.sql', dumpOf(30, 1500));
  await expect(counts(page)).toContainText('30 rows');
  await expect(grid(page)).toHaveAttribute('aria-rowcount', '31');
  await grid(page).press('Control+End');
  await expect(cell(page, 30, 1500)).toHaveText('30.1499');
  expect(await grid(page).locator('td').count()).toBeLessThan(400);
});

test('a new worker carries on where a crashed one stopped', async ({ page, watch }) => {
  watch.expectedErrors.push(/a crash/);
  await open(page, 'rows');
  await page.getByRole('button', { name: 'Try an example' }).click();
  await expect(cell(page, 1, 2)).toHaveText('Ada');
  const [worker] = page.workers();
  await Promise.all([
    worker.waitForEvent('close'),
    worker.evaluate(() => void setTimeout(() => reportError(new Error('a crash')), 50)),
  ]);
  await cell(page, 4, 3).click();
  await expect(page.getByRole('region', { name: /Row 4, born/ })).toContainText('1900-01-01');
});
