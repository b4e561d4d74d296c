import { BILLING } from '../test/support/billing-schema';
import { expect, expectAccessible, expectNoSidewaysScroll, PHONE, test } from './fixtures';
import { button, review, summary, tab } from './schema-support';

test('a review says what breaks, and credentials are left out with one click', async ({ page }) => {
  await review(page, BILLING);
  await expect(page.getByRole('region', { name: 'What will break in queries' })).toContainText(
    'WHERE deleted_at IS NULL matches nothing',
  );
  await expectAccessible(page);
  await button(page, /Leave out 5 columns.*credentials/).click();
  await expect(summary(page)).toContainText('Left out: 5 columns');
  await expect(page.getByRole('heading', { name: 'Likely credentials' })).toBeHidden();
});

test('the scope takes a pattern, a publication and an extension’s table', async ({ page }) => {
  await review(page, `${BILLING} CREATE PUBLICATION few FOR TABLE invoices, payments;`);
  await tab(page, 'Scope');
  await page.getByLabel('Pattern', { exact: true }).fill('nothing*');
  await button(page, 'Leave out').click();
  await expect(page.getByText('No table or column matches')).toBeVisible();
  await page.getByLabel('Pattern', { exact: true }).fill('*_notes');
  await button(page, 'Leave out').click();
  await expect(summary(page)).toContainText('Left out: 17 tables');
  await expectAccessible(page);

  await page.getByRole('checkbox', { name: 'add_on_notes', exact: true }).check();
  await expect(summary(page)).toContainText('Left out: 16 tables');
  await page.getByRole('checkbox', { name: /extensions/ }).check();
  await page.getByRole('checkbox', { name: 'partman.part_config' }).check();
  await expect(summary(page)).toContainText('114 tables');

  await page.getByLabel('Follow a publication').selectOption('few');
  await expect(summary(page)).toContainText(' 2 tables and');
});

test('a comparison gives advice, and opens a route with its best settings', async ({ page }) => {
  await review(page, BILLING);
  await tab(page, 'Compare routes');
  await expect(page.getByRole('region', { name: 'Which route suits this schema' })).toContainText('suits this schema');
  await expect(page.getByRole('region', { name: 'How the routes behave' })).toContainText('import_errors');
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await expectNoSidewaysScroll(page);
  await button(page, 'Review PeerDB → ClickHouse with its best settings').click();
  await expect(page.getByRole('region', { name: 'What will break in queries' })).not.toContainText(
    'deleted_at IS NULL',
  );
});
