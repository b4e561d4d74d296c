import { isSpecial, largestDecimal } from '../../model/text/decimal';
import { shortestFloat } from '../../model/text/float';
import { type BaseType, baseName } from '../../model/types';
import { WHEN_SPECIAL } from '../../rules/conditions';
import { changedByDouble, changedByDoubleSql, DOUBLE_OVERFLOW_SQL, overflows } from '../../rules/go-json';
import { type Condition, chain, print, REFUSED, rule, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import type { Destination } from '../destination';
import { type Storage, taking } from '../store';

const USE_DECIMAL = { text: 'Create the destination column as a decimal, or replicate the column as text.' };

export const toFloat32 = (value: string): string => shortestFloat(Math.fround(Number(value)), 32);

/** The doubles that a 32-bit float changes. */
export const WHEN_FLOAT32_DIFFERS: Condition = {
  witness: '16777217',
  when: (value) => !isSpecial(value) && Number(toFloat32(value)) !== Number(value),
  // Postgres never prints a real in digits that lie halfway to the next one (3e10); its cast to numeric does.
  predicate: (column) =>
    `CASE WHEN abs(${column}) < 1e-45 THEN ${column} <> 0 ELSE ${column}::float4::text::float8 <> ${column} ` +
    `AND (abs(${column}) < 1 OR ${column}::float4::numeric::float8 <> ${column}) END`,
};

function doubleIntoFloat32({ id, name, evidence }: Destination): Step {
  const [smallest, largest] = [1e-45, 3.4028234663852886e38];
  const shared = {
    verdict: 'lossy',
    fix: { text: 'Create the destination column as a 64-bit float.' },
    evidence,
  } as const;
  return chain(
    rule({
      ...shared,
      id: `${id}.float32-range`,
      title: 'Huge and tiny doubles do not fit',
      reach: 'edge',
      message: `A 32-bit float in ${name} holds about 1e-45 to 3.4e38, so any other number is changed or refused.`,
      witness: '1e+39',
      when(value) {
        const size = Math.abs(Number(value));
        return Number.isFinite(size) && size !== 0 && (size < smallest || size > largest);
      },
      predicate: (column) =>
        `(${column} <> 0 AND abs(${column}) < 'Infinity' AND abs(${column}) NOT BETWEEN ${smallest} AND ${largest})`,
      becomes: UNKNOWN,
    }),
    rule({
      ...shared,
      ...WHEN_FLOAT32_DIFFERS,
      id: `${id}.float32`,
      title: 'Doubles are narrowed to 32 bits',
      reach: 'ordinary',
      message: 'The column is a 32-bit float, which keeps about 7 of a double’s 16 digits.',
      becomes: toFloat32,
    }),
  );
}

/** A bigint or a numeric in a 64-bit float. */
function exactIntoDouble({ id, name, evidence }: Destination, { name: type, precision, scale = 0 }: BaseType): Step {
  const isDeclared = precision !== undefined;
  const largest = isDeclared ? largestDecimal(precision, scale) : '9'.repeat(309);
  const shared = { verdict: 'lossy', fix: USE_DECIMAL, evidence } as const;
  return chain(
    type === 'numeric' &&
      rule({
        ...shared,
        id: `${id}.float-overflow`,
        title: 'Huge numbers do not fit a float',
        reach: 'edge',
        message: `A float in ${name} ends near 1.8e308, so a larger number is changed or refused.`,
        witness: largest,
        when: (value) => !isSpecial(value) && overflows(value),
        predicate: (column) => `(${column}::text !~ '[NI]' AND abs(${column}) >= ${DOUBLE_OVERFLOW_SQL})`,
        becomes: UNKNOWN,
      }),
    rule({
      ...shared,
      id: `${id}.float-digits`,
      title: 'Long numbers are rounded to a float',
      reach: type === 'numeric' ? 'ordinary' : 'edge',
      message: 'The column is a 64-bit float, which keeps 15 to 17 digits.',
      witness: type === 'int8' ? '9007199254740993' : isDeclared ? largest : '0.12345678901234567891',
      when: changedByDouble,
      predicate: (column) => changedByDoubleSql(`${column}::numeric`),
    }),
    print((value) => shortestFloat(Number(value), 64)),
  );
}

/** A 32-bit float column. */
export const FLOAT32: Storage = taking(/^(?:int2|float[48])$/, ({ destination, source }) =>
  source.name === 'float8' ? doubleIntoFloat32(destination) : UNCHANGED,
);

/** A 64-bit float column. A real is taken to be sent as text: see `widenedReal` for one that is sent as bits. */
export const FLOAT64: Storage = taking(/^(?:int[248]|float[48]|numeric)$/, ({ destination, source }) =>
  source.name === 'int8' || source.name === 'numeric' ? exactIntoDouble(destination, source) : UNCHANGED,
);

/** A 64-bit float column that has no NaN or infinity. */
export const FINITE_FLOAT64: Storage = (column) => {
  const { id, name, evidence } = column.destination;
  const finite = FLOAT64(column);
  const refusal = rule({
    ...WHEN_SPECIAL,
    id: `${id}.float-nan`,
    title: 'NaN is refused',
    verdict: 'fails',
    reach: 'edge',
    message: `A float in ${name} has no NaN or infinity, so the value is refused.`,
    becomes: REFUSED,
    fix: { text: 'Replace such values with NULL in the source.' },
    evidence,
  });
  return finite && chain(!/^int/.test(baseName(column.source) ?? '') && refusal, finite);
};
