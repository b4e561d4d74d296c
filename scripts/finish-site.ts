import { buildReference } from './build-reference';
import { licenceNotices } from './licences';
import '../lib/tools/all';
import { createHash } from 'node:crypto';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { pagePolicy, WORKER_POLICY } from '../cli/policy';
import { wholeMatrix } from '../lib/answers/matrix';
import { digestOf, filesIn } from './files';

/** Postgres, its extensions and the matrix as data. Every other file is kept for offline use on the first visit. */
const LARGE_FILES = /(?:pglite|initdb)[^/]*\.(?:wasm|data)$|\.gz$|^matrix\.json$/;

function addPolicy(path: string): void {
  const html = readFileSync(path, 'utf8');
  const hashes = [...html.matchAll(/<script(?![^>]* src=)[^>]*>(.*?)<\/script>/gs)].map(([, script = '']) =>
    createHash('sha256').update(script).digest('base64'),
  );
  const meta = `<meta http-equiv="Content-Security-Policy" content="${pagePolicy(hashes)}"/>`;
  const marked = html.replace(/<meta charSet="utf-8"\/>/, (charset) => charset + meta);
  if (marked === html) throw new Error(`${path} has no place for its Content-Security-Policy.`);
  writeFileSync(path, marked);
}

/** Adds to Next's export what it cannot make itself: the policy, the matrix as data, and the service worker. */
export async function finishSite(folder: string): Promise<void> {
  const at = (file: string): string => join(folder, file);
  // The site is one page, so Next's files for moving between pages are never asked for.
  for (const file of filesIn(folder)) if (/^_not-found|\.txt$/.test(file)) rmSync(at(file));
  buildReference(folder, process.env.TYPEATLAS_SITE_URL);
  writeFileSync(at('licences.txt'), licenceNotices());
  for (const file of filesIn(folder)) if (file.endsWith('.html')) addPolicy(at(file));
  writeFileSync(at('matrix.json'), JSON.stringify(wholeMatrix()));
  const files = filesIn(folder).filter((file) => file !== '404.html' && !file.startsWith('reference/'));
  const sizes = files.map((file) => ({
    path: file === 'index.html' ? './' : file,
    bytes: statSync(at(file)).size,
    onRequest: LARGE_FILES.test(file),
  }));
  writeFileSync(at('files.json'), JSON.stringify(sizes));
  await build({
    entryPoints: ['components/offline/service-worker.ts'],
    outfile: at('service-worker.js'),
    bundle: true,
    define: { PATHS: JSON.stringify(sizes.map(({ path }) => path)), POLICY: JSON.stringify(WORKER_POLICY) },
    // A browser installs a service worker anew when its bytes change.
    banner: { js: `// Release ${digestOf(files.map(at)).slice(0, 16)}` },
  });
}
