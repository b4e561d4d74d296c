import { widenedReal } from '../../destinations/columns/numbers';
import { textColumn } from '../../destinations/columns/text';
import { encodeDecimal, encodeInterval, INTERVAL_FIELD_END, parquet } from '../../destinations/parquet';
import { clockMicros, epochMicros, parseInterval, parseMoment } from '../../model/text/datetime';
import type { Fix } from '../../rules/cause';
import { CUT } from '../../rules/hazard-rule';
import type { Entry } from '../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
import { CUT_ASSUMED, PAGE, REFUSAL } from './evidence';
import { MILLISECONDS_ONLY } from './interval';

export const DECIMAL = { precision: 38, scale: 9 } as const;

export const AS_TEXT: Fix = { text: 'Cast the column to text in the query that procopy reads.' };

const clockOf = (column: string): string => `${column} - date_trunc('day', ${column})`;

/** What Parquet's INTERVAL has no place for. */
const INTERVAL_LIMITS: readonly Entry[] = [
  {
    id: 'interval-negative',
    title: 'Negative intervals have no form',
    message:
      'The fields of a Parquet INTERVAL are unsigned, and its docs do not say what is written for a negative part.',
    values: {
      witness: '-1 years',
      when: (value) => value.includes('-'),
      predicate: (column) =>
        `(${['year', 'month', 'day'].map((part) => `extract(${part} FROM ${column}) < 0`).join(' OR ')} OR ${clockOf(column)} < interval '0')`,
    },
    becomes: UNKNOWN,
    fix: AS_TEXT,
  },
  {
    if: ({ type }) => sampleOf(type).includes(':'),
    id: 'interval-overflow',
    title: 'Long time parts do not fit',
    message:
      'A Parquet INTERVAL holds a time part of up to 1193:02:47.295, and its docs do not say what is written for more.',
    values: {
      witness: '2000:00:00',
      when: (value) => parseInterval(value).micros / 1000n >= INTERVAL_FIELD_END,
      predicate: (column) => `${clockOf(column)} >= interval '1193:02:47.296'`,
    },
    becomes: UNKNOWN,
    fix: { text: 'Move whole days out of the time part with justify_hours, or cast the column to text.' },
  },
  {
    ...MILLISECONDS_ONLY,
    hazard: 'interval-fraction',
    limit: 3,
    message: 'The time part is stored in milliseconds, so its microseconds do not arrive.',
    fix: { text: 'Declare the column interval(3) if milliseconds are enough, or else cast it to text.' },
  },
];

/** A change of form that every value undergoes, and that a reader of the annotation undoes. */
const ENCODED = {
  hazard: 'other-form',
  fix: { text: 'Check on a small file that your reader shows it decoded, and decode it in a view if not.' },
} as const;
const MICROSECONDS = { ...ENCODED, id: 'microseconds', title: 'Stored as a count of microseconds' };
const INFINITY = { id: 'infinity', title: 'Infinity is not documented', becomes: UNKNOWN } as const;

/** What procopy's docs say of values in Parquet. */
export const PARQUET_QUIRKS: readonly Entry[] = [
  { types: 'float4', step: widenedReal(PAGE) },
  { ...REFUSAL, hazard: 'numeric-nan', id: 'decimal-nan' },
  { ...REFUSAL, hazard: 'numeric-overflow', id: 'decimal-overflow', size: DECIMAL, fix: AS_TEXT },
  {
    hazard: 'numeric-fraction',
    id: 'decimal-fraction',
    size: DECIMAL,
    becomes: CUT,
    fix: AS_TEXT,
    unconfirmed: CUT_ASSUMED,
  },
  {
    ...ENCODED,
    id: 'decimal-bytes',
    types: 'numeric',
    title: 'Stored as DECIMAL(38,9)',
    message: 'It arrives as 16 bytes that hold the number times 10^9, whatever its declared precision and scale.',
    becomes: (value) => encodeDecimal(value, DECIMAL.scale),
  },
  {
    hazard: 'money-as-number',
    id: 'money-text',
    title: 'Money loses its currency sign',
    message: 'The amount arrives as a string without its currency sign.',
    values: { witness: '$1.25' },
    becomes: (value) => value.replace('$', ''),
    fix: { text: 'Cast the column to numeric in the query that procopy reads, and record the currency elsewhere.' },
  },
  {
    types: 'money',
    id: 'money-spelling',
    title: 'The spelling of amounts is not documented',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: 'A negative amount, or one of a thousand or more, is shown here in plain digits.',
    values: {
      witness: '$1,234.50',
      when: (value) => /[-,]/.test(value),
      predicate: (column) => `(${column}::numeric < 0 OR ${column}::numeric >= 1000)`,
    },
    becomes: (value) => value.replaceAll(',', ''),
    fix: { text: 'Remove any thousands separators before you parse it.' },
    unconfirmed: 'Its docs do not show how a minus sign or a thousands separator is written.',
  },
  { ...INFINITY, hazard: 'infinite-date' },
  { hazard: 'bc-date', id: 'bc-date', types: 'date', becomes: REFUSED, fix: AS_TEXT },
  {
    hazard: 'bc-date',
    id: 'bc-timestamp',
    becomes: UNKNOWN,
    message: 'Its docs rule out BC dates, and do not say whether that includes timestamps.',
  },
  { hazard: 'year-past-9999', id: 'year-past-9999', becomes: UNKNOWN },
  { types: 'date', step: ({ type }) => textColumn(parquet, type), last: true },
  {
    ...MICROSECONDS,
    types: 'timestamp timestamptz',
    message: 'It arrives as the microseconds since 1970-01-01. A timestamp without a zone is taken to be in UTC.',
    becomes: (value) => String(epochMicros(parseMoment(value))),
    last: true,
  },
  { hazard: 'time-24', id: 'time-24', becomes: UNKNOWN },
  {
    ...MICROSECONDS,
    types: 'time',
    message: 'It arrives as the microseconds since midnight.',
    becomes: (value) => String(clockMicros(value)),
  },
  { ...INFINITY, hazard: 'infinite-interval' },
  { types: 'interval', quirks: INTERVAL_LIMITS },
  {
    ...ENCODED,
    id: 'interval-bytes',
    types: 'interval',
    title: 'Stored as 12 bytes',
    message:
      'It arrives as 12 bytes of months, days and milliseconds, with no min/max statistics to skip row groups by.',
    becomes: (value) => encodeInterval(parseInterval(value)),
  },
];
