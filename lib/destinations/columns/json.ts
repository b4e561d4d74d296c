import { largestDecimal } from '../../model/text/decimal';
import { type BaseType, base } from '../../model/types';
import {
  changedByDoubleSql,
  DOUBLE_OVERFLOW_SQL,
  isIntegerSql,
  lostAsDouble,
  numbersIn,
  someNumber,
  WHEN_LONE_SURROGATE,
} from '../../rules/go-json';
import { whenDeeperThan, whenKeyRepeats } from '../../rules/json-structure';
import { type Condition, chain, REFUSED, rule, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
import { count } from '../../text';
import type { Destination } from '../destination';
import { afterConversion, type Column, type Storage, taking } from '../store';
import { arrayAsJson } from './arrays';
import { around } from './holding';

export { whenDeeperThan, whenKeyRepeats };

/** Whether a JSON number is an integer from -2^63 to `max`. */
export function isIntegerUpTo(text: string, max: bigint): boolean {
  return /^-?\d{1,20}$/.test(text) && BigInt(text) >= -(2n ** 63n) && BigInt(text) <= max;
}

const UINT64_MAX = 2n ** 64n - 1n;

/** The JSON numbers that a destination keeps exactly, as a test and as SQL on a number's spelling and value. */
export interface ExactNumbers {
  readonly test: (text: string) => boolean;
  readonly sql: (spelled: string, n: string) => string;
}

export const INTEGERS_OF_64_BITS: ExactNumbers = {
  test: (text) => isIntegerUpTo(text, UINT64_MAX),
  sql: (spelled, n) => `(${isIntegerSql(spelled)} AND ${n} BETWEEN ${-(2n ** 63n)} AND ${UINT64_MAX})`,
};

/** The documents with a number that is neither one of `exact` nor survives as a 64-bit float. */
export function whenNumberTooWide(exact: ExactNumbers): Condition {
  return {
    witness: `{"rate": 0.${'1234567890'.repeat(4)}1}`,
    when: (value) => numbersIn(value).some((text) => !exact.test(text) && lostAsDouble(text)),
    predicate: someNumber(
      (spelled, n) =>
        `NOT ${exact.sql(spelled, n)} AND (abs(${n}) >= ${DOUBLE_OVERFLOW_SQL} OR ${changedByDoubleSql(n)})`,
    ),
  };
}

/** Refuses documents with more levels than this. */
export function depthLimit({ id, name, evidence }: Destination, levels: number): Step {
  return rule({
    ...whenDeeperThan(levels),
    id: `${id}.json-depth`,
    hazard: 'json-depth',
    title: 'Deep JSON is refused',
    verdict: 'fails',
    reach: 'edge',
    message: `${name} refuses JSON nested more than ${count(levels, 'level')} deep.`,
    becomes: REFUSED,
    fix: { text: 'Replicate the document as text.' },
    evidence,
  });
}

/** For a destination of which we know neither how it keeps long JSON numbers nor which of two equal keys it keeps. */
export function unknownJsonLimits({ id, name, evidence }: Destination, source: BaseType): Step {
  const isWide = (text: string): boolean => !isIntegerUpTo(text, 2n ** 63n - 1n) && lostAsDouble(text);
  const shared = { verdict: 'unknown', reach: 'edge', becomes: UNKNOWN, evidence } as const;
  const repeats = whenKeyRepeats(source);
  return chain(
    repeats &&
      rule({
        ...shared,
        ...repeats,
        id: `${id}.json-duplicate-key`,
        hazard: 'json-duplicate-key',
        title: 'Repeated JSON keys may be dropped',
        message: `We don’t know what ${name} does with an object that has a key twice.`,
        fix: { text: 'Make the column jsonb.' },
      }),
    rule({
      ...shared,
      id: `${id}.json-wide-number`,
      title: 'Long numbers in JSON do not fit',
      message: `We don’t know what ${name} keeps of a JSON number that no 64-bit type holds.`,
      witness: '{"rate": 0.12345678901234567891}',
      when: (value) => numbersIn(value).some(isWide),
      fix: { text: 'Write long numbers as JSON strings.' },
    }),
  );
}

/** A column for documents, given what it does with a json or jsonb value. An array is stored as a JSON array. */
export function document(storeJson: (column: Column<BaseType>) => Step): Storage {
  return (column) => {
    const { source } = column;
    if (source.kind !== 'array') return taking(/^jsonb?$/, storeJson)(column);
    const json = storeJson({ ...column, source: base('jsonb') });
    const witnesses = [sampleOf(source), around(source, awkwardValue) ?? []].flat();
    return chain(arrayAsJson(column, source), afterConversion(json, witnesses));
  };
}

/** A value of the type that a column for documents is most likely to change. */
function awkwardValue({ name, precision, scale = 0 }: BaseType): string | undefined {
  const longFraction = `0.${'1234567890'.repeat(4)}1`;
  if (name === 'numeric') return precision === undefined ? longFraction : largestDecimal(precision, scale);
  return name === 'json' || name === 'jsonb' ? `{"rate": ${longFraction}}` : undefined;
}

/** Only a json can have the escape: a jsonb has refused it already. */
export function refusesLoneSurrogate({ destination: { id, name, evidence }, source }: Column<BaseType>): Step {
  if (source.name !== 'json') return UNCHANGED;
  return rule({
    ...WHEN_LONE_SURROGATE,
    id: `${id}.json-lone-surrogate`,
    hazard: 'json-lone-surrogate',
    title: 'Half of a surrogate pair is refused',
    verdict: 'fails',
    reach: 'edge',
    message: `${name} refuses JSON that has an escape for half of a surrogate pair.`,
    becomes: REFUSED,
    fix: { text: 'Replicate the document as text.' },
    evidence,
  });
}
