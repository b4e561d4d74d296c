import { InputError } from '../../lib/errors';
import type { SchemaReading, SourceFile } from '../../lib/model/catalog';
import { orderMigrations } from '../../lib/sources/postgres/ddl/migrations/order';
import { sourceHas, sourceOf } from '../../lib/sources/registry';
import type { Job } from './protocol';
import { send } from './send';

type Ddl = typeof import('../../lib/sources/postgres/ddl');

/** Shorter input is read before a progress bar could be seen. */
const LONG_INPUT = 1_000_000;

let loaded: Promise<Ddl> | undefined;

async function download(): Promise<Ddl> {
  send({ kind: 'download', label: 'Downloading Postgres’s parser…' });
  try {
    const [ddl, response] = await Promise.all([
      import('../../lib/sources/postgres/ddl'),
      fetch(new URL('libpg-query/wasm/libpg-query.wasm', import.meta.url)),
    ]);
    await ddl.loadParser(new Uint8Array(await response.arrayBuffer()));
    return ddl;
  } catch {
    // The page replaces the worker after this, so the next request downloads afresh.
    throw new Error('Postgres’s parser could not be downloaded. Check the connection and try again.');
  } finally {
    send({ kind: 'download' });
  }
}

/** The readers of Postgres DDL, with the parser loaded. */
export function loadDdl(): Promise<Ddl> {
  loaded ??= download();
  return loaded;
}

export async function readSchemaFiles(
  from: string,
  files: readonly SourceFile[],
  job: Job,
  options?: { readonly digests: boolean },
): Promise<SchemaReading> {
  const source = sourceOf(from);
  if (source.loadSchemaReader) return (await source.loadSchemaReader())(orderMigrations(files).run);
  if (!sourceHas(from, 'migrations')) throw new InputError(`${source.name} has no DDL.`);
  const { readSchema } = await loadDdl();
  await job.pause();
  const isLong = files.reduce((sum, { text }) => sum + text.length, 0) > LONG_INPUT;
  let reported = performance.now();
  return readSchema(files, {
    ...options,
    onProgress(fraction) {
      if (!isLong || performance.now() - reported < 200) return;
      reported = performance.now();
      job.progress({ label: 'Reading the schema…', fraction });
    },
  });
}
