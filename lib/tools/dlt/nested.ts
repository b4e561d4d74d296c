import { INTEGERS_OF_64_BITS } from '../../destinations/columns/json';
import { jsonIn } from '../../destinations/read-back/read';
import { toJson } from '../../encodings/postgres-json';
import { pythonJson } from '../../encodings/python-json';
import { isInfinite } from '../../model/text/datetime';
import { trimZeros } from '../../model/text/decimal';
import { parseJson, printJson } from '../../model/text/json';
import type { RangeType } from '../../model/types';
import type { Context } from '../../rules/context';
import { isInteger, isIntegerSql, numbersIn, someNumber, WHEN_LONE_SURROGATE } from '../../rules/go-json';
import { whenMatches } from '../../rules/hazards/hazard';
import { firstCharacter } from '../../rules/json-structure';
import type { Entry } from '../../rules/quirks';
import { whenKept } from '../../rules/repeated-keys';
import { type Condition, REFUSED, type Result, UNKNOWN } from '../../rules/rule';
import { INTEGERS, matchesType } from '../../rules/type-pattern';
import { sampleOf } from '../../sources/postgres/samples';
import { FILES } from './evidence';
import { CAST_TO_TEXT, nearestMoment } from './scalars';
import { ARROW, MINIMAL, OBJECTS } from './settings';

// JSON, hstores and ranges, which reach dlt as Python's dicts and lists.

export const AS_JSON_HINT = { text: 'Give the column the hint data_type="json".' };

const WHEN_PAST_64_BITS: Condition = {
  witness: '{"n": 18446744073709551616}',
  when: (json) => numbersIn(json).some((number) => isInteger(number) && !INTEGERS_OF_64_BITS.test(number)),
  predicate: someNumber((spelled, n) => `${isIntegerSql(spelled)} AND NOT ${INTEGERS_OF_64_BITS.sql(spelled, n)}`),
};

