import {
  cutToScale,
  fromUnscaled,
  isSpecial,
  largestDecimal,
  moneyAmount,
  plainDigits,
  roundToScale,
  sameNumber,
  withinScale,
} from '../../model/text/decimal';
import { toFloat32, widenReal } from '../../model/text/float';
import type { BaseType } from '../../model/types';
import { WHEN_SPECIAL, whenTooFine, whenTooLarge } from '../conditions';
import { changedByDoubleSql, DOUBLE_OVERFLOW_SQL, lostAsDouble } from '../go-json';
import { FLOATS } from '../type-pattern';
import { type Affected, type Change, type Hazard, NEW_FORM } from './hazard';

const STORE_NULL = { text: 'Store NULL in their place, or keep them in a text column too.' };
const NARROW_OR_TEXT = { text: 'Declare a precision and scale that fit, or replicate the column as text.' };
const THROUGH_A_DOUBLE = 'The number passes through a 64-bit float, which keeps 15 to 17 significant digits.';

const LARGEST_FLOAT32 = 3.4028234663852886e38;

const WHEN_INFINITY: Affected = {
  witness: 'Infinity',
  when: (value) => value.endsWith('Infinity'),
  predicate: (column) => `${column}::text IN ('Infinity', '-Infinity')`,
};

function shortened(verb: string, shorten: (value: string, scale: number) => string): Change {
  return {
    message: ({ size }) => `The fraction is ${verb} to ${size.scale} digits.`,
    apply: (value, _, { size }) => shorten(value, size.scale),
    tidy: (value, { size }) => withinScale(value, size.scale),
  };
}

/** A 64-bit float keeps any 15 digits. */
export function beyondDouble(type: BaseType): Affected | undefined {
  const tooLong = type.name === 'int8' || type.precision === undefined || type.precision > 15;
  if (!tooLong) return undefined;
  const scale = type.scale ?? 0;
  const largest = 10n ** BigInt(Math.min(type.precision ?? 17, 17)) - 1n;
  const nearLargest = Array.from({ length: 20 }, (_, less) => fromUnscaled(largest - BigInt(less), scale));
  const exact = (column: string): string => `${column}::numeric`;
  return {
    reach: type.name === 'int8' ? 'edge' : 'ordinary',
    witness: nearLargest.find(lostAsDouble) ?? [],
    when: (value) => !isSpecial(value) && lostAsDouble(value),
    // A float keeps any 15 digits, and NaN and the infinities are shorter than that too.
    predicate: (column) =>
      `CASE WHEN length(${column}::text) < 16 THEN false ` +
      `ELSE abs(${exact(column)}) >= ${DOUBLE_OVERFLOW_SQL} OR ${changedByDoubleSql(exact(column))} END`,
  };
}

