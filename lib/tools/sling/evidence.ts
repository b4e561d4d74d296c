import { codeFiles } from '../../rules/cause';

export const VERSION = '1.4.11';

const code = codeFiles(`Sling ${VERSION}`, `https://github.com/slingdata-io/sling-cli/blob/v${VERSION}/core`);

export const FILES = {
  types: code('dbio/templates/types_general_to_native.tsv'),
  columns: code('dbio/iop/datatype.go'),
  values: code('dbio/iop/stream_processor.go'),
  duckdb: code('dbio/iop/duckdb.go'),
  bigquery: code('dbio/database/database_bigquery.go'),
  clickhouse: code('dbio/database/database_clickhouse.go'),
  config: code('sling/config.go'),
  write: code('sling/task_run_write.go'),
};
