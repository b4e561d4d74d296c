import { InputError } from '../../errors';
import type { Setting } from '../tool';

/** A number from 0 to `most`. Its default is the word `none`. */
function optionalNumber(name: string, description: string, most: number, to: readonly string[]): Setting {
  const check = (value: string): void => {
    if (value !== 'none' && (!/^\d+$/.test(value) || Number(value) > most))
      throw new InputError(`${name} takes none or a whole number from 0 to ${most}, not "${value}".`);
  };
  return { name, description, check, default: 'none', to, scope: 'type' };
}

/** Sling ignores `column_typing` for Parquet, and gives no size to a decimal in Postgres or BigQuery. */
export const SIZED_DECIMALS = ['duckdb', 'snowflake', 'clickhouse'];
export const MIN_PRECISION = 'column_typing.decimal.min_precision';
export const MIN_SCALE = 'column_typing.decimal.min_scale';

export const SETTINGS: readonly Setting[] = [
  optionalNumber(
    'max_decimals',
    'As a source option, it rounds decimals to this many places through a float. It is always 9 for BigQuery and 11 for ClickHouse.',
    38,
    ['duckdb', 'postgres', 'parquet', 'snowflake'],
  ),
  optionalNumber(MIN_PRECISION, 'Each decimal column has at least this many digits.', 38, SIZED_DECIMALS),
  optionalNumber(MIN_SCALE, 'Each decimal column has at least this many decimal places.', 38, SIZED_DECIMALS),
  {
    name: 'mode',
    description: 'Each run creates the table again, empties and fills it, merges rows by key, or adds a dated copy.',
    choices: ['full-refresh', 'truncate', 'incremental', 'snapshot'],
    default: 'full-refresh',
    to: ['duckdb', 'postgres', 'snowflake', 'bigquery', 'clickhouse'],
    scope: 'table',
  },
  {
    name: 'column_casing',
    description:
      'How columns are renamed. By default only a plain name in one letter case takes the destination’s case.',
    choices: ['normalize', 'source', 'target', 'snake', 'upper', 'lower'],
    default: 'normalize',
    scope: 'table',
  },
];
