import { checksum } from '../../checksum';
import { quotedText } from '../../formats/yaml';
import type { Configuration, ConfigurationRequest, ConfiguredTable, Setup } from '../configuration';

/** The variable that gives dlt the destination, for each one that the lab runs. */
const DESTINATION_VARIABLES: Readonly<Record<string, string>> = {
  duckdb: 'DESTINATION__DUCKDB__CREDENTIALS=YOUR_FILE.duckdb',
  postgres: 'DESTINATION__POSTGRES__CREDENTIALS=postgresql://YOUR_USER:YOUR_PASSWORD@YOUR_HOST/YOUR_DATABASE',
  parquet: 'DESTINATION__FILESYSTEM__BUCKET_URL=YOUR_FOLDER_OR_BUCKET',
};

/** A pipeline loads one dataset, so each schema has one. dlt keeps its state in a folder of the pipeline's name. */
function pipelines({ tables, publication }: ConfigurationRequest): string[] {
  const bySchema = new Map<string, ConfiguredTable[]>();
  for (const table of tables) {
    const own = bySchema.get(table.whole.schema) ?? [];
    bySchema.set(table.whole.schema, own);
    own.push(table);
  }
  return [...bySchema].flatMap(([schema, own]) => [
    'copy(',
    `    "${publication}_${/^[a-z\d_]{1,30}$/.test(schema) ? schema : checksum(schema)}",`,
    `    ${quotedText(schema)},`,
    '    {',
    ...own.map(({ whole, leftOut }) => `        ${quotedText(whole.name)}: [${leftOut.map(quotedText).join(', ')}],`),
    '    },',
    ')',
  ]);
}

function configure(request: ConfigurationRequest): Configuration {
  const { to, settings } = request;
  const isFiles = to === 'parquet';
  const destination = isFiles ? 'filesystem' : to;
  const text = `"""Copies the plan's tables with dlt. Put the credentials in .dlt/secrets.toml, or in the environment:

SOURCES__SQL_DATABASE__CREDENTIALS=postgresql+psycopg2://YOUR_USER:YOUR_PASSWORD@YOUR_HOST/YOUR_DATABASE
${DESTINATION_VARIABLES[to] ?? `DESTINATION__${to.toUpperCase()}__CREDENTIALS=YOUR_CREDENTIALS`}
"""

import dlt
from dlt.sources.sql_database import sql_table


def copy(name: str, schema: str, tables: dict[str, list[str]]) -> None:
    """Copies tables of one schema. Each is given with the columns to leave out."""
    resources = [
        sql_table(
            table=table,
            schema=schema,
            excluded_columns=left_out or None,
${Object.entries(settings)
  .map(([name, value]) => `            ${name}=${quotedText(value)},`)
  .join('\n')}
        )
        for table, left_out in tables.items()
    ]
    pipeline = dlt.pipeline(name, destination="${destination}", dataset_name=schema)
    print(pipeline.run(resources${isFiles ? ', loader_file_format="parquet"' : ''}))


${pipelines(request).join('\n')}
`;
  return {
    files: [{ name: 'pipeline.py', text }],
    start: `Install dlt[sql_database,${destination}${isFiles || settings.backend !== 'sqlalchemy' ? ',parquet' : ''}] and psycopg2-binary, set the credentials that the file lists, and run it with Python.`,
    run: to in DESTINATION_VARIABLES ? 'with dlt' : undefined,
  };
}

export const setup: Setup = { configure };
