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

async function sync(python: string, run: Run): Promise<Stops> {
  const { to, schema, tables, settings, folder } = run;
  const target = to === 'postgres' ? urlOf(run.targetDatabase) : run.targetPath;
  const source = urlOf(run.source).replace('postgresql:', 'postgresql+psycopg2:');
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
    };
  },
};
