import { expect, expectAccessible, open, test } from './fixtures';

const goTo = (page, name) => page.getByRole('link', { name, exact: true }).click();
const destination = (page) => page.getByLabel('Destination', { exact: true });
const tool = (page) => page.getByLabel('Tool', { exact: true });
const columns = (page) => page.locator('tr[data-type=smallint] .matrix-cell');

test('a destination and tools that are picked once hold on every screen and over a reload', async ({ page }) => {
  await open(page);
  await destination(page).selectOption('snowflake');
  await page.getByRole('button', { name: 'Tools: all' }).click();
  await page.getByRole('checkbox', { name: 'Artie' }).check();
  await page.getByRole('checkbox', { name: 'Rivery' }).check();
  await expect(columns(page)).toHaveCount(2);
  await page.keyboard.press('Escape');

  await goTo(page, 'Check my schema');
  await expect(tool(page)).toHaveValue('artie');
  await expect(destination(page)).toHaveValue('snowflake');
  await goTo(page, 'Values');
  await page.reload();
  await expect(page.getByRole('region', { name: 'What arrives' })).toContainText('Rivery → Snowflake');
  await expect(page.getByRole('region', { name: 'What arrives' })).not.toContainText(/PeerDB →|→ BigQuery/);
  await goTo(page, 'Rows');
  await expect(tool(page)).toHaveValue('artie');
  await goTo(page, 'Changes');
  await expect(destination(page)).toHaveValue('snowflake');

  await page.getByRole('button', { name: 'My tools' }).click();
  await page.getByLabel('My destination', { exact: true }).selectOption('redshift');
  await expect(destination(page)).toHaveValue('redshift');
  await expectAccessible(page);
  await goTo(page, 'Matrix');
  await expect(destination(page)).toHaveValue('redshift');
  await open(page);
  await expect(destination(page)).toHaveValue('redshift');
  await expect(columns(page)).toHaveCount(2);

  await test.step('a link opens what it holds', async () => {
    await open(page, 'matrix', {});
    await expect(tool(page)).toHaveValue('peerdb');
    await expect(columns(page)).toHaveCount(5);
    await open(page, 'value', { type: 'numeric', value: '1234.567890123456789012341234' });
    await expect(destination(page)).toHaveValue('');
    await expect(tool(page)).toHaveValue('');
  });
});

test('a tool’s extras are reached from that tool, and lead back to it', async ({ page }) => {
  await open(page);
  await tool(page).selectOption('rivery');
  await goTo(page, 'Which type wins when a column changes');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('conflict');
  await page.getByRole('banner').getByRole('button', { name: 'Rivery', exact: true }).click();
  await expect(tool(page)).toHaveValue('rivery');
});
