import { storeInBigQuery } from '../../../destinations/bigquery';
import { storeInClickHouse } from '../../../destinations/clickhouse';
import { isIntegerUpTo, whenDeeperThan, whenKeyRepeats } from '../../../destinations/columns/json';
import { textColumn } from '../../../destinations/columns/text';
import { MYSQL_JSON_DEPTH } from '../../../destinations/mysql';
import { storeInSnowflake } from '../../../destinations/snowflake';
import { parseHstore } from '../../../model/text/hstore';
import { type Json, type Member, parseJson, printJson, sortedMembers } from '../../../model/text/json';
import { jsonbText } from '../../../model/text/jsonb';
import { type BaseType, base } from '../../../model/types';
import { goString, lostAsDouble, numbersIn } from '../../../rules/go-json';
import { type Condition, chain, print, REFUSED, rule, type Step, UNCHANGED, UNKNOWN } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { type Leg, PARSE_IN_A_VIEW, REPLICATE_AS_TEXT } from '../leg';
import { isStaged, isTextColumn, type Target } from '../targets';
import { overLong } from './long';

const JSONB = base('jsonb');

/** Whether text in a struct column is quoted into a JSON string; the other destinations are sent it as it is. */
export function quotesText(to: Target): boolean {
  return isStaged(to) || to === 'motherduck' || to === 'parquet';
}

/** Whether the column keeps the JSON text itself, so that Go's escapes stay visible. */
export function keepsText({ to, column }: Leg): boolean {
  return isTextColumn(column) || to === 'motherduck';
}

const readableString = (value: string): string => JSON.stringify(value.replace(/\p{Surrogate}/gu, '\ufffd'));

/** As a Go map is written: sorted, with the last of each key. Numbers keep their spelling. */
export function writeDocument(json: Json, escaped: boolean): string {
  return printJson(json, { members: sortedMembers, string: escaped ? goString : readableString });
}

export function lastKeyWins(condition: Condition): Step {
  return rule({
    ...condition,
    id: 'artie.json-duplicate-key',
    title: 'Repeated JSON keys are dropped',
    verdict: 'lossy',
    reach: 'edge',
    message: 'Of a key that an object has twice, only the last arrives.',
    fix: REPLICATE_AS_TEXT,
    evidence: FILES.basic,
  });
}

function wideNumbers({ destination: { id, name, evidence } }: Leg): Step {
  const isWide = (text: string): boolean => !isIntegerUpTo(text, 2n ** 63n - 1n) && lostAsDouble(text);
  return rule({
    id: `${id}.json-wide-number`,
    title: 'Long numbers in JSON do not fit',
    verdict: 'unknown',
    reach: 'edge',
    message: `What ${name} keeps of a JSON number that no 64-bit type holds was not established.`,
    witness: '{"rate": 0.12345678901234567891}',
    when: (value) => numbersIn(value).some(isWide),
    becomes: UNKNOWN,
    fix: { text: 'Write long numbers as JSON strings.' },
    evidence,
  });
}

/** A document into the struct column. */
function intoStruct(leg: Leg): Step {
  const { to, destination, column } = leg;
  if (isTextColumn(column)) return textColumn(destination, JSONB);
  switch (to) {
    case 'snowflake':
      return storeInSnowflake(column, JSONB);
    case 'bigquery':
      return storeInBigQuery(column, JSONB);
    case 'clickhouse':
      return storeInClickHouse(column, JSONB);
    case 'postgres':
      return print(jsonbText);
    case 'redshift':
      return wideNumbers(leg);
    case 'mysql':
      return chain(
        rule({
          ...whenDeeperThan(MYSQL_JSON_DEPTH),
          id: 'mysql.json-depth',
          title: 'Deep JSON is refused',
          verdict: 'fails',
          reach: 'edge',
          message: `MySQL refuses JSON nested more than ${MYSQL_JSON_DEPTH} levels deep.`,
          becomes: REFUSED,
          fix: REPLICATE_AS_TEXT,
          evidence: destination.evidence,
        }),
        wideNumbers(leg),
      );
    default:
      return UNCHANGED;
  }
}

export const REWRITTEN = {
  id: 'artie.json-rewritten',
  title: 'JSON is written again',
  verdict: 'reshaped',
  reach: 'ordinary',
  message: 'The JSON is written again: spaces go, keys are sorted and escapes are respelled.',
  fix: { text: 'Replicate the column as text if its exact bytes matter, as for a signature.' },
  evidence: FILES.basic,
} as const;

const NUL_ESCAPE = /(?<!\\)(?:\\\\)*\\u0000/;

