import { around } from '../../../destinations/columns/holding';
import { isTextColumn } from '../../../destinations/columns/text';
import { MYSQL_JSON_DEPTH } from '../../../destinations/mysql';
import { GO_JSON, writeGoMap } from '../../../encodings/go-json';
import { toJson } from '../../../encodings/postgres-json';
import { isBare } from '../../../model/plain';
import { delimiterOf, printArray } from '../../../model/text/array';
import { largestDecimal } from '../../../model/text/decimal';
import { type Json, parseJson, printJson } from '../../../model/text/json';
import { type BaseType, base, isTextual, type PgType, underlying } from '../../../model/types';
import { whenSomeElement } from '../../../rules/arrays';
import type { Context } from '../../../rules/context';
import { DOUBLE_OVERFLOW_SQL, WHEN_BIG_INTEGER, WHEN_HUGE_NUMBER, WHEN_LONG_FRACTION } from '../../../rules/go-json';
import { hazardRule } from '../../../rules/hazard-rule';
import { type Affected, PARSE_IN_A_VIEW } from '../../../rules/hazards/hazard';
import { beyondDouble } from '../../../rules/hazards/numbers';
import { ELEMENTS_READ_AS_JSON } from '../../../rules/json-strings';
import { firstCharacter, whenDeeperThan, whenKeyRepeats } from '../../../rules/json-structure';
import type { Entry } from '../../../rules/quirks';
import { whenKept } from '../../../rules/repeated-keys';
import { type Condition, chain, REFUSED, rule, type Step, someIn } from '../../../rules/rule';
import { JSONS, matchesType } from '../../../rules/type-pattern';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { STRING_ARRAYS, STRING_LISTS } from '../targets';
import { intoText, LONG_VALUES, STORED_AS_TEXT } from './text-columns';

// Reader selects an array as JSON, and decodes that into Go's floats and maps.

const JSON_ARRAYS = 'json[] jsonb[]';
export const WIDE_INTEGER = '9007199254740993';

const itemsOf = (json: Json): readonly Json[] => (json.kind === 'array' ? json.items : []);

const isJson = (type: PgType): boolean => matchesType(JSONS, type);

/** The arrays with an element whose JSON meets one of these conditions. Without a witness, the type has none. */
function whenElement(
  type: PgType,
  witness: string | undefined,
  ...conditions: readonly Condition[]
): Partial<Affected> {
  const asJson = (element: string): string => (matchesType(JSON_ARRAYS, type) ? element : `to_json(${element})`);
  return {
    witness,
    when: (json, reading) => conditions.some(({ when }) => when?.(json, reading)),
    predicate: someIn((element) => `(${conditions.map(({ predicate }) => predicate?.(asJson(element))).join(' OR ')})`),
  };
}

function hugeNumbers({ type }: Context): Partial<Affected> {
  const huge = `1${'0'.repeat(309)}`;
  const witness = around(type, (leaf) => {
    if (isJson(leaf)) return `{"n": ${huge}}`;
    const { name, precision = Infinity, scale = 0 } = leaf;
    if (name !== 'numeric' || precision - scale < 309) return undefined;
    return precision === Infinity ? huge : largestDecimal(precision, scale);
  });
  const affected = whenElement(type, witness, WHEN_HUGE_NUMBER);
  if (!matchesType('numeric[]', type)) return affected;
  const overflows = (n: string): string => `abs(${n}) >= ${DOUBLE_OVERFLOW_SQL} AND ${n}::text !~ '[NI]'`;
  return { ...affected, predicate: someIn(overflows) };
}

function longNumbers({ type }: Context): Partial<Affected> {
  const witness = around(type, (leaf) => {
    const { name, precision, scale = 0 } = leaf;
    if (isJson(leaf)) return `{"n": ${WIDE_INTEGER}}`;
    if (name === 'numeric' && precision !== undefined) return largestDecimal(precision, scale);
    return name === 'numeric' || name === 'int8' ? WIDE_INTEGER : undefined;
  });
  const lost = [WHEN_BIG_INTEGER, WHEN_LONG_FRACTION].map((condition) => whenKept(type, condition));
  const reach = around(type, ({ scale = 0 }) => (scale > 15 ? '0' : undefined)) ? 'ordinary' : 'edge';
  const affected = { ...whenElement(type, witness, ...lost), reach } as const;
  if (type.kind !== 'array' || !matchesType('int8[] numeric[]', type)) return affected;
  // Numbers need not be printed as JSON first, which costs far more.
  const test = beyondDouble(underlying(type.element) as BaseType)?.predicate;
  return test ? { ...affected, predicate: someIn(test) } : affected;
}

const NUMBERS_AS_DOUBLES: readonly Entry[] = [
  {
    id: 'array-number-overflow',
    title: 'Huge numbers in arrays are refused',
    message: 'An array’s numbers pass through a 64-bit float, so one beyond ±1.8e308 stops the load.',
    values: hugeNumbers,
    becomes: REFUSED,
    fix: { text: 'Replicate the array as text[].' },
  },
  {
    id: 'array-number-rounded',
    title: 'Long numbers in arrays are rounded',
    prominent: true,
    message: 'An array’s numbers pass through a 64-bit float, so an integer past 2^53 or a long decimal changes.',
    values: longNumbers,
    fix: { text: 'Replicate the array as text[].' },
  },
];

