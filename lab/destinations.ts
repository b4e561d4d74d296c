import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DuckDBInstance } from '@duckdb/node-api';
import Papa from 'papaparse';
import type { ArrivedTable } from '../lib/destinations/read-back/arrived';
import { tableIdIn } from '../lib/probe/names';
import { columnsQuery, readColumns, readValues, valuesQuery } from '../lib/probe/queries';
import { readArrivedFiles } from '../lib/probe/record';
import type { Run } from './driver';
import { mysql } from './mysql';
import { psql } from './postgres';
import { outputOf, pythonWith } from './programs';

type Target = Pick<Run, 'to' | 'schema' | 'targetDatabase' | 'targetPath'>;

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** The `python` that has chdb, which is ClickHouse in a library. */
export function chdbPython(): Promise<string> {
  return pythonWith('chdb', beside('clickhouse/requirements.txt'));
}

async function queryDuckDb(path: string, sql: string): Promise<string> {
  const instance = await DuckDBInstance.create(path, { autoinstall_known_extensions: 'false' });
  const connection = await instance.connect();
  try {
    const result = await connection.runAndReadAll(sql);
    return Papa.unparse([result.columnNames(), ...result.getRowsJson()], { quotes: (value) => value === '' });
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

const ENGINES: Readonly<Record<string, (target: Target, sql: string) => Promise<string>>> = {
  postgres: ({ targetDatabase }, sql) => psql(targetDatabase, sql),
  mysql: ({ targetDatabase }, sql) => mysql(targetDatabase, sql),
  duckdb: ({ targetPath }, sql) => queryDuckDb(targetPath, sql),
  clickhouse: async ({ targetPath }, input) =>
    outputOf(await chdbPython(), [beside('clickhouse/run_chdb.py'), targetPath], { input }),
};

/** Runs SQL in a destination that the lab has an engine for, and gives the result with commas or tabs. */
export function queryTarget(target: Target, sql: string): Promise<string> {
  const engine = ENGINES[target.to];
  if (!engine) throw new Error(`The lab cannot run ${target.to}. The driver's pipeline needs an arrived() for it.`);
  return engine(target, sql);
}

/** Undefined for files, and for a destination that cannot run here. */
export async function targetVersion(target: Target): Promise<string | undefined> {
  return ENGINES[target.to] && /\d+(?:\.\d+)+/.exec(await queryTarget(target, 'SELECT version() AS version'))?.[0];
}

async function readTargetFiles({ to, targetPath }: Target): Promise<ArrivedTable[]> {
  if (!existsSync(targetPath)) return [];
  const parquetFiles = async (): Promise<string[]> =>
    (await readdir(targetPath, { recursive: true })).filter((name) => name.endsWith('.parquet')).sort();
  const paths = to === 'kafka' ? [targetPath] : (await parquetFiles()).map((name) => join(targetPath, name));
  return readArrivedFiles(to, await Promise.all(paths.map(async (name) => ({ name, bytes: await readFile(name) }))));
}

/** Reads the probe's tables from the destination, with the queries and readers that users have. */
export async function readTarget(target: Target): Promise<ArrivedTable[]> {
  const { to, schema } = target;
  if (to === 'parquet' || to === 'kafka') return readTargetFiles(target);
  const listing = await queryTarget(target, columnsQuery(to, schema));
  if (tableIdIn(listing) === undefined) return [];
  const tables = readColumns({ name: 'The list of columns', text: listing });
  return readValues({ name: 'The list of values', text: await queryTarget(target, valuesQuery(to, tables)) }, tables);
}
