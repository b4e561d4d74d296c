import { around } from '../../../destinations/columns/holding';
import { whenKeyRepeats } from '../../../destinations/columns/json';
import { textColumn } from '../../../destinations/columns/text';
import { isBare } from '../../../model/plain';
import { delimiterOf, printArray } from '../../../model/text/array';
import { largestDecimal } from '../../../model/text/decimal';
import { type Json, parseJson, printJson } from '../../../model/text/json';
import { type ArrayType, type BaseType, base, baseName, isTextual, type PgType } from '../../../model/types';
import { whenNested, whenShifted } from '../../../rules/arrays';
import { GO_JSON, WHEN_BIG_INTEGER, WHEN_HUGE_NUMBER, WHEN_LONG_FRACTION } from '../../../rules/go-json';
import { chain, print, REFUSED, rule, type Step } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { type Leg, PARSE_IN_A_VIEW, REPLICATE_AS_TEXT } from '../leg';
import { isTextColumn, takesStringLists } from '../targets';
import { lastKeyWins, REWRITTEN, writeDocument } from './json';
import { overLong } from './long';
import { toJson } from './to-json';

const asJson = (column: string): string => `array_to_json(${column})`;

/** The type's value with the most digits, or this number where it holds any. */
function widest(type: PgType, number: string): string | undefined {
  return around(type, ({ name, precision, scale = 0 }: BaseType) => {
    if (name === 'numeric') return precision === undefined ? number : largestDecimal(precision, scale);
    if (name === 'int8') return WIDE_INTEGER;
    return name === 'json' || name === 'jsonb' ? `{"n": ${number}}` : undefined;
  });
}

export const WIDE_INTEGER = '9007199254740993';

function throughDoubles(type: ArrayType): Step | undefined {
  const long = widest(type, WIDE_INTEGER);
  if (long === undefined) return undefined;
  const repeats = whenKeyRepeats(base('json'));
  const repeating = around(type, ({ name }) => (name === 'json' ? '{"a": 1, "a": 2}' : undefined));
  const hasLongFraction = around(type, ({ scale = 0 }) => (scale > 15 ? '0' : undefined)) !== undefined;
  const shared = { fix: { text: 'Replicate the array as text[].' }, evidence: FILES.readerParse };
  return chain(
    rule({
      ...shared,
      id: 'artie.array-number-overflow',
      title: 'Huge numbers in arrays are refused',
      verdict: 'fails',
      reach: 'edge',
      message: 'An array’s numbers pass through a 64-bit float, so one beyond ±1.8e308 stops the load.',
      witness: widest(type, `1${'0'.repeat(309)}`) ?? long,
      when: WHEN_HUGE_NUMBER.when,
      predicate: (column) => WHEN_HUGE_NUMBER.predicate(asJson(column)),
      becomes: REFUSED,
    }),
    rule({
      ...shared,
      id: 'artie.array-number-rounded',
      title: 'Long numbers in arrays are rounded',
      verdict: 'lossy',
      reach: hasLongFraction ? 'ordinary' : 'edge',
      prominent: true,
      message: 'An array’s numbers pass through a 64-bit float, so an integer past 2^53 or a long decimal changes.',
      witness: long,
      when: (json) => WHEN_BIG_INTEGER.when(json) || WHEN_LONG_FRACTION.when(json),
      predicate: (column) =>
        `(${WHEN_BIG_INTEGER.predicate(asJson(column))} OR ${WHEN_LONG_FRACTION.predicate(asJson(column))})`,
    }),
    repeating !== undefined && rule({ ...REWRITTEN, witness: sampleOf(type) }),
    repeats &&
      repeating !== undefined &&
      lastKeyWins({ ...repeats, witness: repeating, predicate: (column) => repeats.predicate?.(asJson(column)) ?? '' }),
  );
}

/** Whether the array column's elements can only be strings. */
export function holdsStrings({ to }: Pick<Leg, 'to'>): boolean {
  return takesStringLists(to) || to === 'databricks';
}

