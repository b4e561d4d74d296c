import { cutToScale, largestDecimal, roundToScale, sameNumber, withinScale } from '../../model/text/decimal';
import { widenReal } from '../../model/text/float';
import type { BaseType } from '../../model/types';
import type { Evidence } from '../../rules/cause';
import { type DecimalSize, WHEN_SPECIAL, whenTooFine, whenTooLarge } from '../../rules/conditions';
import { chain, print, REFUSED, rule, type Step } from '../../rules/rule';
import type { Destination } from '../destination';

/** The figures in `Decimal(10, 2)` or `NUMERIC(10)`. */
export function decimalSize(type: string): DecimalSize | undefined {
  const [, precision, scale = '0'] = /\((\d+)(?:, ?(-?\d+))?\)/.exec(type) ?? [];
  return precision === undefined ? undefined : { precision: Number(precision), scale: Number(scale) };
}

/** A fixed-point column that is sent a numeric whole. */
export function decimalColumn(
  destination: Destination,
  source: BaseType,
  size: DecimalSize,
  excess: 'cut' | 'rounded',
): Step {
  const { id, name, evidence } = destination;
  const tooLarge = whenTooLarge(source, size, excess === 'rounded');
  const tooFine = whenTooFine(source, size.scale);
  const asText = { text: 'Narrow the declaration in the source, or replicate the column as text.' };
  return chain(
    rule({
      ...WHEN_SPECIAL,
      id: `${id}.decimal-nan`,
      title: 'NaN is refused',
      verdict: 'fails',
      reach: 'edge',
      message: `A decimal in ${name} has no NaN or infinity, so the value is refused.`,
      becomes: REFUSED,
      fix: { text: 'Replace such values with NULL in the source.' },
      evidence,
    }),
    tooLarge &&
      rule({
        ...tooLarge,
        id: `${id}.decimal-overflow`,
        title: 'Large numbers are refused',
        verdict: 'fails',
        message: `${name} refuses a number beyond ±${largestDecimal(size.precision, size.scale)}.`,
        becomes: REFUSED,
        fix: asText,
        evidence,
      }),
    tooFine &&
      rule({
        ...tooFine,
        id: `${id}.decimal-${excess}`,
        title: `Long fractions are ${excess}`,
        verdict: 'lossy',
        message: `The fraction is ${excess} to ${size.scale} digits by ${name}.`,
        becomes: (value) => (excess === 'cut' ? cutToScale : roundToScale)(value, size.scale),
        fix: asText,
        evidence,
      }),
    tooFine && print((value) => withinScale(value, size.scale)),
  );
}

/** A `real` whose bits are put in a 64-bit float. */
export function widenedReal(evidence: Evidence): Step {
  return rule({
    id: 'real-widened',
    title: 'A real shows extra digits',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: 'A real is widened bit for bit to a 64-bit float, so it shows digits that Postgres does not print.',
    witness: '1.1',
    when: (value) => Number.isFinite(Number(value)) && !sameNumber(value, widenReal(value)),
    predicate: (column) =>
      `CASE WHEN ${column}::text IN ('NaN', 'Infinity', '-Infinity') THEN false ELSE ${column}::float8 <> ${column}::text::float8 END`,
    becomes: widenReal,
    fix: { text: 'Round to six significant digits when you compare or show it.' },
    evidence,
  });
}
