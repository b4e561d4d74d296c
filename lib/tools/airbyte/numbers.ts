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
import { type BaseType, baseName } from '../../model/types';
import { whenTooFine, whenTooLarge } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import { DOUBLE_OVERFLOW_SQL, overflows } from '../../rules/go-json';
import { ROUNDED } from '../../rules/hazard-rule';
import type { Entry } from '../../rules/quirks';
import { type Predicate, rule, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import { FLOATS } from '../../rules/type-pattern';
import { sampleOf } from '../../sources/postgres/samples';
import { FILES, RECORDED, SILENT, valueCode } from './evidence';

const NINE_PLACES = /^(?:NUMERIC|(?:NUMBER|Decimal|decimal)\(38, ?9\))$/;
const AS_TEXT = { text: 'Replicate a copy of the column as text.' };

const isFloat = ({ type }: Context): boolean => /^float/.test(baseName(type) ?? '');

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
  if (/^(?:int64|bigint)$/i.test(column)) return [-(2n ** 63n), 2n ** 63n - 1n];
  const digits = column === 'NUMBER' ? 38n : NINE_PLACES.test(column) ? 29n : undefined;
  return digits === undefined ? undefined : [1n - 10n ** digits, 10n ** digits - 1n];
}

/** It comes before the rounding in CDC, so that a number which is rounded out of the range has this one finding. */
function outOfRange(context: Context): Step {
  const range = rangeOf(context.column);
  if (!range) return UNCHANGED;
  const [smallest, largest] = range;
  const digits = String(largest).length;
  const type = context.type as BaseType;
  const tooLarge = isFloat(context)
    ? ({ reach: 'edge', witness: '1e+30' } as const)
    : whenTooLarge(type, { precision: digits, scale: 0 });
  const widest = type.precision && `${'9'.repeat(Math.max(type.precision - (type.scale ?? 0), 1))}`;
  const witness = tooLarge?.witness ?? (widest && withScale(widest, type)) ?? '';
  if (!witness || (!tooLarge && String(widest).length < digits)) return UNCHANGED;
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
    fix: AS_TEXT,
    evidence: valueCode(context),
  });
}

const withScale = (whole: string, { scale = 0 }: BaseType): string =>
  scale > 0 ? `${whole}.${'0'.repeat(scale)}` : whole;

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
    fix: AS_TEXT,
    evidence: valueCode(context),
    unconfirmed: doubts[to],
  });
}

/** For a column that has no range of its own. */
export function beyondDouble(context: Context): Step {
  const { precision, scale = 0 } = context.type as BaseType;
  if (precision !== undefined && precision - scale < 309) return UNCHANGED;
  const isKnown = context.phase !== 'cdc';
  return rule({
    id: isKnown ? 'airbyte.beyond-double' : 'airbyte.beyond-double-unknown',
    hazard: 'numeric-overflow',
    title: isKnown ? 'Numbers beyond 1.8e308 become NULL' : 'We don’t know what happens to numbers beyond 1.8e308',
    verdict: isKnown ? 'lossy' : 'unknown',
    reach: 'edge',
    message: isKnown
      ? `A number that no 64-bit float holds arrives as NULL. ${RECORDED}`
      : 'CDC carries the number as a 64-bit float, and we don’t know what arrives if it is too large for one.',
    witness: withScale('9'.repeat(309), context.type as BaseType),
    when: (value) => !isSpecial(value) && overflows(value),
    predicate: (column) => `(abs(${column}) >= ${DOUBLE_OVERFLOW_SQL} AND ${column} * 0 = 0)`,
    becomes: isKnown ? null : UNKNOWN,
    fix: AS_TEXT,
    evidence: isKnown ? valueCode(context) : FILES.cdc,
  });
}

export const ROUNDED_IN_CDC: Entry = {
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
      {
        types: 'numeric',
        if: ({ column, phase }) => column === 'FLOAT' || (column === 'decimal' && phase === 'cdc'),
        step: beyondDouble,
      },
      ROUNDED_IN_CDC,
      { hazard: 'number-as-double', into: /^FLOAT$/, becomes: ROUNDED, also: RECORDED, at: valueCode },
      { hazard: 'negative-zero', becomes: '0' },
      { into: NINE_PLACES, step: beyondNinePlaces },
      { print: printed, last: true },
    ],
  },
  {
    types: 'money',
    quirks: [
      {
        hazard: 'money-digits',
        phase: 'cdc',
        becomes: UNKNOWN,
        also: 'In CDC an amount of more than 15 digits before the point may become NULL.',
        at: FILES.cdc,
      },
      { hazard: 'money-digits', becomes: ROUNDED, also: SILENT },
      { hazard: 'money-as-number', becomes: (value, context) => printed(moneyAmount(value), context), last: true },
    ],
  },
];
