import { codeFiles, type Evidence } from '../../rules/cause';

const REPOSITORIES = 'https://github.com/artie-labs';

export const PAGE: Evidence = {
  kind: 'page',
  label: 'Artie’s page on its typing library (no link, because our copy came without its address)',
};

export const SOURCE: Evidence = {
  kind: 'source',
  label: 'Artie Transfer at abd41b0 (2026-05-04) and Reader at b3db2fe (2025-01-03)',
  url: `${REPOSITORIES}/transfer/tree/abd41b0a046c`,
};

export const KEY_GUIDE: Evidence = {
  kind: 'docs',
  label: 'Artie’s guide to tables without primary keys',
  url: 'https://artie.com/docs/guides/database/tables-without-primary-key-s',
};

export const file = codeFiles('Artie Transfer abd41b0', `${REPOSITORIES}/transfer/blob/abd41b0a046c`);
const readerFile = codeFiles('Artie Reader b3db2fe', `${REPOSITORIES}/reader/blob/b3db2fe15b86`);

export const FILES = {
  sourceTypes: readerFile('lib/postgres/schema/schema.go'),
  readerParse: readerFile('lib/postgres/parse/parse.go'),
  readerValues: readerFile('sources/postgres/adapter/converters.go'),
  readerDecimal: readerFile('lib/debezium/converters/decimal.go'),
  readerMoney: readerFile('lib/debezium/converters/money.go'),
  readerTimes: readerFile('lib/debezium/converters/time.go'),
  readerBits: readerFile('lib/debezium/converters/bit.go'),
  readerMessages: readerFile('lib/kafkalib/writer.go'),
  readerArrays: readerFile('lib/debezium/converters/array.go'),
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