/** What an array with json anywhere inside it loses. */
function jsonAsMaps({ type }: Context): Step | undefined {
  const witness = around(type, ({ name }) => (name === 'json' ? '{"a": 1, "a": 2}' : undefined));
  const repeats = whenKeyRepeats(base('json'));
  if (witness === undefined || !repeats) return undefined;
  const shared = { owner: 'artie', type: base('json'), at: FILES.readerParse };
  return chain(
    hazardRule({ ...shared, hazard: 'json-rewritten', values: { witness: sampleOf(type) } }),
    hazardRule({ ...shared, hazard: 'json-duplicate-key', values: whenElement(type, witness, repeats) }),
  );
}

function tooDeepForMysql({ type }: Context): Partial<Affected> {
  const { witness, when, predicate } = whenKept(type, whenDeeperThan(MYSQL_JSON_DEPTH));
  return {
    witness: around(type, (leaf) => (isJson(leaf) ? String(witness) : undefined)),
    when,
    predicate: (column) => `${predicate?.(`array_to_json(${column})`)}`,
  };
}

/** The items of a column of strings: each that is no string is its JSON text. Only Databricks keeps a null. */
function asStrings(to: string, items: readonly Json[]): Json[] {
  const isKept = ({ kind }: Json): boolean => kind === 'string' || (kind === 'null' && to === 'databricks');
  return items.map((item) => (isKept(item) ? item : { kind: 'string', value: writeGoMap(item, to !== 'databricks') }));
}

/** What the array column holds for these decoded items. */
export function writeArray({ to, column }: Context, items: readonly Json[]): string {
  const held = STRING_ARRAYS.includes(to) ? asStrings(to, items) : items;
  return writeGoMap({ kind: 'array', items: held }, isTextColumn(column));
}

/** The array's items once Reader and Transfer have decoded its JSON. */
function decoded(json: string, { type }: Context): readonly Json[] {
  const items = itemsOf(parseJson(printJson(parseJson(json), { number: GO_JSON.number })));
  const unwrapped = (item: Json): Json => (item.kind === 'string' && item.value ? parseJson(item.value) : item);
  return matchesType(JSON_ARRAYS, type) ? items.map(unwrapped) : items;
}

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
  const hasNull = isJson(type.element)
    ? someIn((element) => `coalesce(${firstCharacter(element)} = 'n', true)`)
    : whenSomeElement(type).predicate;
  return rule({
    ...NULL_ELEMENT,
    witness: printArray([sampleOf(type.element), null], delimiterOf(type.element)),
    when: (json) => json.includes('null') && itemsOf(parseJson(json)).some(({ kind }) => kind === 'null'),
    predicate: (column) => `(array_ndims(${column}) = 1 AND ${hasNull?.(column)})`,
  });
}

/** Whether the elements are of another type afterwards: only JSON's own types survive, and in a list only strings. */
export function losesElementType({ to, type }: Context): boolean {
  return type.kind === 'array' && !isTextual(type.element) && (STRING_ARRAYS.includes(to) || !isBare(type.element));
}

/** PostGIS and its like have casts of their own to JSON, which are not modelled. */
export function hasOwnJsonForm(type: PgType): boolean {
  return around(type, ({ name }) => (/^(?:geometry|int2vector|oidvector)$/.test(name) ? '0' : undefined)) !== undefined;
}

/** An empty array becomes Go's nil list. In BigQuery and ClickHouse, that is an empty array again. */
const EMPTY_ARRAYS: readonly Entry[] = [
  { hazard: 'empty-array', to: ['parquet', 'postgres'], becomes: null },
  {
    hazard: 'empty-array',
    types: JSON_ARRAYS,
    if: ({ to }) => to !== 'bigquery' && to !== 'clickhouse',
    becomes: null,
    at: FILES.readerArrays,
  },
  {
    hazard: 'empty-array',
    to: ['motherduck'],
    becomes: null,
    unconfirmed: 'Artie sends JSON’s null for it, and the service that loads MotherDuck was not read.',
  },
];

export const ARRAYS: readonly Entry[] = [
  {
    id: 'array-form-unknown',
    if: ({ type }) => hasOwnJsonForm(type),
    wholeColumn: true,
    verdict: 'unknown',
    title: 'We don’t know the form of the elements',
    message: 'The array is read as JSON, and we don’t know what form these elements take there.',
    at: FILES.readerParse,
  },
  { at: FILES.lists, quirks: EMPTY_ARRAYS },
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
  { types: JSON_ARRAYS, at: FILES.readerArrays, quirks: ELEMENTS_READ_AS_JSON },
  { to: STRING_LISTS, step: nullElements },
  { at: FILES.readerParse, quirks: NUMBERS_AS_DOUBLES },
  { step: jsonAsMaps },
  {
    id: 'array-too-deep',
    to: ['mysql'],
    onLoad: true,
    title: 'Deep JSON in an array is refused',
    message: `MySQL refuses JSON nested more than ${MYSQL_JSON_DEPTH} levels deep, and the array counts as one of them.`,
    values: tooDeepForMysql,
    becomes: REFUSED,
    at: FILES.boundValues,
  },
  STORED_AS_TEXT,
  {
    if: (context) => !intoText(context) && losesElementType(context),
    step: ({ type }) => rule({ ...ELEMENTS_AS_TEXT, witness: sampleOf(type) }),
  },
  {
    // Databricks is sent the JSON, and makes the strings itself.
    to: ['databricks'],
    quirks: [
      { print: (json, context) => writeGoMap({ kind: 'array', items: decoded(json, context) }, false) },
      { onLoad: true, print: (json, context) => writeArray(context, itemsOf(parseJson(json))) },
    ],
    last: true,
  },
  { print: (json, context) => writeArray(context, decoded(json, context)) },
  { quirks: [LONG_VALUES], last: true },
];
