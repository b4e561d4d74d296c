import { type Json, parseJson, printJson } from '../../model/text/json';
import { readableJson } from '../../rules/json-structure';
import type { Entry } from '../../rules/quirks';
import { type Predicate, REFUSED } from '../../rules/rule';
import { FILES } from './evidence';

// SQLAlchemy cannot tell a list in a JSON element from a dimension of the array. Where a list starts with a list, it
// makes a list of each other item too.

function itemsOf(json: Json): readonly Json[] | undefined {
  const strings = (texts: readonly string[]): Json[] => texts.map((value) => ({ kind: 'string', value }));
  if (json.kind === 'array') return json.items;
  if (json.kind === 'object') return strings(json.members.map(([key]) => key));
  return json.kind === 'string' ? strings([...json.value]) : undefined;
}

/** Undefined where an item is a number or a boolean, of which Python cannot make a list. */
function asDimension(json: Json): Json | undefined {
  const items = itemsOf(json);
  if (items?.[0]?.kind !== 'array') return items && { kind: 'array', items };
  const inner = items.map((item) => (item.kind === 'null' ? item : asDimension(item)));
  return inner.every((item) => item !== undefined) ? { kind: 'array', items: inner } : undefined;
}

function read(array: string): string | typeof REFUSED {
  const json = asDimension(parseJson(array));
  return json ? printJson(json) : REFUSED;
}

/** Whether something that is taken for a dimension is of one of these kinds. */
function someDimension(kinds: string): Predicate {
  const items = `json_array_elements(CASE WHEN json_typeof(j -> 0) = 'array' THEN j END)`;
  return (column) =>
    `CASE WHEN strpos(${column}::text, '[') > 0 THEN EXISTS (WITH RECURSIVE dimensions(j) AS (` +
    `SELECT ${readableJson(`array_to_json(${column})`)} UNION ALL SELECT value FROM dimensions, ${items}) ` +
    `SELECT FROM dimensions WHERE json_typeof(j) IN (${kinds})) ELSE false END`;
}

const SHARED = {
  types: 'json[] jsonb[]',
  kinds: 'json',
  joined: true,
  fix: { text: 'Select the column as to_jsonb(…) in a view, or with query_adapter_callback.' },
  at: FILES.rows,
} as const;

const TAKEN_FOR_A_DIMENSION = 'If the first element is a JSON list, SQLAlchemy takes it for a dimension of the array';

export const LISTS_AS_DIMENSIONS: readonly Entry[] = [
  {
    ...SHARED,
    id: 'json-list-element-stops',
    title: 'A JSON list before a number in an array stops the load',
    message: `${TAKEN_FOR_A_DIMENSION}, and fails on a number or a boolean beside it.`,
    values: {
      witness: '{[1],2}',
      when: (array) => array.includes('[[') && read(array) === REFUSED,
      predicate: someDimension(`'number', 'boolean'`),
    },
    becomes: REFUSED,
  },
  {
    ...SHARED,
    id: 'json-list-element',
    title: 'A JSON list in an array breaks up the elements after it',
    message: `${TAKEN_FOR_A_DIMENSION}. An object beside it arrives as the list of its keys, and a string as its characters.`,
    values: {
      witness: String.raw`{[1],"{\"a\": 2}"}`,
      when: (array) => array.includes('[[') && read(array) !== printJson(parseJson(array)),
      predicate: someDimension(`'object', 'string'`),
    },
    becomes: read,
  },
];
