import { setTimeout } from 'node:timers/promises';
import { expect, open, test } from './fixtures';

/** This loads the code for links and a tool's rules at the same time, and the two share modules. */
async function showDisagreements(page) {
  await page.getByRole('button', { name: 'More options' }).click();
  await page.getByRole('radio', { name: 'Docs against code' }).check();
  await expect(page.getByRole('row', { name: 'date Destination type Date Date32' })).toBeVisible();
}

test('parts that load on demand work whichever of their scripts arrives last', async ({ page, context, watch }) => {
  test.slow();
  await open(page);
  const atFirst = watch.requests.length;
  await showDisagreements(page);
  const scripts = new Set(watch.requests.slice(atFirst).filter((url) => url.endsWith('.js')));
  expect(scripts.size).toBeGreaterThan(2);

  for (const late of scripts) {
    const next = await context.newPage();
    await next.route(late, (route) => setTimeout(1000).then(() => route.continue()));
    await open(next);
    await showDisagreements(next);
    await next.close();
  }
});
