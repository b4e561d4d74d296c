import { fromHex, toBase64 } from '../model/text/bytes';
import { formatClock, MICROS_PER_DAY, parseInterval, parseTimetz } from '../model/text/datetime';
import type { Condition } from '../rules/rule';

// Debezium's semantic types for Kafka Connect, as its own connector and Artie's Reader write them.

/** `io.debezium.data.Bits`: the bits as one number, lowest byte first and without leading zero bytes, in base64. */
export function packBits(bits: string): string {
  if (!bits.includes('1')) return '';
  const hex = BigInt(`0b${bits}`).toString(16);
  return toBase64(fromHex(hex.length % 2 ? `0${hex}` : hex).reverse());
}

/** `io.debezium.time.ZonedTime`: a timetz's time of day in UTC, without the Z that follows it. */
export function timeInUtc(timetz: string): string {
  const { micros, offset } = parseTimetz(timetz);
  return formatClock((micros - offset + MICROS_PER_DAY) % MICROS_PER_DAY);
}

const INT64 = 2n ** 63n;

/**
 * `io.debezium.time.MicroDuration`: a month counts as 30.4375 days, and the days pass through a 64-bit float.
 * Undefined where the count does not fit 64 bits.
 */
export function microDuration(interval: string): bigint | undefined {
  const { months, days, micros } = parseInterval(interval);
  const calendar = BigInt(Math.trunc((days + months * 30.4375) * Number(MICROS_PER_DAY)));
  const total = calendar + micros;
  return [calendar, total].every((part) => part >= -INT64 && part < INT64) ? total : undefined;
}

/** The finite intervals that a MicroDuration cannot hold. */
export const WHEN_DURATION_OVERFLOWS: Condition = {
  witness: '300000 years',
  when: (value) => microDuration(value) === undefined,
  predicate(column) {
    const part = (field: string): string => `extract(${field} FROM ${column})::numeric`;
    const calendar = `(${part('year')} * 12 + ${part('month')}) * 2629800 + ${part('day')} * 86400`;
    const clock = `${part('hour')} * 3600 + ${part('minute')} * 60 + ${part('second')}`;
    // A rough count of years in floats spares nearly every row the exact one.
    const years = `abs(date_part('year', ${column})) + abs(date_part('day', ${column})) / 365 + abs(date_part('hour', ${column})) / 8760`;
    return `(${years} > 290 AND greatest(abs(${calendar}), abs(${calendar} + ${clock})) * 1e6 >= ${INT64})`;
  },
};

/** The number in a money value as the C locale prints it. */
export const amountOf = (money: string): string => money.replace(/[$,]/g, '');
