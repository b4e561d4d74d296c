import { INTEGERS_OF_64_BITS } from '../../../destinations/columns/json';
import { isTextColumn } from '../../../destinations/columns/text';
import { jsonbRefusals } from '../../../destinations/postgres-columns';
import { destinationOf } from '../../../destinations/registry';
import { afterConversion } from '../../../destinations/store';
import { GO_JSON, goString, wellFormed } from '../../../encodings/go-json';
import { hstoreMembers } from '../../../encodings/postgres-json';
import { type Json, parseJson, printJson, sortedMembers } from '../../../model/text/json';
import { base } from '../../../model/types';
import type { Context } from '../../../rules/context';
import { changedByDouble, numbersIn } from '../../../rules/go-json';
import { stringsReadAsJson } from '../../../rules/json-strings';
import type { Entry } from '../../../rules/quirks';
import { rule, type Step, UNKNOWN } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { QUOTING, type TargetColumn } from '../targets';
import { LONG_VALUES } from './long';

/** Whether the column keeps the JSON text itself, so that Go's escapes stay visible. */
export function keepsText({ to, column }: TargetColumn): boolean {
  return isTextColumn(column) || to === 'motherduck';
}

const readableString = (value: string): string => JSON.stringify(wellFormed(value));

/** As a Go map is written: sorted, with the last of each key. Numbers keep their spelling. */
export function writeDocument(json: Json, escaped: boolean): string {
  return printJson(json, { members: sortedMembers, string: escaped ? goString : readableString });
}

const rewrite = (value: string, context: Context): string => writeDocument(parseJson(value), keepsText(context));

/** The column's own step. Artie has written the document again, so like a jsonb it has no key twice. */
export function storeDocument({ to, column }: TargetColumn): Step {
  return destinationOf(to).store(column, base('jsonb'), { handled: ['length', 'null'] });
}

/** These two print a document in their own way. The others only check it. */
const respells = ({ to }: Context): boolean => to === 'clickhouse' || to === 'postgres';

const isWideInteger = (text: string): boolean => /^-?\d+$/.test(text) && !INTEGERS_OF_64_BITS.test(text);
const isLongFraction = (text: string): boolean =>
  !/^-?\d+$/.test(text) && changedByDouble(text) && Number.isFinite(Number(text));

const withNumbers = (json: string, test: (text: string) => boolean, change: (text: string) => string): string =>
  printJson(parseJson(json), { number: (text) => (test(text) ? change(text) : text) });

/** As ClickHouse 26.11 stores integers of more than 64 bits in a JSON column. */
export const quoteWideIntegers = (json: string): string => withNumbers(json, isWideInteger, (text) => `"${text}"`);

const AS_STRINGS = {
  fix: { text: 'Write such numbers as strings in the source.' },
  evidence: FILES.clickhouse,
} as const;

const NUMBERS_IN_CLICKHOUSE: readonly Entry[] = [
  {
    step: rule({
      ...AS_STRINGS,
      id: 'artie.json-wide-integer',
      title: 'Long integers in JSON become strings or are refused',
      verdict: 'unknown',
      reach: 'edge',
      message: 'ClickHouse 26.11 stores an integer of more than 64 bits as a string, and 26.5 refuses it.',
      witness: '{"n": 100000000000000000000}',
      when: (value) => numbersIn(value).some(isWideInteger),
      becomes: quoteWideIntegers,
    }),
  },
  {
    step: rule({
      ...AS_STRINGS,
      id: 'artie.json-fraction-rounded',
      title: 'Long fractions in JSON are rounded',
      verdict: 'lossy',
      reach: 'edge',
      message: 'A JSON column in ClickHouse keeps a fraction as a 64-bit float, which has about 16 digits.',
      witness: '{"rate": 0.12345678901234567891}',
      when: (value) => numbersIn(value).some(isLongFraction),
      becomes: (value) => withNumbers(value, isLongFraction, GO_JSON.number),
    }),
  },
];

const JSON_COLUMNS: readonly Entry[] = [
  { hazard: 'json-null', becomes: null },
  { to: ['postgres'], quirks: stringsReadAsJson({ owner: 'artie', at: FILES.postgres }) },
  {
    // A string's contents are sent as JSON. The column refuses any that are no object.
    hazard: 'json-string',
    id: 'json-string',
    to: ['clickhouse'],
    values: {
      witness: '"{}"',
      when: (value) => /^\s*"[{"]/.test(value),
      predicate: (column) => `${column}::text ~ '^[[:space:]]*"[{"]'`,
    },
    becomes: UNKNOWN,
  },
  { hazard: 'json-string', id: 'json-string', if: ({ to }) => !QUOTING.includes(to), becomes: UNKNOWN },
  { types: 'json', to: ['postgres'], step: ({ to }) => jsonbRefusals(destinationOf(to)) },
  { hazard: 'json-duplicate-key' },
  {
    hazard: 'json-rewritten',
    values: (context) => ({ when: (value) => rewrite(value, context) !== value }),
  },
  // The check comes before the rewriting, so that it reads the same text as its SQL does.
  { if: (context) => !respells(context), step: storeDocument },
  { print: rewrite },
  LONG_VALUES,
  { to: ['clickhouse'], quirks: NUMBERS_IN_CLICKHOUSE },
  { if: respells, step: storeDocument },
];

function hstoreAsJson(text: string, context: Context): string {
  const members = hstoreMembers(text).filter(([, value]) => value.kind !== 'null');
  return writeDocument({ kind: 'object', members }, keepsText(context));
}

const HSTORE_COLUMNS: readonly Entry[] = [
  { hazard: 'hstore-null', message: 'A key whose value is NULL is left out.' },
  { hazard: 'hstore-as-json', message: 'An hstore arrives as a JSON object of strings.', becomes: hstoreAsJson },
  LONG_VALUES,
  {
    step: (context) =>
      afterConversion(storeDocument(context), [sampleOf(context.type), '"at"=>"2024-01-01T10:00:00+02:00"']),
  },
];

export const DOCUMENTS: readonly Entry[] = [
  { types: 'json jsonb', quirks: JSON_COLUMNS, last: true },
  { types: 'hstore', at: FILES.readerParse, quirks: HSTORE_COLUMNS, last: true },
];
