import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { writeFragment } from '../lib/links/fragment';
import { expect, open, share, test, visit } from './fixtures';

const fixtures = JSON.parse(readFileSync('test/fixtures/links-format-1.json', 'utf8'));

test('links of format 1 open', async ({ page }) => {
  for (const { about, fragment, shows } of fixtures) {
    await visit(page, `./${fragment}`);
    for (const text of shows) await expect(page.getByRole('main'), about).toContainText(text);
    await expect(page.getByRole('main').getByRole('alert')).toHaveCount(0);
  }
});

test('a link that cannot be opened says why, and the explorer still works', async ({ page }) => {
  const whole = writeFragment({ screen: 'value', state: { type: 'text', value: 'a value' } });
  for (const [fragment, message] of [
    [whole.slice(0, -3), 'cut short or altered'],
    [whole.replace('#1', '#2'), 'from a newer typeatlas'],
    ['#nowhere', 'a screen, "nowhere", that is not here'],
    [writeFragment({ screen: 'value', state: { type: 5 } }), 'cannot read, at "type"'],
    [writeFragment({ screen: 'matrix', state: { tool: 'fivetran' } }), 'Measure your own pipeline'],
  ]) {
    await visit(page, `./${fragment}`);
    await expect(page.getByRole('main').getByRole('alert')).toContainText(message);
  }
  await page.getByRole('searchbox').fill('uuid');
  await expect(page.getByRole('main').getByRole('alert')).toHaveCount(0);
});

test('the default matrix is not shown while a link is opening', async ({ page }) => {
  await page.route(/_next.*\.js$/, (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await page.goto(`./${writeFragment({ screen: 'matrix', state: { tool: 'artie' } })}`);
  await expect(page.locator('table')).toBeAttached();
  await expect(page.locator('table')).toBeHidden();
});

const FOLDER = '/team/tools/atlas';

const inFolder = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async baseURL({}, use) {
    const files = sirv('out');
    const server = createServer((request, response) => {
      if (!request.url?.startsWith(`${FOLDER}/`)) return response.writeHead(404).end();
      request.url = request.url.slice(FOLDER.length);
      return files(request, response);
    });
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}/`);
    server.closeAllConnections();
    server.close();
  },
});

inFolder('the export works under a sub-path, PostGIS included', async ({ page, baseURL, watch }) => {
  await open(page);
  await page.getByRole('link', { name: 'Values' }).click();
  await page.getByLabel('Type', { exact: true }).fill('geometry');
  await page.getByRole('button', { name: 'Self-crossing polygon' }).click();
  await expect(page.getByText('The shape is invalid: Self-intersection')).toBeVisible({ timeout: 100_000 });
  expect(await share(page)).toContain(`${baseURL}#1.value.`);
  expect(watch.requests.filter((url) => !url.startsWith(baseURL))).toEqual([]);
});
