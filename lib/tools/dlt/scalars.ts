import { decimalSize } from '../../destinations/columns/numbers';
import { pythonIso } from '../../encodings/python-json';
import { parseBytea, toBase64 } from '../../model/text/bytes';
import { fromUnscaled, isSpecial } from '../../model/text/decimal';
import { momentOf } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import type { Entry } from '../../rules/quirks';
import { REFUSED, rule, type Step, UNKNOWN } from '../../rules/rule';
import { matchesType } from '../../rules/type-pattern';
import { FILES } from './evidence';
import { isInferred, OBJECTS, throughArrow } from './settings';

/** dlt loads these with INSERT statements, and the three warehouses with JSON Lines. */
const BY_INSERT = ['duckdb', 'postgres'];
const BY_JSON_LINES = ['snowflake', 'bigquery', 'clickhouse'];

export const USE_ARROW = { text: 'Use the pyarrow backend.', setting: { name: 'backend', value: 'pyarrow' } };
export const CAST_TO_TEXT = { text: 'Cast the column to text in a view, or with query_adapter_callback.' };

/** dlt marks bytes with this character in its own files, and does not take the mark off an empty value. */
export const BYTES_MARK = '\uf02b';

export const base64 = (bytea: string): string => toBase64(parseBytea(bytea));

/** psycopg2 gives Python's last or first moment. */
function nearestMoment(value: string, { type }: Context): string {
  return value === 'infinity' ? momentOf(type, '9999-12-31', '23:59:59.999999') : momentOf(type, '0001-01-01');
}

/** DuckDB reads a literal as a float if it has an exponent, which Python gives to tiny decimals, or over 38 digits. */
function decimalThroughFloat({ column, type }: Context): Step | undefined {
  const { precision = 0, scale = 0 } = decimalSize(column) ?? {};
  if (type.kind !== 'base' || precision > 38 || scale < 0 || scale > precision) return undefined;
  const places = Math.max(0, type.scale ?? 40);
  const fraction = (digits: string): string => `0.${digits.repeat(places).slice(0, places)}`;
  // Up to 15 digits survive.
  const least = Number(`1e${15 - scale}`);
  const isFloat = (value: string): boolean =>
    Math.abs(Number(value)) >= least && (/^-?0\.0{6}/.test(value) || value.replace(/\D/g, '').length > 38);
  const tiny = fraction('1234567891').replace(/\.\d{6}/, '.000000');
  const whole = '1234567891'.repeat(3).slice(0, Math.max(0, Math.min(29, (type.precision ?? 50) - places)));
  const long = fraction('1234567891').replace('0', whole || '0');
  return rule({
    id: 'dlt.decimal-through-float',
    title: 'Very small or very long decimals pass through a float',
    verdict: 'lossy',
    reach: 'edge',
    message:
      'DuckDB reads a number below 0.000001, or one of more than 38 digits, in dlt’s INSERT as a float, which keeps about 16 digits.',
    witness: [tiny, long],
    when: (value) => !isSpecial(value) && isFloat(value),
    predicate: (number) =>
      `(abs(${number}) >= ${least} AND (abs(${number}) < 1e-6 OR length(translate(${number}::text, '-.', '')) > 38))`,
    becomes(value) {
      const unscaled = BigInt(Math.round(Math.abs(Number(value)) * Number(`1e${scale}`)));
      return fromUnscaled(value.startsWith('-') ? -unscaled : unscaled, scale);
    },
    ends: true,
    fix: { text: 'Load with loader_file_format="parquet", or cast the column to text.' },
    evidence: FILES.literals,
  });
}

