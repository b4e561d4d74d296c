import { KEPT_AFTER_2299, KEPT_BEFORE_1900 } from '../../destinations/clickhouse-loading';
import { decimalSize } from '../../destinations/columns/numbers';
import { LOSES_ZERO, orjsonTime, pythonIso } from '../../encodings/python-json';
import { fromUnscaled } from '../../model/text/decimal';
import { modifiersOf, type PgType } from '../../model/types';
import { momentOf } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import { BASE64 } from '../../rules/hazard-rule';
import { type Affected, whenMatches } from '../../rules/hazards/hazard';
import { type Entry, type OwnQuirk, PLAIN, type Quirk } from '../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../rules/rule';
import { TIMESTAMPS } from '../../rules/type-pattern';
import { FILES } from './evidence';
import { isInferred, OBJECTS, throughArrow } from './settings';

/** dlt loads these with INSERT statements, and the three warehouses with JSON Lines. */
const BY_INSERT = ['duckdb', 'postgres'];
const BY_JSON_LINES = ['snowflake', 'bigquery', 'clickhouse'];

const USE_ARROW = { text: 'Use the pyarrow backend.', setting: { name: 'backend', value: 'pyarrow' } };
export const CAST_TO_TEXT = { text: 'Cast the column to text in a view, or with query_adapter_callback.' };

/** For an infinity, psycopg2 gives Python's last or first moment. */
export function nearestMoment(infinity: string, type: PgType): string {
  return infinity === 'infinity' ? momentOf(type, '9999-12-31', '23:59:59.999999') : momentOf(type, '0001-01-01');
}

/** Python's dates have the years 1 to 9999, and its times end before 24:00. */
export const PYTHON_TIMES: readonly Entry[] = [
  {
    hazard: 'infinite-date',
    element: true,
    becomes: REFUSED,
    id: 'infinite-element-stops',
    title: 'Infinite dates in arrays stop the load',
  },
  {
    hazard: 'infinite-date',
    becomes: (value, { type }) => nearestMoment(value, type),
    ends: true,
    message: 'The value infinity arrives as the end of 9999-12-31, and -infinity as 0001-01-01.',
  },
  { hazard: 'bc-date', becomes: REFUSED },
  { hazard: 'year-past-9999', becomes: REFUSED },
  { hazard: 'time-24', becomes: '00:00:00' },
];

const scaleOf = ({ column }: Context): number => decimalSize(column)?.scale ?? 0;

/** DuckDB reads a literal as a float if it has an exponent, which Python gives to tiny decimals, or over 38 digits. */
function whenReadAsFloat(context: Context): Affected {
  const { precision = 50, scale = 40 } = modifiersOf(context.type);
  const places = Math.max(0, scale);
  const fraction = `0.${'1234567891'.repeat(places).slice(0, places)}`;
  const whole = '1234567891'.repeat(3).slice(0, Math.max(0, Math.min(29, precision - places)));
  // Up to 15 digits survive.
  const least = Number(`1e${15 - scaleOf(context)}`);
  return {
    witness: [fraction.replace(/\.\d{6}/, '.000000'), fraction.replace('0', whole || '0')],
    when: (value) =>
      Math.abs(Number(value)) >= least && (/^-?0\.0{6}/.test(value) || value.replace(/\D/g, '').length > 38),
    predicate: (number) =>
      `(abs(${number}) >= ${least} AND (abs(${number}) < 1e-6 OR length(translate(${number}::text, '-.', '')) > 38))`,
  };
}

const DECIMAL_THROUGH_FLOAT: OwnQuirk = {
  id: 'decimal-through-float',
  title: 'Very small or very long decimals pass through a float',
  message:
    'DuckDB reads a number below 0.000001, or one of more than 38 digits, in dlt’s INSERT as a float, which keeps about 16 digits.',
  values: whenReadAsFloat,
  becomes(value, context) {
    const unscaled = BigInt(Math.round(Math.abs(Number(value)) * Number(`1e${scaleOf(context)}`)));
    return fromUnscaled(value.startsWith('-') ? -unscaled : unscaled, scaleOf(context));
  },
  ends: true,
  fix: { text: 'Load with loader_file_format="parquet", or cast the column to text.' },
  at: FILES.literals,
};

function fitsDuckDb({ column }: Context): boolean {
  const { precision = 0, scale = 0 } = decimalSize(column) ?? {};
  return precision <= 38 && scale >= 0 && scale <= precision;
}

