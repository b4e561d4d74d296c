import { INTEGERS_OF_64_BITS } from '../../destinations/columns/json';
import { jsonIn } from '../../destinations/read-back/read';
import { pythonDecimal, pythonFloat, pythonIso, pythonJson } from '../../encodings/python-json';
import { plainValue } from '../../model/plain';
import { parseArray } from '../../model/text/array';
import { trimZeros } from '../../model/text/decimal';
import { parseHstore } from '../../model/text/hstore';
import { parseJson, printJson } from '../../model/text/json';
import { type RangeType, underlying } from '../../model/types';
import type { Context } from '../../rules/context';
import { isIntegerSql, numbersIn, someNumber } from '../../rules/go-json';
import { firstCharacter } from '../../rules/json-structure';
import { type Entry, KEPT } from '../../rules/quirks';
import { type Condition, REFUSED, rule, type Step, UNKNOWN } from '../../rules/rule';
import { FLOATS, JSONS, TIMESTAMPS } from '../../rules/type-pattern';
import { sampleOf } from '../../sources/postgres/samples';
import { FILES } from './evidence';
import { BYTES_MARK, base64, CAST_TO_TEXT, EMPTY_BYTES, PYTHON_YEARS } from './scalars';
import { ARROW, OBJECTS } from './settings';

// JSON, arrays, ranges and hstores, which reach dlt as Python's dicts and lists.

const isInteger = (number: string): boolean => !/[.e]/i.test(number);

const WHEN_PAST_64_BITS = {
  witness: '{"n": 18446744073709551616}',
  when: (json: string) => numbersIn(json).some((number) => isInteger(number) && !INTEGERS_OF_64_BITS.test(number)),
  predicate: someNumber((spelled, n) => `${isIntegerSql(spelled)} AND NOT ${INTEGERS_OF_64_BITS.sql(spelled, n)}`),
};

const UNWRITABLE_JSON: readonly Entry[] = [
  {
    hazard: 'json-big-integer',
    values: WHEN_PAST_64_BITS,
    becomes: REFUSED,
    prominent: false,
    title: 'Integers of more than 64 bits in JSON stop the load',
    message: 'dlt cannot write a JSON integer of more than 64 bits.',
  },
  { hazard: 'json-lone-surrogate', becomes: REFUSED },
];

const TOO_DEEP: Entry = {
  hazard: 'json-depth',
  limit: 250,
  becomes: UNKNOWN,
  also: 'dlt’s JSON writer stops at about 255 levels.',
};

