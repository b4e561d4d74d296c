import { whenKeyRepeats } from '../../../destinations/columns/json';
import { EMBEDDED_JSON } from '../../../destinations/elasticsearch';
import { parseHstore } from '../../../model/text/hstore';
import { type Json, parseJson, printJson } from '../../../model/text/json';
import type { BaseType } from '../../../model/types';
import {
  GO_JSON,
  overflows,
  WHEN_BIG_INTEGER,
  WHEN_HUGE_NUMBER,
  WHEN_LONE_SURROGATE,
  WHEN_LONG_FRACTION,
  wellFormed,
} from '../../../rules/go-json';
import { chain, print, rule, type Step, unlessReplaced } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { CAST_IN_A_VIEW, isText, type Leg, store } from '../leg';
import { overLong } from './long';

/** Go's escapes stay visible where the text itself is stored. */
function rewriter(leg: Leg): (json: Json) => string {
  const keepsText = isText(leg) || (leg.to === 'postgres' && leg.column === 'JSON');
  const style = {
    members: GO_JSON.members,
    number: (text: string) => (overflows(text) ? `"${text}"` : GO_JSON.number(text)),
    string: keepsText ? GO_JSON.string : (value: string) => JSON.stringify(wellFormed(value)),
  };
  return (json) => printJson(json, style);
}

/** The document is decoded into Go's maps and floats, and encoded again. */
export function rewrittenJson(leg: Leg, type: BaseType): Step {
  const write = rewriter(leg);
  const rewrite = (value: string): string => write(parseJson(value));
  const repeats = whenKeyRepeats(type);
  const shared = {
    reach: 'edge',
    fix: { text: 'Write such numbers as JSON strings in the source.' },
    evidence: FILES.parse,
  } as const;
  return chain(
    rule({
      ...shared,
      ...WHEN_BIG_INTEGER,
      id: 'peerdb.json-big-integer',
      title: 'Integers past 2^53 in JSON change',
      verdict: 'lossy',
      prominent: true,
      message:
        'JSON numbers pass through a 64-bit float, so an integer past 2^53, such as an id, arrives as a nearby one.',
    }),
    rule({
      ...shared,
      ...WHEN_LONG_FRACTION,
      id: 'peerdb.json-long-fraction',
      title: 'Long fractions in JSON are rounded',
      verdict: 'lossy',
      message: 'JSON numbers pass through a 64-bit float, which keeps 15 to 17 significant digits.',
    }),
    rule({
      ...shared,
      ...WHEN_HUGE_NUMBER,
      id: 'peerdb.json-huge-number',
      title: 'Huge numbers in JSON become strings',
      verdict: 'reshaped',
      message: 'A JSON number too large for a 64-bit float arrives as a string.',
    }),
    repeats &&
      rule({
        ...shared,
        ...repeats,
        id: 'peerdb.json-duplicate-key',
        title: 'Repeated JSON keys are dropped',
        verdict: 'lossy',
        message: 'Of a key that an object has twice, only the last arrives.',
        fix: { text: 'Replicate the column as text if the repeats matter.' },
      }),
    type.name === 'json' &&
      rule({
        ...shared,
        ...WHEN_LONE_SURROGATE,
        id: 'peerdb.json-lone-surrogate',
        title: 'Half characters in JSON are replaced',
        verdict: 'lossy',
        message: 'Half of a surrogate pair, as in a cut emoji, arrives as the replacement character U+FFFD.',
        fix: { text: 'Cut strings between characters in the application.' },
        unconfirmed: 'It is inferred from how Go decodes JSON.',
      }),
    // A jsonb has no layout of its own to lose.
    type.name === 'json' &&
      rule({
        id: 'peerdb.json-rewritten',
        title: 'JSON is written again',
        verdict: 'reshaped',
        reach: 'ordinary',
        message: 'The JSON is written again: spaces go, keys are sorted, and numbers and escapes are respelled.',
        witness: sampleOf(type),
        when: (value) => rewrite(value) !== value,
        fix: { text: 'Replicate the column as text if its exact bytes matter, as for a signature.' },
        evidence: FILES.parse,
      }),
    print(rewrite),
  );
}

export function longJson(leg: Leg, wrap: (letters: string) => string, measured?: (value: string) => string): Step {
  return overLong(leg, { substitute: '{}', wrap, measured });
}

export function jsonStep(leg: Leg, type: BaseType): Step {
  const measured = (value: string): string => printJson(parseJson(value), GO_JSON);
  return chain(
    longJson(leg, (letters) => `{"a": "${letters}"}`, measured),
    unlessReplaced(chain(rewrittenJson(leg, type), leg.to === 'elasticsearch' ? EMBEDDED_JSON : store(leg, type))),
  );
}

function hstoreObject(text: string): Json {
  const leaf = (value: string | null): Json => (value === null ? { kind: 'null' } : { kind: 'string', value });
  return { kind: 'object', members: parseHstore(text).map(({ key, value }) => [key, leaf(value)]) };
}

export function hstoreStep(leg: Leg, type: BaseType): Step {
  if (leg.to === 'postgres' || leg.to === 'elasticsearch') return store(leg, type);
  const write = rewriter(leg);
  const measured = (text: string): string => printJson(hstoreObject(text), GO_JSON);
  return chain(
    overLong(leg, { substitute: '', wrap: (letters) => `"a"=>"${letters}"`, measured }),
    unlessReplaced(
      rule({
        id: 'peerdb.hstore-as-json',
        title: 'An hstore becomes JSON',
        verdict: 'reshaped',
        reach: 'ordinary',
        message: 'An hstore arrives as a JSON object whose values are strings or null.',
        witness: sampleOf(type),
        becomes: (value) => write(hstoreObject(value)),
        fix: CAST_IN_A_VIEW,
        evidence: FILES.hstore,
      }),
    ),
  );
}
