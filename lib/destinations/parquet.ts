import { fromHex, toHex } from '../model/text/bytes';
import type { Interval } from '../model/text/datetime';
import { fromUnscaled, toUnscaled } from '../model/text/decimal';
import { type Step, UNCHANGED } from '../rules/rule';
import { list } from './columns/arrays';
import { FLOAT32, FLOAT64 } from './columns/floats';
import { document } from './columns/json';
import { decimal, integer, upTo } from './columns/numbers';
import { BOOLEAN, UUID } from './columns/scalars';
import { binary, TEXT } from './columns/text';
import { date, finiteDaysBetween, refusesInfinity, time, timestamp } from './columns/times';
import type { Destination } from './destination';
import { type Column, type ColumnTypes, withColumns } from './store';

/** The digits of a second in a type such as `timestamp[us]` or `TIME(MILLIS)`. */
function digitsIn(type: string): number | undefined {
  const unit = /[[(](s|ms|us|ns|MILLIS|MICROS|NANOS)\b/i.exec(type)?.[1]?.toLowerCase() ?? '';
  return { s: 0, ms: 3, millis: 3, us: 6, micros: 6, ns: 9, nanos: 9 }[unit];
}

function timeColumn(column: Column): Step | undefined {
  const digits = digitsIn(column.type);
  return digits === undefined ? undefined : time({ digits })(column);
}

/** A count of its unit since 1970, in 64 bits. */
function timestampColumn(column: Column): Step | undefined {
  const digits = digitsIn(column.type);
  if (digits === undefined) return undefined;
  const nanoseconds = finiteDaysBetween('1677-09-22', '2262-04-11');
  const microseconds = finiteDaysBetween('290309-12-22 BC', '294247-01-10');
  const range = digits === 9 ? nanoseconds : digits === 6 ? microseconds : refusesInfinity;
  return timestamp({ digits, range, zoned: column.type.includes(',') })(column);
}

const COLUMN_TYPES: ColumnTypes = {
  // Parquet's own names, and Arrow's names for the same columns.
  'BOOLEAN|BOOL': BOOLEAN,
  INT8: integer(8),
  INT16: integer(16),
  INT32: integer(32),
  INT64: integer(64),
  UINT32: integer(32, { signed: false }),
  UINT64: integer(64, { signed: false }),
  'DECIMAL(?:128|256)?': decimal({ usual: [38, 9], allows: upTo(76), excess: 'cut' }),
  'FLOAT|FLOAT32': FLOAT32,
  'DOUBLE|FLOAT64': FLOAT64,
  '(?:LARGE_)?(?:STRING|UTF8)': TEXT,
  'BYTE_ARRAY|(?:LARGE_)?BINARY': binary(),
  UUID,
  'DATE|DATE32(?:\\[DAY\\])?': date(refusesInfinity),
  'TIME(?:32|64)?[[(].*': timeColumn,
  'TIMESTAMP[[(].*': timestampColumn,
  JSON: document(() => UNCHANGED),
  'LIST<.*>': list(/^LIST<(?:\w+: )?(.*)>$/i),
};

const UNITS: Readonly<Record<string, string>> = { ms: 'MILLIS', us: 'MICROS', ns: 'NANOS' };

/** Parquet's own name for a type that is given by Arrow's. */
function typeKey(type: string): string {
  return type
    .replace(/\b(date|float|time)32\b/, '$1')
    .replace(/\b(decimal|time)(?:64|128|256)\b/, '$1')
    .replace(/(?<=\()(?:ms|us|ns)\b/, (unit) => UNITS[unit] ?? unit);
}

export const parquet: Destination = withColumns(COLUMN_TYPES, {
  id: 'parquet',
  name: 'Parquet',
  typeKey,
  evidence: {
    kind: 'docs',
    label: 'The Parquet format’s logical types',
    url: 'https://github.com/apache/parquet-format/blob/24102ed5c5/LogicalTypes.md',
  },
});

/** A DECIMAL in 16 bytes, as `0x…`: the value times 10^scale, big-endian, in two's complement. */
export function encodeDecimal(text: string, scale: number): string {
  return `0x${BigInt.asUintN(128, toUnscaled(text, scale)).toString(16).toUpperCase().padStart(32, '0')}`;
}

export function decodeDecimal(bytes: string, scale: number): string {
  return fromUnscaled(BigInt.asIntN(128, BigInt(bytes)), scale);
}

/** The first count that a field of an INTERVAL cannot hold. */
export const INTERVAL_FIELD_END = 2n ** 32n;

/** An INTERVAL in 12 bytes, as `0x…`: months, days and milliseconds, each unsigned and little-endian. */
export function encodeInterval({ months, days, micros }: Interval): string {
  const view = new DataView(new ArrayBuffer(12));
  for (const [at, field] of [months, days, Number(micros / 1000n)].entries()) view.setUint32(4 * at, field, true);
  return `0x${toHex(new Uint8Array(view.buffer))}`;
}

export function decodeInterval(bytes: string): Interval {
  const view = new DataView(fromHex(bytes.slice(2)).buffer);
  const field = (at: number): number => view.getUint32(4 * at, true);
  return { months: field(0), days: field(1), micros: BigInt(field(2)) * 1000n };
}
