import type { Evidence } from '../../rules/cause';
import type { Context } from '../../rules/context';
import { FILES, file } from './evidence';

/** The destinations that are loaded from a text file, which one converter writes. */
export const STAGED = ['snowflake', 'redshift', 'databricks', 'iceberg'];

/** The destinations whose documents are written by that converter. */
export const AS_STAGED = [...STAGED, 'motherduck'];

/** The destinations whose values are bound to a statement. */
export const BOUND = ['mysql', 'sqlserver'];

/** The destinations that are sent an array as a list of strings. */
export const STRING_LISTS = ['bigquery', 'postgres', 'clickhouse', 'motherduck', 'parquet'];

/** The destinations whose array columns hold only strings. */
export const STRING_ARRAYS = [...STRING_LISTS, 'databricks'];

/** The destinations where text in a JSON column is quoted into one JSON string. The others are sent it as it is. */
export const QUOTING = [...AS_STAGED, 'parquet'];

/** The destinations where a fraction that is sent to an integer column is cut off. */
export const CUTTING_FRACTIONS = ['bigquery', 'clickhouse'];

/** Where the destination's types are chosen. */
export function typeEvidence({ to }: Pick<Context, 'to'>): Evidence {
  if (to === 'parquet') return FILES.parquet;
  const name = /^(?:postgres|clickhouse|motherduck)$/.test(to) ? 'dialect' : to === 'iceberg' ? 'data_types' : 'typing';
  return file(`clients/${to === 'sqlserver' ? 'mssql' : to}/dialect/${name}.go`);
}