export function jsonStep(leg: Leg, type: BaseType): Step {
  const { to, destination } = leg;
  const rewrite = (value: string): string => writeDocument(parseJson(value), keepsText(leg));
  const repeats = whenKeyRepeats(type);
  // Elsewhere the column only checks the document, and does so on the source's text, which its predicates read too.
  const respells = to === 'clickhouse' || to === 'postgres';
  const shared = { reach: 'edge', fix: { text: 'Wrap such values in an object.' }, evidence: FILES.basic } as const;
  return chain(
    rule({
      ...shared,
      id: 'artie.json-null',
      title: 'JSON’s null becomes NULL',
      verdict: 'lossy',
      message: 'A document that is just null is replaced with SQL’s NULL.',
      witness: 'null',
      when: (value) => value.trim() === 'null',
      predicate: (column) => `${column}::text ~ '^[[:space:]]*null'`,
      becomes: null,
    }),
    !quotesText(to) &&
      rule({
        ...shared,
        id: 'artie.json-string',
        title: 'A bare JSON string loses its quotes',
        verdict: 'unknown',
        message: `A document that is just a string is decoded first, and what ${destination.name} is then left with is not known.`,
        witness: '"abc"',
        when: (value) => /^\s*"/.test(value),
        predicate: (column) => `${column}::text ~ '^[[:space:]]*"'`,
        becomes: UNKNOWN,
      }),
    to === 'postgres' &&
      type.name === 'json' &&
      rule({
        id: 'postgres.jsonb-nul',
        title: 'A jsonb refuses \\u0000',
        verdict: 'fails',
        reach: 'edge',
        message: 'The column becomes a jsonb, which refuses the escape \\u0000.',
        witness: '{"a": "\\u0000"}',
        when: (value) => NUL_ESCAPE.test(value),
        predicate: (column) => `strpos(replace(${column}::text, repeat(chr(92), 2), ''), chr(92) || 'u0000') > 0`,
        becomes: REFUSED,
        fix: REPLICATE_AS_TEXT,
        evidence: destination.evidence,
      }),
    repeats && lastKeyWins(repeats),
    // A jsonb has no layout of its own to lose.
    type.name === 'json' &&
      rule({
        ...REWRITTEN,
        witness: sampleOf(type),
        when: (value) => rewrite(value) !== value,
      }),
    !respells && intoStruct(leg),
    print(rewrite),
    overLong(leg, type),
    respells && intoStruct(leg),
  );
}

/** The struct column's step for a document made from another type, whose values the step's SQL cannot read. */
function intoStructFrom(leg: Leg, witnesses: readonly string[]): Step {
  const step = intoStruct(leg);
  return { ...step, ends: [], rules: step.rules.map((own) => ({ ...own, witnesses, predicate: undefined })) };
}

/** The pairs as the members of a JSON object. */
export function hstoreMembers(text: string): Member[] {
  return parseHstore(text).map(({ key, value }) => [
    key,
    value === null ? { kind: 'null' } : { kind: 'string', value },
  ]);
}

export function hstoreStep(leg: Leg, type: BaseType): Step {
  const present = (text: string): Member[] => hstoreMembers(text).filter(([, value]) => value.kind !== 'null');
  return chain(
    rule({
      id: 'artie.hstore-null',
      title: 'hstore keys without a value vanish',
      verdict: 'lossy',
      reach: 'edge',
      message: 'A key whose value is NULL is left out.',
      witness: '"a"=>"1", "b"=>NULL',
      when: (text) => parseHstore(text).some(({ value }) => value === null),
      predicate: (column) => String.raw`regexp_replace(${column}::text, E'"(?:[^"\\\\]|\\\\.)*"', '', 'g') ~ 'NULL'`,
      fix: { text: 'Store an empty string for such keys, or make the column jsonb.' },
      evidence: FILES.readerParse,
    }),
    rule({
      id: 'artie.hstore-as-json',
      title: 'An hstore becomes JSON',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: 'An hstore arrives as a JSON object of strings.',
      witness: sampleOf(type),
      becomes: (text) => writeDocument({ kind: 'object', members: present(text) }, keepsText(leg)),
      fix: PARSE_IN_A_VIEW,
      evidence: FILES.readerParse,
    }),
    overLong(leg, type),
    intoStructFrom(leg, [sampleOf(type), '"at"=>"2024-01-01T10:00:00+02:00"']),
  );
}

/** JSON text, such as GeoJSON, that reaches a struct column as a string and not as a document. */
export function textIntoStruct({ to, destination }: Leg, witness: string): Step {
  if (to === 'postgres') return print(jsonbText);
  if (!quotesText(to)) return UNCHANGED;
  return rule({
    id: 'artie.quoted-json',
    title: 'JSON text arrives as one JSON string',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: `The JSON is quoted once more, so ${destination.name} holds a string and not an object.`,
    witness,
    becomes: (text) => JSON.stringify(text),
    fix: PARSE_IN_A_VIEW,
    evidence: to === 'parquet' ? FILES.parquet : FILES.staging,
  });
}
