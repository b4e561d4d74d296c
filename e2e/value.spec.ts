import { randomBytes } from 'node:crypto';
import { packCatalog } from '../lib/links/catalog';
import { readFragment } from '../lib/links/fragment';
import { expect, expectAccessible, expectNoSidewaysScroll, open, PHONE, share, test, visit } from './fixtures';
import { tapWorker } from './worker-line';

const typeField = (page) => page.getByLabel('Type', { exact: true });
const valueField = (page) => page.getByLabel('Value', { exact: true });
const reading = (page) => page.getByRole('status', { name: 'Reading' });
const outcome = (page, route: string) =>
  page.getByRole('article').filter({ hasText: new RegExp(route.replaceAll(' ', '\\s')) });
const alert = (page) => page.getByRole('main').getByRole('alert');

async function enter(page, type: string, value: string) {
  await typeField(page).fill(type);
  await valueField(page).fill(value);
}

test('it opens with a worked example, the harmful first, and no WebAssembly', async ({ page, watch }) => {
  await open(page, 'value');
  // Snowflake keeps 20 of the 24 decimals.
  await expect(outcome(page, 'PeerDB → Snowflake').locator('mark').first()).toHaveText('1234');
  await expect(page.getByRole('article').first().getByRole('heading')).toContainText(/lossy|fails/);
  await expect(page.getByRole('article').last().getByRole('heading')).toContainText('exact');
  expect(watch.requests.filter((url) => url.endsWith('.wasm'))).toEqual([]);
  await outcome(page, 'PeerDB → Snowflake').locator('summary', { hasText: 'PeerDB → Snowflake' }).press('Enter');
  await expect(outcome(page, 'PeerDB → Snowflake')).toContainText('How we know');
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test('values go through real Postgres', async ({ page }) => {
  const worker = await tapWorker(page, 'Downloading Postgres');
  await open(page, 'value');
  await test.step('a literal, with the download announced', async () => {
    await enter(page, 'int[]', 'ARRAY[1,NULL]');
    await expect(page.getByText(/Downloading Postgres…/)).toBeVisible();
    await worker.release();
    await expect(reading(page)).toHaveText('{1,NULL}Read as a SQL array.');
  });
  await test.step('a refusal', async () => {
    await enter(page, 'varchar(3)', 'too long a text');
    await expect(alert(page)).toContainText('value too long for type character varying(3)');
    await typeField(page).fill('intger');
    await expect(alert(page)).toContainText('Did you mean integer?');
    await expect(valueField(page)).toHaveValue('too long a text');
  });
  await test.step('what cannot be seen is shown, and markup stays text', async () => {
    await enter(page, 'text', '<b>a</b>\u200b\n ');
    await expect(reading(page)).toHaveText('<b>a</b>‹U+200B›↵·');
    await valueField(page).fill('');
    await expect(reading(page)).toHaveText('empty string');
  });
  await test.step('an awkward value, one click away', async () => {
    await typeField(page).fill('date');
    await page.getByRole('button', { name: 'Year 9999' }).click();
    await expect(outcome(page, 'PeerDB → ClickHouse')).toContainText('2299-12-31');
  });
  await test.step('NULL, its cure, and NOT NULL', async () => {
    await typeField(page).fill('integer');
    await page.getByRole('button', { name: 'NULL', exact: true }).click();
    await page.getByLabel('Tool', { exact: true }).selectOption('peerdb');
    await page.getByLabel('Destination').selectOption('clickhouse');
    await expect(page.getByRole('article')).toHaveCount(1);
    await expect(page.getByRole('article')).toContainText(/lossy.*NULL→0/);
    await page.getByRole('button', { name: 'Apply PEERDB_NULLABLE=true' }).click();
    await expect(page.getByRole('article')).toContainText(/exact.*Nullable\(Int32\)/);
    await page.getByLabel('The column is NOT NULL').check();
    await expect(alert(page)).toContainText('violates not-null constraint');
  });
  await test.step('both bases where they differ', async () => {
    await page.getByLabel('Destination').selectOption('snowflake');
    await enter(page, 'hstore', '"a"=>"1"');
    await expect(page.getByRole('article')).toContainText(/\{"a":"1"\} by its code.*\{"a":1\} by its docs/);
  });
});

test('typed text enters a link only on Share, with its time zone, and outlives a reload', async ({ page, context }) => {
  await open(page, 'value');
  await enter(page, 'timestamptz', '2024-07-01 12:00');
  await expect(reading(page)).toHaveText('2024-07-01 12:00:00+00');
  await page.getByLabel('Session time zone').fill('America/New_York');
  await expect(reading(page)).toHaveText('2024-07-01 12:00:00-04');
  await expect(page).toHaveURL(/#value$/);

  await valueField(page).fill('now');
  await expect(reading(page)).not.toContainText('2024-07-01');
  const now = await reading(page).textContent();
  const link = await share(page);
  await expect(page.getByText('the value as it reads at this moment')).toBeVisible();
  await page.reload();
  await expect(valueField(page)).toHaveValue('now');
  await page.close();

  const other = await context.newPage();
  await visit(other, link);
  await expect(valueField(other)).toHaveValue(now);
  await expect(other.getByLabel('Session time zone')).toHaveValue('America/New_York');
  await valueField(other).fill('epoch');
  await expect(other).toHaveURL(/#value$/);
  await other.goBack();
  await expect(valueField(other)).toHaveValue(now);
});

test('an enum of the sender’s schema can be tried, and only it travels on', async ({ page }) => {
  const types = ['mood', 'secret'].map((name) => ({ kind: 'enum', schema: 'app', name, labels: ['sad', 'glad'] }));
  await open(page, 'value', {
    type: 'mood',
    value: 'glad',
    declared: packCatalog({ from: 'postgres', tables: [], types }),
  });
  await expect(reading(page)).toHaveText('glad');
  await valueField(page).fill('cross');
  await expect(alert(page)).toContainText(/invalid input value for enum .*mood: "cross"/);
  await enter(page, 'mood[]', '{sad}');
  await expect(reading(page)).toHaveText('{sad}');
  const carried = JSON.stringify(readFragment(new URL(await share(page)).hash).state);
  expect(carried).toContain('glad');
  expect(carried).not.toContain('secret');
});

test('a very long value is shown by its ends, and its link comes with a warning', async ({ page }) => {
  await open(page, 'value');
  await enter(page, 'text', '');
  await page.evaluate((text) => navigator.clipboard.writeText(text.repeat(500)), randomBytes(2000).toString('hex'));
  await valueField(page).press('ControlOrMeta+V');
  await expect(page.getByText('2,000,000 characters: too long to edit here')).toBeVisible();
  await expect(reading(page)).toContainText('1,999,800 more characters');
  await share(page);
  await expect(page.getByText('too long for many chats')).toBeVisible();
});

for (const [what, address] of [
  ['the screen’s code', /_next\/static\/chunks/],
  ['the worker', /worker\/main/],
  ['the worker’s code', /worker\/value/],
  ['Postgres', /\.wasm$/],
] as const) {
  test(`a failed download of ${what} can be tried again, with the text intact`, async ({ page, context, watch }) => {
    watch.expectedErrors.push(/Failed to load resource/);
    await open(page, 'matrix');
    await context.route(address, (route) => route.abort());
    await open(page, 'value', { type: 'boolean', value: 'yes' });
    await expect(alert(page)).toContainText('could not be loaded');
    await context.unroute(address);
    await page.getByRole('button', { name: 'Try again' }).click();
    await expect(valueField(page)).toHaveValue('yes');
    await expect(reading(page)).toHaveText('t');
  });
}

test('a crashed worker is replaced', async ({ page, watch }) => {
  watch.expectedErrors.push(/provoked/);
  const worker = await tapWorker(page, 'Downloading Postgres');
  await open(page, 'value');
  await enter(page, 'boolean', 'off');
  await expect(page.getByText(/Downloading Postgres…/)).toBeVisible();
  await page.workers()[0].evaluate(() => reportError(new Error('provoked')));
  await expect(alert(page)).toContainText('The background worker stopped');
  await worker.release();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(reading(page)).toHaveText('f');
});

test('a bare Arrow type takes its parameters from the value', async ({ page }) => {
  await open(page, 'value', { from: 'arrow', to: 'string', type: 'Struct', value: '{"b": 1, "a": null}' });
  await expect(outcome(page, 'CloudQuery → String form')).toContainText('{"a":null,"b":1}');
});

test('where the phases differ, the sentence gives both', async ({ page }) => {
  await open(page, 'value', { tool: 'peerdb', to: 'clickhouse', type: 'date', value: 'infinity', notNull: true });
  await expect(outcome(page, 'PeerDB → ClickHouse')).toContainText(/Snapshot: .*1970-01-01.*CDC: .*1900-01-01/);
});
