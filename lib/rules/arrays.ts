import { jsonElement } from '../model/plain';
import { delimiterOf, jsonArray, type PgArray, parseArray, printArray } from '../model/text/array';
import type { ArrayType } from '../model/types';
import { sampleOf } from '../sources/postgres/samples';
import {
  type Condition,
  isLarge,
  isNotNull,
  isNull,
  type Predicate,
  REFUSED,
  type Result,
  type Rule,
  readingOf,
  type Step,
  someIn,
  type Trace,
  UNKNOWN,
  type Witness,
} from './rule';

/** Writes the converted elements, in row order, as the array that arrives. */
export type Join = (elements: readonly (string | null)[], source: PgArray) => string;

/** A compact JSON array in one dimension. `bare` elements are JSON already; others are quoted. */
export function flatJson(bare: boolean): Join {
  return (elements) => jsonArray(elements.map((element) => jsonElement(element, bare)));
}

/** The same, keeping the source's dimensions. */
export function nestedJson(bare: boolean): Join {
  return (elements, { dimensions }) =>
    jsonArray(
      elements.map((element) => jsonElement(element, bare)),
      dimensions,
    );
}

/** Postgres's own text of the array, with subscripts that start at 1, and flat unless it is `nested`. */
export function postgresArray(type: ArrayType, nested: boolean): Join {
  const delimiter = delimiterOf(type.element);
  const punctuation: Readonly<Record<string, string>> = { '[': '{', ']': '}', ',': delimiter };
  return (elements, { dimensions }) => {
    if (!nested || dimensions.length < 2) return printArray(elements, delimiter);
    const layout = jsonArray(Object.keys(elements), dimensions);
    const element = (index: string): string => printArray([elements[Number(index)] ?? null], delimiter).slice(1, -1);
    return layout.replace(/\d+|./g, (part) => punctuation[part] ?? element(part));
  };
}

function someElement(predicate: Predicate, onlyNulls: boolean): Predicate {
  const some = someIn(predicate);
  return onlyNulls ? (column) => `(num_nulls(VARIADIC ${column}) > 0 AND ${some(column)})` : some;
}

/** An array that holds an element's example. */
export function inArray(type: ArrayType, witness: Witness): Witness {
  const delimiter = delimiterOf(type.element);
  if (isLarge(witness)) return { ...witness, make: () => printArray([witness.make()], delimiter) };
  const { text } = readingOf(witness);
  return printArray(text === null ? [sampleOf(type.element), null] : [text], delimiter);
}

/** The arrays in which some element meets a condition. Without one, those that have a NULL element. */
export function whenSomeElement(type: ArrayType, condition?: Condition): Condition {
  const { witness = { text: null }, when = () => true, predicate } = condition ?? {};
  const meets = (text: string | null): boolean => (condition ? text !== null && when(text, { text }) : text === null);
  const test = condition ? (predicate ?? (condition.when ? undefined : isNotNull)) : isNull;
  return {
    witness: [witness].flat().map((each) => inArray(type, each)),
    when: (value) => parseArray(value, delimiterOf(type.element)).elements.some(meets),
    predicate: test && someElement(test, !condition),
    digitLimit: condition?.digitLimit,
  };
}

/**
 * Lifts an element's converter to its array: rules, witnesses and predicates all follow. Rules about the array as a
 * whole go before it in the chain. A NULL element meets the element step's `nullRule`.
 */
export function eachElement(type: ArrayType, element: Step, join: Join): Step {
  const delimiter = delimiterOf(type.element);
  const lift = (rule: Rule): Rule => ({
    ...rule,
    on: 'value',
    reads: true,
    witnesses: rule.witnesses.map((witness) => inArray(type, witness)),
    predicate: rule.predicate && someElement(rule.predicate, rule.on === 'null'),
  });
  const run = (value: string | null, trace: Trace): Result => {
    if (value === null) return null;
    const source = parseArray(value, delimiter);
    const results = source.elements.map((text) =>
      element.run(text, {
        reading: { text },
        reported: trace.reported,
        ended: trace.ended,
        beforeLoad: trace.beforeLoad,
      }),
    );
    if (results.includes(REFUSED)) return REFUSED;
    return results.every((result) => typeof result !== 'symbol') ? join(results, source) : UNKNOWN;
  };
  const rules = element.rules.map(lift);
  return { rules, ends: rules.flatMap(({ halts, predicate }) => (halts && predicate ? [predicate] : [])), run };
}

/** The arrays of two or more dimensions, to spread into a rule. */
export function whenNested(type: ArrayType): Condition {
  const row = sampleOf(type);
  return {
    witness: `{${row}${delimiterOf(type.element)}${row}}`,
    when: (value) => /^(?:\[[^=]*=)?\{\{/.test(value),
    predicate: (column) => `array_ndims(${column}) > 1`,
  };
}

/** The arrays whose subscripts do not start at 1. */
export function whenShifted(type: ArrayType): Condition {
  return {
    witness: `[0:0]=${sampleOf(type)}`,
    when: (value) => value.startsWith('['),
    predicate: (column) =>
      String.raw`CASE array_ndims(${column}) WHEN 1 THEN array_lower(${column}, 1) <> 1 ELSE array_dims(${column}) !~ '^(\[1:[0-9]+\])+$' END`,
  };
}