const WHEN_SCALAR: Condition = {
  witness: '"abc"',
  when: (value) => !/^\s*[[{]/.test(value),
  predicate: (column) => `${firstCharacter(column)} NOT IN ('[', '{')`,
};

/** A child table's name grows with each level, and dlt names a file after it. */
const NAME_TOO_LONG: Entry = {
  hazard: 'json-depth',
  limit: 40,
  values: whenMatches(`${'['.repeat(41)}${']'.repeat(41)}`, '^ *([[] *){40}'),
  becomes: REFUSED,
  message:
    'Each level of lists becomes a child table with a longer name, and about 40 levels make it too long for a file.',
  at: FILES.nested,
};

/** For a document or an hstore that dlt takes apart. */
const SPREAD: readonly Entry[] = [
  NAME_TOO_LONG,
  {
    hazard: 'json-string',
    values: WHEN_SCALAR,
    id: 'json-scalar-inferred',
    title: 'JSON that is not an object or array becomes a plain value',
    message:
      'A JSON string, number or boolean arrives as a plain value, in a column whose type dlt infers from the first one.',
    becomes(value) {
      const scalar = parseJson(value);
      return scalar.kind === 'string' ? scalar.value : pythonJson(value);
    },
    ends: true,
    verbatim: true,
    fix: AS_JSON_HINT,
  },
  {
    id: 'object-spread',
    title: 'Each key becomes a column',
    message:
      'Each key arrives in a column NAME__key, and each list in a child table. Keys are renamed to snake case and may collide, and keys without a value are lost.',
    becomes: null,
    fix: AS_JSON_HINT,
  },
];

/** A row that lacks a NOT NULL column is refused, except by ClickHouse, which fills it. */
const needsOwnColumn = ({ notNull, to }: Context): boolean => notNull && to !== 'clickhouse';

/** A string that holds JSON is taken for that document. */
function scalarInOwnColumn(value: string, context: Context): Result {
  const scalar = parseJson(value);
  const inner = scalar.kind === 'string' ? jsonIn(scalar.value) : undefined;
  if (inner && inner.kind !== 'null') return printJson(inner);
  return needsOwnColumn(context) ? UNKNOWN : null;
}

const SCALAR_MOVED = {
  element: false,
  settings: OBJECTS,
  fix: { text: 'Wrap such values in an object in the source.' },
  at: FILES.schema,
};

/** A document without what other rows add to it under Arrow: keys without a value, and zeros after decimals. */
export function withoutOtherRows(value: string): string {
  const document = jsonIn(value);
  if (!document) return value;
  return printJson(document, {
    members: (members) => members.filter(([, member]) => member.kind !== 'null'),
    string: (text) => JSON.stringify(/^-?\d+\.\d+$/.test(text) ? trimZeros(text) : text),
  });
}

/** For JSON and hstores, in a column or in an array. */
export const DOCUMENTS: readonly Entry[] = [
  { hazard: 'json-null', element: false, becomes: null },
  { ...NAME_TOO_LONG, element: true, settings: MINIMAL },
  {
    hazard: 'json-big-integer',
    values: ({ type }) => whenKept(type, WHEN_PAST_64_BITS),
    becomes: REFUSED,
    prominent: false,
    title: 'Integers of more than 64 bits in JSON stop the load',
    message: 'dlt cannot write a JSON integer of more than 64 bits.',
  },
  { hazard: 'json-lone-surrogate', values: ({ type }) => whenKept(type, WHEN_LONE_SURROGATE), becomes: REFUSED },
  { kinds: 'spread', at: FILES.nested, quirks: SPREAD, last: true },
  { hazard: 'json-depth', limit: 250, becomes: UNKNOWN, also: 'dlt’s JSON writer stops at about 255 levels.' },
  {
    ...SCALAR_MOVED,
    id: 'json-scalar-refused',
    if: needsOwnColumn,
    title: 'JSON that is not an object or array stops the load',
    message: 'A JSON string, number or boolean goes to an extra column, and leaves NULL in its own, which is NOT NULL.',
    // Of the strings, SQL can single out only those that cannot hold JSON.
    values: whenMatches('"abc"', '^[^"[{]*($|"(?!true|false)[a-zA-Z])'),
    becomes: REFUSED,
  },
  {
    ...SCALAR_MOVED,
    id: 'json-scalar',
    title: 'JSON that is not an object or array goes to another column',
    message:
      'A JSON string, number or boolean arrives in an extra column, such as NAME__v_text, and leaves NULL in its own. A string that holds JSON arrives as that JSON.',
    values: { ...WHEN_SCALAR, witness: ['"abc"', '"[1]"'] },
    becomes: scalarInOwnColumn,
    ends: true,
  },
  // Arrow gives all the objects in a batch of rows one struct type.
  {
    id: 'keys-of-other-rows',
    settings: ARROW,
    title: 'Objects gain the keys of other rows',
    message: 'Each object can gain, with the value null, every key that other objects in its batch of rows have.',
    fix: { text: 'Use the sqlalchemy backend.', setting: { name: 'backend', value: 'sqlalchemy' } },
    at: FILES.arrow,
  },
  { hazard: 'hstore-as-json', becomes: (value, { type }) => toJson(type, value), at: FILES.rows, last: true },
  {
    hazard: 'json-huge-number',
    values: { witness: `{"n": 1${'0'.repeat(309)}.5}` },
    message: 'A JSON number that is too large for a 64-bit float arrives as null.',
  },
  { hazard: 'json-long-fraction' },
  { hazard: 'json-duplicate-key' },
  { hazard: 'json-rewritten' },
  { print: pythonJson },
];

function rangeAsJson(value: string, { type }: Context): string {
  const { subtype } = type as RangeType;
  const bound = (text = ''): string => {
    if (!text) return 'null';
    if (matchesType(`${INTEGERS} numeric`, subtype)) return text;
    return JSON.stringify(isInfinite(text) ? nearestMoment(text, subtype) : text.replaceAll('"', ''));
  };
  const empty = value === 'empty';
  const [lower, upper] = empty ? [] : value.slice(1, -1).split(',');
  const bounds = empty ? '[)' : `${value[0]}${value.at(-1)}`;
  return `{"lower":${bound(lower)},"upper":${bound(upper)},"bounds":"${bounds}","empty":${empty}}`;
}

export const RANGE_QUIRKS: readonly Entry[] = [
  {
    id: 'range-year-stops',
    types: 'daterange tsrange tstzrange',
    title: 'Ranges with a bound outside the years 1 to 9999 stop the load',
    message: 'Python has no date before the year 1 or after 9999.',
    values: ({ type }) => whenMatches(sampleOf(type).replace('2024', '12024'), ' BC|[0-9]{5}-[0-9][0-9]-'),
    becomes: REFUSED,
    fix: CAST_TO_TEXT,
  },
  { hazard: 'infinite-bound', message: 'A bound of infinity arrives as 9999-12-31, and -infinity as 0001-01-01.' },
  {
    hazard: 'other-form',
    id: 'range-as-json',
    settings: ARROW,
    title: 'A range becomes JSON',
    message: 'A range arrives as a JSON object with the keys lower, upper, bounds and empty.',
    becomes: rangeAsJson,
  },
  {
    hazard: 'other-form',
    id: 'range-spread',
    title: 'A range is spread over four columns',
    message:
      'The column does not arrive under its own name. Its parts arrive in NAME__lower, NAME__upper, NAME__bounds and NAME__empty.',
    also: ({ type }) => (matchesType('numrange', type) ? 'The bounds keep 9 decimals.' : undefined),
    becomes: null,
    at: FILES.nested,
  },
];
