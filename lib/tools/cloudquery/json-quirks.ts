import { GO_JSON, goString, throughGoJson } from '../../encodings/go-json';
import { withExponent } from '../../model/text/float';
import { parseJson, printJson } from '../../model/text/json';
import type { Entry } from '../../rules/quirks';
import { type Condition, REFUSED } from '../../rules/rule';

/** Go's encoder with its HTML escapes turned off. */
const unescaped = (value: string): string =>
  goString(value).replace(/\\(?:\\|u00(3c|3e|26))/g, (all, code?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : all,
  );

/**
 * A document decoded into Go's maps and floats and encoded again. The Postgres plugin uses Go's own encoder, and
 * Arrow's builder one that pads a short exponent.
 */
export function reencodedJson(encoder: 'go' | 'arrow'): Entry[] {
  const number = (text: string): string =>
    encoder === 'go' ? GO_JSON.number(text) : withExponent(GO_JSON.number(text), -6, 21);
  return [
    { hazard: 'json-huge-number', id: 'json-huge-number', becomes: REFUSED },
    ...throughGoJson(() => ({ ...GO_JSON, number, string: unescaped })),
  ];
}

/** The documents in whose source text a NUL escape is followed by `rest`. The pattern is SQL's too. */
function whenNul(rest: string, witness: string): Condition {
  const pattern = String.raw`(?<![\\])([\\][\\])*[\\]u0000${rest}`;
  const test = new RegExp(pattern);
  return {
    witness,
    when: (value, { text }) => (text ?? value).includes('\\u0000') && test.test(text ?? value),
    predicate: (column) => `${column}::text ~ E'${pattern.replaceAll('\\', '\\\\')}'`,
  };
}

const REMOVE_NUL = { text: 'Remove NUL in the source.' };

/** A jsonb cannot hold NUL, which the Postgres plugin removes from values but not from keys. */
export const NUL_IN_JSON: readonly Entry[] = [
  {
    id: 'json-nul-key',
    title: 'NUL in a JSON key is refused',
    message: 'A jsonb refuses a key with a NUL character in it.',
    values: whenNul(String.raw`([^"\\]|[\\](?!u0000).)*"\s*:`, String.raw`{"a\u0000": 1}`),
    becomes: REFUSED,
    fix: REMOVE_NUL,
  },
  {
    id: 'json-nul-removed',
    title: 'NUL is removed from JSON',
    message: 'NUL characters are removed from the document’s strings.',
    values: whenNul('', String.raw`{"a": "b\u0000c"}`),
    becomes: (value) => printJson(parseJson(value), { string: (text) => JSON.stringify(text.replaceAll('\0', '')) }),
    fix: REMOVE_NUL,
  },
];
