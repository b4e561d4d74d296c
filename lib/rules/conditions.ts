import { isInfinite, secondDigits, yearOf } from '../model/text/datetime';
import {
  fractionDigits,
  fromUnscaled,
  integerDigits,
  isSpecial,
  largestDecimal,
  roundToScale,
  toScientific,
} from '../model/text/decimal';
import { type BaseType, baseName, type PgType } from '../model/types';
import { exceedsBytes } from '../text';
import type { Reach } from './cause';
import type { Condition } from './rule';

// Conditions that many rules share. Each pairs a test with its SQL twin and a witness, to spread into a rule.

/** NaN and the infinities of a numeric or a float. */
export const WHEN_SPECIAL: Condition = {
  witness: 'NaN',
  when: isSpecial,
  // They are not named, since a numeric has no infinity before Postgres 14. Only a finite number times 0 is 0.
  predicate: (column) => `${column} * 0 <> 0`,
};

/** The infinities of a date, timestamp or interval. */
export const WHEN_INFINITE: Condition = {
  witness: 'infinity',
  when: isInfinite,
  predicate: (column) => `NOT isfinite(${column})`,
};

/** A day as Postgres prints it in the type. `day` may end in ` BC`. */
export function momentOf(type: PgType, day: string, clock = '00:00:00'): string {
  const name = baseName(type);
  if (name === 'date') return day;
  return day.replace(/(?= BC$)|(?<! BC)$/, ` ${clock}${name === 'timestamptz' ? '+00' : ''}`);
}

/** The first instant of an astronomical year, in a spelling that dates and both timestamps read alike. */
function newYear(year: number): string {
  return `'${String(year > 0 ? year : 1 - year).padStart(4, '0')}-01-01 00:00:00+00${year > 0 ? '' : ' BC'}'`;
}

/** Dates or timestamps before an astronomical year, `-infinity` included. */
export function whenBefore(type: PgType, year: number, day: string): Condition {
  return {
    witness: momentOf(type, day, '05:30:45'),
    when: (value) => yearOf(value) < year,
    predicate: (column) => `${column} < ${newYear(year)}`,
  };
}

/** Dates or timestamps after a year, `infinity` included. The witness is a year-9999 "never" where that is one. */
export function whenAfter(type: BaseType, year: number): Condition {
  return {
    witness: year < 9999 ? momentOf(type, '9999-12-31', '23:59:59') : momentOf(type, `${year + 2025}-03-01`),
    when: (value) => yearOf(value) > year,
    predicate: (column) => `${column} >= ${newYear(year + 1)}`,
  };
}

export const WHEN_24_00: Condition = {
  witness: '24:00:00',
  when: (value) => value === '24:00:00',
  predicate: (column) => `${column} = '24:00:00'`,
};

/** Times or timestamps with more fraction digits than `digits`; undefined where the declaration allows none. */
export function whenFinerThan(type: BaseType, sample: string, digits: number): Condition | undefined {
  if ((type.precision ?? 6) <= digits) return undefined;
  return {
    witness: sample,
    when: (value) => secondDigits(value) > digits,
    predicate: (column) =>
      `(strpos(${column}::text, '.') > 0 AND ${column}::text ~ ':[0-9]{2}[.][0-9]{${digits + 1}}')`,
  };
}

export interface DecimalSize {
  readonly precision: number;
  readonly scale: number;
}

type Reached = Condition & { readonly reach: Reach };

/** What everyday data in a numeric without a precision can need: any amount or count, and a quotient's fraction. */
const EVERYDAY = { integerDigits: 18, fractionDigits: 24 };

/** A number of more than `digits` whole digits, as a numeric of that scale prints it. */
function wholeNumberOver(digits: number, scale: number): string {
  if (scale < 0) return `1${'0'.repeat(Math.max(digits, -scale))}`;
  if (digits < 0) return `0.${'9'.repeat(scale)}`;
  return '9'.repeat(digits + 1) + (scale ? `.${'0'.repeat(scale)}` : '');
}

/**
 * The finite numerics with too many digits before the point; undefined where the declaration allows none.
 * With `rounded`, the fraction is rounded to the scale first, which can carry.
 */
export function whenTooLarge(
  source: BaseType,
  { precision, scale }: DecimalSize,
  rounded = false,
): Reached | undefined {
  const room = precision - scale;
  const declared = source.precision === undefined ? Infinity : source.precision - (source.scale ?? 0);
  const carries = rounded && declared === room && (source.scale ?? 0) > scale;
  if (declared <= room && !carries) return undefined;
  const own = source.scale ?? 0;
  return {
    reach: carries || (declared === Infinity && room >= EVERYDAY.integerDigits) ? 'edge' : 'ordinary',
    digitLimit: { part: 'integer', most: room },
    witness: carries ? largestDecimal(declared + own, own) : wholeNumberOver(room, own),
    when(value) {
      if (isSpecial(value)) return false;
      const fitted = rounded && fractionDigits(value) > scale ? roundToScale(value, scale) : value;
      if (room >= 0) return integerDigits(fitted) > room;
      // A scale above the precision leaves no room even for the first places after the point.
      const { digits, exponent } = toScientific(fitted);
      return digits !== '' && exponent >= room;
    },
    // In SQL, NaN is greater than every number. Only a finite number times 0 is 0.
    predicate: (column) =>
      `(abs(${rounded ? `round(${column}, ${scale})` : column}) >= 1e${room} AND ${column} * 0 = 0)`,
  };
}

/** The finite numerics with more fraction digits than `scale`; undefined where the declaration allows none. */
export function whenTooFine(source: BaseType, scale: number): Reached | undefined {
  const own = source.precision === undefined ? scale + 1 : (source.scale ?? 0);
  if (own <= scale) return undefined;
  const digits = Math.min(own, source.precision ?? own);
  return {
    reach: source.precision === undefined && scale >= EVERYDAY.fractionDigits ? 'edge' : 'ordinary',
    digitLimit: { part: 'fraction', most: scale },
    witness: fromUnscaled(BigInt(`${'1234567890'.repeat(Math.ceil(digits / 10)).slice(0, digits - 1)}9`), own),
    when: (value) => fractionDigits(value) > scale,
    predicate: (column) => `${column} <> trunc(${column}, ${scale})`,
  };
}

/** Values whose text takes more than `bytes`. `wrap` makes a value of the type around a long run of letters. */
export function whenLongerThan(
  bytes: number,
  describe: string,
  wrap = (letters: string): string => letters,
): Condition {
  return {
    witness: { describe, make: () => wrap('a'.repeat(bytes + 1)) },
    when: (value) => exceedsBytes(value, bytes),
    // concat() prints as the output function does; a cast to text would trim a char(n).
    predicate: (column) => `octet_length(concat(${column})) > ${bytes}`,
  };
}

/** The timetz values whose offset is not UTC's. Each tool has a witness of its own. */
export const WHEN_NOT_UTC: Omit<Condition, 'witness'> = {
  when: (value) => !value.endsWith('+00'),
  predicate: (column) => `date_part('timezone', ${column}) <> 0`,
};

/** Examples for a rule about BC dates that follows one which refuses every BC year but the last. */
export function bcExamples(type: PgType): string[] {
  return ['0044-03-15 BC', '0001-03-15 BC'].map((day) => momentOf(type, day));
}
