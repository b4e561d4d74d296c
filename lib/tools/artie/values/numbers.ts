import { decimalColumn, decimalSize } from '../../../destinations/columns/numbers';
import { textColumn } from '../../../destinations/columns/text';
import { cutToScale, integerDigits } from '../../../model/text/decimal';
import { shortestFloat } from '../../../model/text/float';
import type { BaseType } from '../../../model/types';
import type { Evidence } from '../../../rules/cause';
import { type DecimalSize, whenTooFine } from '../../../rules/conditions';
import { type Condition, chain, REFUSED, rule, type Step, UNCHANGED, UNKNOWN } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { type Leg, REPLICATE_AS_TEXT } from '../leg';
import { isTextColumn } from '../targets';
import { overLong } from './long';

const LARGEST_FLOAT32 = 3.4028234663852886e38;
const USE_NULL = { text: 'Replace such values with NULL in the source.' };

const WHEN_INFINITY: Condition = {
  witness: 'Infinity',
  when: (value) => value.endsWith('Infinity'),
  predicate: (column) => `${column}::text IN ('Infinity', '-Infinity')`,
};

function nanToNull(evidence: Evidence): Step {
  return rule({
    id: 'artie.nan',
    title: 'NaN becomes NULL',
    verdict: 'lossy',
    reach: 'edge',
    message: 'NaN is replaced with NULL.',
    witness: 'NaN',
    when: (value) => value === 'NaN',
    predicate: (column) => `${column}::text = 'NaN'`,
    becomes: null,
    fix: { text: 'If NaN and NULL mean different things, keep that in a boolean column too.' },
    evidence,
  });
}

const narrow = (value: string): string => shortestFloat(Math.fround(Number(value)), 32);

const INTO_FLOAT32 = chain(
  rule({
    id: 'artie.float32-overflow',
    title: 'Large doubles are refused',
    verdict: 'fails',
    reach: 'edge',
    message: 'The Parquet column is a 32-bit float, so a number beyond ±3.4e38 stops the load.',
    witness: '1e+39',
    when: (value) => Math.abs(Number(value)) > LARGEST_FLOAT32,
    predicate: (column) => `abs(${column}) > ${LARGEST_FLOAT32}::float8`,
    becomes: REFUSED,
    fix: REPLICATE_AS_TEXT,
    evidence: FILES.parquet,
  }),
  rule({
    id: 'artie.float32',
    title: 'Doubles are narrowed to 32 bits',
    verdict: 'lossy',
    reach: 'ordinary',
    message: 'The Parquet column is a 32-bit float, which keeps about 7 of a double’s 16 digits.',
    witness: '16777217',
    when: (value) => Number(narrow(value)) !== Number(value),
    // Postgres never prints a real in digits that lie halfway to the next one (3e10); its cast to numeric does.
    predicate: (column) =>
      `CASE WHEN abs(${column}) < 1e-45 THEN ${column} <> 0 ELSE ${column}::float4::text::float8 <> ${column} ` +
      `AND (abs(${column}) < 1 OR ${column}::float4::numeric::float8 <> ${column}) END`,
    becomes: narrow,
    fix: { text: 'Make the source column a numeric with a precision.' },
    evidence: FILES.parquet,
  }),
);

export function floatStep({ to }: Leg, type: BaseType): Step {
  return chain(
    nanToNull(FILES.basic),
    rule({
      ...WHEN_INFINITY,
      id: 'artie.infinite-float',
      title: 'An infinite float is refused',
      verdict: 'fails',
      reach: 'edge',
      message: 'Artie stops with an error at an infinite float.',
      becomes: REFUSED,
      fix: USE_NULL,
      evidence: FILES.basic,
    }),
    to === 'parquet' && type.name === 'float8' && INTO_FLOAT32,
  );
}

/** Undefined where the column holds any number. */
function sizeOf({ to, column }: Leg): DecimalSize | undefined {
  const declared = decimalSize(column);
  if (declared || to === 'postgres') return declared;
  if (column === 'BIGNUMERIC') return { precision: 76, scale: 38 };
  return column === 'NUMERIC' ? { precision: 38, scale: 9 } : { precision: 18, scale: 3 };
}

/** A finite numeric into a decimal or text column. */
export function intoDecimal(leg: Leg, type: BaseType): Step {
  const { to, destination, column, settings } = leg;
  if (isTextColumn(column)) return chain(overLong(leg, type), textColumn(destination, type));
  const size = sizeOf(leg);
  if (!size) return UNCHANGED;
  const tooFine = to === 'bigquery' && settings.truncateExceededValues === 'true' && whenTooFine(type, size.scale);
  if (!tooFine) return decimalColumn(destination, type, size, to === 'clickhouse' ? 'cut' : 'rounded');
  return chain(
    rule({
      ...tooFine,
      id: 'artie.fraction-cut',
      title: 'Long fractions are cut',
      verdict: 'lossy',
      message: `With truncateExceededValues the fraction is cut to ${size.scale} digits.`,
      becomes: (value) => cutToScale(value, size.scale),
      fix: REPLICATE_AS_TEXT,
      evidence: FILES.bigquery,
    }),
    decimalColumn(destination, type, size, 'cut'),
  );
}

export function numericStep(leg: Leg, type: BaseType): Step {
  return chain(
    nanToNull(FILES.readerDecimal),
    type.precision === undefined &&
      rule({
        ...WHEN_INFINITY,
        id: 'artie.infinite-numeric',
        title: 'An infinite numeric has no encoding',
        verdict: 'unknown',
        reach: 'edge',
        message: 'Artie sends a decimal as digits and a scale, and what it sends for an infinity is not known.',
        becomes: UNKNOWN,
        fix: USE_NULL,
        evidence: FILES.readerDecimal,
      }),
    intoDecimal(leg, type),
  );
}

const amountOf = (money: string): string => money.replace(/[$,]/g, '');

export function withoutCurrency(type: BaseType, evidence: Evidence): Step {
  return rule({
    id: 'artie.money',
    title: 'Money becomes a plain number',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: 'The amount arrives with two decimals and without its currency sign.',
    witness: sampleOf(type),
    becomes: amountOf,
    fix: { text: 'Note the currency of the source’s lc_monetary setting.' },
    evidence,
  });
}

export function moneyStep(leg: Leg, type: BaseType): Step {
  const { to, destination, column } = leg;
  return chain(
    withoutCurrency(type, FILES.readerValues),
    isTextColumn(column) && textColumn(destination, type),
    to === 'motherduck' &&
      rule({
        id: 'motherduck.decimal-overflow',
        title: 'Large numbers are refused',
        verdict: 'fails',
        reach: 'edge',
        message: 'A bare DECIMAL in MotherDuck has 15 digits before the point, so a larger amount is refused.',
        witness: '$1,000,000,000,000,000.00',
        when: (value) => integerDigits(value) > 15,
        predicate: (source) => `abs(${source}::numeric) >= 1e15`,
        becomes: REFUSED,
        fix: { text: 'Make the source column a numeric with a precision.' },
        evidence: destination.evidence,
      }),
  );
}
