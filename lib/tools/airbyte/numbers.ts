import { integerRange } from '../../destinations/columns/numbers';
import {
  cutToScale,
  fractionDigits,
  isSpecial,
  moneyAmount,
  plainDigits,
  roundToScale,
  toUnscaled,
  withinScale,
} from '../../model/text/decimal';
import { shortestFloat } from '../../model/text/float';
import type { BaseType } from '../../model/types';
import { whenTooFine, whenTooLarge } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import { DOUBLE_OVERFLOW_SQL, overflows } from '../../rules/go-json';
import { ROUNDED } from '../../rules/hazard-rule';
import type { Affected } from '../../rules/hazards/hazard';
import type { Entry, Quirk } from '../../rules/quirks';
import { type Predicate, rule, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import { FLOATS, matchesType } from '../../rules/type-pattern';
import { sampleOf } from '../../sources/postgres/samples';
import { COPY_AS_TEXT, FILES, RECORDED, SILENT, valueCode } from './evidence';

const NINE_PLACES = /^(?:NUMERIC|(?:NUMBER|Decimal|decimal)\(38, ?9\))$/;

const isFloat = ({ type }: Context): boolean => matchesType(FLOATS, type);

/** The number reaches the destination as a 64-bit float's digits. */
const throughDouble = (context: Context): boolean => isFloat(context) || context.phase === 'cdc';

/** The digits that the destination is sent, in SQL. Numbers beyond a float's range must have been ruled out. */
function sentSql(context: Context): Predicate {
  if (isFloat(context)) return (column) => `${column}::text::numeric`;
  if (!throughDouble(context)) return (column) => column;
  // A float keeps any 15 digits, so short numbers need no conversion.
  return (column) =>
    `(CASE WHEN abs(${column}) < 1e9 AND scale(${column}) <= 6 THEN ${column} WHEN abs(${column}) < 1e-323 THEN 0 ELSE ${column}::float8::text::numeric END)`;
}

/** The smallest and the largest whole part that the column takes. */
function rangeOf(column: string): readonly [bigint, bigint] | undefined {
  if (/^(?:int64|bigint)$/i.test(column)) return integerRange(64);
  const digits = column === 'NUMBER' ? 38n : NINE_PLACES.test(column) ? 29n : undefined;
  return digits === undefined ? undefined : [1n - 10n ** digits, 10n ** digits - 1n];
}

/** It comes before the rounding in CDC, so that a number which is rounded out of the range has this one finding. */
function outOfRange(context: Context): Step {
  const range = rangeOf(context.column);
  if (!range) return UNCHANGED;
  const [smallest, largest] = range;
  const digits = String(largest).length;
  const longerThan = (precision: number): Affected | undefined =>
    isFloat(context)
      ? { reach: 'edge', witness: '1e+30' }
      : whenTooLarge(context.type as BaseType, { precision, scale: 0 });
  const tooLarge = longerThan(digits);
  const { witness } = tooLarge ?? longerThan(digits - 1) ?? {};
  if (!witness) return UNCHANGED;
  return rule({
    id: 'airbyte.numeric-overflow',
    hazard: 'numeric-overflow',
    title: 'Large numbers become NULL',
    verdict: 'lossy',
    reach: tooLarge?.reach ?? (digits === 19 ? 'ordinary' : 'edge'),
    message: `A number beyond ${digits === 19 ? '64 bits (about 9.2e18)' : `${digits} digits before the point`} arrives as NULL. ${RECORDED}`,
    general: `A number that is too large for its column arrives as NULL. ${RECORDED}`,
    witness,
    when(value) {
      if (overflows(value)) return true;
      const whole = toUnscaled(cutToScale(throughDouble(context) ? plainDigits(String(Number(value))) : value, 0), 0);
      return whole < smallest || whole > largest;
    },
    predicate: (column) =>
      `CASE WHEN abs(${column}) >= 1e39 THEN true ELSE trunc(${sentSql(context)(column)}) NOT BETWEEN ${smallest} AND ${largest} END`,
    becomes: null,
    fix: COPY_AS_TEXT,
    evidence: valueCode(context),
  });
}

function beyondNinePlaces(context: Context): Step {
  const tooFine = isFloat(context)
    ? ({ reach: 'ordinary', witness: '1.2345e-06' } as const)
    : whenTooFine(context.type as BaseType, 9);
  if (!tooFine) return UNCHANGED;
  const { to } = context;
  const cuts = to === 'clickhouse';
  const doubts: Readonly<Record<string, string>> = {
    clickhouse: 'That the digits are cut, and not rounded, rests on one test.',
    redshift: 'Airbyte leaves the rounding to Redshift.',
  };
  const sent = sentSql(context);
  return rule({
    id: 'airbyte.numeric-fraction',
    hazard: 'numeric-fraction',
    title: 'Only nine decimal places are kept',
    verdict: 'lossy',
    reach: tooFine.reach,
    message: `The fraction is ${cuts ? 'cut' : 'rounded'} to 9 digits, so 1e-10 arrives as 0. ${to in doubts ? SILENT : RECORDED}`,
    witness: [tooFine.witness, sampleOf(context.type)].flat(),
    when: (value) => fractionDigits(plainDigits(value)) > 9,
    predicate: (column) => `${sent(column)} <> trunc(${sent(column)}, 9)`,
    becomes: (value) => (cuts ? cutToScale : roundToScale)(plainDigits(value), 9),
    fix: COPY_AS_TEXT,
    evidence: valueCode(context),
    unconfirmed: doubts[to],
  });
}

/** For a column that has no range of its own. */
const BEYOND_DOUBLE: Quirk = {
  hazard: 'numeric-overflow',
  size: { precision: 308, scale: 0 },
  reach: 'edge',
  values: {
    when: (value) => !isSpecial(value) && overflows(value),
    predicate: (column) => `(abs(${column}) >= ${DOUBLE_OVERFLOW_SQL} AND ${column} * 0 = 0)`,
  },
  fix: COPY_AS_TEXT,
};

export const BEYOND_DOUBLE_IN_CDC: Quirk = {
  ...BEYOND_DOUBLE,
  phase: 'cdc',
  id: 'beyond-double-unknown',
  title: 'We don’t know what happens to numbers beyond 1.8e308',
  message: 'CDC carries the number as a 64-bit float, and we don’t know what arrives if it is too large for one.',
  becomes: UNKNOWN,
  at: FILES.cdc,
};

export const ROUNDED_IN_CDC: Quirk = {
  hazard: 'number-as-double',
  types: 'numeric',
  phase: 'cdc',
  becomes: ROUNDED,
  message: `In CDC the number passes through a 64-bit float, which keeps 15 to 17 digits. That holds for keys too. ${SILENT}`,
  at: FILES.cdc,
};

function printed(value: string, { column }: Context): string {
  return column === 'FLOAT'
    ? shortestFloat(Number(value), 64)
    : withinScale(plainDigits(value), NINE_PLACES.test(column) ? 9 : 16_383);
}

export const NUMBERS: readonly Entry[] = [
  { hazard: 'numeric-nan', becomes: null, also: ({ phase }) => (phase === 'cdc' ? SILENT : RECORDED) },
  { hazard: 'float-nan', becomes: null, also: RECORDED },
  { types: FLOATS, into: /^FLOAT$/, quirks: [], last: true },
  {
    types: `numeric ${FLOATS}`,
    quirks: [
      { step: outOfRange },
      { ...BEYOND_DOUBLE_IN_CDC, into: /^(?:FLOAT|decimal)$/ },
      {
        ...BEYOND_DOUBLE,
        into: /^FLOAT$/,
        id: 'beyond-double',
        title: 'Numbers beyond 1.8e308 become NULL',
        message: `A number that no 64-bit float holds arrives as NULL. ${RECORDED}`,
        becomes: null,
        at: valueCode,
      },
      ROUNDED_IN_CDC,
      { hazard: 'number-as-double', into: /^FLOAT$/, becomes: ROUNDED, also: RECORDED, at: valueCode },
      { hazard: 'negative-zero', becomes: '0' },
      { into: NINE_PLACES, step: beyondNinePlaces },
      { print: printed, last: true },
    ],
  },
  {
    hazard: 'money-digits',
    phase: 'cdc',
    becomes: UNKNOWN,
    also: 'In CDC an amount of more than 15 digits before the point may become NULL.',
    at: FILES.cdc,
  },
  { hazard: 'money-digits', becomes: ROUNDED, also: SILENT },
  { hazard: 'money-as-number', becomes: (value, context) => printed(moneyAmount(value), context), last: true },
];
