import { fileURLToPath } from 'node:url';
import type { Driver, Run, Stops } from '../../driver';
import { urlOf } from '../../postgres';
import { outputOf, pythonWith } from '../../programs';

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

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

async function sync(python: string, run: Run): Promise<Stops> {
  const { to, schema, tables, settings, folder } = run;
  const { source, target } = connectionsOf(run);
  const output = await outputOf(python, [beside('run_dlt.py')], {
    input: JSON.stringify({ source, to, target, schema, tables, settings }),
    cwd: folder,
    env: { ...QUIET_AND_QUICK, DLT_DATA_DIR: folder },
  });
  return JSON.parse(output) as Stops;
}

/** dlt's `sql_table` source. The settings are its arguments, such as `backend` and `reflection_level`. */
export const driver: Driver = {
  destinations: ['duckdb', 'postgres', 'parquet'],
  async install() {
    const python = await pythonWith('dlt', beside('requirements.txt'));
    const version = await outputOf(python, ['-c', 'from importlib.metadata import version; print(version("dlt"))']);
    return {
      version: version.trim(),
      start: (run) => ({
        snapshot: () => sync(python, run),
        // By default a second sync appends every row again, which says nothing about changes.
        changes: run.settings.write_disposition ? () => sync(python, run) : undefined,
      }),
      startPlan: (run) => ({ snapshot: () => syncPlan(python, run) }),
    };
  },
};
