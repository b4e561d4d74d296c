import {
  cutToScale,
  fromUnscaled,
  largestDecimal,
  roundToScale,
  toUnscaled,
  withinScale,
} from '../../model/text/decimal';
import { widenReal } from '../../model/text/float';
import { type BaseType, base } from '../../model/types';
import type { Evidence, Reach } from '../../rules/cause';
import { type DecimalSize, WHEN_SPECIAL, whenTooFine, whenTooLarge } from '../../rules/conditions';
import { hazardRule } from '../../rules/hazard-rule';
import { NUMBER_HAZARDS } from '../../rules/hazards/numbers';
import { type Condition, chain, columnRule, print, REFUSED, rule, type Step, UNKNOWN } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
import type { Destination } from '../destination';
import { type Column, type Storage, taking } from '../store';

const EXACT_NUMBERS = /^(?:int[248]|oid|numeric)$/;
const NARROW_OR_TEXT = { text: 'Narrow the declaration in the source, or replicate the column as text.' };

type Range = readonly [low: bigint, high: bigint];

export function integerRange(bits: number, signed = true): Range {
  const size = 2n ** BigInt(bits);
  return signed ? [-size / 2n, size / 2n - 1n] : [0n, size - 1n];
}

/** The range of a source type, times 10^scale; undefined for a numeric without a precision. */
function rangeOf({ name, precision, scale: own = 0 }: BaseType, scale: number): Range | undefined {
  if (name !== 'numeric') {
    const [low, high] = name === 'oid' ? integerRange(32, false) : integerRange(8 * Number(name.slice(3)));
    return [toUnscaled(`${low}`, scale), toUnscaled(`${high}`, scale)];
  }
  if (precision === undefined) return undefined;
  const largest = toUnscaled(largestDecimal(precision, own), scale);
  return [-largest, largest];
}

/**
 * The finite numbers that, times 10^scale, lie outside the range; undefined where the declaration allows none. With
 * `rounded`, an earlier step has rounded the value to the scale, so the SQL rounds it too.
 */
export function whenOutside(
  source: BaseType,
  [low, high]: Range,
  scale = 0,
  rounded = false,
): (Condition & { readonly reach: Reach }) | undefined {
  const [ownLow, ownHigh] = rangeOf(source, scale) ?? [low - 1n, high + 1n];
  if (ownLow >= low && ownHigh <= high) return undefined;
  const ownScale = source.scale ?? 0;
  const unit = 10n ** BigInt(Math.max(0, scale - ownScale));
  const beyond = ownHigh > high ? (high / unit + 1n) * unit : (low / unit - 1n) * unit;
  const number = (column: string): string => (source.name === 'oid' ? `${column}::int8` : column);
  return {
    reach: low < 0n && high >= 10n ** 18n ? 'edge' : 'ordinary',
    witness: cutToScale(fromUnscaled(beyond, scale), ownScale),
    when: (value) => toUnscaled(value, scale) < low || toUnscaled(value, scale) > high,
    predicate: (column) =>
      `${rounded ? 'round' : 'trunc'}(${number(column)}, ${scale}) NOT BETWEEN ${fromUnscaled(low, scale)} AND ${fromUnscaled(high, scale)}`,
  };
}

/** The figures in `Decimal(10, 2)` or `NUMERIC(10)`. */
export function decimalSize(type: string): DecimalSize | undefined {
  const [, precision, scale = '0'] = /\((\d+)(?:, ?(-?\d+))?\)/.exec(type) ?? [];
  return precision === undefined ? undefined : { precision: Number(precision), scale: Number(scale) };
}

function refusesSpecials({ id, name, evidence }: Destination): Step {
  return rule({
    ...WHEN_SPECIAL,
    id: `${id}.decimal-nan`,
    hazard: 'numeric-nan',
    title: 'NaN is refused',
    verdict: 'fails',
    reach: 'edge',
    message: `A decimal or integer in ${name} has no NaN or infinity, so the value is refused.`,
    becomes: REFUSED,
    fix: { text: 'Replace such values with NULL in the source.' },
    evidence,
  });
}

/** The limits of a fixed-point column on a finite number. `excess` is what happens to a fraction that is too long. */
export function fitDecimal(
  { destination, source, widen: fix = NARROW_OR_TEXT }: Column<BaseType>,
  size: DecimalSize,
  excess: 'cut' | 'rounded',
): Step {
  const { id, name, evidence } = destination;
  const isNumeric = source.name === 'numeric';
  const largest = 10n ** BigInt(size.precision) - 1n;
  const tooLarge = isNumeric
    ? whenTooLarge(source, size, excess === 'rounded')
    : whenOutside(source, [-largest, largest], size.scale);
  const tooFine = whenTooFine(isNumeric ? source : { ...source, precision: 19, scale: 0 }, size.scale);
  return chain(
    tooLarge &&
      rule({
        ...tooLarge,
        id: `${id}.decimal-overflow`,
        hazard: 'numeric-overflow',
        title: 'Large numbers are refused',
        verdict: 'fails',
        message: `${name} refuses a number beyond ±${largestDecimal(size.precision, size.scale)}.`,
        becomes: REFUSED,
        fix,
        evidence,
      }),
    tooFine &&
      rule({
        ...tooFine,
        id: `${id}.decimal-${excess}`,
        hazard: 'numeric-fraction',
        title: `Long fractions are ${excess}`,
        verdict: 'lossy',
        message: `The fraction is ${excess} to ${size.scale} digits by ${name}.`,
        becomes: (value) => (excess === 'cut' ? cutToScale : roundToScale)(value, size.scale),
        fix,
        evidence,
      }),
    tooFine && print((value) => withinScale(value, size.scale)),
  );
}

