import { GO_JSON, goString, throughGoJson } from '../../encodings/go-json';
import { withExponent } from '../../model/text/float';
import { parseJson, printJson } from '../../model/text/json';
import type { Entry } from '../../rules/quirks';
import { type Condition, chain, REFUSED, rule, type Step } from '../../rules/rule';
import { WRITE_FILES } from './evidence';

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

/** A jsonb cannot hold NUL, which the Postgres destination removes from values but not from keys. */
export function nulIntoJsonb(): Step {
  const shared = { reach: 'edge', fix: { text: 'Remove NUL in the source.' }, evidence: WRITE_FILES.postgres } as const;
  return chain(
    rule({
      ...shared,
      ...whenNul(String.raw`([^"\\]|[\\](?!u0000).)*"\s*:`, String.raw`{"a\u0000": 1}`),
      id: 'cloudquery.json-nul-key',
      title: 'NUL in a JSON key is refused',
      verdict: 'fails',
      message: 'A jsonb refuses a key with a NUL character in it.',
      becomes: REFUSED,
    }),
    rule({
      ...shared,
      ...whenNul('', String.raw`{"a": "b\u0000c"}`),
      id: 'cloudquery.json-nul-removed',
      title: 'NUL is removed from JSON',
      verdict: 'lossy',
      message: 'NUL characters are removed from the document’s strings.',
      becomes: (value) => printJson(parseJson(value), { string: (text) => JSON.stringify(text.replaceAll('\0', '')) }),
    }),
  );
}
