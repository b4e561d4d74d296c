import type { Page } from '@playwright/test';
import { expect, expectAccessible, expectNoSidewaysScroll, open, PHONE, share, test, visit } from './fixtures';
import { tapWorker } from './worker-line';

const editor = (page: Page, name = 'Rows') => page.getByRole('textbox', { name, exact: true });
const result = (page: Page) => page.getByRole('region', { name: 'Inferred columns' });
const column = (page: Page, name: string) =>
  result(page)
    .getByRole('article')
    .filter({ has: page.getByRole('heading', { name, exact: true }) });
const byPage = (page: Page, name: string) => column(page, name).locator('[data-basis=documented]');
const bySource = (page: Page, name: string) => column(page, name).locator('[data-basis=implemented]');

function drop(page: Page, text: string) {
  return page
    .getByRole('group', { name: 'Rows editor' })
    .locator('[type=file]')
    .setInputFiles({ name: 'rows.jsonl', mimeType: 'text/plain', buffer: Buffer.from(text) });
}

test('the example shows the columns row by row, by page and by source', async ({ page, watch }) => {
  await open(page, 'inference');
  await page.getByRole('button', { name: 'Show a worked example' }).click();
  await expect(result(page).getByRole('heading')).toContainText([
    'Row 1',
    'seats',
    'gate',
    'Row 2',
    'upgrade',
    'Only nulls',
    'remark',
  ]);
  await expect(byPage(page, 'seats').first()).toContainText('int');
  await expect(bySource(page, 'seats').first()).toContainText('float');
  await expect(byPage(page, 'gate').first()).toContainText('string');
  await expect(column(page, 'upgrade')).toContainText('Its null in row 1 decides nothing');
  await expect(byPage(page, 'paid_at')).toContainText(/2025-03-09T08:15:30\.123456789\+01:00.*RFC3339Nano/);
  await expect(byPage(page, 'mailed_at')).toContainText('RFC1123Z');
  await expect(column(page, 'seats')).toContainText('Row 7 brings "two"');
  await expect(bySource(page, 'seats').last()).toContainText('fails');

  await page.getByRole('button', { name: 'seats' }).press('Enter');
  await expect(column(page, 'seats')).toContainText('In the destination: SEATS');
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  expect(watch.requests.filter((url) => url.endsWith('.wasm'))).toEqual([]);
});

test('settings and the schema change the answer, and travel in a link', async ({ page }) => {
  await open(page, 'inference');
  await editor(page).fill('{"n": 1, "<b>": 2}\n{"n": "many", "<b>": "x"}');
  await editor(page, 'Optional schema').fill('{"n": "strnig"}');
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/Did you mean "?string/);
  await editor(page, 'Optional schema').fill('{"n": "string"}');
  await expect(result(page)).toContainText('the schema decides');
  await expect(column(page, 'n')).not.toContainText('fails');
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('skipBadValues').selectOption('true');
  await expect(page.getByLabel('softDelete')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await expect(bySource(page, '<b>').last()).toContainText(/NULL.*lossy/);
  const seen = await result(page).innerText();
  await page.reload();
  await expect(result(page)).toHaveText(seen, { useInnerText: true });
  expect(page.url()).toMatch(/#inference$/);

  const link = await share(page);
  const reader = await page.context().newPage();
  await visit(reader, link);
  await expect(result(reader)).toHaveText(seen, { useInnerText: true });
});

test('a broken line is named, and the others are still read', async ({ page }) => {
  await open(page, 'inference');
  await drop(page, '\ufeff{"a": 1}\r\n{"a": oops}\r\n\r\n{"b": true}\r\n');
  await expect(page.getByRole('list', { name: 'Problems in Rows' })).toContainText('Line 2');
  await expect(result(page)).toContainText('1 row could not be read');
  await expect(result(page)).toContainText('Row 2 (line 4) decides');
});

test('200,000 rows and 3,000 keys stay out of the page, and the work can be cancelled', async ({ page }) => {
  const worker = await tapWorker(page, 'Reading the rows');
  await open(page, 'inference');
  await drop(
    page,
    Array.from({ length: 200_000 }, (_, at) => `{"id": ${at % 2 ? '"odd"' : at}, "key${at % 3000}": true}`).join('\n'),
  );
  await page.getByRole('button', { name: 'Cancel' }).click();
  await worker.release();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Cancelled.');
  await expect(result(page).getByRole('article')).toHaveCount(0);
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(result(page)).toContainText('3,001 keys in 200,000 rows');
  await expect(result(page).getByRole('article')).toHaveCount(50);
  await expect(column(page, 'id')).toContainText('And 99,998 more values that do not fit');
  await page.getByRole('searchbox').fill('key2999');
  await expect(result(page).getByRole('heading', { level: 3 })).toHaveText(['Row 3,000 decides']);
  await page.getByRole('searchbox').clear();
  await page.getByRole('button', { name: 'Has values that do not fit' }).click();
  await expect(result(page).getByRole('article')).toHaveCount(1);
});

test('values that do not fit come worst first, and all can be listed', async ({ page }) => {
  const prices = Array.from({ length: 60 }, (_, at) => (at === 44 ? '"N/A"' : at ? `"${at}"` : '5'));
  await open(page, 'inference', { rows: prices.map((price) => `{"price": ${price}}`).join('\n') });
  const misfits = page.getByText(/^Row \d+ brings/);
  await expect(misfits.first()).toHaveText('Row 45 brings');
  await page.getByRole('button', { name: 'Show more' }).click();
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect(misfits).toHaveCount(59);
});
