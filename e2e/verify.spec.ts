import { readFragment } from '../lib/links/fragment';
import { expect, expectAccessible, expectNoSidewaysScroll, open, PHONE, test, visit } from './fixtures';
import { review } from './schema-support';

const outcome = (page) => page.getByRole('status', { name: 'Outcome' });
const editor = (page, side: string) => page.getByRole('textbox', { name: `Result from the ${side}`, exact: true });
const sql = (page, side: string) => page.getByRole('textbox', { name: `SQL for the ${side}` });
const toVerify = (page) =>
  page.getByRole('navigation', { name: 'Screens' }).getByRole('link', { name: 'Verify' }).click();

function openFile(page, side: string, content: string) {
  const input = page.getByRole('group', { name: `Result from the ${side} editor` }).getByLabel('Open a file…');
  return input.setInputFiles({ name: 'rows.csv', mimeType: 'text/csv', buffer: Buffer.from(content) });
}

test('the example lists the unexplained first, and its rows enter a link only by choice', async ({ page }) => {
  await open(page, 'verify');
  await page.getByRole('button', { name: 'Show a worked example' }).click();
  await expect(outcome(page)).toContainText('2 unexplained differences, and 5 with a known cause.', {
    timeout: 90_000,
  });
  await expect(page.getByRole('region', { name: 'Unexplained' }).getByRole('row')).toHaveText([
    /Key/,
    /4total1200.00120/,
    /5The row is missing/,
  ]);
  await expect(page.getByRole('table', { name: 'The sum of total' })).toContainText(
    'Old versions of a row stay in the table+200',
  );
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Share' }).click();
  const link = page.getByRole('textbox', { name: 'Link' });
  const shared = async () => JSON.stringify(readFragment(new URL(await link.inputValue()).hash));
  expect(await shared()).not.toContain('99.9');
  await page.getByLabel('Include the pasted results and rows').check();
  await expect.poll(shared).toContain('99.9');
  await visit(page, await link.inputValue());
  await page.setViewportSize(PHONE);
  await expect(outcome(page)).toContainText('2 unexplained differences');
  await expectNoSidewaysScroll(page);
});

test('it follows the Schema screen through the three steps', async ({ page }) => {
  await review(page, 'CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL);');
  await page.getByLabel('Destination', { exact: true }).selectOption('snowflake');
  await toVerify(page);
  await expect(sql(page, 'destination')).toHaveValue(/docs of Snowflake, and was not run there/);
  const listed = [
    'ID,"NUMBER(38,0)"',
    'N,"NUMBER(38,0)"',
    'OLD_N,TEXT',
    '_PEERDB_IS_DELETED,BOOLEAN',
    '_PEERDB_SYNCED_AT,TIMESTAMP_NTZ',
  ];
  await editor(page, 'destination').fill(
    `TABLE_SCHEMA,TABLE_NAME,COLUMN_NAME,COLUMN_TYPE,RESULT_ROWS\n${listed.map((row) => `PUBLIC,T,${row},5\n`).join('')}`,
  );
  await expect(page.getByRole('table', { name: 'Differences' }).getByRole('row')).toHaveText([
    /Difference/,
    /t\.OLD_N.*rename/,
  ]);

  await page.getByRole('radio', { name: '2. Totals' }).check();
  await expect(sql(page, 'source')).toHaveValue(/Totals of the source/);
  const [id] = /t\d+(?=' AS table_key)/.exec(await sql(page, 'source').inputValue());
  for (const [side, sum] of [
    ['source', 7],
    ['destination', 9],
  ]) {
    const rows = `${side},${id},start,x2z,2\n${side},${id},n12x4,x1x0x1200x0x${sum}z,2\n`;
    await editor(page, side).fill(`typeatlas_side,table_key,key_range,totals,result_rows\n${rows}`);
  }
  await expect(page.getByRole('table', { name: 'Totals of t' })).toContainText('Sum of n79+2 unexplained');
  await page.getByRole('button', { name: 'Compare the rows of these ranges' }).click();
  await expect(sql(page, 'source')).toHaveValue(/id BETWEEN 1200 AND 1299/);

  await editor(page, 'source').fill('ID,N,_PEERDB_IS_DELETED\n1200,9,false\n');
  await editor(page, 'destination').fill('id,n\n1200,7\n');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('swapped');
  await expect(outcome(page)).toBeHidden();
});

test('a large comparison shows its progress, and can be cancelled', async ({ page }) => {
  await review(page, 'CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL);');
  await toVerify(page);
  await page.getByRole('radio', { name: '3. Rows' }).check();
  const rows = `id,n\n${Array.from({ length: 600_000 }, (_, id) => `${id},1\n`).join('')}`;
  await openFile(page, 'source', rows);
  await openFile(page, 'destination', rows);
  await expect(page.getByRole('progressbar')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Cancelled.');
  await expect(outcome(page)).toBeHidden();
});
