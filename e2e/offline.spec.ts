import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';
import { addressOf } from '../cli/serve';
import { visit } from './fixtures';

async function listen(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return server;
}

/** A copy of the export in a folder of a plain file server, which sends no policy and can be cut off. */
const test = base.extend({
  site: async ({ browserName: _ }, use) => {
    const root = mkdtempSync(join(tmpdir(), 'typeatlas-'));
    const folder = join(root, 'atlas');
    cpSync('out', folder, { recursive: true });
    const files = sirv(root, { dev: true });
    const site = { online: true, fault: undefined, folder, url: '' };
    const server = await listen((request, response) =>
      site.online ? (site.fault ?? files)(request, response) : request.socket.destroy(),
    );
    site.url = `${addressOf(server)}atlas/`;
    await use(site);
    server.close().closeAllConnections();
    rmSync(root, { recursive: true });
  },
});
test.use({ serviceWorkers: 'allow' });

const keepButton = (page) => page.getByRole('button', { name: /Keep everything for offline use/ });
const keptPaths = (page, url) =>
  page.evaluate(
    async (scope) => (await (await caches.open(scope)).keys()).map((kept) => kept.url.slice(scope.length)),
    url,
  );

async function tryValue(page, type, value, printed) {
  await page.getByLabel('Type', { exact: true }).fill(type);
  await page.getByLabel('Value', { exact: true }).fill(value);
  await expect(page.getByText(printed).first()).toBeVisible({ timeout: 90_000 });
}

test('what has been used works offline, and one click fetches the rest', async ({ page, site }) => {
  await visit(page, `${site.url}#value`);
  await tryValue(page, 'inet', '010.0.0.1/32', /^10\.0\.0\.1$/);
  await expect
    .poll(async () => (await keptPaths(page, site.url)).filter((path) => /pglite.*\.(?:wasm|data)$/.test(path)))
    .toHaveLength(2);
  expect((await keptPaths(page, site.url)).filter((path) => path.includes('postgis'))).toEqual([]);

  site.online = false;
  await page.reload();
  await tryValue(page, 'macaddr', '08002B010203', '08:00:2b:01:02:03');

  site.online = true;
  await keepButton(page).click();
  await expect(page.getByText('Everything works offline')).toBeVisible({ timeout: 90_000 });
  site.online = false;
  await page.reload();
  await tryValue(page, 'geometry', 'POLYGON((0 0, 2 2, 2 0, 0 2, 0 0))', 'Self-intersection');
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'The whole matrix as JSON' }).click();
  expect(await (await download).failure()).toBeNull();
});

test('after one visit the matrix, links and schemas work while the host is down, failing or stalled', async ({
  page,
  site,
}) => {
  await visit(page, site.url);
  await expect(keepButton(page)).toBeVisible();
  const kept = await keptPaths(page, site.url);
  expect(kept.filter((path) => /postgis.*gz|pglite.*wasm|^reference|matrix\.json/.test(path))).toEqual([]);
  const faults = [
    (request) => request.socket.destroy(),
    (_, response) => response.writeHead(503).end('Down'),
    () => {},
  ];
  for (const fault of faults) {
    site.fault = fault;
    await page.goto('about:blank');
    await visit(page, site.url);
    await page.locator('.matrix-cell').first().click();
    await expect(page.getByText('How we know').last()).toBeVisible();
    await expect(page).toHaveURL(/#1\.matrix\./);
  }
  await page.getByRole('link', { name: 'Check my schema' }).click();
  await page.getByRole('button', { name: 'Review an example' }).click();
  await expect(page.getByRole('button', { name: 'Export' })).toBeEnabled();
});

test('a reference page is kept once it is visited', async ({ page, site }) => {
  mkdirSync(join(site.folder, 'reference/made-up'), { recursive: true });
  writeFileSync(join(site.folder, 'reference/made-up/index.html'), '<h1>A reference page</h1>');
  await visit(page, site.url);
  await expect(keepButton(page)).toBeVisible();
  await page.goto(`${site.url}reference/made-up/`);
  await expect.poll(() => keptPaths(page, site.url)).toContain('reference/made-up/');
  site.online = false;
  await page.goto(`${site.url}reference/made-up/index.html`);
  await expect(page.getByRole('heading')).toHaveText('A reference page');
});

test('a new release replaces the kept one', async ({ page, site }) => {
  await visit(page, site.url);
  await expect.poll(() => keptPaths(page, site.url)).toEqual(expect.arrayContaining(['', 'icon.svg']));
  const change = (file, from, to) =>
    writeFileSync(join(site.folder, file), readFileSync(join(site.folder, file), 'utf8').replace(from, to));
  change('index.html', '<head>', '<head><meta name="release" content="next">');
  change('service-worker.js', '"icon.svg"', '"another-icon.svg"');

  await page.reload();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect.poll(() => keptPaths(page, site.url)).not.toContain('icon.svg');
  site.online = false;
  await page.reload();
  await expect(page.locator('meta[name=release]')).toHaveAttribute('content', 'next');
  await expect(page.locator('main')).toHaveAttribute('aria-busy', 'false');
});

test('neither the page nor its worker can reach another origin, on a server that sends no policy', async ({
  page,
  site,
}) => {
  const heard = [];
  const other = await listen((request, response) => {
    heard.push(request.url);
    response.setHeader('Access-Control-Allow-Origin', '*').end();
  });
  const started = page.waitForEvent('worker');
  await visit(page, `${site.url}#value`);
  const reach = (url) =>
    fetch(url).then(
      () => 'sent',
      () => 'blocked',
    );
  for (const place of [page, await started]) {
    expect(await place.evaluate(reach, `${site.url}icon.svg`)).toBe('sent');
    expect(await place.evaluate(reach, addressOf(other))).toBe('blocked');
  }
  other.close();
  expect(heard).toEqual([]);
});

test('the export carries the whole matrix as JSON', async ({ request }) => {
  const { sources } = await (await request.get('matrix.json')).json();
  const date = sources.find(({ id }) => id === 'postgres').types.find(({ sourceType }) => sourceType === 'date');
  const { answers } = date.routes.find(({ tool, to }) => tool === 'peerdb' && to === 'clickhouse');
  expect(new Set(answers.map(({ basis, type }) => `${basis} ${type}`))).toEqual(
    new Set(['implemented Date32', 'documented Date']),
  );
});
