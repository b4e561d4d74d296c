import { sortingKeySql } from '../../destinations/clickhouse';
import { backticked, type ColumnDefinition, type TableDefinition } from '../../destinations/destination';
import type { Column } from '../../model/catalog';
import { type RouteCondition, rowsFor } from '../../rules/context';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import type { StoredRows, TableRequest } from '../tool';
import { BIGQUERY, CLICKHOUSE, declaresNotNull, ELASTICSEARCH, SNOWFLAKE } from './types';

const DELETED = '_PEERDB_IS_DELETED';
const SYNCED = '_PEERDB_SYNCED_AT';
const SOURCE_SCHEMA = '_peerdb_source_schema';
const WITH_SCHEMA = { to: CLICKHOUSE, settings: { PEERDB_SOURCE_SCHEMA_AS_DESTINATION_COLUMN: 'true' } };
const WITH_ORIGIN = { to: ELASTICSEARCH, settings: { PEERDB_ORIGIN_METADATA_AS_DESTINATION_COLUMN: 'true' } };

const OWN_COLUMNS: readonly (ColumnDefinition & RouteCondition)[] = [
  { to: CLICKHOUSE, name: '_peerdb_synced_at', type: 'DateTime64(9)', default: 'now64()' },
  { ...WITH_SCHEMA, name: SOURCE_SCHEMA, type: 'LowCardinality(String)' },
  { to: CLICKHOUSE, name: '_peerdb_is_deleted', type: 'UInt8' },
  { to: CLICKHOUSE, name: '_peerdb_version', type: 'UInt64' },
  { to: SNOWFLAKE, name: DELETED, type: 'BOOLEAN', default: 'FALSE' },
  { to: SNOWFLAKE, name: SYNCED, type: 'TIMESTAMP', default: 'SYSDATE()' },
  { to: BIGQUERY, name: DELETED, type: 'BOOL', default: 'false' },
  { to: BIGQUERY, name: SYNCED, type: 'TIMESTAMP' },
  { ...WITH_ORIGIN, name: '_peerdb_origin_transaction_id', type: 'long' },
  { ...WITH_ORIGIN, name: '_peerdb_origin_checkpoint_id', type: 'long' },
  { ...WITH_ORIGIN, name: '_peerdb_origin_commit_time_nano', type: 'long' },
];

type Clauses = (request: TableRequest, key: readonly string[], typeOf: (name: string) => string) => string[];

const clickhouseClauses: Clauses = ({ settings: { engine, ...settings } }, key, typeOf) => {
  const order = settings.PEERDB_SOURCE_SCHEMA_AS_DESTINATION_COLUMN === 'true' ? [SOURCE_SCHEMA, ...key] : key;
  return [
    `ENGINE = ${engine}(${engine === 'ReplacingMergeTree' ? '_peerdb_version' : ''})`,
    ...(order.length ? [`PRIMARY KEY ${sortingKeySql(order)}`] : []),
    `ORDER BY ${sortingKeySql(order)}`,
    ...(key.some((name) => typeOf(name).includes('Nullable(')) ? ['SETTINGS allow_nullable_key = 1'] : []),
  ];
};

const bigqueryClauses: Clauses = ({ settings }, key, typeOf) => {
  const byDay = settings.PEERDB_BIGQUERY_ENABLE_SYNCED_AT_PARTITIONING_BY_DAYS === 'true';
  const clustered = key.filter((name) =>
    /^(?:INT64|BOOL|STRING|DATE|TIMESTAMP|BIGNUMERIC|GEOGRAPHY)/.test(typeOf(name)),
  );
  return [
    ...(byDay ? [`PARTITION BY DATE(${SYNCED})`] : []),
    ...(clustered.length > 0 && clustered.length <= 3 ? [`CLUSTER BY ${clustered.map(backticked).join(', ')}`] : []),
  ];
};

/** The table as a mirror made in PeerDB's web form, with that form's defaults, creates it. */
export function tableDefinition(request: TableRequest, key: readonly string[]): TableDefinition {
  const { table, to } = request;
  // In Snowflake a name without capitals is written in capitals; any other is kept.
  const named = (name: string): string =>
    to === 'snowflake' && name === name.toLowerCase() ? name.toUpperCase() : name;
  const define = ({ name, notNull }: Column, type: string | null): ColumnDefinition => ({
    name: named(name),
    type,
    notNull: notNull && declaresNotNull(type, request),
  });
  const columns = defineColumns(request, define, rowsFor(request, OWN_COLUMNS));
  const typeOf = (name: string): string => columns.find((column) => column.name === name)?.type ?? '';
  const [schema, name] = [named(table.schema), named(table.name)];
  if (to === 'clickhouse')
    return {
      name: schema === 'public' ? name : `${schema}_${name}`,
      columns,
      clauses: clickhouseClauses(request, key, typeOf),
    };
  if (to === 'bigquery') return { schema, name, columns, clauses: bigqueryClauses(request, key, typeOf) };
  if (to === 'elasticsearch') return { schema, name, columns };
  return { schema, name, columns, primaryKey: table.replicaIdentity.kind === 'full' ? [] : key.map(named) };
}

export function storedRows({ to, settings }: TableRequest): StoredRows {
  if (to === 'snowflake' || to === 'bigquery')
    return { updates: 'replaced', deletes: { column: DELETED, when: 'true' } };
  if (to !== 'clickhouse') return PLAIN_ROWS;
  const newest = ['_peerdb_version'];
  return {
    updates: settings.engine === 'ReplacingMergeTree' ? { newest, final: true } : { newest },
    deletes: { column: '_peerdb_is_deleted', when: 'true' },
  };
}
