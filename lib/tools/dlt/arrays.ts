import { pythonDecimal, pythonFloat, pythonIso } from '../../encodings/python-json';
import { parseArray } from '../../model/text/array';
import { parseBytea, toBase64 } from '../../model/text/bytes';
import type { Context } from '../../rules/context';
import { type Entry, KEPT, type OwnQuirk, PLAIN } from '../../rules/quirks';
import { type Condition, REFUSED } from '../../rules/rule';
import { FLOATS, TIMESTAMPS } from '../../rules/type-pattern';
import { sampleOf } from '../../sources/postgres/samples';
import { FILES } from './evidence';
import { AS_JSON_HINT } from './nested';
import { LISTS_AS_DIMENSIONS } from './nested-lists';
import { CAST_TO_TEXT, EMPTY_BYTES, TIME_FRACTION } from './scalars';
import { MINIMAL, OBJECTS } from './settings';

/** For the elements of an array that arrives as JSON or as a child table. */
export const ELEMENTS: readonly Entry[] = [
  { hazard: 'float-nan', becomes: null, at: FILES.json },
  {
    settings: MINIMAL,
    at: FILES.nested,
    quirks: [
      { hazard: 'numeric-nan', becomes: REFUSED },
      { hazard: 'numeric-overflow', size: { precision: 38, scale: 9 }, rounded: true, becomes: REFUSED },
    ],
  },
  EMPTY_BYTES,
  { types: 'bytea', print: (value) => toBase64(parseBytea(value)) },
  // dlt marks bytes with this character in its own files, and does not take the mark off an empty value.
  { types: 'bytea', settings: OBJECTS, print: (base64) => base64 || '\uf02b' },
  { types: FLOATS, print: pythonFloat },
  { types: 'numeric', print: pythonDecimal },
  TIME_FRACTION,
  { types: `time ${TIMESTAMPS}`, print: pythonIso },
  { types: 'bool', ...PLAIN },
];

const UNWRITABLE: OwnQuirk = {
  id: 'elements-stop',
  reach: 'ordinary',
  becomes: REFUSED,
  title: 'Arrays of this type stop the load',
  message: 'dlt cannot read or write the elements of such an array.',
  fix: CAST_TO_TEXT,
};

const WHEN_ANY_ELEMENT: Partial<Condition> = {
  when: (value) => parseArray(value).elements.some((element) => element !== null),
  predicate: (column) => `num_nonnulls(VARIADIC ${column}) > 0`,
};

/** Of some types, only an array without values arrives. */
const anyArray = ({ type }: Context): Condition => ({ witness: [sampleOf(type), '{}'] });

export const ARRAYS: readonly Entry[] = [
  {
    id: 'array-of-characters',
    kinds: 'characters',
    title: 'The array is split into characters',
    message: 'psycopg2 gives such an array as text, and SQLAlchemy makes a list of that text’s characters.',
    becomes: (value) => JSON.stringify([...value]),
    fix: { text: 'Cast the column to text[] in a view, or with query_adapter_callback.' },
    last: true,
  },
  { ...UNWRITABLE, types: 'bit[] varbit[]', last: true },
  { ...UNWRITABLE, types: 'interval[] timetz[]', values: WHEN_ANY_ELEMENT },
  // SQLAlchemy's own reader of enum arrays knows only plain lists.
  { hazard: 'array-flattened', types: 'enum[]', becomes: REFUSED },
  { hazard: 'array-bounds', types: 'enum[]', becomes: REFUSED },
  { hazard: 'array-flattened', becomes: KEPT },
  { hazard: 'array-bounds', kinds: 'child', becomes: KEPT },
  { hazard: 'array-bounds', kinds: 'json unwritable' },
  {
    hazard: 'array-as-json',
    kinds: 'child',
    joined: true,
    values: anyArray,
    id: 'child-table',
    verdict: 'lossy',
    title: 'An array becomes a child table',
    message:
      'Each element becomes a row of the table TABLE__NAME, tied to its parent by _dlt_parent_id. An empty array and NULL look the same.',
    becomes: null,
    fix: AS_JSON_HINT,
    at: FILES.nested,
    last: true,
  },
  ...LISTS_AS_DIMENSIONS,
  { hazard: 'array-as-json', kinds: 'json', joined: true, values: anyArray, last: true },
  { hazard: 'array-as-json', kinds: 'unwritable', values: anyArray },
  { kinds: 'unwritable', ...PLAIN },
];
