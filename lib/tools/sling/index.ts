import type { ChangeRules } from '../change-rules';
import type { PlanRequest, RouteNote, Tool } from '../tool';
import { SLING } from './about';
import { FILES, VERSION } from './evidence';
import { plan } from './mapping';
import { tablePlan } from './tables';

const BATCH: RouteNote = {
  id: 'sling.batch',
  title: 'Batch copies, no CDC',
  message: `Sling ${VERSION} reads each table with a query on every run, and does not follow the change stream. Later versions have a change-capture mode, which we do not model.`,
  evidence: FILES.config,
};

const KEEPS_DELETED: RouteNote = {
  id: 'sling.deletes',
  title: 'Deleted rows stay',
  message:
    'In incremental mode a row that was deleted in the source stays, unless the target option delete_missing is set.',
  evidence: FILES.write,
};

const notes = ({ settings }: Pick<PlanRequest, 'settings'>): RouteNote[] =>
  settings.mode === 'incremental' ? [BATCH, KEEPS_DELETED] : [BATCH];

const evidence = FILES.write;
const FULL_REFRESH = { mode: 'full-refresh' };

const CHANGES: ChangeRules = {
  rows: [
    {
      does: 'merged',
      settings: { mode: 'incremental' },
      note: 'With an update_key, only newer rows are sent.',
      evidence,
    },
    { does: 'appended', settings: { mode: 'snapshot' }, evidence },
    { does: 'replaced', evidence },
  ],
  addColumn: [{ does: 'adds', evidence }],
  dropColumn: [
    { does: 'drops', settings: FULL_REFRESH, evidence },
    { does: 'keeps', evidence },
  ],
  renameColumn: [
    { does: 'renames', settings: FULL_REFRESH, evidence },
    { does: 'drop-and-add', evidence },
  ],
  retypeColumn: [
    { does: 'recreates', settings: FULL_REFRESH, note: 'Every full refresh does that.', evidence },
    { does: 'keeps', note: 'That holds unless adjust_column_type is set.', evidence },
  ],
  truncate: [
    {
      does: 'ignores',
      note: 'Sling does nothing while the source table is empty, unless SLING_ALLOW_EMPTY is set. A full refresh removes the old rows once there are new ones.',
      evidence,
    },
  ],
  dropTable: [{ does: 'keeps', note: 'A stream that names the table fails.', evidence }],
  renameTable: [{ does: 'new-table', note: 'A stream that names the old table fails.', evidence }],
  replaceTable: [{ does: 'continues', evidence }],
};

export const sling: Tool = {
  ...SLING,
  summary: `A command-line program that copies tables in batches. We ran ${VERSION} into DuckDB, Postgres, Parquet and ClickHouse, and read its code for Snowflake and BigQuery.`,
  plan,
  table: tablePlan,
  notes,
  changes: CHANGES,
  setup: () => import('./configuration'),
};
