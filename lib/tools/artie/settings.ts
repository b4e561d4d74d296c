import { settingsFor } from '../settings';
import type { Setting } from '../tool';

const SKIPS = settingsFor('misfit', ['snowflake'], {
  skipBadIntegers: {
    description: 'Loads NULL for a value that an integer column cannot take.',
    to: ['snowflake', 'redshift'],
  },
  skipBadTimestamps: {
    description: 'Loads NULL for a value that a date or time column cannot take.',
    to: ['snowflake', 'bigquery'],
  },
  skipBadValues: 'Loads NULL for any value that its column cannot take.',
});

/** The names of a destination's settings that load NULL for a value which a column of this kind cannot take. */
export function skipSettings(to: string, kind = ''): string[] {
  const names = [
    kind === 'int' && 'skipBadIntegers',
    /^(?:date|time)/.test(kind) && 'skipBadTimestamps',
    'skipBadValues',
  ];
  return SKIPS.filter((setting) => names.includes(setting.name) && setting.to?.includes(to)).map(({ name }) => name);
}

export const SETTINGS: readonly Setting[] = [
  ...settingsFor('type', undefined, {
    writeRawBinaryValues: 'Writes a bytea as bytes and not as base64 text.',
    forceUTCTimezone: 'Takes a timestamp without a zone for one in UTC.',
    bigQueryNumericForVariableNumeric: {
      description: 'Makes a numeric without a precision a BIGNUMERIC.',
      to: ['bigquery'],
    },
    truncateExceededValues: {
      description: 'Cuts text (Redshift) or a fraction (BigQuery) that is too long.',
      to: ['redshift', 'bigquery'],
    },
    expandStringPrecision: {
      description: 'Widens a text column for a long value, up to 65,535 bytes.',
      to: ['redshift'],
    },
  }),
  ...SKIPS,
  ...settingsFor('table', undefined, {
    mode: {
      description: 'Keeps a replica of each table, or appends every change to a table named …__history.',
      choices: ['replication', 'history'],
    },
    dropDeletedColumns: 'Drops a column some hours after it has gone from the source.',
    softDelete: 'Flags a deleted row in __artie_delete and keeps it.',
    includeArtieUpdatedAt: 'Adds __artie_updated_at, the time when Artie processed the change.',
    includeDatabaseUpdatedAt: 'Adds __artie_db_updated_at, the time of the change in the source.',
    includeArtieOperation: 'Adds __artie_operation: c, u, d or r.',
    includeSourceMetadata: 'Adds __artie_source_metadata, a document about the change.',
    includeFullSourceTableName: 'Adds __artie_full_source_table_name.',
  }),
];