const REWRITTEN_JSON: readonly Entry[] = [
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

/** A string that holds JSON is taken for that document. */
function scalarInOwnColumn(value: string): string | null {
  const scalar = parseJson(value);
  const inner = scalar.kind === 'string' ? jsonIn(scalar.value) : undefined;
  return inner && inner.kind !== 'null' ? printJson(inner) : null;
}

const WHEN_SCALAR: Condition = {
  witness: '"abc"',
  when: (value) => !/^\s*[[{]/.test(value),
  predicate: (column) => `${firstCharacter(column)} NOT IN ('[', '{')`,
};

const AS_JSON_HINT = { text: 'Give the column the hint data_type="json".' };

const JSON_SCALAR = rule({
  id: 'dlt.json-scalar',
  title: 'JSON that is not an object or array goes to another column',
  verdict: 'lossy',
  reach: 'edge',
  message:
    'A JSON string, number or boolean arrives in an extra column, such as NAME__v_text, and leaves NULL in its own. A string that holds JSON arrives as that JSON.',
  ...WHEN_SCALAR,
  becomes: scalarInOwnColumn,
  ends: true,
  fix: { text: 'Wrap such values in an object in the source.' },
  evidence: FILES.schema,
});

/** Arrow gives all the objects in a batch of rows one struct type. */
const keysOfOtherRows = ({ type }: Context): Step =>
  rule({
    id: 'dlt.keys-of-other-rows',
    title: 'Objects gain the keys of other rows',
    verdict: 'lossy',
    reach: 'ordinary',
    message: 'Each object can gain, with the value null, every key that other objects in its batch of rows have.',
    witness: sampleOf(type),
    fix: { text: 'Use the sqlalchemy backend.', setting: { name: 'backend', value: 'sqlalchemy' } },
    evidence: FILES.arrow,
  });

/** A document without what other rows add to it under Arrow: keys without a value, and zeros after decimals. */
export function withoutOtherRows(value: string): string {
  const document = jsonIn(value);
  if (!document) return value;
  return printJson(document, {
    members: (members) => members.filter(([, member]) => member.kind !== 'null'),
    string: (text) => JSON.stringify(/^-?\d+\.\d+$/.test(text) ? trimZeros(text) : text),
  });
}

const RANGE_PAST_PYTHON = String.raw` BC|\d{5}-\d\d-`;

const rangeYears = ({ type }: Context): Step =>
  rule({
    id: 'dlt.range-year-stops',
    title: 'Ranges with a bound outside the years 1 to 9999 stop the load',
    verdict: 'fails',
    reach: 'edge',
    message: 'Python has no date before the year 1 or after 9999.',
    witness: sampleOf(type).replace('2024', '12024'),
    when: (value) => new RegExp(RANGE_PAST_PYTHON).test(value),
    predicate: (column) => `${column}::text ~ '${RANGE_PAST_PYTHON.replaceAll('\\d', '[0-9]')}'`,
    becomes: REFUSED,
    fix: CAST_TO_TEXT,
    evidence: FILES.rows,
  });

function rangeAsJson(value: string, { type }: Context): string {
  const subtype = underlying((type as RangeType).subtype);
  const name = subtype.kind === 'base' ? subtype.name : '';
  const clock = (time: string): string => ({ timestamp: ` ${time}`, timestamptz: ` ${time}+00` })[name] ?? '';
  const ends: Record<string, string> = {
    infinity: `9999-12-31${clock('23:59:59.999999')}`,
    '-infinity': `0001-01-01${clock('00:00:00')}`,
  };
  const bound = (text = ''): string => {
    if (!text) return 'null';
    return /^(?:int|numeric)/.test(name) ? text : JSON.stringify(ends[text] ?? text.replaceAll('"', ''));
  };
  const empty = value === 'empty';
  const [lower, upper] = empty ? [] : value.slice(1, -1).split(',');
  const bounds = empty ? '[)' : `${value[0]}${value.at(-1)}`;
  return `{"lower":${bound(lower)},"upper":${bound(upper)},"bounds":"${bounds}","empty":${empty}}`;
}

const hstoreAsJson = (value: string): string =>
  `{${parseHstore(value).map((pair) => `${JSON.stringify(pair.key)}:${JSON.stringify(pair.value)}`)}}`;

const DEEP_LISTS = '^ *([[] *){40}';

/** A child table's name grows with each level, and dlt names a file after it. */
const NAME_TOO_LONG: Entry = {
  hazard: 'json-depth',
  limit: 40,
  values: {
    witness: `${'['.repeat(41)}${']'.repeat(41)}`,
    when: (value) => new RegExp(DEEP_LISTS).test(value),
    predicate: (column) => `${column}::text ~ '${DEEP_LISTS}'`,
  },
  becomes: REFUSED,
  message:
    'Each level of lists becomes a child table with a longer name, and about 40 levels make it too long for a file.',
};

const INFERRED_SCALAR: Entry = {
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
};

const RANGE_QUIRKS: readonly Entry[] = [
  { types: 'daterange tsrange tstzrange', step: rangeYears },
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
    verdict: 'reshaped',
    title: 'A range is spread over four columns',
    message:
      'The column does not arrive under its own name. Its parts arrive in NAME__lower, NAME__upper, NAME__bounds and NAME__empty.',
    also: ({ type }) => (type.kind === 'range' && type.name === 'numrange' ? 'The bounds keep 9 decimals.' : undefined),
    becomes: null,
  },
];

/** For a column that is not an array. */
export const NESTED: readonly Entry[] = [
  { kinds: 'json', types: 'range', quirks: RANGE_QUIRKS, last: true },
  { kinds: 'spread', types: 'range', quirks: RANGE_QUIRKS, at: FILES.nested, last: true },
  {
    kinds: 'json',
    types: 'hstore',
    last: true,
    quirks: [{ step: keysOfOtherRows }, { hazard: 'hstore-as-json', becomes: hstoreAsJson }],
  },
  {
    kinds: 'spread',
    at: FILES.nested,
    last: true,
    quirks: [
      { hazard: 'json-null', becomes: null },
      ...UNWRITABLE_JSON,
      NAME_TOO_LONG,
      INFERRED_SCALAR,
      {
        hazard: 'other-form',
        id: 'object-spread',
        verdict: 'lossy',
        title: 'Each key becomes a column',
        message:
          'Each key arrives in a column NAME__key, and each list in a child table. Keys are renamed to snake case and may collide, and keys without a value are lost.',
        becomes: null,
        fix: AS_JSON_HINT,
      },
    ],
  },
  {
    types: JSONS,
    at: FILES.json,
    quirks: [
      { hazard: 'json-null', becomes: null },
      ...UNWRITABLE_JSON,
      TOO_DEEP,
      { settings: OBJECTS, step: JSON_SCALAR },
      { settings: ARROW, step: keysOfOtherRows },
      ...REWRITTEN_JSON,
    ],
  },
];

/** For the elements of an array that arrives as JSON. */
export const ELEMENTS: readonly Entry[] = [
  {
    hazard: 'infinite-date',
    becomes: REFUSED,
    id: 'infinite-element-stops',
    title: 'Infinite dates in arrays stop the load',
  },
  ...PYTHON_YEARS,
  { hazard: 'time-24', becomes: '00:00:00' },
  { hazard: 'float-nan', becomes: null, at: FILES.json },
  {
    settings: { reflection_level: 'minimal' },
    at: FILES.nested,
    quirks: [
      { hazard: 'numeric-nan', becomes: REFUSED },
      { hazard: 'numeric-overflow', size: { precision: 38, scale: 9 }, rounded: true, becomes: REFUSED },
      NAME_TOO_LONG,
    ],
  },
  { types: JSONS, at: FILES.json, quirks: [...UNWRITABLE_JSON, TOO_DEEP, ...REWRITTEN_JSON] },
  { types: JSONS, settings: ARROW, step: keysOfOtherRows },
  { types: 'bytea', settings: OBJECTS, step: rule(EMPTY_BYTES) },
  {
    types: 'bytea',
    print: (value, { settings }) => base64(value) || (settings.backend === 'pyarrow' ? '' : BYTES_MARK),
  },
  { types: 'bool', print: (value) => String(value === 't') },
  { types: FLOATS, print: pythonFloat },
  { types: 'numeric', print: pythonDecimal },
  { types: `time ${TIMESTAMPS}`, print: pythonIso },
];

const WHEN_ANY_ELEMENT = {
  when: (value: string) => parseArray(value).elements.some((element) => element !== null),
  predicate: (column: string) => `num_nonnulls(VARIADIC ${column}) > 0`,
};

/** An array of intervals or of times with offsets cannot be written as JSON. */
const UNWRITABLE: Entry = {
  hazard: 'other-form',
  id: 'elements-stop',
  types: 'interval[] timetz[]',
  values: WHEN_ANY_ELEMENT,
  becomes: REFUSED,
  title: 'Arrays of this type stop the load',
  message: 'dlt cannot read or write the elements of such an array.',
  fix: CAST_TO_TEXT,
};

/** SQLAlchemy's own reader of enum arrays knows only plain lists. */
const ENUM_ARRAYS: Entry = {
  types: 'enum[]',
  quirks: [
    { hazard: 'array-flattened', becomes: REFUSED },
    { hazard: 'array-bounds', becomes: REFUSED },
  ],
};

/** Of some types, only an array without values arrives. */
const anyArray = ({ type }: Context): Condition => ({ witness: [sampleOf(type), '{}'] });

export const ARRAYS: readonly Entry[] = [
  {
    hazard: 'other-form',
    id: 'array-of-characters',
    kinds: 'characters',
    verdict: 'lossy',
    title: 'The array is split into characters',
    message: 'psycopg2 gives such an array as text, and SQLAlchemy makes a list of that text’s characters.',
    becomes: (value) => JSON.stringify([...value]),
    fix: { text: 'Cast the column to text[] in a view, or with query_adapter_callback.' },
    last: true,
  },
  { ...UNWRITABLE, types: 'bit[] varbit[]', values: {}, last: true },
  UNWRITABLE,
  ENUM_ARRAYS,
  {
    kinds: 'child',
    at: FILES.nested,
    last: true,
    quirks: [
      { hazard: 'array-flattened', becomes: KEPT },
      { hazard: 'array-bounds', becomes: KEPT },
      {
        hazard: 'array-as-json',
        joined: true,
        values: anyArray,
        id: 'child-table',
        verdict: 'lossy',
        title: 'An array becomes a child table',
        message:
          'Each element becomes a row of the table TABLE__NAME, tied to its parent by _dlt_parent_id. An empty array and NULL look the same.',
        becomes: null,
        fix: AS_JSON_HINT,
      },
    ],
  },
  {
    kinds: 'json unwritable',
    last: true,
    quirks: [
      { hazard: 'array-flattened', becomes: KEPT },
      { hazard: 'array-bounds' },
      { hazard: 'array-as-json', joined: true, values: anyArray },
      { kinds: 'unwritable', joined: true, print: (value, { type }) => plainValue(type, value) },
    ],
  },
];
