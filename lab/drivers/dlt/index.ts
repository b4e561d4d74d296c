import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { ArrivedCell, ArrivedTable } from '../../../lib/destinations/read-back/arrived';
import { parseJson, printJson } from '../../../lib/model/text/json';
import { OVER_HTTP, withClickHouse } from '../../clickhouse/server';
import type { Driver, Run, Stops } from '../../driver';
import { urlOf } from '../../postgres';
import { outputOf, pythonWith } from '../../programs';

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** These cannot run here, so the files that dlt would load are recorded. */
const WAREHOUSES = ['snowflake', 'bigquery'];

/** Telemetry is off. The rest spares each pipeline some bookkeeping and waiting, and changes nothing that it loads. */
const QUIET_AND_QUICK = {
  RUNTIME__DLTHUB_TELEMETRY: 'false',
  RESTORE_FROM_DESTINATION: 'false',
  ENABLE_RUNTIME_TRACE: 'false',
  RUN_SLEEP: '0',
  PYTHONDONTWRITEBYTECODE: '',
};

function connectionsOf(run: Run): { source: string; target: string } {
  return {
    source: urlOf(run.source).replace('postgresql:', 'postgresql+psycopg2:'),
    target: run.to === 'postgres' ? urlOf(run.targetDatabase) : run.targetPath,
  };
}

async function syncPlan(python: string, run: Run): Promise<Stops> {
  const { to, folder } = run;
  const { source, target } = connectionsOf(run);
  const destination = to === 'parquet' ? 'FILESYSTEM__BUCKET_URL' : `${to.toUpperCase()}__CREDENTIALS`;
  const connections = { SOURCES__SQL_DATABASE__CREDENTIALS: source, [`DESTINATION__${destination}`]: target };
  await outputOf(python, ['pipeline.py'], {
    cwd: folder,
    env: { ...QUIET_AND_QUICK, ...connections, DLT_DATA_DIR: folder },
  });
  return {};
}

async function copyTables(python: string, run: Run, target: string): Promise<Stops> {
  const { to, schema, tables, settings, folder } = run;
  const { source } = connectionsOf(run);
  const output = await outputOf(python, [beside('run_dlt.py')], {
    input: JSON.stringify({ source, to, target, schema, tables, settings }),
    cwd: folder,
    env: { ...QUIET_AND_QUICK, DLT_DATA_DIR: folder },
  });
  return JSON.parse(output) as Stops;
}

function sync(python: string, run: Run): Promise<Stops> {
  if (run.to !== 'clickhouse') return copyTables(python, run, connectionsOf(run).target);
  return withClickHouse(run.targetPath, async (url) => {
    await fetch(url, { method: 'POST', body: `CREATE DATABASE IF NOT EXISTS ${run.schema}` });
    return copyTables(python, run, url);
  });
}

interface StagedTable {
  readonly name: string;
  /** The type of each column, by its name in the destination. */
  readonly columns: Readonly<Record<string, string>>;
  readonly lines: readonly string[];
}

/** What dlt would load into a warehouse, which matches the keys of each line to its columns in any letter case. */
async function readStaged({ targetPath }: Run): Promise<ArrivedTable[]> {
  const tables = JSON.parse(await readFile(targetPath, 'utf8')) as StagedTable[];
  return tables.map(({ name, columns, lines }) => ({
    name,
    rows: lines.map((line) => {
      const row = parseJson(line);
      const members = row.kind === 'object' ? row.members : [];
      const cells = Object.entries(columns).map(([column, type]) => {
        const value = members.find(([key]) => key.toLowerCase() === column.toLowerCase())?.[1];
        if (!value || value.kind === 'null') return [column, { type, text: null }] as const;
        const isText = value.kind === 'string' && !/^(?:JSON|VARIANT)$/.test(type);
        return [column, { type, text: isText ? value.value : printJson(value) }] as const;
      });
      return new Map<string, ArrivedCell>(cells);
    }),
  }));
}

/** dlt's `sql_table` source. The settings are its arguments, such as `backend` and `reflection_level`. */
export const driver: Driver = {
  destinations: ['duckdb', 'postgres', 'parquet', 'clickhouse', ...WAREHOUSES],
  async install({ to }) {
    const sent = WAREHOUSES.includes(to);
    const python = await pythonWith('dlt', beside('requirements.txt'));
    const version = await outputOf(python, ['-c', 'from importlib.metadata import version; print(version("dlt"))']);
    return {
      version: version.trim(),
      sent: sent || undefined,
      partly: sent
        ? 'dlt extracted and normalized the rows, and its load step did not run.'
        : { clickhouse: OVER_HTTP }[to],
      start: (run) => ({
        snapshot: () => sync(python, run),
        arrived: sent ? () => readStaged(run) : undefined,
        // By default a second sync appends every row again, which says nothing about changes.
        changes: run.settings.write_disposition ? () => sync(python, run) : undefined,
      }),
      startPlan: (run) => ({ snapshot: () => syncPlan(python, run) }),
    };
  },
};
