import { expect, open, PHONE, test } from './fixtures';
import { review, tab } from './schema-support';

const overflows = (element) => element.scrollWidth > element.clientWidth;

test('a long table name gives way to its column, and Compare routes prints whole', async ({ page }) => {
  await review(page, 'CREATE TABLE customer_loyalty_programme_enrolments (id int PRIMARY KEY, enrolled_on date);');
  await tab(page, 'Columns');
  expect(await page.getByText('.enrolled_on', { exact: true }).evaluate(overflows)).toBe(false);

  await tab(page, 'Compare routes');
  await page.getByRole('radio', { name: 'Destinations of PeerDB' }).check();
  await expect(page.getByRole('columnheader', { name: 'PeerDB → BigQuery' })).toBeVisible();
  // The width of an A4 page inside its margins.
  await page.setViewportSize({ width: 718, height: 1000 });
  await page.emulateMedia({ media: 'print' });
  for (const name of ['Columns by verdict', 'Where the routes differ'])
    expect(await page.getByRole('region', { name }).evaluate(overflows), name).toBe(false);
});

test('a value link opens on its answer on a phone, and an Arrow day count shows its date', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await open(page, 'value', { from: 'arrow', type: 'Date32', value: '-43829' });
  const reading = page.getByRole('status', { name: 'Reading' });
  await expect(reading).toContainText('1850-01-01');
  await expect(reading).toBeInViewport();
});
