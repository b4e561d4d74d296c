import { codeFiles, type Evidence } from '../../rules/cause';

const COMMIT = '6b52fb6cd6db6226c2678e7a522799b317d9ca14';
export const CODE = `https://github.com/PeerDB-io/peerdb/blob/${COMMIT}`;

export const PAGE: Evidence = {
  kind: 'page',
  label: 'PeerDB’s datatype matrix',
  url: 'https://docs.peerdb.io/datatypes/datatype-matrix',
};

export const SOURCE: Evidence = {
  kind: 'source',
  label: `PeerDB at ${COMMIT.slice(0, 7)} (2026-08-21)`,
  url: CODE.replace('/blob/', '/tree/'),
};

const file = codeFiles(`PeerDB ${COMMIT.slice(0, 7)}`, `${CODE}/flow`);

export const FILES = {
  kinds: file('connectors/postgres/type_conversion.go'),
  parse: file('connectors/postgres/qvalue_convert.go'),
  stream: file('connectors/postgres/cdc.go'),
  keys: file('connectors/postgres/postgres_source.go'),
  staging: file('model/record_items.go'),
  avro: file('model/qvalue/avro_converter.go'),
  avroSchema: file('model/conversion_avro.go'),
  validation: file('connectors/postgres/validate.go'),
  types: file('shared/types/kind.go'),
  numeric: file('shared/datatypes/numeric.go'),
  arrays: file('shared/array.go'),
  hstore: file('shared/datatypes/hstore.go'),
  shapes: file('shared/datatypes/geo.go'),
  names: file('pkg/common/identifiers.go'),
  postgresTable: file('connectors/postgres/client.go'),
  postgresCopy: file('model/qrecord_copy_from_source.go'),
  postgresMerge: file('connectors/postgres/normalize_stmt_generator.go'),
  bigqueryTypes: file('connectors/bigquery/qvalue_convert.go'),
  bigqueryMerge: file('connectors/bigquery/merge_stmt_generator.go'),
  snowflakeTable: file('connectors/snowflake/snowflake.go'),
  snowflakeMerge: file('connectors/snowflake/merge_stmt_generator.go'),
  clickhouseTable: file('connectors/clickhouse/normalize.go'),
  clickhouseMerge: file('connectors/clickhouse/normalize_query.go'),
  clickhouseOverride: file('connectors/clickhouse/type_conversion.go'),
  clickhouseChecks: file('pkg/clickhouse/validation.go'),
  elasticsearch: file('connectors/elasticsearch/elasticsearch.go'),
} as const;
