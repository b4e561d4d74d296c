import { around } from '../../../destinations/columns/holding';
import { isTextColumn } from '../../../destinations/columns/text';
import { GO_JSON } from '../../../encodings/go-json';
import { toJson } from '../../../encodings/postgres-json';
import { isBare } from '../../../model/plain';
import { delimiterOf, printArray } from '../../../model/text/array';
import { largestDecimal } from '../../../model/text/decimal';
import { type Json, parseJson, printJson } from '../../../model/text/json';
import { type ArrayType, base, isTextual, type PgType } from '../../../model/types';
import type { Context } from '../../../rules/context';
import { WHEN_BIG_INTEGER, WHEN_HUGE_NUMBER, WHEN_LONG_FRACTION } from '../../../rules/go-json';
import { hazardRule } from '../../../rules/hazard-rule';
import { PARSE_IN_A_VIEW, REPLICATE_AS_TEXT } from '../../../rules/hazards/hazard';
import { whenKeyRepeats } from '../../../rules/json-structure';
import type { Entry } from '../../../rules/quirks';
import { type Condition, chain, REFUSED, type Result, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { matchesType } from '../../../rules/type-pattern';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { STRING_ARRAYS, STRING_LISTS, type TargetColumn } from '../targets';
import { writeDocument } from './json';
import { LONG_VALUES } from './long';
import { intoText, STORED_AS_TEXT, wholeColumn } from './numbers';

// Reader selects an array as JSON, and decodes that into Go's floats and maps.

const asJson = (column: string): string => `array_to_json(${column})`;

export const WIDE_INTEGER = '9007199254740993';

/** The type's value with the most digits, or with this number where it holds any. */
function widest(type: PgType, number: string): string | undefined {
  return around(type, ({ name, precision, scale = 0 }) => {
    if (name === 'numeric') return precision === undefined ? number : largestDecimal(precision, scale);
    if (name === 'int8') return WIDE_INTEGER;
    return name === 'json' || name === 'jsonb' ? `{"n": ${number}}` : undefined;
  });
}

function numbersAsDoubles({ type }: Context): Step | undefined {
  const long = widest(type, WIDE_INTEGER);
  if (long === undefined) return undefined;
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
  );
}

/** What an array with json anywhere inside it loses. */
function jsonAsMaps({ type }: Context): Step | undefined {
  const witness = around(type, ({ name }) => (name === 'json' ? '{"a": 1, "a": 2}' : undefined));
  if (witness === undefined) return undefined;
  const shared = { owner: 'artie', type: base('json'), at: FILES.readerParse };
  const repeats = whenKeyRepeats(shared.type)?.predicate;
  const predicate = repeats && ((column: string): string => repeats(asJson(column)));
  return chain(
    hazardRule({ ...shared, hazard: 'json-rewritten', values: { witness: sampleOf(type) } }),
    hazardRule({ ...shared, hazard: 'json-duplicate-key', values: { witness, predicate } }),
  );
}

/** What the array column holds for these decoded items. */
export function writeArray({ to, column }: TargetColumn, items: readonly Json[]): string {
  if (!STRING_ARRAYS.includes(to)) return writeDocument({ kind: 'array', items }, isTextColumn(column));
  const asString = (item: Json): Json =>
    item.kind === 'string' || (item.kind === 'null' && to === 'databricks')
      ? item
      : { kind: 'string', value: writeDocument(item, to !== 'databricks') };
  return writeDocument({ kind: 'array', items: items.map(asString) }, false);
}

const itemsOf = (json: Json): readonly Json[] => (json.kind === 'array' ? json.items : []);
const decoded = (json: string): Json => parseJson(printJson(parseJson(json), { number: GO_JSON.number }));

export const ELEMENTS_AS_TEXT = {
  id: 'artie.elements-as-text',
  title: 'An array’s elements lose their type',
  verdict: 'reshaped',
  reach: 'ordinary',
  message: 'The elements arrive as strings, or as JSON text where they have parts.',
  fix: PARSE_IN_A_VIEW,
  evidence: FILES.lists,
} as const;

export const NULL_ELEMENT = {
  id: 'artie.null-element',
  hazard: 'null-element',
  title: 'NULL elements become the text “null”',
  verdict: 'lossy',
  reach: 'edge',
  message: 'A NULL element arrives as the string “null”.',
  fix: { text: 'Keep NULLs out of the arrays.' },
  evidence: FILES.lists,
} as const;

function nullElements({ type }: Context): Step | undefined {
  if (type.kind !== 'array') return undefined;
  return rule({
    ...NULL_ELEMENT,
    witness: printArray([sampleOf(type.element), null], delimiterOf(type.element)),
    when: (json) => json.includes('null') && itemsOf(parseJson(json)).some(({ kind }) => kind === 'null'),
    predicate: (column) =>
      `(strpos(${asJson(column)}::text, 'null') > 0 AND ` +
      `EXISTS (SELECT FROM json_array_elements(${asJson(column)}) AS e WHERE json_typeof(e) = 'null'))`,
  });
}