const NUMBERS: readonly Entry[] = [
  { hazard: 'numeric-nan', if: throughArrow, becomes: REFUSED, at: FILES.arrow },
  { hazard: 'numeric-nan', to: BY_INSERT, becomes: REFUSED, at: FILES.literals },
  {
    hazard: 'numeric-fraction',
    if: throughArrow,
    becomes: REFUSED,
    also: 'Arrow does not round a decimal.',
    fix: { text: 'Declare a precision and scale in the source, or give dlt a hint with them.' },
    at: FILES.arrow,
  },
  {
    to: ['duckdb'],
    types: 'numeric',
    settings: OBJECTS,
    if: fitsDuckDb,
    quirks: [{ hazard: 'numeric-overflow', rounded: true, becomes: REFUSED }, DECIMAL_THROUGH_FLOAT],
  },
  { hazard: 'float-nan', settings: OBJECTS, becomes: null, fix: USE_ARROW, at: FILES.json },
  { hazard: 'negative-zero', settings: OBJECTS, to: BY_INSERT, becomes: '0', at: FILES.literals },
];

/** For the times that dlt writes as JSON: those in arrays, and all on the way to a warehouse. */
export const TIME_FRACTION: OwnQuirk = {
  id: 'time-fraction-shifted',
  types: 'time',
  if: ({ type }) => (modifiersOf(type).precision ?? 6) > 1,
  settings: OBJECTS,
  title: 'Some fractions of a second become ten times as large',
  message:
    'dlt writes JSON with orjson, whose version 3.13 drops a zero from a time’s fraction between .01 and .099999. So 14:07:09.05 arrives as 14:07:09.5.',
  values: whenMatches('14:07:09.05', LOSES_ZERO),
  prominent: true,
  becomes: orjsonTime,
  ends: true,
  verbatim: true,
  fix: CAST_TO_TEXT,
  at: FILES.json,
};

const TIMES: readonly Entry[] = [
  {
    id: 'interval-stops',
    types: 'interval',
    becomes: REFUSED,
    title: 'Intervals stop the load',
    message: 'dlt has no type for an interval, so the first one that is not NULL stops the load.',
    fix: CAST_TO_TEXT,
    at: FILES.types,
    last: true,
  },
  {
    id: 'timetz-stops',
    types: 'timetz',
    to: BY_JSON_LINES,
    settings: OBJECTS,
    becomes: REFUSED,
    title: 'A time with a time zone stops the load',
    message: 'dlt cannot write a time with an offset to a JSON Lines file.',
    fix: CAST_TO_TEXT,
    at: FILES.json,
  },
  {
    hazard: 'timetz-offset',
    values: { when: undefined, predicate: undefined },
    message: 'The offset is dropped, and the time is not moved to UTC. 24:00:00 becomes 00:00:00.',
    becomes: (value) => value.replace(/[+-].*/, '').replace(/^24/, '00'),
    last: true,
  },
  { ...TIME_FRACTION, to: BY_JSON_LINES },
  { types: 'time', to: ['clickhouse'], print: pythonIso },
  { types: TIMESTAMPS, to: ['clickhouse'], quirks: [KEPT_BEFORE_1900, KEPT_AFTER_2299, PLAIN] },
];

const MISREAD_TEXT = { types: 'text citext varchar() varchar(19..)', becomes: UNKNOWN, fix: USE_ARROW } as const;

export const EMPTY_BYTES: Quirk = {
  hazard: 'empty-bytes',
  settings: OBJECTS,
  title: 'Empty binary values become a stray character',
  message: 'An empty bytea arrives as the private character U+F02B. Outside an array it goes to an extra text column.',
  fix: USE_ARROW,
  at: FILES.json,
};

/** Python objects pass through dlt's own JSON files. */
const TEXT_AND_BYTES: readonly Entry[] = [
  {
    ...MISREAD_TEXT,
    id: 'marked-text',
    title: 'Text that starts with one of eight icon characters may change',
    message:
      'dlt marks types in its own files with the private characters U+F026 to U+F02D, so it may decode text that starts with one.',
    values: whenMatches('\uf0261', '^[\uf026-\uf02d].'),
  },
  {
    ...MISREAD_TEXT,
    if: isInferred,
    id: 'text-as-timestamp',
    title: 'Text that looks like a timestamp may become one',
    message: 'dlt infers this column’s type from its first value, and takes text in ISO form for a timestamp.',
    values: whenMatches('2024-03-05T14:07:09', '^[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}'),
  },
  // The row then lacks the column, which ClickHouse fills even if it is NOT NULL.
  { ...EMPTY_BYTES, to: ['clickhouse'], becomes: () => null, ends: true },
  { ...EMPTY_BYTES, becomes: null },
  { hazard: 'bytes-encoded', to: ['clickhouse'], becomes: BASE64, last: true },
];

/** For a column that is not an array. */
export const SCALARS: readonly Entry[] = [
  ...NUMBERS,
  ...TIMES,
  { settings: OBJECTS, at: FILES.json, quirks: TEXT_AND_BYTES },
];
