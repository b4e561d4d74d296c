import { backticked, type ColumnDefinition, type TableDefinition } from '../../destinations/destination';
import type { TableRequest } from '../tool';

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

/** In Snowflake a name without capitals is written in capitals; any other is kept. */
export function destinationName(name: string, to: string): string {
  return to === 'snowflake' && name === name.toLowerCase() ? name.toUpperCase() : name;
}

/** Whether a NOT NULL column of this type is one in the destination too. A BigQuery array is REPEATED instead. */
export function declaresNotNull(type: string | null, { to, settings }: Pick<TableRequest, 'to' | 'settings'>): boolean {
  const carried = to !== 'clickhouse' && to !== 'elasticsearch' && settings.PEERDB_NULLABLE === 'true';
  return carried && !(to === 'bigquery' && type?.startsWith('ARRAY'));
}

function clickhouseTable(
  { table, settings }: TableRequest,
  own: ColumnDefinition[],
  key: readonly string[],
): TableDefinition {
  const bySchema = settings.PEERDB_SOURCE_SCHEMA_AS_DESTINATION_COLUMN === 'true';
  const order = [...(bySchema ? [SOURCE_SCHEMA] : []), ...key].map(backticked).join(', ');
  const nullableKey = key.some((part) => own.find(({ name }) => name === part)?.type?.includes('Nullable('));
  const engine =
    settings.engine === 'ReplacingMergeTree' ? 'ReplacingMergeTree(_peerdb_version)' : `${settings.engine}()`;
  return {
    name: table.schema === 'public' ? table.name : `${table.schema}_${table.name}`,
    columns: own.concat(bySchema ? CLICKHOUSE_COLUMNS : CLICKHOUSE_COLUMNS_IN_ONE_SCHEMA),
    clauses: [
      `ENGINE = ${engine}`,
      ...(order ? [`PRIMARY KEY (${order})`, `ORDER BY (${order})`] : ['ORDER BY tuple()']),
      ...(nullableKey ? ['SETTINGS allow_nullable_key = 1'] : []),
    ],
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

/** The table as a mirror made in PeerDB's web form, with that form's defaults, creates it. */
export function tableDefinition(request: TableRequest, key: readonly string[]): TableDefinition {
  const { table, types, to, settings } = request;
  const carriesNotNull = declaresNotNull(null, request);
  const own = table.columns.map(({ name, notNull }, index): ColumnDefinition => {
    const type = types[index] ?? null;
    return {
      name: destinationName(name, to),
      type,
      notNull: notNull && carriesNotNull && declaresNotNull(type, request),
    };
  });
  const schema = destinationName(table.schema, to);
  const name = destinationName(table.name, to);
  const primaryKey = table.replicaIdentity.kind === 'full' ? [] : key.map((name) => destinationName(name, to));
  switch (to) {
    case 'clickhouse':
      return clickhouseTable(request, own, key);
    case 'postgres':
      return { schema, name, columns: own, primaryKey };
    case 'snowflake': {
      const added = [
        { name: DELETED, type: 'BOOLEAN', default: 'FALSE' },
        { name: SYNCED, type: 'TIMESTAMP', default: 'SYSDATE()' },
      ];
      return { schema, name, columns: [...own, ...added], primaryKey };
    }
    case 'bigquery': {
      const added = [
        { name: DELETED, type: 'BOOL', default: 'false' },
        { name: SYNCED, type: 'TIMESTAMP' },
      ];
      return { schema, name, columns: [...own, ...added], clauses: bigqueryClauses(request, own, key) };
    }
    default: {
      const origin =
        settings.PEERDB_ORIGIN_METADATA_AS_DESTINATION_COLUMN === 'true'
          ? ['transaction_id', 'checkpoint_id', 'commit_time_nano']
          : [];
      return {
        schema,
        name,
        columns: [...own, ...origin.map((name) => ({ name: `_peerdb_origin_${name}`, type: 'long' }))],
      };
    }
  }
}