/** The arrays with an element that is a JSON string, and whose contents match or do not match a pattern. */
function whenStringElement(pattern: string, matches: boolean): Omit<Condition, 'witness'> {
  const test = new RegExp(pattern);
  return {
    when: (json) =>
      itemsOf(parseJson(json)).some(
        (item) => item.kind === 'string' && test.test(JSON.stringify(item.value).slice(1)) === matches,
      ),
    predicate: (column) =>
      `EXISTS (SELECT FROM json_array_elements(${asJson(column)}) AS e ` +
      `WHERE json_typeof(e) = 'string' AND substr(e::text, 2) ${matches ? '~' : '!~'} E'${pattern.replaceAll('\\', '\\\\')}')`,
  };
}

/** Contents that can be JSON. They are tested still escaped, with their closing quote. */
const MAY_BE_JSON = String.raw`^((-?(0|[1-9][0-9]*)([.][0-9]+)?([eE][+-]?[0-9]+)?|true|false|null)?"$|[{[ ]|\\["nrt])`;

const JSON_ARRAYS = 'json[] jsonb[]';

const STRING_ELEMENT = {
  reach: 'edge',
  fix: { text: 'Wrap such strings in an object in the source.' },
  evidence: FILES.readerArrays,
} as const;

const STRING_NOT_JSON = rule({
  ...STRING_ELEMENT,
  ...whenStringElement(MAY_BE_JSON, false),
  id: 'artie.json-string-element',
  title: 'A JSON string in an array stops the load',
  verdict: 'fails',
  message: 'An element that is only a JSON string has its contents read as JSON, so one such as "abc" stops the load.',
  witness: String.raw`{"\"abc\""}`,
  becomes: REFUSED,
});

const unwrapped = (item: Json): Json => (item.kind === 'string' && item.value ? parseJson(item.value) : item);

/** Contents that only start like JSON should be refused, but SQL cannot tell them from the others. */
function unknownUnlessJson(json: string): Result {
  try {
    for (const item of itemsOf(parseJson(json))) if (item.kind === 'string' && item.value) JSON.parse(item.value);
    return json;
  } catch {
    return UNKNOWN;
  }
}

const STRING_AS_JSON = rule({
  ...STRING_ELEMENT,
  ...whenStringElement(MAY_BE_JSON, true),
  id: 'artie.json-string-element-unwrapped',
  title: 'A JSON string in an array loses its quotes',
  verdict: 'lossy',
  message: 'An element such as "42" has its contents read as JSON, so it arrives as 42.',
  witness: String.raw`{"\"42\""}`,
  becomes: unknownUnlessJson,
  ends: true,
});

/** Whether the elements are of another type afterwards: only JSON's own types survive, and in a list only strings. */
export function losesElementType(to: string, { element }: ArrayType): boolean {
  return !isTextual(element) && (STRING_ARRAYS.includes(to) || !isBare(element));
}

/** PostGIS and its like have casts of their own to JSON, which are not modelled. */
export function hasOwnJsonForm(type: PgType): boolean {
  return around(type, ({ name }) => (/^(?:geometry|int2vector|oidvector)$/.test(name) ? '0' : undefined)) !== undefined;
}

const FORM_UNKNOWN = wholeColumn({
  id: 'artie.array-form-unknown',
  title: 'We don’t know the form of the elements',
  verdict: 'unknown',
  message: 'The array is read as JSON, and we don’t know what form these elements take there.',
  fix: REPLICATE_AS_TEXT,
  evidence: FILES.readerParse,
});

export const ARRAYS: readonly Entry[] = [
  { ...FORM_UNKNOWN, if: ({ type }) => hasOwnJsonForm(type) },
  // An empty array becomes Go's nil list.
  { hazard: 'empty-array', to: ['parquet', 'postgres'], becomes: null, at: FILES.lists },
  {
    hazard: 'empty-array',
    to: ['motherduck'],
    becomes: null,
    unconfirmed: 'Artie sends JSON’s null for it, and the service that loads MotherDuck was not read.',
    at: FILES.lists,
  },
  { hazard: 'array-bounds', at: FILES.readerParse },
  {
    hazard: 'array-flattened',
    id: 'nested-array',
    to: STRING_ARRAYS,
    verdict: 'reshaped',
    title: 'Inner arrays become JSON text',
    message: 'The column has one dimension, so each inner array arrives as one string of JSON.',
    fix: PARSE_IN_A_VIEW,
    at: FILES.lists,
  },
  { print: (value, { type }) => toJson(type, value) },
  { types: JSON_ARRAYS, quirks: [{ step: STRING_NOT_JSON }, { step: STRING_AS_JSON }] },
  { to: STRING_LISTS, step: nullElements },
  { step: numbersAsDoubles },
  { step: jsonAsMaps },
  STORED_AS_TEXT,
  {
    if: (context) => !intoText(context) && context.type.kind === 'array' && losesElementType(context.to, context.type),
    step: ({ type }) => rule({ ...ELEMENTS_AS_TEXT, witness: sampleOf(type) }),
  },
  {
    print(json, context) {
      const items = itemsOf(decoded(json));
      return writeArray(context, matchesType(JSON_ARRAYS, context.type) ? items.map(unwrapped) : items);
    },
  },
  { quirks: [LONG_VALUES], last: true },
];
