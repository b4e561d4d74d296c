import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, expectAccessible, expectNoSidewaysScroll, PHONE, test } from './fixtures';
import { button, review, saved, tab } from './schema-support';

test('the plan follows the user’s decisions, and downloads as one archive', async ({ page }) => {
  await review(page);
  await tab(page, 'Plan');
  await expect(page.getByRole('status', { name: 'Readiness' })).toContainText('Ready with conditions.');
  const conditions = page.getByRole('region', { name: 'Conditions' });
  await expect(conditions).toContainText('customers.visits');
  await expectAccessible(page);

  await tab(page, 'Findings');
  await button(page, 'Apply PEERDB_NULLABLE=true').click();
  await tab(page, 'Plan');
  await expect(conditions).toContainText('events');
  await expect(conditions).not.toContainText('customers.visits');

  const download = page.waitForEvent('download');
  await button(page, 'Download the plan').click();
  const files = unzipSync(readFileSync(await (await download).path()));
  expect(Object.keys(files)).toEqual(['plan.md', 'source.sql', 'mirror.json', 'views.sql']);
  expect(JSON.parse(strFromU8(files['mirror.json'])).connectionConfigs.env.PEERDB_NULLABLE).toBe('true');

  await page.setViewportSize(PHONE);
  await expectNoSidewaysScroll(page);
  await page.getByRole('radio', { name: 'source.sql' }).check();
  expect(await saved(page, 'Save source.sql')).toBe(strFromU8(files['source.sql']));
});
