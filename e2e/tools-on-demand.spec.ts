import '../lib/tools/all';
import { TOOLS, toolOf } from '../lib/tools/registry';
import { expect, open, test } from './fixtures';
import { button, review, summary, tab } from './schema-support';

/** A piece of the tool's summary that no other has, and that no bundler escapes. It is in the script with its rules. */
const markOf = (id) =>
  toolOf(id)
    .summary.split(/[^ ,a-zA-Z]/)
    .filter((piece) => TOOLS.every((other) => other.id === id || !toolOf(other.id).summary.includes(piece)))
    .toSorted((a, b) => b.length - a.length)[0];

/** Gives a function that lists the tools whose rules the page or its worker has fetched. */
function watchTools({ watch, request }) {
  return async () => {
    const urls = [...new Set(watch.requests.filter((url) => url.endsWith('.js')))];
    const scripts = await Promise.all(urls.map(async (url) => (await request.get(url)).text()));
    return TOOLS.map(({ id }) => id).filter((id) => scripts.some((script) => script.includes(markOf(id))));
  };
}

test('a review loads its own tool, and others when they are chosen or compared', async ({ page, watch, request }) => {
  const fetched = watchTools({ watch, request });
  await review(page);
  expect(await fetched()).toEqual(['peerdb']);

  await page.getByRole('combobox', { name: 'Tool' }).selectOption('dlt');
  await button(page, 'How we know').click();
  await expect(page.getByText(toolOf('dlt').summary)).toBeVisible();
  expect(await fetched()).toEqual(['peerdb', 'dlt']);

  await page.keyboard.press('Escape');
  await page.getByRole('combobox', { name: 'Destination' }).selectOption('duckdb');
  await tab(page, 'Compare');
  await expect(page.getByRole('region', { name: 'Which route suits this schema' })).toBeVisible();
  await expect.poll(fetched).toEqual(['peerdb', 'dlt', 'sling', 'cloudquery']);
});

test('a screen loads no tool before it has something to answer', async ({ page, watch, request }) => {
  for (const screen of ['schema', 'rows', 'changes', 'verify', 'measure']) {
    await open(page, screen);
    await expect(page.getByRole('heading', { level: 1 })).toBeAttached();
    await page.waitForLoadState('networkidle');
  }
  expect(await watchTools({ watch, request })()).toEqual([]);
});

test('a link loads the tool that it shows, and keeps the settings of others', async ({ page, watch, request }) => {
  const route = { tool: 'sling', to: 'duckdb', settings: { dlt: { backend: 'pyarrow' } } };
  await open(page, 'retype', { ...route, before: 'integer', after: 'text' });
  await expect(page.getByRole('region', { name: 'What happens' })).toContainText('Sling');
  expect(await watchTools({ watch, request })()).toEqual(['sling']);

  await page.getByRole('combobox', { name: 'Tool' }).selectOption('dlt');
  await expect(page.getByRole('region', { name: 'What happens' })).toContainText('dlt');
  await expect(page.getByRole('button', { name: 'Settings 1 changed' })).toBeVisible();
});

test('a tool that cannot be fetched is reported, and can be tried again', async ({ page, context, watch }) => {
  watch.expectedErrors.push(/Failed to load resource/);
  await review(page);
  await context.route('**/*.js', (route) => route.abort());
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('airbyte');
  await expect(page.getByText('could not be loaded')).toBeVisible();
  await expect(summary(page)).toBeHidden();

  await context.unroute('**/*.js');
  await button(page, 'Try again').click();
  await expect(summary(page)).toBeVisible();
  await expect(page.getByRole('combobox', { name: 'Tool' })).toHaveValue('airbyte');
});
