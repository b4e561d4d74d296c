import type { Setting } from '../tool';

function flag(name: string, scope: Setting['scope'], description: string, to?: readonly string[]): Setting {
  return { name, description, choices: ['false', 'true'], default: 'false', scope, to };
}

export const SETTINGS: readonly Setting[] = [
  flag('writeRawBinaryValues', 'type', 'Writes a bytea as bytes and not as base64 text.'),
  flag('forceUTCTimezone', 'type', 'Takes a timestamp without a zone for one in UTC.'),
  flag('bigQueryNumericForVariableNumeric', 'type', 'Makes a numeric without a precision a BIGNUMERIC.', ['bigquery']),
  flag('truncateExceededValues', 'type', 'Cuts text (Redshift) or a fraction (BigQuery) that is too long.', [
    'redshift',
    'bigquery',
  ]),
  flag('expandStringPrecision', 'type', 'Widens a text column for a long value, up to 65,535 bytes.', ['redshift']),
  flag('skipBadIntegers', 'misfit', 'Loads NULL for a value that an integer column cannot take.', [
    'snowflake',
    'redshift',
  ]),
  flag('skipBadTimestamps', 'misfit', 'Loads NULL for a value that a date or time column cannot take.', [
    'snowflake',
    'bigquery',
  ]),
  flag('skipBadValues', 'misfit', 'Loads NULL for any value that its column cannot take.', ['snowflake']),
  {
    name: 'mode',
    description: 'Keeps a replica of each table, or appends every change to a table named …__history.',
    choices: ['replication', 'history'],
    default: 'replication',
    scope: 'table',
  },
  flag('dropDeletedColumns', 'table', 'Drops a column some hours after it has gone from the source.'),
  flag('softDelete', 'table', 'Flags a deleted row in __artie_delete and keeps it.'),
  flag('includeArtieUpdatedAt', 'table', 'Adds __artie_updated_at, the time when Artie processed the change.'),
  flag('includeDatabaseUpdatedAt', 'table', 'Adds __artie_db_updated_at, the time of the change in the source.'),
  flag('includeArtieOperation', 'table', 'Adds __artie_operation: c, u, d or r.'),
  flag('includeSourceMetadata', 'table', 'Adds __artie_source_metadata, a document about the change.'),
  flag('includeFullSourceTableName', 'table', 'Adds __artie_full_source_table_name.'),
];