interface DecimalType {
  /** The precision and scale of the type's name alone. */
  readonly usual: readonly [precision: number, scale: number];
  /** Whether the destination takes this precision and scale in a declaration. */
  readonly allows: (size: DecimalSize) => boolean;
  readonly excess?: 'cut' | 'rounded';
}

/** Allows a precision and a scale up to these. */
export function upTo(maxPrecision: number, maxScale = maxPrecision): DecimalType['allows'] {
  return ({ precision, scale }) =>
    precision >= 1 && precision <= maxPrecision && scale >= 0 && scale <= Math.min(precision, maxScale);
}

function refusedSize({ destination: { id, name, evidence }, type, source }: Column<BaseType>): Step {
  const cause = {
    id: `${id}.decimal-size`,
    title: 'The precision or scale is refused',
    verdict: 'fails',
    reach: 'ordinary',
    message: `${name} cannot create a column of type ${type}.`,
    general: `${name} cannot create columns with these precisions and scales.`,
    fix: NARROW_OR_TEXT,
    evidence,
  } as const;
  return columnRule(cause, sampleOf(source));
}

/** A fixed-point column. */
export function decimal({ usual, allows, excess = 'rounded' }: DecimalType): Storage {
  return taking(EXACT_NUMBERS, (column) => {
    const { destination, source, figures } = column;
    const [precision = 0, scale = 0] = figures.length ? figures : usual;
    if (figures.length && !allows({ precision, scale })) return refusedSize(column);
    return chain(
      source.name === 'numeric' && refusesSpecials(destination),
      fitDecimal(column, { precision, scale }, excess),
    );
  });
}

/** An integer column. A number outside its range is refused, or `wraps` around. */
export function integer(bits: number, { signed = true, wraps = false } = {}): Storage {
  const range = integerRange(bits, signed);
  const wrapped = (value: string): string =>
    String((signed ? BigInt.asIntN : BigInt.asUintN)(bits, toUnscaled(value, 0)));
  return taking(EXACT_NUMBERS, ({ destination, source }) => {
    const { id, name, evidence } = destination;
    const isNumeric = source.name === 'numeric';
    const fraction = isNumeric && whenTooFine(source, 0);
    const outside = whenOutside(source, range);
    return chain(
      isNumeric && refusesSpecials(destination),
      fraction &&
        rule({
          ...fraction,
          id: `${id}.integer-fraction`,
          title: 'An integer column has no fraction',
          verdict: 'lossy',
          message: `${name} rounds, cuts or refuses a fraction in an integer column, depending on how it is loaded.`,
          becomes: UNKNOWN,
          fix: NARROW_OR_TEXT,
          evidence,
        }),
      outside &&
        rule({
          ...outside,
          id: `${id}.integer-${wraps ? 'wraps' : 'overflow'}`,
          title: wraps ? 'Large integers wrap around' : 'Large integers are refused',
          verdict: wraps ? 'lossy' : 'fails',
          message: `The column holds ${range[0]} to ${range[1]}, so any other number ${wraps ? 'wraps around' : 'is refused'}.`,
          becomes: wraps ? wrapped : REFUSED,
          fix: { text: 'Create the destination column with a wider type.' },
          evidence,
        }),
      isNumeric && print((value) => cutToScale(value, 0)),
    );
  });
}

/** A `real` whose bits are put in a 64-bit float. */
export function widenedReal(evidence: Evidence): Step {
  const { title, verdict, reach, message, values, fix } = NUMBER_HAZARDS['real-widened'];
  return rule({ id: 'real-widened', title, verdict, reach, message, ...values(), becomes: widenReal, fix, evidence });
}

/** Refuses the amounts of money that a decimal of this size cannot hold. It has at most 16 digits before the point. */
export function moneyOverflow({ id, evidence }: Destination, size: DecimalSize): Step {
  const limit = 10n ** BigInt(size.precision - size.scale);
  return hazardRule({
    hazard: 'numeric-overflow',
    owner: id,
    id: 'decimal-overflow',
    title: 'Large numbers are refused',
    type: base('numeric'),
    size,
    reach: 'edge',
    values: {
      witness: `$${limit.toLocaleString('en-US')}.00`,
      predicate: (column) => `abs(${column}::numeric) >= ${limit}`,
    },
    becomes: REFUSED,
    at: evidence,
  });
}
