import { backticked, type ColumnDefinition } from '../../destinations/destination';
import type { Table } from '../../model/catalog';
import { sqlTable } from '../../sources/postgres/quote';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import { replicationKey } from '../keys';
import { checkTable, type TableCheck } from '../table-checks';
import { NEW_KEY_COST, tableFindings } from '../table-findings';
import type { Settings, StoredRows, TablePlan, TableRequest } from '../tool';
import { PAGES } from './evidence';

const KEY_TYPES = /^(?:DATE|BOOLEAN|INT64|NUMERIC|BIGNUMERIC|STRING|TIMESTAMP)$/;
const MOST_KEY_COLUMNS = 16;
const MOST_CLUSTERING_COLUMNS = 4;

function keyOf(table: Table): readonly string[] {
  return table.replicaIdentity.kind === 'full' ? table.columns.map(({ name }) => name) : replicationKey(table);
}

/** Only the first that a table has is reported, since its fix gives the table another key. */
const KEY_CHECKS: readonly TableCheck[] = [
  {
    id: 'identity-not-default',
    title: 'A table with a primary key must keep the default replica identity',
    message:
      'Datastream takes the replica identity as the key, and requires it to be DEFAULT where there is a primary key.',
    finds: ({ whole }) => whole.primaryKey.length > 0 && ['full', 'index'].includes(whole.replicaIdentity.kind),
    fix: { text: 'Set REPLICA IDENTITY DEFAULT.', cost: 'It takes a brief exclusive lock.' },
    sql: ({ whole }) => `ALTER TABLE ${sqlTable(whole)} REPLICA IDENTITY DEFAULT;`,
    at: PAGES.source,
  },
  {
    id: 'identity-full',
    title: 'REPLICA IDENTITY FULL on more than 16 columns breaks the stream',
    message: 'Under REPLICA IDENTITY FULL every column is part of the key, and BigQuery allows 16.',
    finds: ({ whole }) => whole.replicaIdentity.kind === 'full' && whole.columns.length > MOST_KEY_COLUMNS,
    fix: { text: 'Give the table a primary key, and set REPLICA IDENTITY DEFAULT.', cost: NEW_KEY_COST },
    at: PAGES.source,
  },
  {
    id: 'key-type',
    title: 'The key’s type is not supported, so the table is not replicated',
    message: 'BigQuery takes a key only of dates, timestamps, booleans, integers, decimals and strings.',
    finds({ table, whole, types }) {
      const key = keyOf(whole);
      const refused = table.columns.filter(
        ({ name }, at) => key.includes(name) && !KEY_TYPES.test(types[at] ?? 'STRING'),
      );
      return refused.map(({ name }) => name);
    },
    fix: { text: 'Give the table a key of another type.', cost: NEW_KEY_COST },
    unconfirmed:
      'The docs name floats. That bytea, money, time, interval and JSON are refused follows from the type table.',
    at: PAGES.destination,
  },
];

const NO_KEY = {
  title: 'Without a key, only inserts arrive',
  verdict: 'lossy',
  message:
    'The table is append-only in BigQuery, and without a replica identity only its inserts arrive. Postgres refuses its updates and deletes once it is published.',
  fix: {
    text: 'Give the table a key before you start the stream. Adding one later needs Google’s support.',
    cost: NEW_KEY_COST,
  },
  evidence: PAGES.source,
} as const;

const METADATA = 'datastream_metadata';

const APPENDED_ROWS: StoredRows = {
  updates: {
    newest: [
      [METADATA, 'SOURCE_TIMESTAMP'],
      [METADATA, 'CHANGE_SEQUENCE_NUMBER'],
    ],
  },
  deletes: { column: [METADATA, 'CHANGE_TYPE'], when: ['DELETE', 'UPDATE-DELETE'] },
};
const KEYLESS_ROWS: StoredRows = {
  updates: { newest: [] },
  deletes: { column: [METADATA, 'IS_DELETED'], when: 'true' },
};

function metadataColumn(settings: Settings, hasKey: boolean): ColumnDefinition {
  const appended = 'CHANGE_SEQUENCE_NUMBER STRING, CHANGE_TYPE STRING, SORT_KEYS ARRAY<STRING>';
  const more = settings.write_mode === 'append_only' ? `, ${appended}` : hasKey ? '' : ', IS_DELETED BOOLEAN';
  return { name: METADATA, type: `STRUCT<UUID STRING, SOURCE_TIMESTAMP INT64${more}>` };
}

export function tablePlan(request: TableRequest): TablePlan {
  const { table, whole, settings } = request;
  const key = keyOf(whole);
  const merges = settings.write_mode === 'merge' && key.length > 0;
  const single = settings.datasets === 'single';
  const clustering = key.slice(0, MOST_CLUSTERING_COLUMNS).map(backticked);
  const rules = {
    tool: 'datastream',
    key: 'identity',
    noKey: !key.length && NO_KEY,
    generated: { evidence: PAGES.source, unconfirmed: undefined },
  } as const;
  return {
    definition: {
      schema: single ? undefined : table.schema,
      name: (single ? `${table.schema}_${table.name}` : table.name).replace(/[.$/@+]/g, '_'),
      columns: defineColumns(request, ({ name }, type) => ({ name, type }), [metadataColumn(settings, key.length > 0)]),
      primaryKey: merges ? key : undefined,
      clauses: merges ? [`CLUSTER BY ${clustering.join(', ')}`] : undefined,
    },
    identity: key,
    rows: merges ? PLAIN_ROWS : settings.write_mode === 'merge' ? KEYLESS_ROWS : APPENDED_ROWS,
    findings: tableFindings(request, rules, checkTable('datastream', KEY_CHECKS, request).slice(0, 1)),
    caveat:
      'The docs do not say which columns are NOT NULL, or how Datastream changes a column name that BigQuery refuses.',
  };
}
