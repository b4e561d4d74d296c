import { type ReadBackDialect, readBackDialect } from '../destinations/read-back/dialects';
import { destinationOf } from '../destinations/registry';
import { InputError } from '../errors';
import { sqlComment } from '../review/exports/escape';
import { sqlName, sqlString, sqlTable } from '../sources/postgres/quote';
import type { VerifiedColumn, VerifiedTable } from './table';

export const SIDES = ['source', 'destination'] as const;
export type Side = (typeof SIDES)[number];

/** The column in which our queries say where they ran. */
export const SIDE_COLUMN = 'typeatlas_side';

/** The SQL that totals need, beyond that for reading values back. */
interface Arithmetic {
  /** Of an integer, a decimal, a UUID or a text. */
  readonly text: (value: string) => string;
  readonly bigint: (value: string) => string;
  /** The MD5 of a text's UTF-8 bytes, in lower-case hexadecimal. */
  readonly md5: (text: string) => string;
  /** A sum that neither rounds nor wraps around, and leaves out NaN and the infinities. */
  readonly sum: (value: string, scale: number) => string;
  /** A constant to compare a column with. `moment` is in UTC. */
  readonly timestamp: (moment: string, withZone: boolean) => string;
}

const STANDARD: Arithmetic = {
  text: (value) => `CAST(${value} AS VARCHAR)`,
  bigint: (value) => `CAST(${value} AS BIGINT)`,
  md5: (text) => `md5(${text})`,
  sum: (value) => `sum(${value})`,
  timestamp: (moment, withZone) => (withZone ? `TIMESTAMPTZ '${moment}+00'` : `TIMESTAMP '${moment}'`),
};

/** Postgres sorts NaN above every number, and before version 14 it has no word for an infinite numeric. */
export const finite = (value: string): string => `CASE WHEN ${value} - ${value} = 0 THEN ${value} END`;

const ARITHMETIC: Readonly<Record<string, Arithmetic>> = {
  postgres: {
    ...STANDARD,
    md5: (text) => `md5(convert_to(${text}, 'UTF8'))`,
    sum: (value) => `sum(${finite(value)})`,
  },
  duckdb: STANDARD,
  motherduck: STANDARD,
  clickhouse: {
    text: (value) => `toString(${value})`,
    bigint: (value) => `toInt64(${value})`,
    md5: (text) => `lower(hex(MD5(${text})))`,
    sum: (value, scale) => `sum(toDecimal256(${value}, ${scale}))`,
    timestamp: (moment) => `toDateTime64('${moment}', 6, 'UTC')`,
  },
  snowflake: {
    ...STANDARD,
    timestamp: (moment, withZone) => (withZone ? `'${moment} +00:00'::TIMESTAMP_TZ` : `'${moment}'::TIMESTAMP_NTZ`),
  },
  bigquery: {
    ...STANDARD,
    text: (value) => `CAST(${value} AS STRING)`,
    md5: (text) => `TO_HEX(MD5(${text}))`,
    sum: (value) => `sum(CAST(${value} AS BIGNUMERIC))`,
    timestamp: (moment, withZone) => (withZone ? `TIMESTAMP '${moment}+00'` : `DATETIME '${moment}'`),
  },
  redshift: {
    ...STANDARD,
    text: (value) => `CAST(${value} AS VARCHAR(65535))`,
    sum: (value, scale) => `sum(CAST(${value} AS DECIMAL(38, ${scale})))`,
  },
};

export const hasTotals = (to: string): boolean => Object.hasOwn(ARITHMETIC, to);

/** How to write SQL for one side of a route. */
export interface SideSql extends ReadBackDialect, Arithmetic {
  readonly side: Side;
  readonly column: (column: VerifiedColumn) => string;
  readonly table: (table: VerifiedTable) => string;
}

export function sideSql(side: Side, to: string): SideSql {
  const id = side === 'source' ? 'postgres' : to;
  const arithmetic = ARITHMETIC[id];
  if (!arithmetic)
    throw new InputError(
      `There are no such queries for ${destinationOf(to).name}. Export the whole table, and compare its rows.`,
    );
  const dialect = { ...readBackDialect(id), ...arithmetic, side };
  if (side === 'source') return { ...dialect, quote: sqlName, column: ({ name }) => sqlName(name), table: sourceTable };
  return {
    ...dialect,
    column: ({ arrivesAs }) => dialect.quote(arrivesAs),
    table: ({ arrives }) => [arrives.schema ?? [], arrives.name].flat().map(dialect.quote).join('.'),
  };
}

/** Without the partitions that are not replicated. */
function sourceTable({ plan: { whole, skipped } }: VerifiedTable): string {
  if (!skipped.length) return sqlTable(whole);
  const partitions = skipped.map((partition) => `${sqlString(sqlTable(partition))}::regclass`).join(', ');
  return `(SELECT * FROM ${sqlTable(whole)} WHERE tableoid NOT IN (${partitions}))`;
}

/** The comment above a query: what it is for, where to run it, and whether we have. */
export function heading(side: Side, to: string, ...sentences: readonly string[]): string {
  const name = side === 'source' ? 'the source' : destinationOf(to).name;
  const isUntested = side === 'destination' && !readBackDialect(to).tested;
  return [
    ...sentences,
    `Run it in ${name}, and save the whole result as CSV with a header. It only reads.`,
    ...(isUntested ? [`This SQL follows the docs of ${name}, and was not run there.`] : []),
  ]
    .map((line) => `${sqlComment(line)}\n`)
    .join('');
}
