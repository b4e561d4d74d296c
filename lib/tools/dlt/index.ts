import type { ChangeRules } from '../change-rules';
import type { RouteNote, Tool } from '../tool';
import { DLT } from './about';
import { FILES, VERSION } from './evidence';
import { plan } from './mapping';
import { mergesRows, tablePlan } from './tables';

const BATCH: RouteNote = {
  id: 'dlt.batch',
  title: 'Batch copies, no CDC',
  message:
    'The sql_database source reads each table with a query on every run. It does not follow the change stream. dlt’s separate pg_replication source does, and we do not model it.',
  evidence: FILES.source,
};

const APPENDS: RouteNote = {
  id: 'dlt.append',
  title: 'Each run adds every row again',
  message:
    'Without an incremental cursor, each run appends a whole copy of the table. Choose write_disposition replace, or merge into a database.',
  evidence: FILES.source,
};

const KEEPS_DELETED: RouteNote = {
  id: 'dlt.deletes',
  title: 'Deleted rows stay',
  message: 'A merge replaces the rows that it reads. A row that was deleted in the source stays, and nothing marks it.',
  evidence: FILES.source,
};

const evidence = FILES.schema;
const REPLACE = { write_disposition: 'replace' };

const CHANGES: ChangeRules = {
  rows: [
    { does: 'replaced', settings: REPLACE, evidence: FILES.source },
    { does: 'appended', to: ['parquet'], evidence: FILES.source },
    { does: 'merged', settings: { write_disposition: 'merge' }, evidence: FILES.source },
    { does: 'appended', evidence: FILES.source },
  ],
  addColumn: [
    {
      does: 'unknown',
      column: ({ notNull }) => notNull,
      note: 'dlt adds the column as NOT NULL, which a destination may refuse for a table that has rows.',
      evidence,
    },
    { does: 'adds', evidence },
  ],
  dropColumn: [
    {
      does: 'stops',
      column: ({ notNull }) => notNull,
      note: 'The column stays NOT NULL in dlt’s schema, and new rows lack it.',
      evidence,
    },
    { does: 'keeps', evidence },
  ],
  renameColumn: [
    { does: 'stops', column: ({ notNull }) => notNull, note: 'New rows lack the old NOT NULL column.', evidence },
    { does: 'drop-and-add', evidence },
  ],
  retypeColumn: [
    { does: 'unknown', to: ['parquet'], note: 'New files have the new type, and old files keep theirs.', evidence },
    { does: 'keeps', note: 'dlt never changes the type of a column that exists.', evidence },
  ],
  dropNotNull: [{ does: 'keeps', evidence }],
  truncate: [
    { does: 'empties', settings: REPLACE, evidence: FILES.source },
    { does: 'ignores', evidence: FILES.source },
  ],
  dropTable: [{ does: 'keeps', note: 'A pipeline that names the table fails.', evidence: FILES.source }],
  renameTable: [{ does: 'new-table', note: 'A pipeline that names the old table fails.', evidence: FILES.source }],
  replaceTable: [{ does: 'continues', evidence: FILES.source }],
};

export const dlt: Tool = {
  ...DLT,
  summary: `A Python library that copies tables in batches. We ran its sql_database source at ${VERSION} into DuckDB, Postgres, Parquet and ClickHouse, and recorded what it sends to Snowflake and BigQuery.`,
  plan,
  table: tablePlan,
  notes: (route) =>
    route.settings.write_disposition === 'replace' ? [BATCH] : [BATCH, mergesRows(route) ? KEEPS_DELETED : APPENDS],
  changes: CHANGES,
  setup: () => import('./configuration'),
};
