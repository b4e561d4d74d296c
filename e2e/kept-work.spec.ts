import { expect, expectAccessible, open, share, test, visit } from './fixtures';
import { button, cause, editor, NULLS, openFiles, paste, review, SHOP, saved, summary, tab } from './schema-support';

const choose = (page, label, option) => page.getByLabel(label, { exact: true }).selectOption(option);
const goTo = (page, name) => page.getByRole('link', { name, exact: true }).click();
const grid = (page) => page.getByRole('grid', { name: 'Rows' });

async function acceptNulls(page) {
  await button(cause(page, NULLS), 'Accept…').click();
  await page.keyboard.type('Zero is never real');
  await page.keyboard.press('Enter');
  await expect(cause(page, NULLS, 'Accepted')).toBeVisible();
}

async function drop(page, target, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(content)], fileName));
      return data;
    },
    [name, [...Buffer.from(bytes)]],
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

test('each tool keeps its settings, and a second key press reverts nothing', async ({ page }) => {
  await review(page);
  await button(page, 'Apply PEERDB_NULLABLE=true').press('Space');
  await page.keyboard.press('Space');
  await page.keyboard.press('Enter');
  await choose(page, 'Tool', 'Artie');
  await page.reload();
  await choose(page, 'Tool', 'PeerDB');
  await expect(button(page, /^Settings 1 changed/)).toBeVisible();
});

test('decisions outlive a newer dump, a cleared editor and the example', async ({ page }) => {
  await review(page);
  await acceptNulls(page);
  await page.keyboard.press('Enter');
  await tab(page, 'Scope');
  for (const name of ['born', 'feeling', 'customers'])
    await page.getByRole('checkbox', { name, exact: true }).uncheck();
  await page.getByRole('checkbox', { name: 'customers' }).check();
  await button(page.getByRole('group', { name: 'tables' }), 'None').click();
  await button(page.getByRole('group', { name: 'tables' }), 'All').click();
  await expect(summary(page)).toContainText('Left out: 2 columns.');
  await tab(page, 'Findings');

  const newer = `${SHOP}CREATE TABLE more (id int PRIMARY KEY);`;
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Replace the schema…').click();
  await (await chooser).setFiles({ name: 'newer.sql', mimeType: '', buffer: Buffer.from(newer) });
  await expect(summary(page)).toContainText(/3 tables.*Left out: 2 columns/);
  await button(page, 'Remove newer.sql').click();
  await expect(button(page, 'Forget them')).toBeVisible();
  await expectAccessible(page);
  await openFiles(page, { 'newest.sql': newer });
  await expect(cause(page, NULLS, 'Accepted')).toBeVisible();

  await button(page, 'Clear').click();
  await button(page, 'Review an example').click();
  await expect(cause(page, NULLS)).toBeVisible();
  await choose(page, 'Destination', 'Snowflake');
  await page.reload();
  await page.getByText('3 older').click();
  await button(page, 'Bring it back').nth(1).click();
  await expect(button(page, 'Remove newest.sql')).toBeVisible();
  await expect(cause(page, NULLS, 'Accepted')).toBeVisible();
});

test('the warning about unread input travels, and decisions on a link outlive its reopening', async ({ page }) => {
  await review(page, `${SHOP}CREATE TABEL oops ();`);
  const link = await share(page);
  await page.keyboard.press('Escape');
  await button(page, 'Export').click();
  const file = await saved(page, 'Saved review');
  await page.keyboard.press('Escape');
  const warnings = page.getByRole('region', { name: 'Warnings' });
  await openFiles(page, { 'review.json': file });
  await expect(button(page, 'Back to my schema')).toBeVisible();
  await expect(warnings).toContainText('This report is incomplete');
  await button(page, 'Export').click();
  expect(await saved(page, 'Markdown')).toContain('1 part of the input could not be read');
  await page.keyboard.press('Escape');

  await visit(page, link);
  await expect(warnings).toContainText('This report is incomplete');
  await acceptNulls(page);
  await visit(page, link);
  await expect(cause(page, NULLS)).toBeVisible();
  await button(page, 'Bring it back').click();
  await expect(cause(page, NULLS, 'Accepted')).toBeVisible();
});

