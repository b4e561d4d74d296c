import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { addressOf, serve } from '../cli/serve';
import { findChromium } from '../scripts/chromium';
import type { Row } from './measure';

const EMPTY_NEXT_PAGE_KB = 150;

/** Every script that a browser fetches to show the matrix, gzipped. */
export async function* firstLoad(): AsyncGenerator<Row> {
  const server = await serve({ port: 0, root: 'out' });
  const browser = await chromium.launch({ executablePath: findChromium() });
  const page = await browser.newPage({ serviceWorkers: 'block' });
  const scripts: Promise<Buffer>[] = [];
  const modules: Promise<Buffer>[] = [];
  page.on('response', (response) => {
    if (response.url().endsWith('.js')) scripts.push(response.body());
    if (response.url().endsWith('.wasm')) modules.push(response.body());
  });
  await page.goto(addressOf(server), { waitUntil: 'networkidle' });
  const kB = async (bodies: Promise<Buffer>[]): Promise<number> =>
    (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
  const beside = { beside: EMPTY_NEXT_PAGE_KB, unit: 'kB' } as const;
  yield {
    what: 'The matrix’s first load: script, beside an empty Next page',
    ours: await kB(scripts),
    ...beside,
    most: 1.5,
  };
  yield { what: 'The matrix’s first load: WebAssembly', ours: await kB(modules), ...beside, most: 0 };
  await browser.close();
  server.close();
}
