import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { OVER_HTTP } from '../../clickhouse/server';
import type { Driver, Run, Stops } from '../../driver';
import { outputOf } from '../../programs';
import { type Installation, installSling } from './install';
import { replicate } from './replicate';

/** `a.b=1` is `{ a: { b: 1 } }`. */
function nested(settings: Run['settings']): Record<string, unknown> {
  const options: Record<string, unknown> = {};
  for (const [name, text] of Object.entries(settings)) {
    const path = name.split('.');
    let parent = options;
    for (const key of path.slice(0, -1)) {
      parent[key] ??= {};
      parent = parent[key] as Record<string, unknown>;
    }
    parent[path.at(-1) as string] = /^(\d+|true|false)$/.test(text) ? JSON.parse(text) : text;
  }
  return options;
}

function replicationOf({ to, schema, tables, settings, targetPath }: Run): object {
  const { mode = 'full-refresh', max_decimals, ...options } = settings;
  const object = to === 'parquet' ? `file://${targetPath}/{stream_table}.parquet` : `${schema}.{stream_table}`;
  return {
    source: 'SOURCE',
    target: to === 'parquet' ? 'LOCAL' : 'TARGET',
    defaults: {
      mode,
      object,
      source_options: nested(max_decimals ? { max_decimals } : {}),
      target_options: nested(options),
    },
    streams: Object.fromEntries(tables.map((table) => [`"${schema}"."${table}"`, null])),
  };
}

/** An error of a database or of its driver about the data. Sling's own errors say only which of its steps failed. */
const DATABASE_ERROR =
  /^(?:pq: |(?!Catalog|IO)\w[\w ]* Error: |panic occurred! |can't convert ).*|(?:Code: \d+\. DB::Exception|clickhouse \[).*/m;
const TABLE_UUID = / \([\da-f-]{36}\)/;
const MOST_TRIES = 4;

/**
 * Sling runs each stream by itself. It waits for DuckDB's answers with short timers, so on a busy machine any table can
 * hang or fail. Such a table is tried again, and its failure is recorded only if it happens every time.
 */
async function sync(sling: Installation, run: Run): Promise<Stops> {
  const file = join(run.folder, 'replication.yaml');
  const stops: Record<string, string> = {};
  const tries = new Map<string, number>();
  let tables = run.tables;
  while (tables.length) {
    await writeFile(file, JSON.stringify(replicationOf({ ...run, tables })));
    const { log, hung } = await replicate(sling, run, file);
    const streams = tables.length > 1 ? log.split(/^.*\] running stream /m).slice(1) : [log];
    if (!streams.length && !hung) throw new Error(`Sling ran no stream:\n${log.slice(-4000)}`);
    const again: string[] = [];
    for (const [at, table] of tables.slice(0, streams.length).entries()) {
      const output = streams[at] as string;
      if (output.includes('execution succeeded')) continue;
      tries.set(table, (tries.get(table) ?? 0) + 1);
      const error = DATABASE_ERROR.exec(output)?.[0].replace(TABLE_UUID, '');
      if (error || tries.get(table) === MOST_TRIES)
        stops[table] = error ?? /execution failed\s+(.*)/.exec(output)?.[1] ?? 'Sling hangs.';
      else again.push(table);
      // A failed stream leaves an empty file, which no reader takes.
      if (run.to === 'parquet') await rm(join(run.targetPath, `${table}.parquet`), { force: true });
    }
    tables = [...tables.slice(streams.length), ...again];
  }
  return stops;
}

/** A plan's replication is not cut up, so the whole of it is tried again. */
async function syncPlan(sling: Installation, run: Run, tries = MOST_TRIES): Promise<Stops> {
  // Sling writes Parquet files below the folder that it runs in.
  const folder = run.to === 'parquet' ? run.targetPath : run.folder;
  await mkdir(folder, { recursive: true });
  const { log } = await replicate(sling, { ...run, folder }, join(run.folder, 'replication.yaml'));
  if (log.match(/execution succeeded/g)?.length === run.tables.length) return {};
  if (tries > 1 && !DATABASE_ERROR.test(log)) return syncPlan(sling, run, tries - 1);
  throw new Error(`Sling did not copy every table:\n${log.slice(-2000)}`);
}

/** One replication with a stream for each table. The settings are `mode`, `max_decimals` and any target option. */
export const driver: Driver = {
  destinations: ['duckdb', 'postgres', 'parquet', 'clickhouse'],
  async install({ to }) {
    const sling = await installSling();
    const version = await outputOf(sling.program, ['--version'], { env: sling.env });
    const otherDuckDb = `Sling wrote through DuckDB ${sling.duckdbVersion} in place of 1.3.1.`;
    return {
      version: version.replace('Version:', '').trim(),
      partly: { duckdb: otherDuckDb, parquet: otherDuckDb, clickhouse: OVER_HTTP }[to],
      start: (run) => ({ snapshot: () => sync(sling, run) }),
      startPlan: (run) => ({ snapshot: () => syncPlan(sling, run) }),
    };
  },
};
