import { readFileSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import Papa from 'papaparse';
import { expect, test } from './fixtures';

const sqlOf = async (page, name) => {
  const field = page.getByRole('textbox', { name, exact: true });
  await expect(page.getByRole('button', { name: `Download ${name}` })).toBeEnabled();
  return field.inputValue();
};

const csvFile = (rows) => ({ name: 'result.csv', mimeType: 'text/csv', buffer: Buffer.from(Papa.unparse(rows)) });

test('the steps lead from the probe to a recording, with Postgres as its own destination', async ({ page }) => {
  const db = await PGlite.create();
  await db.exec("SET TimeZone = 'UTC'");
  await page.goto('./#measure');
  await page.getByLabel('Tool', { exact: true }).fill('Cut to seconds');
  await page.getByLabel('Destination').selectOption('postgres');
  await db.exec(await sqlOf(page, 'setup.sql'));
  const { rows } = await db.query(
    `SELECT table_name, column_name FROM information_schema.columns
     WHERE table_schema = 'typeatlas_probe' AND data_type = 'timestamp without time zone'`,
  );
  for (const { table_name: table, column_name: column } of rows)
    await db.exec(`UPDATE typeatlas_probe.${table} SET ${column} = date_trunc('second', ${column})`);

  await expect(page.getByRole('textbox', { name: 'columns.sql' })).toHaveValue(/pg_/);
  const open = page.getByLabel('Open a file…');
  await open.first().setInputFiles(csvFile((await db.query(await sqlOf(page, 'columns.sql'))).rows));
  const values = (await db.query(await sqlOf(page, 'values.sql'))).rows;
  await db.close();

  await open.last().setInputFiles(csvFile(values.slice(0, -5)));
  await page.getByRole('button', { name: 'Make the recording' }).click();
  await expect(page.getByRole('alert').filter({ hasText: 'The second result' })).toBeVisible();

  await open.last().setInputFiles(csvFile(values));
  await expect(page.getByRole('region', { name: 'Earlier work' })).toBeVisible();
  await page.getByRole('button', { name: 'Make the recording' }).click();
  await expect(page.getByRole('heading', { name: 'Cut to seconds → PostgreSQL' })).toBeVisible();
  const [worst] = await page.locator('dd').allTextContents();
  expect(worst).toContain('timestamp without time zone');
  expect(worst).not.toContain('integer');
});

test('a recording opens from its file, stays over a reload, and becomes the route of a review', async ({ page }) => {
  await page.goto('./#measure');
  const open = page.locator('input[aria-label="Open a recording…"]');
  const text = readFileSync('recordings/dlt-duckdb.json');
  await open.setInputFiles({ name: 'cut.json', mimeType: 'application/json', buffer: text.subarray(0, 5000) });
  await expect(page.getByRole('alert').filter({ hasText: 'cut.json is cut short' })).toBeVisible();
  await open.setInputFiles('recordings/dlt-duckdb.json');
  await expect(page.getByRole('heading', { name: /dlt → DuckDB/ })).toBeVisible();
  await page.reload();
  await page.getByRole('button', { name: 'Show it in the matrix' }).click();
  await expect(page.getByRole('columnheader').nth(1)).toContainText('dlt');
  await page.goBack();
  await page.getByRole('button', { name: 'Check my schema with it' }).click();
  await page
    .getByRole('button', { name: /example/i })
    .first()
    .click();
  await expect(page.getByText(/recording of \d{4}/).first()).toBeVisible();
});
