import { openPostgres, type Postgres } from '../../lib/sources/postgres/values';
import type { EngineFiles } from '../../lib/sources/postgres/values/cast';
import { send } from './send';

const MB = 1024 * 1024;

// PGlite's package does not export these files, so they are named by their paths.
const POSTGRES = new URL('../../node_modules/@electric-sql/pglite/dist/pglite.wasm', import.meta.url);
const INITDB = new URL('../../node_modules/@electric-sql/pglite/dist/initdb.wasm', import.meta.url);
const DATA = new URL('../../node_modules/@electric-sql/pglite/dist/pglite.data', import.meta.url);

let opened: Promise<Postgres> | undefined;
let engineFiles: EngineFiles | undefined;
let download: { readonly what: string; bytes: number } | undefined;

function count(bytes: number): void {
  if (!download) return;
  const before = Math.floor(download.bytes / MB);
  download.bytes += bytes;
  const now = Math.floor(download.bytes / MB);
  if (now > before) send({ kind: 'download', label: `Downloading ${download.what}… ${now} MB` });
}

async function fetchCounted(url: URL): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      count(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob();
}

const compile = async (url: URL): Promise<WebAssembly.Module> =>
  WebAssembly.compile(await (await fetchCounted(url)).arrayBuffer());

/** PGlite could fetch these itself, but it reports no progress, and waits forever after a failed download. */
async function loadFiles(): Promise<EngineFiles> {
  if (!engineFiles) {
    const [pgliteWasmModule, initdbWasmModule, fsBundle] = await Promise.all([
      compile(POSTGRES),
      compile(INITDB),
      fetchCounted(DATA),
    ]);
    engineFiles = { pgliteWasmModule, initdbWasmModule, fsBundle };
  }
  return engineFiles;
}

function onLoad(what: string): void {
  download = { what, bytes: 0 };
  send({ kind: 'download', label: `Downloading ${what}…` });
}

/** Work with the one Postgres that all requests share. It is downloaded when a value first needs it. */
export async function withPostgres<T>(work: (postgres: Postgres) => Promise<T>): Promise<T> {
  opened ??= openPostgres({ onLoad, loadFiles });
  try {
    return await work(await opened);
  } finally {
    if (download) send({ kind: 'download' });
    download = undefined;
  }
}
