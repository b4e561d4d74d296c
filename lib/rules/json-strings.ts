import { sqlString } from '../sources/postgres/quote';
import type { Evidence } from './cause';
import type { Affected } from './hazards/hazard';
import { firstCharacter } from './json-structure';
import { type Entry, KEPT } from './quirks';
import { REFUSED, type Result, rule, someIn, UNKNOWN } from './rule';

// Some tools decode a JSON document, and then take one that is only a string for JSON text once more.

const SPACES = String.raw`( |[\\][nrt])*`;
const SCALAR = '(-?(0|[1-9][0-9]*)([.][0-9]+)?([eE][+-]?[0-9]+)?|true|false|null)';

/** A JSON string that holds a number, a boolean or null, or what starts like a document. The pattern is SQL's too. */
const HOLDS_JSON = String.raw`^\s*"${SPACES}(${SCALAR}${SPACES}"|[{[]|[\\]")`;
const HOLDS_JSON_OR_NOTHING = String.raw`${HOLDS_JSON}|^\s*""`;

const WRAP_IN_AN_OBJECT = { text: 'Wrap such strings in an object in the source.' };

function contentsOf(json: string): Result {
  const contents = JSON.parse(json) as string;
  if (contents === '') return null;
  try {
    JSON.parse(contents);
    return contents;
  } catch {
    // It should be refused, but SQL cannot tell such a string from one that holds JSON.
    return UNKNOWN;
  }
}

interface Reader {
  readonly owner: string;
  readonly at: Evidence;
  /** Otherwise the empty string is refused, like any other that is not JSON. */
  readonly emptyIsNull?: boolean;
  /** A string that holds no JSON stays a string. */
  readonly keeps?: boolean;
}

/** For json and jsonb values whose strings' contents are read as JSON. */
export function stringsReadAsJson({ owner, at, emptyIsNull, keeps }: Reader): Entry[] {
  const pattern = emptyIsNull ? HOLDS_JSON_OR_NOTHING : HOLDS_JSON;
  const readable = new RegExp(pattern);
  const readableSql = (column: string): string =>
    `(${firstCharacter(column)} = '"' AND ${column}::text ~ ${sqlString(pattern)})`;
  return [
    {
      hazard: 'json-string',
      values: {
        when: (value) => /^\s*"/.test(value) && !readable.test(value),
        predicate: (column) => `(${firstCharacter(column)} = '"' AND NOT ${readableSql(column)})`,
      },
      becomes: keeps ? KEPT : REFUSED,
      also: 'The string’s contents are read as JSON.',
      at,
    },
    {
      step: rule({
        id: `${owner}.json-string-unwrapped`,
        title: 'JSON inside a JSON string loses its quotes',
        verdict: 'lossy',
        reach: 'edge',
        message: `A document that is only a string is read as JSON again: "42" arrives as 42${emptyIsNull ? ', and "" as NULL' : ''}.`,
        witness: '"42"',
        when: (value) => readable.test(value),
        predicate: readableSql,
        becomes: contentsOf,
        ends: true,
        fix: WRAP_IN_AN_OBJECT,
        evidence: at,
      }),
    },
  ];
}

/** The elements of a JSON array that are strings, each as JSON text. */
function stringElements(json: string): string[] {
  return (JSON.parse(json) as unknown[]).flatMap((item) => (typeof item === 'string' ? JSON.stringify(item) : []));
}

/** The arrays with a string element that may hold JSON, or with one that cannot. */
function whenStringElement(witness: string, holdsJson: boolean): Affected {
  const readable = new RegExp(HOLDS_JSON_OR_NOTHING);
  const test = (element: string): string =>
    `${firstCharacter(element)} = '"' AND ${element}::text ${holdsJson ? '~' : '!~'} ${sqlString(HOLDS_JSON_OR_NOTHING)}`;
  return {
    witness,
    when: (json) => stringElements(json).some((item) => readable.test(item) === holdsJson),
    predicate: (column) => `(array_ndims(${column}) = 1 AND ${someIn(test)(column)})`,
  };
}

/** The same for the elements of a json[] or jsonb[] that has been printed as JSON. A later entry unwraps them. */
export const ELEMENTS_READ_AS_JSON: readonly Entry[] = [
  {
    id: 'json-string-element',
    title: 'A JSON string in an array stops the load',
    message:
      'An element that is only a JSON string has its contents read as JSON, so one such as "abc" stops the load.',
    values: whenStringElement(String.raw`{"\"abc\""}`, false),
    becomes: REFUSED,
    fix: WRAP_IN_AN_OBJECT,
  },
  {
    id: 'json-string-element-unwrapped',
    title: 'A JSON string in an array loses its quotes',
    message: 'An element such as "42" has its contents read as JSON, so it arrives as 42.',
    values: whenStringElement(String.raw`{"\"42\""}`, true),
    becomes: (json) => (stringElements(json).map(contentsOf).includes(UNKNOWN) ? UNKNOWN : json),
    ends: true,
    fix: WRAP_IN_AN_OBJECT,
  },
];
