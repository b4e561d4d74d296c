import { makeTable, tableToIPC } from 'apache-arrow';
import { expect, expectAccessible, expectNoSidewaysScroll, open, PHONE, share, test, visit } from './fixtures';

const cell = (page, row: number, column: number) =>
  page.getByRole('grid').locator(`[aria-rowindex="${row + 1}"] [aria-colindex="${column + 1}"]`);
const alert = (page) => page.getByRole('main').getByRole('alert');

const counting = (rows: number) =>
  tableToIPC(makeTable({ n: BigInt64Array.from({ length: rows }, (_, at) => 2n ** 53n + BigInt(at)) }), 'stream');

function openFile(page, name: string, bytes: Uint8Array) {
  return page
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) });
}

test('the example shows its schema and rows, with no WebAssembly, and can be shared', async ({
  page,
  context,
  watch,
}) => {
  await open(page, 'arrow');
  await page.getByRole('button', { name: 'Try an example' }).click();
  await expect(cell(page, 5, 2)).toContainText('18446744073709551615');
  await expect(cell(page, 1, 3)).toContainText(/2024-05-01T09:00:00Z its code 2024-05-01.09:00:00\.000000000 its docs/);
  await page.getByLabel('Destination').selectOption('clickhouse');
  const field = page.getByRole('region', { name: 'Schema' }).getByRole('listitem').filter({ hasText: 'pulses' });
  await expect(field).toContainText(/Uint64 → (Nullable\()?UInt64/);
  await field.locator('summary').press('Enter');
  await expect(field).toContainText('How we know');
  await cell(page, 5, 2).click();
  await expect(page.getByRole('region', { name: /Row 5, pulses/ })).toContainText('CloudQuery → ClickHouse');
  await expectAccessible(page);
  expect(watch.requests.filter((url) => url.endsWith('.wasm'))).toEqual([]);

  const link = await share(page);
  const other = await context.newPage();
  await other.setViewportSize(PHONE);
  await visit(other, link);
  await expect(cell(other, 5, 1)).toHaveText('Zürich');
  await expect(other.getByLabel('Destination')).toHaveValue('clickhouse');
  await expectNoSidewaysScroll(other);
  await expectAccessible(other);
});

test('a dropped stream opens and outlasts a reload, and a bad file is named', async ({ page }) => {
  await open(page, 'arrow');
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], 'few.arrows'));
      return transfer;
    },
    [...counting(3)],
  );
  await page.getByRole('group', { name: 'Arrow file' }).dispatchEvent('drop', { dataTransfer });
  await expect(cell(page, 2, 1)).toContainText('9007199254740993');
  await page.reload();
  await expect(cell(page, 2, 1)).toContainText('9007199254740993');
  await openFile(page, 'rows.csv', Buffer.from('a,b\n1,2\n'));
  await expect(alert(page)).toContainText('rows.csv is not an Arrow IPC file');
  await openFile(page, 'cut.arrows', counting(3).slice(0, -20));
  await expect(alert(page)).toContainText(/cut\.arrows is .*cut short/);
});

test('a file taller than a browser lays out scrolls to its end, and is too large to keep', async ({ page }) => {
  await open(page, 'arrow');
  await openFile(page, 'many.arrows', counting(500_000));
  await expect(cell(page, 1, 1)).toContainText('9007199254740992');
  await page.getByRole('grid').press('Control+End');
  await expect(cell(page, 500_000, 1)).toContainText('9007199255240991');
  await expect(cell(page, 500_000, 1)).toBeInViewport({ ratio: 0.9 });
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(alert(page)).toContainText('too large for a link');
  await page.reload();
  await expect(page.getByText('many.arrows is too large to keep over a reload')).toBeVisible();
});