export const NUMBER_HAZARDS = {
  'numeric-infinity': {
    name: 'infinite numerics',
    explanation:
      'From Postgres 14, a numeric without a precision can be Infinity or -Infinity. No decimal type has these.',
    types: 'numeric()',
    values: () => WHEN_INFINITY,
    title: 'Infinite numerics are lost',
    fix: STORE_NULL,
  },
  'numeric-nan': {
    name: 'NaN and infinite numerics',
    explanation:
      'A Postgres numeric can be NaN, and one without a precision can be infinite. No decimal type has these.',
    types: 'numeric',
    values: () => WHEN_SPECIAL,
    title: 'NaN and infinite numerics are lost',
    awkward: true,
    fix: STORE_NULL,
  },
  'numeric-overflow': {
    name: 'large numbers',
    explanation:
      'A Postgres numeric can have 131,072 digits before the point. Most decimal types have 38 in all, and the fraction takes some of those.',
    types: 'numeric',
    values: (type: BaseType, { size, rounded }) => whenTooLarge(type, size, rounded),
    typical: { size: { precision: 38, scale: 9 } },
    subject: ({ size: { precision, scale } }) =>
      precision > scale
        ? `numbers with more than ${precision - scale} digits before the point (the column holds ${precision} digits, ${scale} of them after the point)`
        : `numbers beyond ±${largestDecimal(precision, scale)}`,
    title: 'Large numbers are lost',
    fix: NARROW_OR_TEXT,
  },
  'numeric-fraction': {
    name: 'long fractions',
    explanation:
      'A numeric without a precision keeps every decimal place, and one division gives it 16 or more. A decimal column has a fixed number.',
    types: 'numeric',
    values: (type: BaseType, { size }) => whenTooFine(type, size.scale),
    typical: { size: { precision: 76, scale: 38 } },
    subject: ({ size }) => `numbers with more than ${size.scale} decimal places`,
    title: 'Long fractions lose digits',
    changes: { cut: shortened('cut', cutToScale), rounded: shortened('rounded', roundToScale) },
    fix: NARROW_OR_TEXT,
  },
  'number-as-double': {
    name: 'numbers of more than 15 digits',
    explanation: 'A 64-bit float keeps 15 to 17 significant digits, so a longer number becomes a nearby one.',
    types: 'numeric int8',
    values: beyondDouble,
    title: 'Long numbers are rounded to a float',
    message: THROUGH_A_DOUBLE,
    changes: { rounded: { message: () => THROUGH_A_DOUBLE, apply: (value) => plainDigits(String(Number(value))) } },
    fix: { text: 'Replicate the column as text, or choose a setting that keeps decimals exact.' },
  },
  'float-infinity': {
    name: 'infinite floats',
    explanation: 'A float can be Infinity or -Infinity. JSON and some databases have no way to write these.',
    types: FLOATS,
    values: () => WHEN_INFINITY,
    title: 'Infinite floats are lost',
    fix: STORE_NULL,
  },
  'float-nan': {
    name: 'NaN and infinite floats',
    explanation: 'A float can be NaN, Infinity or -Infinity. JSON and some databases have no way to write these.',
    types: FLOATS,
    values: () => WHEN_SPECIAL,
    title: 'NaN and infinite floats are lost',
    awkward: true,
    fix: STORE_NULL,
  },
  'float32-overflow': {
    name: 'doubles too large for a 32-bit float',
    explanation: 'A double precision goes up to about 1.8e308. A 32-bit float ends at about 3.4e38.',
    types: 'float8',
    values: () => ({
      witness: '1e+39',
      when: (value) => !isSpecial(value) && Math.abs(Number(value)) > LARGEST_FLOAT32,
      predicate: (column) => `(abs(${column}) > ${LARGEST_FLOAT32}::float8 AND abs(${column}) < 'Infinity')`,
    }),
    title: 'Large doubles are lost',
    fix: { text: 'Replicate the column as text, or create it as a 64-bit float.' },
  },
  'largest-real': {
    name: 'the largest reals',
    explanation:
      'Postgres prints the largest real as 3.4028235e+38. Read as a double, that is just too large for a 32-bit float.',
    types: 'float4',
    values: () => ({
      witness: '3.4028235e+38',
      when: (value) => value.endsWith('3.4028235e+38'),
      predicate: (column) => `abs(${column}) = '3.4028235e+38'::real`,
    }),
    subject: () => 'the largest reals, ±3.4028235e+38,',
    title: 'The largest reals are lost',
    fix: { text: 'Store NULL or a smaller number in their place.' },
  },
  'double-narrowed': {
    name: 'doubles in a 32-bit float',
    explanation: 'A double precision keeps about 16 digits. Some tools and columns use a 32-bit float, which keeps 7.',
    types: 'float8',
    values: () => ({
      witness: '16777217',
      when: (value) => Math.abs(Number(value)) <= LARGEST_FLOAT32 && Number(toFloat32(value)) !== Number(value),
      // Postgres never prints a real in digits that lie halfway to the next one (3e10); its cast to numeric does.
      predicate: (column) =>
        `CASE WHEN abs(${column}) > ${LARGEST_FLOAT32}::float8 THEN false ` +
        `WHEN abs(${column}) < 1e-45 THEN ${column} <> 0 ELSE ${column}::float4::text::float8 <> ${column} ` +
        `AND (abs(${column}) < 1 OR ${column}::float4::numeric::float8 <> ${column}) END`,
    }),
    title: 'Doubles are narrowed to 32 bits',
    message: 'The column is a 32-bit float, which keeps about 7 of a double’s 16 digits.',
    reach: 'ordinary',
    fix: { text: 'Create the column as a 64-bit float, or make the source column a numeric with a precision.' },
  },
  'negative-zero': {
    name: 'negative zeros',
    explanation:
      'A float has both 0 and -0. They compare equal, and a reader that takes -0 for an integer drops the sign.',
    types: FLOATS,
    values: () => ({ witness: '-0', when: (value) => value === '-0', predicate: (column) => `${column}::text = '-0'` }),
    title: 'A negative zero loses its sign',
    verdict: 'reshaped',
    fix: { text: 'Do not rely on the sign of a zero.' },
  },
  'real-widened': {
    name: 'reals in a 64-bit float',
    explanation: 'The real 1.1 is not exactly 1.1. In a 64-bit float the difference shows: 1.100000023841858.',
    types: 'float4',
    values: () => ({
      witness: '1.1',
      when: (value) => Number.isFinite(Number(value)) && !sameNumber(value, widenReal(value)),
      predicate: (column) =>
        `CASE WHEN ${column}::text IN ('NaN', 'Infinity', '-Infinity') THEN false ELSE ${column}::float8 <> ${column}::text::float8 END`,
    }),
    title: 'A real shows extra digits',
    message: 'A real is widened bit for bit to a 64-bit float, so it shows digits that Postgres does not print.',
    verdict: 'reshaped',
    reach: 'ordinary',
    fix: { text: 'Round to six significant digits when you compare or show it.' },
  },
  'money-digits': {
    name: 'amounts of money with more than 15 digits',
    explanation: 'A 64-bit float keeps 15 to 17 significant digits, so it loses cents from about 70 trillion.',
    types: 'money',
    values: () => ({
      witness: '$92,233,720,368,547,758.07',
      when: (value) => lostAsDouble(moneyAmount(value)),
      predicate: (column) => changedByDoubleSql(`${column}::numeric`),
    }),
    title: 'Very large amounts of money are rounded',
    message: THROUGH_A_DOUBLE,
    changes: { rounded: { message: () => THROUGH_A_DOUBLE, apply: (value) => String(Number(moneyAmount(value))) } },
    fix: { text: 'Store the amount as a numeric with a precision and scale.' },
  },
  'negative-money': {
    name: 'negative amounts of money',
    explanation: 'Postgres prints the minus sign before the currency sign, as in -$1.50, which simple parsers miss.',
    types: 'money',
    values: () => ({
      witness: '-$1,234.56',
      when: (value) => value.startsWith('-'),
      predicate: (column) => `${column}::numeric < 0`,
    }),
    title: 'Negative amounts of money change',
    reach: 'ordinary',
    fix: { text: 'Change the column to numeric in the source.' },
  },
  'money-as-number': {
    ...NEW_FORM,
    name: 'money values',
    explanation:
      'Postgres prints money with the currency sign of the server’s locale. Few other systems have such a type.',
    types: 'money',
    title: 'Money becomes a plain number',
    message: 'The amount arrives as a number, without its currency sign.',
    fix: { text: 'Record the currency elsewhere.' },
  },
} satisfies Record<string, Hazard>;
