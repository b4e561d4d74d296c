import { isTextColumn } from '../../../destinations/columns/text';
import { jsonbRefusals } from '../../../destinations/postgres-columns';
import { destinationOf } from '../../../destinations/registry';
import { afterConversion } from '../../../destinations/store';
import { goString, wellFormed } from '../../../encodings/go-json';
import { hstoreMembers } from '../../../encodings/postgres-json';
import { type Json, parseJson, printJson, sortedMembers } from '../../../model/text/json';
import { base } from '../../../model/types';
import type { Context } from '../../../rules/context';
import { stringsReadAsJson } from '../../../rules/json-strings';
import type { Entry } from '../../../rules/quirks';
import { type Step, UNKNOWN } from '../../../rules/rule';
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

const JSON_COLUMNS: readonly Entry[] = [
  { hazard: 'json-null', becomes: null },
  { to: ['postgres'], quirks: stringsReadAsJson({ owner: 'artie', at: FILES.postgres }) },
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
