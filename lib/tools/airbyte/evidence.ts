import type { Evidence } from '../../rules/cause';
import type { Context } from '../../rules/context';

const REPOSITORY = 'https://github.com/airbytehq/airbyte';

export const PAGE: Evidence = {
  kind: 'page',
  label: 'Airbyte’s docs for the Postgres source',
  url: `${REPOSITORY}/blob/1a345388e5/docs/integrations/sources/postgres.md`,
};

export const SOURCE: Evidence = {
  kind: 'source',
  label: 'Airbyte’s Postgres source 3.8 to 3.9 (2026-11) and its destinations, read file by file and not run',
  url: REPOSITORY,
};

/** Airbyte's files were read at different commits. */
function file(side: 'source' | 'destination', connector: string, path: string, commit: string): Evidence {
  const folder = `airbyte-integrations/connectors/${side}-${connector}/src/main/kotlin/io/airbyte/integrations`;
  return {
    kind: 'source',
    label: `Airbyte ${commit}: ${path}`,
    url: `${REPOSITORY}/blob/${commit}/${folder}/${side}/${connector}/${path}.kt`,
  };
}

export const FILES = {
  types: file('source', 'postgres', 'operations/PostgresSourceFieldTypeMapper', '1a345388e5'),
  times: file('source', 'postgres', 'operations/types/DateTimeConverter', '171013df7b'),
  cdc: file('source', 'postgres', 'cdc/PostgresCustomConverter', '0af28d73d1'),
  streams: file('source', 'postgres', 'operations/PostgresSourceStreamFactory', '015eeabd86'),
};

const LOADERS: Readonly<Record<string, readonly [values: string, commit: string, tables: string, commit: string]>> = {
  snowflake: [
    'write/transform/SnowflakeValueCoercer',
    '34a9b2c64f',
    'sql/SnowflakeDirectLoadSqlGenerator',
    '03fd2568e3',
  ],
  bigquery: [
    'formatter/BigQueryRecordFormatter',
    '06af6c887e',
    'write/typing_deduping/direct_load_tables/BigqueryDirectLoadSqlGenerator',
    '0864964e8a',
  ],
  clickhouse: ['write/transform/ClickhouseCoercer', '0217e35dc0', 'client/ClickhouseSqlGenerator', '039271528e'],
  postgres: ['write/transform/PostgresValueCoercer', '64866a57a6', 'sql/PostgresDirectLoadSqlGenerator', '7bafbb5d00'],
  redshift: ['write/transform/RedshiftValueCoercer', '1383889335', 'sql/RedshiftSqlGenerator', 'f0e2ee2a20'],
};

/** The code that fits values to the destination. */
export function valueCode({ to }: Pick<Context, 'to'>): Evidence {
  const [path = '', commit = ''] = LOADERS[to] ?? [];
  return file('destination', to, path, commit);
}

/** The code that writes the destination's DDL. */
export function tableCode(to: string): Evidence {
  const [, , path = '', commit = ''] = LOADERS[to] ?? [];
  return file('destination', to, path, commit);
}

export const RECORDED = '_airbyte_meta records the change.';
export const SILENT = '_airbyte_meta does not record it.';