/** What the array column holds for these decoded items. */
export function writeArray(leg: Leg, items: readonly Json[]): string {
  if (!holdsStrings(leg)) return writeDocument({ kind: 'array', items }, isTextColumn(leg.column));
  const asString = (item: Json): Json =>
    item.kind === 'string' || (item.kind === 'null' && leg.to === 'databricks')
      ? item
      : { kind: 'string', value: writeDocument(item, leg.to !== 'databricks') };
  return writeDocument({ kind: 'array', items: items.map(asString) }, false);
}

const itemsOf = (json: Json): readonly Json[] => (json.kind === 'array' ? json.items : []);

const listed = { fix: PARSE_IN_A_VIEW, evidence: FILES.lists };

export const ELEMENTS_AS_TEXT = {
  ...listed,
  id: 'artie.elements-as-text',
  title: 'An array’s elements lose their type',
  verdict: 'reshaped',
  reach: 'ordinary',
  message: 'The elements arrive as strings, or as JSON text where they have parts.',
} as const;

export const NULL_ELEMENT = {
  ...listed,
  id: 'artie.null-element',
  title: 'NULL elements become the text “null”',
  verdict: 'lossy',
  reach: 'edge',
  message: 'A NULL element arrives as the string “null”.',
  fix: { text: 'Keep NULLs out of the arrays.' },
} as const;

export const EMPTY_LIST = {
  id: 'artie.empty-array',
  title: 'An empty array becomes NULL',
  verdict: 'lossy',
  reach: 'ordinary',
  message: 'An empty array is written to Parquet as NULL.',
  fix: { text: 'If NULL and empty mean different things, keep that in a boolean column too.' },
  evidence: FILES.parquet,
} as const;

function shapeRules(leg: Leg, type: ArrayType): Step {
  const nested = whenNested(type);
  const delimiter = delimiterOf(type.element);
  return chain(
    leg.to === 'parquet' &&
      rule({
        ...EMPTY_LIST,
        witness: '{}',
        when: (value) => value === '{}',
        predicate: (column) => `cardinality(${column}) = 0`,
        becomes: null,
      }),
    rule({
      ...whenShifted(type),
      id: 'artie.array-bounds',
      title: 'Array bounds are lost',
      verdict: 'lossy',
      reach: 'edge',
      message: 'Subscripts that do not start at 1 are not kept.',
      fix: REPLICATE_AS_TEXT,
      evidence: FILES.readerParse,
    }),
    holdsStrings(leg) &&
      rule({
        ...listed,
        ...nested,
        id: 'artie.nested-array',
        title: 'Inner arrays become JSON text',
        verdict: 'reshaped',
        reach: 'edge',
        message: 'The column has one dimension, so each inner array arrives as one string of JSON.',
      }),
    print((value) => toJson(type, value)),
    takesStringLists(leg.to) &&
      rule({
        ...NULL_ELEMENT,
        witness: printArray([sampleOf(type.element), null], delimiter),
        when: (json) => json.includes('null') && itemsOf(parseJson(json)).some(({ kind }) => kind === 'null'),
        predicate: (column) =>
          `(strpos(${asJson(column)}::text, 'null') > 0 AND ` +
          `EXISTS (SELECT FROM json_array_elements(${asJson(column)}) AS e WHERE json_typeof(e) = 'null'))`,
      }),
  );
}

/** Whether the elements are of another type afterwards: only JSON's own types survive, and in a list only strings. */
export function losesElementType(leg: Pick<Leg, 'to'>, { element }: ArrayType): boolean {
  return !isTextual(element) && (holdsStrings(leg) || !isBare(element));
}

/** PostGIS and its like have casts of their own to JSON, which are not modelled. */
export function hasOwnJsonForm(type: ArrayType): boolean {
  return (
    around(type, (leaf) => (/^(?:geometry|int2vector|oidvector)$/.test(baseName(leaf) ?? '') ? '0' : undefined)) !==
    undefined
  );
}

export function arrayStep(leg: Leg, type: ArrayType): Step {
  const decoded = (json: string): Json => parseJson(printJson(parseJson(json), { number: GO_JSON.number }));
  return chain(
    shapeRules(leg, type),
    throughDoubles(type),
    isTextColumn(leg.column)
      ? textColumn(leg.destination, type)
      : losesElementType(leg, type) && rule({ ...ELEMENTS_AS_TEXT, witness: sampleOf(type) }),
    print((json) => writeArray(leg, itemsOf(decoded(json)))),
    overLong(leg, type),
  );
}
