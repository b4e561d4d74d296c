import { createReadStream, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { findChromium } from '../../scripts/chromium';

const dist = fileURLToPath(new URL('../../node_modules/chdb-wasm/dist', import.meta.url));
const TYPES = { '.js': 'text/javascript', '.mjs': 'text/javascript', '.wasm': 'application/wasm' };

/**
 * This build has 15 threads, of which MergeTree keeps 8. By default a query starts a task for each file that it reads and
 * each block that it prints, and a busy machine runs out of threads. With these settings a query starts one.
 */
const ONE_THREAD = `SET local_filesystem_read_method = 'pread', output_format_parallel_formatting = 0,
  input_format_parallel_parsing = 0, async_insert = 0`;

function serve() {
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname;
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    response.setHeader('Content-Type', TYPES[extname(path)] ?? 'text/html');
    if (TYPES[extname(path)] && existsSync(dist + path)) createReadStream(dist + path).pipe(response);
    else response.end('<!doctype html><title>ClickHouse</title>');
  });
  return new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(server)));
}

/** A real ClickHouse. Its WebAssembly build needs a newer runtime than Node 20, so it runs in Chromium. */
export async function openClickHouse() {
  const server = await serve();
  const browser = await chromium.launch({ executablePath: findChromium() });
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  // A string, so that the test runner leaves the import alone.
  await page.evaluate(`(async () => {
    const { AsyncChdb, selectBundle } = await import('/index.js');
    const { moduleUrl, wasmUrl } = selectBundle({ baseUrl: location.origin });
    globalThis.connection = await (await AsyncChdb.create({ moduleUrl, wasmUrl })).connect();
  })()`);
  await page.evaluate(async (sql) => void (await globalThis.connection.query(sql)), ONE_THREAD);

  /** Runs the statements in order. Each gives `{ rows }` (arrays of JSON values) or `{ error }`. */
  const runAll = (statements) =>
    page.evaluate(async (all) => {
      const results = [];
      for (const sql of all) {
        try {
          const text = (await globalThis.connection.query(sql, 'JSONCompactEachRow')).text();
          results.push({ rows: text.split('\n').filter(Boolean).map(JSON.parse) });
        } catch (error) {
          results.push({ error: String(error.message) });
        }
      }
      return results;
    }, statements);

  return {
    runAll,
    async query(sql) {
      const [{ rows, error }] = await runAll([sql]);
      if (error) throw new Error(`${error}\nin: ${sql.slice(0, 500)}`);
      return rows;
    },
    /** The result as a client would save it in that format. */
    text: (sql, format) =>
      page.evaluate(async (query) => (await globalThis.connection.query(...query)).text(), [sql, format]),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
