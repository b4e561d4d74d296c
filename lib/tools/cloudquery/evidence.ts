import { codeFiles, type Evidence } from '../../rules/cause';

const CLOUDQUERY = 'https://github.com/cloudquery/cloudquery';
const SDK = 'https://github.com/cloudquery/plugin-sdk';
const COMMIT = '685595718a';
const OLD_COMMIT = '21a6873f5c';

export const PAGE: Evidence = {
  kind: 'page',
  label: 'CloudQuery’s page on Arrow types as strings, since withdrawn',
  url: `${CLOUDQUERY}/blob/75e08ebf60~1/website/pages/docs/advanced-topics/arrow-string-representation.md`,
};

export const SOURCE: Evidence = {
  kind: 'source',
  label: `CloudQuery at ${COMMIT} (2026-08-22), its Postgres source plugin at ${OLD_COMMIT} (2023-11)`,
  url: `${CLOUDQUERY}/tree/${COMMIT}`,
};

export const PLUGIN_AGE =
  'The step from Postgres to Arrow follows the source plugin’s code of November 2023; it has been closed since, and today’s may differ.';

const plugin = codeFiles(
  `CloudQuery’s Postgres source of 2023-11, ${OLD_COMMIT}`,
  `${CLOUDQUERY}/blob/${OLD_COMMIT}/plugins/source/postgresql`,
);
const destination = codeFiles(`CloudQuery ${COMMIT}`, `${CLOUDQUERY}/blob/${COMMIT}/plugins/destination`);
const cli = codeFiles(`CloudQuery ${COMMIT}`, `${CLOUDQUERY}/blob/${COMMIT}/cli`);
const sdk = codeFiles('CloudQuery’s SDK da9ba57543', `${SDK}/blob/da9ba57543`);
const oldSdk = codeFiles('CloudQuery’s SDK v4.17.1', `${SDK}/blob/v4.17.1`);
export const arrowGo = codeFiles(
  'arrow-go 0716bc64bc',
  'https://github.com/apache/arrow-go/blob/0716bc64bc/arrow/array',
);

export const FILES = {
  toArrow: plugin('pgarrow/to_arrow.go'),
  transform: plugin('client/transform.go'),
  listTables: plugin('client/sql/list_tables.sql'),
  scalars: oldSdk('scalar'),
  batchWriter: sdk('writers/batchwriter/batchwriter.go'),
  json: sdk('types/json.go'),
  inet: sdk('types/inet.go'),
  mac: sdk('types/mac.go'),
  uuid: sdk('types/uuid.go'),
} as const;

export const TYPE_FILES = {
  snowflake: destination('snowflake/client/types.go'),
  bigquery: destination('bigquery/client/types.go'),
  clickhouse: destination('clickhouse/typeconv/ch/types/column_type.go'),
  postgres: destination('postgresql/pgarrow/to_pg.go'),
  elasticsearch: destination('elasticsearch/client/migrate.go'),
  duckdb: destination('duckdb/client/types.go'),
} as const;

export type Target = keyof typeof TYPE_FILES | 'string';

export const WRITE_FILES: Readonly<Record<Target, Evidence>> = {
  snowflake: destination('snowflake/client/write.go'),
  bigquery: destination('bigquery/client/write.go'),
  clickhouse: destination('clickhouse/typeconv/ch/values/values.go'),
  postgres: destination('postgresql/client/transformer.go'),
  elasticsearch: destination('elasticsearch/client/write.go'),
  duckdb: destination('duckdb/client/transform.go'),
  string: arrowGo('array.go'),
};

export const DUCKDB_LOAD = destination('duckdb/client/write.go');

/** Where each destination plugin compares a table with the one that it wants. */
export const migrateFile = (to: string): Evidence =>
  destination(`${to === 'postgres' ? 'postgresql' : to}/client/migrate.go`);

export const WRITE_MODE = cli('internal/specs/v0/destination.go');

/** These plugins write through the SDK's batch writer, which logs the error of a batch and goes on. */
export const ONLY_LOGS_ERRORS: readonly string[] = ['snowflake', 'bigquery', 'clickhouse', 'elasticsearch', 'duckdb'];

export const ONLY_LOGGED = 'CloudQuery only logs the error and goes on, so all the rows of that batch are missing.';

/** These plugins send each row as JSON. */
export const SENDS_JSON: readonly string[] = ['snowflake', 'bigquery', 'elasticsearch'];

export function targetOf(id: string): Target {
  if (!Object.hasOwn(WRITE_FILES, id)) throw new Error(`CloudQuery has no route to ${id}.`);
  return id as Target;
}
