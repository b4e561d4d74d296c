import { whenKeyRepeats } from '../../destinations/columns/json';
import { GO_JSON, goString } from '../../encodings/go-json';
import { withExponent } from '../../model/text/float';
import { parseJson, printJson } from '../../model/text/json';
import type { BaseType } from '../../model/types';
import type { Evidence } from '../../rules/cause';
import { WHEN_BIG_INTEGER, WHEN_HUGE_NUMBER, WHEN_LONG_FRACTION } from '../../rules/go-json';
import { type Condition, chain, print, REFUSED, rule, type Step } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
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
export function reencodedJson(type: BaseType, encoder: 'go' | 'arrow', evidence: Evidence): Step {
  const number = (text: string): string =>
    encoder === 'go' ? GO_JSON.number(text) : withExponent(GO_JSON.number(text), -6, 21);
  const rewrite = (value: string): string => printJson(parseJson(value), { ...GO_JSON, number, string: unescaped });
  const repeats = whenKeyRepeats(type);
  const numbers = {
    reach: 'edge',
    fix: { text: 'Put such numbers in quotes in the source’s JSON.' },
    evidence,
    unconfirmed: encoder === 'go' ? 'That the plugin’s driver reads JSON numbers as floats is inferred.' : undefined,
  } as const;
  return chain(
    rule({
      ...numbers,
      ...WHEN_HUGE_NUMBER,
      id: 'cloudquery.json-huge-number',
      title: 'Huge numbers in JSON are refused',
      verdict: 'fails',
      message: 'A JSON number beyond a 64-bit float cannot be decoded, which stops the sync.',
      becomes: REFUSED,
    }),
    rule({
      ...numbers,
      ...WHEN_BIG_INTEGER,
      id: 'cloudquery.json-big-integer',
      title: 'Integers past 2^53 in JSON change',
      verdict: 'lossy',
      prominent: true,
      message: 'An integer past 2^53 inside JSON, such as an id, arrives as the nearest 64-bit float.',
    }),
    rule({
      ...numbers,
      ...WHEN_LONG_FRACTION,
      id: 'cloudquery.json-long-fraction',
      title: 'Long fractions in JSON are rounded',
      verdict: 'lossy',
      message: 'A fraction inside JSON arrives with the 15 to 17 digits of a 64-bit float.',
    }),
    repeats &&
      rule({
        ...repeats,
        id: 'cloudquery.json-duplicate-key',
        title: 'Repeated JSON keys are dropped',
        verdict: 'lossy',
        reach: 'edge',
        message: 'An object that has a key twice arrives with the last alone.',
        fix: { text: 'Keep the document in a text column if the repeats matter.' },
        evidence,
      }),
    type.name === 'json' &&
      rule({
        id: 'cloudquery.json-rewritten',
        title: 'JSON is written again',
        verdict: 'reshaped',
        reach: 'ordinary',
        message: 'The document arrives compact, with its keys sorted and its numbers respelled.',
        witness: sampleOf(type),
        when: (value) => rewrite(value) !== value,
        fix: { text: 'Keep the document in a text column if its exact bytes matter.' },
        evidence,
      }),
    print(rewrite),
  );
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
