import { openPostgres, type Postgres } from '../../lib/sources/postgres/values';
import { send } from './send';

const MB = 1024 * 1024;

let opened: Promise<Postgres> | undefined;
let download: { readonly what: string; bytes: number } | undefined;

function count(bytes: number): void {
  if (!download) return;
  const before = Math.floor(download.bytes / MB);
  download.bytes += bytes;
  const now = Math.floor(download.bytes / MB);
  if (now > before) send({ kind: 'download', label: `Downloading ${download.what}… ${now} MB` });
}

// PGlite fetches its own files and reports no progress.
const plainFetch = globalThis.fetch;
globalThis.fetch = async (...request) => {
  const response = await plainFetch(...request);
  if (!download || !response.body) return response;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      count(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
};

function onLoad(what: string): void {
  download = { what, bytes: 0 };
  send({ kind: 'download', label: `Downloading ${what}…` });
}

/** Work with the one Postgres that all requests share. It is downloaded when a value first needs it. */
export async function withPostgres<T>(work: (postgres: Postgres) => Promise<T>): Promise<T> {
  opened ??= openPostgres({ onLoad });
  try {
    return await work(await opened);
  } finally {
    if (download) send({ kind: 'download' });
    download = undefined;
  }
}
