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

/** Airbyte's files were read at different commits, so each is named as `path@commit`. */
function file(side: 'source' | 'destination', connector: string, name = ''): Evidence {
  const [path, commit] = name.split('@');
  const folder = `airbyte-integrations/connectors/${side}-${connector}/src/main/kotlin/io/airbyte/integrations`;
  return {
    kind: 'source',
    label: `Airbyte ${commit}: ${path}`,
    url: `${REPOSITORY}/blob/${commit}/${folder}/${side}/${connector}/${path}.kt`,
  };
}

export const FILES = {
  types: file('source', 'postgres', 'operations/PostgresSourceFieldTypeMapper@1a345388e5'),
  times: file('source', 'postgres', 'operations/types/DateTimeConverter@171013df7b'),
  cdc: file('source', 'postgres', 'cdc/PostgresCustomConverter@0af28d73d1'),
  streams: file('source', 'postgres', 'operations/PostgresSourceStreamFactory@015eeabd86'),
};

/** The file of each destination's connector that fits values to it. */
const VALUE_FILES: Readonly<Record<string, string>> = {
  snowflake: 'write/transform/SnowflakeValueCoercer@34a9b2c64f',
  bigquery: 'formatter/BigQueryRecordFormatter@06af6c887e',
  clickhouse: 'write/transform/ClickhouseCoercer@0217e35dc0',
  postgres: 'write/transform/PostgresValueCoercer@64866a57a6',
  redshift: 'write/transform/RedshiftValueCoercer@1383889335',
};

/** The same for the file that writes its DDL. */
const TABLE_FILES: Readonly<Record<string, string>> = {
  snowflake: 'sql/SnowflakeDirectLoadSqlGenerator@03fd2568e3',
  bigquery: 'write/typing_deduping/direct_load_tables/BigqueryDirectLoadSqlGenerator@0864964e8a',
  clickhouse: 'client/ClickhouseSqlGenerator@039271528e',
  postgres: 'sql/PostgresDirectLoadSqlGenerator@7bafbb5d00',
  redshift: 'sql/RedshiftSqlGenerator@f0e2ee2a20',
};

export const valueCode = ({ to }: Pick<Context, 'to'>): Evidence => file('destination', to, VALUE_FILES[to]);
export const tableCode = (to: string): Evidence => file('destination', to, TABLE_FILES[to]);

export const RECORDED = '_airbyte_meta records the change.';
export const SILENT = '_airbyte_meta does not record it.';

export const COPY_AS_TEXT = { text: 'Replicate a copy of the column as text.' };