for (const [screen, label, state] of [
  ['rows', 'Pasted rows', { text: 'theirs\n1' }],
  ['inference', 'Rows', { rows: '{"theirs": 1}' }],
] as const) {
  test(`a link to ${screen} leaves a way back to the reader’s own text`, async ({ page }) => {
    await open(page, screen);
    await paste(page, '{"mine": 1}', label);
    await open(page, screen, state);
    await expect(button(page, 'Back to my work')).toBeVisible();
    await choose(page, 'Destination', 'BigQuery');
    await expect(editor(page, label)).toContainText('theirs');
    await page.reload();
    await button(page, 'Bring it back').click();
    await expect(editor(page, label)).toContainText('mine');
    await button(page, 'Bring it back').click();
    await expect(editor(page, label)).toContainText('theirs');
  });
}

test('an example or Clear leaves a way back on Rows, One value and Changes', async ({ page }) => {
  await open(page, 'rows');
  await paste(page, 'CREATE TABLE mine (a int)', 'CREATE TABLE');
  await button(page, 'Try an example').click();
  await button(page, 'Bring it back').click();
  await expect(editor(page, 'CREATE TABLE')).toContainText('mine');

  await open(page, 'value');
  await page.getByLabel('Value', { exact: true }).fill('my own');
  await page.getByRole('group', { name: 'Values to try' }).getByRole('button').first().click();
  await button(page, 'Bring it back').click();
  await expect(page.getByLabel('Value', { exact: true })).toHaveValue('my own');

  await open(page, 'changes');
  await paste(page, 'CREATE TABLE mine (a int)', 'Schema before');
  await button(page, 'Clear').click();
  await button(page, 'Bring it back').click();
  await expect(editor(page, 'Schema before')).toContainText('mine');
});

test('Rows takes a drop anywhere, uses the schema’s overrides, and shows the file’s own text', async ({ page }) => {
  await review(page, 'CREATE TABLE a (id int PRIMARY KEY);');
  await button(page, 'Hide DDL').click();
  await drop(
    page,
    summary(page),
    't.sql',
    'CREATE TABLE t (id int PRIMARY KEY, n int, price money NOT NULL, day date NOT NULL);',
  );
  await button(cause(page, NULLS), /^Override/).click();
  await expect(cause(page, NULLS)).toHaveCount(0);
  await goTo(page, 'Values');
  await goTo(page, 'Rows');
  await page.setViewportSize({ width: 1280, height: 800 });
  const rows = Array.from({ length: 100 }, (_, at) => `${at};;${at ? 1 : '12,50'};${at === 69 ? 1850 : 2000}-01-01`);
  await drop(page, page.getByText('See which of your own values'), 't.csv', `id;n;price;day\n${rows.join('\n')}`);
  await expect(grid(page)).toContainText('$1,250.00 (file: 12,50)', { timeout: 60_000 });
  await expect(page.getByText('From the Schema screen: nullable_enabled=true on n.')).toBeVisible();
  const causes = page.getByRole('region', { name: 'Causes' });
  await expect(causes).toBeInViewport({ ratio: 1 });
  await expect(causes).not.toContainText(NULLS);

  await causes.getByRole('button', { name: /In day/ }).click();
  const date = grid(page).locator('td', { hasText: '1850' });
  await expect(date).toBeVisible();
  const isCut = (cell) => [...cell.querySelectorAll('.truncate')].some((part) => part.scrollWidth > part.clientWidth);
  expect(await date.evaluate(isCut)).toBe(false);

  await drop(page, grid(page), 'excel.csv', Buffer.from('id\né', 'latin1'));
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Save as CSV UTF-8');
  await expect(grid(page)).toHaveCount(0);
  await button(page, 'Show their results').click();
  await expect(grid(page)).toBeVisible();
});

test('the matrix keeps its settings over a reload elsewhere, and resets only those shown', async ({ page }) => {
  await open(page, 'matrix', { settings: { peerdb: { PEERDB_NULLABLE: 'true' } } });
  await expect(button(page, /^Settings 1 changed/)).toBeVisible();
  await goTo(page, 'Schema');
  await expect(page).toHaveURL(/#schema$/);
  await page.reload();
  await expect(editor(page)).toBeVisible();
  await goTo(page, 'Matrix');
  await expect(button(page, /^Settings 1 changed/)).toBeVisible();
  await choose(page, 'Tool', 'Artie');
  await button(page, /^Settings/).click();
  await button(page, 'Back to the defaults').click();
  await page.keyboard.press('Escape');
  await choose(page, 'Tool', 'PeerDB');
  await expect(button(page, /^Settings 1 changed/)).toBeVisible();
});
