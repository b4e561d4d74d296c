import { NUMBERS_AS_STORED } from '../../../destinations/clickhouse-json';
import { isTextColumn } from '../../../destinations/columns/text';
import { jsonbRefusals } from '../../../destinations/postgres-columns';
import { destinationOf } from '../../../destinations/registry';
import { afterConversion } from '../../../destinations/store';
import { goQuote, wellFormed, writeGoMap } from '../../../encodings/go-json';
import { hstoreMembers } from '../../../encodings/postgres-json';
import { parseJson } from '../../../model/text/json';
import { base } from '../../../model/types';
import type { Context } from '../../../rules/context';
import { stringsReadAsJson } from '../../../rules/json-strings';
import { firstCharacter } from '../../../rules/json-structure';
import type { Entry } from '../../../rules/quirks';
import { checkingKept } from '../../../rules/repeated-keys';
import { type Step, UNKNOWN } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { AS_STAGED, BOUND } from '../targets';
import { PLACEHOLDER_INSIDE } from './placeholder';
import { LONG_VALUES } from './text-columns';

/** Whether the column keeps the JSON text itself, so that Go's escapes stay visible. */
export function keepsText({ to, column }: Context): boolean {
  return isTextColumn(column) || to === 'motherduck';
}

function rewrite(value: string, context: Context): string {
  const json = parseJson(value);
  if (json.kind === 'string' && AS_STAGED.includes(context.to)) return goQuote(json.value);
  return writeGoMap(json, keepsText(context));
}

/** The column's own step. Artie has written the document again, so like a jsonb it has no key twice. */
function storeDocument({ to, column }: Context): Step {
  return destinationOf(to).store(column, base('jsonb'), { handled: ['length', 'null'] });
}

/** These two print a document in their own way. The others only check it. */
const respells = ({ to }: Context): boolean => to === 'clickhouse' || to === 'postgres';

/** Documents that are just one null, string or boolean. Artie decodes them, and then no longer knows them for JSON. */
const SCALARS: readonly Entry[] = [
  { hazard: 'json-null', becomes: null },
  {
    id: 'json-boolean',
    to: BOUND,
    title: 'A JSON true or false becomes a number',
    message: 'A document that is just true or false arrives as 1 or 0.',
    values: {
      witness: 'true',
      when: (value) => /^\s*[tf]/.test(value),
      predicate: (column) => `${firstCharacter(column)} IN ('t', 'f')`,
    },
    becomes: (value) => (value.includes('true') ? '1' : '0'),
    ends: true,
    fix: { text: 'Wrap such values in an object in the source.' },
    at: FILES.boundValues,
  },
  { to: ['postgres'], quirks: stringsReadAsJson({ owner: 'artie', at: FILES.postgres }) },
  { to: ['mysql'], quirks: stringsReadAsJson({ owner: 'artie', at: FILES.boundValues }) },
  {
    to: ['bigquery'],
    quirks: stringsReadAsJson({ owner: 'artie', at: FILES.bigquery, emptyIsNull: true, keeps: true }),
  },
  {
    hazard: 'json-string',
    id: 'json-string-unquoted',
    to: ['sqlserver'],
    becomes: (value) => wellFormed(JSON.parse(value)),
    ends: true,
    verbatim: true,
    at: FILES.boundValues,
  },
  {
    // A string's contents are sent as JSON. The column refuses any that are no object.
    hazard: 'json-string',
    id: 'json-string',
    to: ['clickhouse'],
    values: {
      witness: '"{}"',
      when: (value) => /^\s*"(?:[{"]|null")/.test(value),
      predicate: (column) => `(${firstCharacter(column)} = '"' AND ${column}::text ~ '^[^"]*"([{"]|null")')`,
    },
    becomes: UNKNOWN,
  },
  {
    id: 'json-string-escapes',
    to: AS_STAGED,
    verdict: 'unknown',
    title: 'A JSON string can be sent with escapes that JSON lacks',
    message: 'In a document that is just a string, Artie writes a control character as Go does, such as \\x01.',
    values: {
      witness: '"\\u0001"',
      when: (value) => /^\s*"/.test(value) && /\\[avxU]/.test(goQuote(JSON.parse(value)).replaceAll('\\\\', '')),
    },
    fix: { text: 'Wrap such strings in an object in the source.' },
    unconfirmed: 'The value shown is the one that is sent.',
    at: FILES.staging,
  },
];

const JSON_COLUMNS: readonly Entry[] = [
  PLACEHOLDER_INSIDE,
  ...SCALARS,
  { types: 'json', to: ['postgres'], step: ({ to, type }) => checkingKept(type, jsonbRefusals(destinationOf(to))) },
  { hazard: 'json-duplicate-key' },
  { hazard: 'json-rewritten', values: (context) => ({ when: (value) => rewrite(value, context) !== value }) },
  // The checks come before the rewriting, so that they read the same text as their SQL does.
  { if: (context) => !respells(context), step: (context) => checkingKept(context.type, storeDocument(context)) },
  { print: rewrite },
  LONG_VALUES,
  { to: ['clickhouse'], at: FILES.clickhouse, quirks: NUMBERS_AS_STORED },
  { if: respells, step: storeDocument },
];

function hstoreAsJson(text: string, context: Context): string {
  const members = hstoreMembers(text).filter(([, value]) => value.kind !== 'null');
  return writeGoMap({ kind: 'object', members }, keepsText(context));
}

const HSTORE_COLUMNS: readonly Entry[] = [
  PLACEHOLDER_INSIDE,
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
