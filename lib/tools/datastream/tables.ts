import { backticked, type ColumnDefinition } from '../../destinations/destination';
import type { Table } from '../../model/catalog';
import type { Cause } from '../../rules/cause';
import { sqlTable } from '../../sources/postgres/quote';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import { replicationKey } from '../keys';
import { NEW_KEY_COST, tableFindings } from '../table-findings';
import type { Settings, StoredRows, TableFinding, TablePlan, TableRequest } from '../tool';
import { PAGES } from './evidence';

const KEY_TYPES = /^(?:DATE|BOOLEAN|INT64|NUMERIC|BIGNUMERIC|STRING|TIMESTAMP)$/;
const MOST_KEY_COLUMNS = 16;
const MOST_CLUSTERING_COLUMNS = 4;
const FAILS = { verdict: 'fails', reach: 'ordinary' } as const;

const KEY_TYPE: Cause = {
  ...FAILS,
  id: 'datastream.key-type',
  title: 'The key’s type is not supported, so the table is not replicated',
  message: 'BigQuery takes a key only of dates, timestamps, booleans, integers, decimals and strings.',
  fix: { text: 'Give the table a key of another type.', cost: NEW_KEY_COST },
  evidence: PAGES.destination,
  unconfirmed:
    'The docs name floats. That bytea, money, time, interval and JSON are refused follows from the type table.',
};

const IDENTITY_NOT_DEFAULT: Cause = {
  ...FAILS,
  id: 'datastream.identity-not-default',
  title: 'A table with a primary key must keep the default replica identity',
  message:
    'Datastream takes the replica identity as the key, and requires it to be DEFAULT where there is a primary key.',
  fix: { text: 'Set REPLICA IDENTITY DEFAULT.', cost: 'It takes a brief exclusive lock.' },
  evidence: PAGES.source,
};

const TOO_MANY_KEY_COLUMNS: Cause = {
  ...FAILS,
  id: 'datastream.identity-full',
  title: 'REPLICA IDENTITY FULL on more than 16 columns breaks the stream',
  message: 'Under REPLICA IDENTITY FULL every column is part of the key, and BigQuery allows 16.',
  fix: { text: 'Give the table a primary key, and set REPLICA IDENTITY DEFAULT.', cost: NEW_KEY_COST },
  evidence: PAGES.source,
};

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

function keyOf(table: Table): readonly string[] {
  return table.replicaIdentity.kind === 'full' ? table.columns.map(({ name }) => name) : replicationKey(table);
}

function keyFindings({ table, whole, types }: TableRequest): TableFinding[] {
  const { primaryKey, replicaIdentity } = whole;
  if (primaryKey.length && (replicaIdentity.kind === 'full' || replicaIdentity.kind === 'index'))
    return [{ cause: IDENTITY_NOT_DEFAULT, sql: `ALTER TABLE ${sqlTable(whole)} REPLICA IDENTITY DEFAULT;` }];
  const key = keyOf(whole);
  if (replicaIdentity.kind === 'full' && key.length > MOST_KEY_COLUMNS) return [{ cause: TOO_MANY_KEY_COLUMNS }];
  const columns = table.columns
    .filter(({ name }, at) => key.includes(name) && !KEY_TYPES.test(types[at] ?? 'STRING'))
    .map(({ name }) => name);
  return columns.length ? [{ cause: KEY_TYPE, columns }] : [];
}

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
    findings: tableFindings(request, rules, keyFindings(request)),
    caveat:
      'The docs do not say which columns are NOT NULL, or how Datastream changes a column name that BigQuery refuses.',
  };
}
