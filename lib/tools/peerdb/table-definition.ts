import { backticked, type ColumnDefinition, type TableDefinition } from '../../destinations/destination';
import type { Column } from '../../model/catalog';
import { remember, rememberByText } from '../../remember';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import type { Settings, StoredRows, TableRequest } from '../tool';

const DELETED = '_PEERDB_IS_DELETED';
const SYNCED = '_PEERDB_SYNCED_AT';
const SOURCE_SCHEMA = '_peerdb_source_schema';
const CLUSTERABLE = /^(?:INT64|BOOL|STRING|DATE|TIMESTAMP|BIGNUMERIC|GEOGRAPHY)/;

const CLICKHOUSE_COLUMNS: readonly ColumnDefinition[] = [
  { name: SYNCED.toLowerCase(), type: 'DateTime64(9)', default: 'now64()' },
  { name: SOURCE_SCHEMA, type: 'LowCardinality(String)' },
  { name: '_peerdb_is_deleted', type: 'UInt8' },
  { name: '_peerdb_version', type: 'UInt64' },
];
const CLICKHOUSE_COLUMNS_IN_ONE_SCHEMA = CLICKHOUSE_COLUMNS.filter(({ name }) => name !== SOURCE_SCHEMA);

const SNOWFLAKE_COLUMNS: readonly ColumnDefinition[] = [
  { name: DELETED, type: 'BOOLEAN', default: 'FALSE' },
  { name: SYNCED, type: 'TIMESTAMP', default: 'SYSDATE()' },
];
const BIGQUERY_COLUMNS: readonly ColumnDefinition[] = [
  { name: DELETED, type: 'BOOL', default: 'false' },
  { name: SYNCED, type: 'TIMESTAMP' },
];
const ORIGIN_COLUMNS = ['transaction_id', 'checkpoint_id', 'commit_time_nano'].map(
  (name): ColumnDefinition => ({ name: `_peerdb_origin_${name}`, type: 'long' }),
);

const bySchema = (settings: Settings): boolean => settings.PEERDB_SOURCE_SCHEMA_AS_DESTINATION_COLUMN === 'true';

/** In Snowflake a name without capitals is written in capitals; any other is kept. */
export function destinationName(name: string, to: string): string {
  return to === 'snowflake' && name === name.toLowerCase() ? name.toUpperCase() : name;
}

/** Whether a NOT NULL column of this type is one in the destination too. A BigQuery array is REPEATED instead. */
export function declaresNotNull(type: string | null, { to, settings }: Pick<TableRequest, 'to' | 'settings'>): boolean {
  const carried = to !== 'clickhouse' && to !== 'elasticsearch' && settings.PEERDB_NULLABLE === 'true';
  return carried && !(to === 'bigquery' && type?.startsWith('ARRAY'));
}

/** The same for most tables, whose key has one of a few names. No name can hold a NUL. */
const sortedBy = remember((settings: Settings) =>
  rememberByText((key): readonly string[] => {
    const order = [...(bySchema(settings) ? [SOURCE_SCHEMA] : []), ...(key ? key.split('\0') : [])]
      .map(backticked)
      .join(', ');
    const engine =
      settings.engine === 'ReplacingMergeTree' ? 'ReplacingMergeTree(_peerdb_version)' : `${settings.engine}()`;
    return [
      `ENGINE = ${engine}`,
      ...(order ? [`PRIMARY KEY (${order})`, `ORDER BY (${order})`] : ['ORDER BY tuple()']),
    ];
  }),
);

function clickhouseTable(
  { table, settings }: TableRequest,
  columns: ColumnDefinition[],
  key: readonly string[],
): TableDefinition {
  const clauses = sortedBy(settings)(key.join('\0'));
  const nullableKey = key.some((part) => columns.find(({ name }) => name === part)?.type?.includes('Nullable('));
  return {
    name: table.schema === 'public' ? table.name : `${table.schema}_${table.name}`,
    columns,
    clauses: nullableKey ? [...clauses, 'SETTINGS allow_nullable_key = 1'] : clauses,
  };
}

function bigqueryClauses({ settings }: TableRequest, own: ColumnDefinition[], key: readonly string[]): string[] {
  const clustered = key.filter((name) =>
    own.some((column) => column.name === name && CLUSTERABLE.test(column.type ?? '')),
  );
  return [
    ...(settings.PEERDB_BIGQUERY_ENABLE_SYNCED_AT_PARTITIONING_BY_DAYS === 'true'
      ? [`PARTITION BY DATE(${SYNCED})`]
      : []),
    ...(clustered.length > 0 && clustered.length <= 3 ? [`CLUSTER BY ${clustered.map(backticked).join(', ')}`] : []),
  ];
}

function addedColumns({ to, settings }: TableRequest): readonly ColumnDefinition[] {
  if (to === 'clickhouse') return bySchema(settings) ? CLICKHOUSE_COLUMNS : CLICKHOUSE_COLUMNS_IN_ONE_SCHEMA;
  if (to === 'snowflake') return SNOWFLAKE_COLUMNS;
  if (to === 'bigquery') return BIGQUERY_COLUMNS;
  return to === 'elasticsearch' && settings.PEERDB_ORIGIN_METADATA_AS_DESTINATION_COLUMN === 'true'
    ? ORIGIN_COLUMNS
    : [];
}

/** The table as a mirror made in PeerDB's web form, with that form's defaults, creates it. */
export function tableDefinition(request: TableRequest, key: readonly string[]): TableDefinition {
  const { table, to } = request;
  const carriesNotNull = declaresNotNull(null, request);
  const define = ({ name, notNull }: Column, type: string | null): ColumnDefinition => ({
    name: destinationName(name, to),
    type,
    notNull: notNull && carriesNotNull && declaresNotNull(type, request),
  });
  const columns = defineColumns(request, define, addedColumns(request));
  if (to === 'clickhouse') return clickhouseTable(request, columns, key);
  const schema = destinationName(table.schema, to);
  const name = destinationName(table.name, to);
  if (to === 'bigquery') return { schema, name, columns, clauses: bigqueryClauses(request, columns, key) };
  if (to === 'elasticsearch') return { schema, name, columns };
  const primaryKey = table.replicaIdentity.kind === 'full' ? [] : key.map((name) => destinationName(name, to));
  return { schema, name, columns, primaryKey };
}

const MARKED_ROWS: StoredRows = { updates: 'replaced', deletes: { column: DELETED, when: 'true' } };

export function storedRows({ to, settings }: TableRequest): StoredRows {
  if (to !== 'clickhouse') return to === 'snowflake' || to === 'bigquery' ? MARKED_ROWS : PLAIN_ROWS;
  const newest = ['_peerdb_version'];
  return {
    updates: settings.engine === 'ReplacingMergeTree' ? { newest, final: true } : { newest },
    deletes: { column: '_peerdb_is_deleted', when: 'true' },
  };
}
