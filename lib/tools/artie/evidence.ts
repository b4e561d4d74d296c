import type { Evidence } from '../../rules/cause';

const COMMITS = { transfer: 'abd41b0a046c', reader: 'b3db2fe15b86' } as const;

export const PAGE: Evidence = {
  kind: 'page',
  label: 'Artie’s page on its typing library (no link, because our copy came without its address)',
};

export const SOURCE: Evidence = {
  kind: 'source',
  label: 'Artie Transfer at abd41b0 (2026-05-04) and Reader at b3db2fe (2025-01-03)',
  url: `https://github.com/artie-labs/transfer/tree/${COMMITS.transfer}`,
};

export const KEY_GUIDE: Evidence = {
  kind: 'docs',
  label: 'Artie’s guide to tables without primary keys',
  url: 'https://artie.com/docs/guides/database/tables-without-primary-key-s',
};

export function file(path: string, repository: keyof typeof COMMITS = 'transfer'): Evidence {
  const commit = COMMITS[repository];
  return {
    kind: 'source',
    label: `Artie ${repository === 'reader' ? 'Reader' : 'Transfer'} ${commit.slice(0, 7)}: ${path}`,
    url: `https://github.com/artie-labs/${repository}/blob/${commit}/${path}`,
  };
}

export const FILES = {
  sourceTypes: file('lib/postgres/schema/schema.go', 'reader'),
  readerParse: file('lib/postgres/parse/parse.go', 'reader'),
  readerValues: file('sources/postgres/adapter/converters.go', 'reader'),
  readerDecimal: file('lib/debezium/converters/decimal.go', 'reader'),
  readerMoney: file('lib/debezium/converters/money.go', 'reader'),
  readerTimes: file('lib/debezium/converters/time.go', 'reader'),
  readerBits: file('lib/debezium/converters/bit.go', 'reader'),
  readerMessages: file('lib/kafkalib/writer.go', 'reader'),
  readerArrays: file('lib/debezium/converters/array.go', 'reader'),
  basic: file('lib/debezium/converters/basic.go'),
  dates: file('lib/debezium/converters/date.go'),
  timestamps: file('lib/debezium/converters/timestamp.go'),
  times: file('lib/debezium/converters/time.go'),
  shapes: file('lib/debezium/converters/geometry.go'),
  decimals: file('lib/typing/decimal/details.go'),
  staging: file('lib/typing/converters/string_converter.go'),
  inference: file('lib/typing/parse.go'),
  layouts: file('lib/typing/parse_timestamp.go'),
  parquet: file('lib/typing/parquet.go'),
  names: file('lib/typing/columns/columns.go'),
  diff: file('lib/typing/columns/diff.go'),
  lists: file('lib/array/strings.go'),
  buffer: file('lib/optimization/table_data.go'),
  dropping: file('lib/destination/types/destination_table_config.go'),
  createTable: file('lib/destination/ddl/ddl.go'),
  events: file('models/event/event.go'),
  operations: file('lib/cdc/util/relational_event.go'),
  merge: file('clients/shared/merge.go'),
  boundValues: file('clients/shared/values.go'),
  postgres: file('clients/postgres/staging.go'),
  snowflake: file('clients/snowflake/staging.go'),
  redshift: file('clients/redshift/cast.go'),
  bigquery: file('clients/bigquery/storagewrite.go'),
  motherduck: file('clients/motherduck/staging.go'),
  clickhouse: file('clients/clickhouse/load.go'),
} as const;
