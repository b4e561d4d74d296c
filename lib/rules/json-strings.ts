import type { Evidence } from './cause';
import { firstCharacter } from './json-structure';
import type { Entry } from './quirks';
import { REFUSED, type Result, rule, UNKNOWN } from './rule';

// Some tools decode a JSON document, and then take one that is only a string for JSON text once more.

/** The JSON strings that hold a number, a boolean or null, or what starts like a document. The pattern is SQL's too. */
const HOLDS_JSON = String.raw`^\s*"((-?(0|[1-9][0-9]*)([.][0-9]+)?([eE][+-]?[0-9]+)?|true|false|null)"|[{[]|[\\]")`;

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
}

/** For json and jsonb values whose strings' contents are read as JSON. */
export function stringsReadAsJson({ owner, at, emptyIsNull }: Reader): Entry[] {
  const pattern = emptyIsNull ? String.raw`${HOLDS_JSON}|^\s*""` : HOLDS_JSON;
  const readable = new RegExp(pattern);
  const readableSql = (column: string): string =>
    `(${firstCharacter(column)} = '"' AND ${column}::text ~ E'${pattern.replaceAll('\\', '\\\\')}')`;
  return [
    {
      hazard: 'json-string',
      values: {
        when: (value) => /^\s*"/.test(value) && !readable.test(value),
        predicate: (column) => `(${firstCharacter(column)} = '"' AND NOT ${readableSql(column)})`,
      },
      becomes: REFUSED,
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
        fix: { text: 'Wrap such strings in an object in the source.' },
        evidence: at,
      }),
    },
  ];
}