const NUMBERS: readonly Entry[] = [
  {
    if: throughArrow,
    at: FILES.arrow,
    quirks: [
      { hazard: 'numeric-nan', becomes: REFUSED },
      {
        hazard: 'numeric-fraction',
        becomes: REFUSED,
        also: 'Arrow does not round a decimal.',
        fix: { text: 'Declare a precision and scale in the source, or give dlt a hint with them.' },
      },
    ],
  },
  { hazard: 'numeric-nan', to: BY_INSERT, becomes: REFUSED, at: FILES.literals },
  {
    to: ['duckdb'],
    types: 'numeric',
    settings: OBJECTS,
    if: ({ column }) => (decimalSize(column)?.precision ?? 0) <= 38,
    quirks: [{ hazard: 'numeric-overflow', rounded: true, becomes: REFUSED }, { step: decimalThroughFloat }],
  },
  { hazard: 'float-nan', settings: OBJECTS, becomes: null, fix: USE_ARROW, at: FILES.json },
  { hazard: 'negative-zero', settings: OBJECTS, to: BY_INSERT, becomes: '0', at: FILES.literals },
];

/** Python's dates have the years 1 to 9999. */
export const PYTHON_YEARS: readonly Entry[] = [
  { hazard: 'bc-date', becomes: REFUSED },
  { hazard: 'year-past-9999', becomes: REFUSED },
];

const TIMES: readonly Entry[] = [
  {
    hazard: 'infinite-date',
    becomes: nearestMoment,
    ends: true,
    message: 'The value infinity arrives as the end of 9999-12-31, and -infinity as 0001-01-01.',
  },
  ...PYTHON_YEARS,
  { hazard: 'time-24', becomes: '00:00:00' },
  {
    types: 'timetz',
    last: true,
    quirks: [
      {
        hazard: 'other-form',
        id: 'timetz-stops',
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
      },
    ],
  },
  { types: 'time', to: ['clickhouse'], print: pythonIso },
];

const unknownText = (id: string, title: string, message: string, pattern: string, witness: string): Step =>
  rule({
    id: `dlt.${id}`,
    title,
    verdict: 'unknown',
    reach: 'edge',
    message,
    witness,
    when: (value) => new RegExp(pattern).test(value),
    predicate: (column) => `${column}::text ~ '${pattern}'`,
    becomes: UNKNOWN,
    fix: USE_ARROW,
    evidence: FILES.json,
  });

const MARKED_TEXT = unknownText(
  'marked-text',
  'Text that starts with one of eight icon characters may change',
  'dlt marks types in its own files with the private characters U+F026 to U+F02D, so it may decode text that starts with one.',
  '^[\uf026-\uf02d].',
  '\uf0261',
);

const TIMESTAMP_TEXT = unknownText(
  'text-as-timestamp',
  'Text that looks like a timestamp may become one',
  'dlt infers this column’s type from its first value, and takes text in ISO form for a timestamp.',
  '^[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}',
  '2024-03-05T14:07:09',
);

const isLongText = ({ type }: Context): boolean => matchesType('text citext varchar() varchar(19..)', type);

export const EMPTY_BYTES = {
  id: 'dlt.empty-bytes',
  title: 'Empty binary values become a stray character',
  verdict: 'lossy',
  reach: 'edge',
  message: 'An empty bytea arrives as the private character U+F02B. Outside an array it goes to an extra text column.',
  witness: '\\x',
  when: (value: string) => value === '\\x',
  predicate: (column: string) => `octet_length(${column}) = 0`,
  fix: USE_ARROW,
  evidence: FILES.json,
} as const;

export const SCALARS: readonly Entry[] = [
  ...NUMBERS,
  ...TIMES,
  {
    settings: OBJECTS,
    quirks: [
      { if: isLongText, step: MARKED_TEXT },
      { if: (context) => isLongText(context) && isInferred(context), step: TIMESTAMP_TEXT },
      { types: 'bytea', step: rule({ ...EMPTY_BYTES, becomes: null }) },
      {
        hazard: 'bytes-encoded',
        to: ['clickhouse'],
        message: 'The bytes arrive as base64 text.',
        becomes: base64,
        last: true,
      },
    ],
  },
];
