// The user's path, in Chromium and in Firefox. These use nothing that only one browser's driver has.

import { expect, test } from '@playwright/test';

const SCHEMA = 'CREATE TABLE invoices (id bigint PRIMARY KEY, total numeric, deleted_at timestamptz);';

const goTo = (page, name) => page.getByRole('navigation', { name: 'Screens' }).getByRole('link', { name }).click();

async function start(page, address = './') {
  await page.goto(address);
  await expect(page.locator('main')).toHaveAttribute('aria-busy', 'false');
}

async function type(page, name, text) {
  await page.getByRole('textbox', { name, exact: true }).click();
  await page.keyboard.type(text);
}

test('a question in the search opens its cell, whose address opens it again', async ({ page }) => {
  await start(page);
  await page.getByRole('searchbox').fill('postgres numeric to clickhouse peerdb');
  await expect(page.locator('.matrix-cell').first()).toContainText('Decimal(76, 38)');
  await page.keyboard.press('Enter');
  const heading = page.getByRole('heading', { name: 'numeric PeerDB → ClickHouse' });
  await expect(heading).toBeVisible();
  await expect(page).toHaveURL(/#1\.matrix\./);
  await page.reload();
  await expect(heading).toBeVisible();
});

test('a reference page answers, and leads into the explorer', async ({ page }) => {
  await page.goto('./reference/');
  await page.getByRole('link', { name: 'date', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Postgres date to ClickHouse' })).toBeVisible();
  await page.locator('#clickhouse-peerdb').getByRole('link', { name: 'Open in the explorer' }).click();
  await expect(page.getByRole('heading', { name: 'date PeerDB → ClickHouse' })).toBeVisible();
});

test('a schema is reviewed, fixed and planned, and stays over a reload', async ({ page }) => {
  await start(page);
  await page.getByRole('link', { name: 'Check my schema' }).click();
  await type(page, 'Schema', SCHEMA);
  await expect(page.getByText('deleted_at IS NULL').first()).toBeVisible();
  await page.getByRole('button', { name: 'Apply PEERDB_NULLABLE=true' }).click();
  await expect(page.getByText('deleted_at IS NULL')).toHaveCount(0);
  await page.reload();
  await page.getByRole('tab', { name: 'Audit' }).click();
  await expect(page.getByRole('textbox', { name: /audit query/ })).toHaveValue(/lock_timeout/);
  await page.getByRole('tab', { name: 'Plan' }).click();
  await expect(page.getByRole('status', { name: 'Readiness' })).toContainText('Ready');
});

test('a value goes through Postgres', async ({ page }) => {
  await start(page);
  await goTo(page, 'Values');
  await page.getByLabel('Type', { exact: true }).fill('int[]');
  await page.getByRole('textbox', { name: 'Value', exact: true }).fill('ARRAY[1,NULL]');
  await expect(page.getByText('Read as a SQL array.')).toBeVisible({ timeout: 90_000 });
});

test('a migration is checked, and a sync verified', async ({ page }) => {
  await start(page);
  await goTo(page, 'Changes');
  await page.getByRole('button', { name: /example/ }).click();
  await expect(page.getByText(/old rows/i).first()).toBeVisible();
  await goTo(page, 'Verify');
  await page.getByRole('button', { name: 'Show a worked example' }).click();
  await expect(page.getByRole('status', { name: 'Outcome' })).toContainText('2 unexplained', { timeout: 90_000 });
});
