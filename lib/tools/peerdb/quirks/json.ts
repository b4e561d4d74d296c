import { EMBEDDED_JSON } from '../../../destinations/elasticsearch';
import { WHEN_NUL_ESCAPE } from '../../../destinations/postgres-columns';
import { GO_JSON, parsedGoString, throughGoJson } from '../../../encodings/go-json';
import { hstoreMembers } from '../../../encodings/postgres-json';
import { type Json, type JsonStyle, parseJson, printJson } from '../../../model/text/json';
import type { Context } from '../../../rules/context';
import { overflows } from '../../../rules/go-json';
import type { Affected } from '../../../rules/hazards/hazard';
import type { Entry } from '../../../rules/quirks';
import { REFUSED } from '../../../rules/rule';
import { exceedsBytes } from '../../../text';
import { FILES } from '../evidence';
import { USE_TYPE_SYSTEM_PG } from '../settings';
import { ELASTICSEARCH, POSTGRES, TEXT } from '../types';
import { MAX_BYTES, overLong } from './shared';

/** Go's escapes stay visible where the text itself is stored. */
const style = ({ to, column }: Context): JsonStyle => ({
  members: GO_JSON.members,
  number: (text) => (overflows(text) ? `"${text}"` : GO_JSON.number(text)),
  string: TEXT.test(column) || (to === 'postgres' && column === 'JSON') ? GO_JSON.string : parsedGoString,
});

/** PeerDB measures the JSON that it writes. No character grows more than sixfold when it is escaped. */
function tooLongAsJson(read: (value: string) => Json): Partial<Affected> {
  return { when: (value) => value.length > MAX_BYTES / 6 && exceedsBytes(printJson(read(value), GO_JSON), MAX_BYTES) };
}

/** For a document that is just a string: whether the string holds JSON itself. */
function holdsJson(document: string): boolean | undefined {
  if (!document.startsWith('"')) return undefined;
  try {
    JSON.parse(JSON.parse(document));
    return true;
  } catch {
    return false;
  }
}

/** Both the snapshot's COPY and the merge pass a string element on without its quotes. */
const ELEMENTS_INTO_POSTGRES: readonly Entry[] = [
  {
    types: 'json',
    phase: 'cdc',
    id: 'json-nul-stops',
    title: 'The escape \\u0000 in a JSON array stops CDC',
    message: 'The merge has Postgres split the array, which it refuses if an element holds the escape \\u0000.',
    values: WHEN_NUL_ESCAPE,
    becomes: REFUSED,
    fix: USE_TYPE_SYSTEM_PG,
  },
  {
    hazard: 'json-string',
    values: { when: (value) => holdsJson(value) === false, predicate: undefined },
    narrow: true,
    becomes: REFUSED,
    title: 'JSON strings in an array stop the load',
    message:
      'An element that is a JSON string loses its quotes, and Postgres refuses what is left unless that is JSON too.',
    fix: USE_TYPE_SYSTEM_PG,
  },
  {
    hazard: 'json-string',
    values: { witness: '"12"', when: (value) => holdsJson(value) === true, predicate: undefined },
    message: 'An element that is a JSON string loses its quotes and is read again, so "12" arrives as the number 12.',
    becomes: (value) => printJson(parseJson(JSON.parse(value))),
    fix: USE_TYPE_SYSTEM_PG,
  },
  { hazard: 'json-null', becomes: null, fix: USE_TYPE_SYSTEM_PG },
];

export const DOCUMENTS: readonly Entry[] = [
  overLong('{}', tooLongAsJson(parseJson)),
  {
    hazard: 'json-huge-number',
    verdict: 'reshaped',
    message: 'A JSON number too large for a 64-bit float arrives as a string.',
  },
  ...throughGoJson(style),
  { element: true, to: POSTGRES, at: FILES.postgresMerge, quirks: ELEMENTS_INTO_POSTGRES },
  { element: true, quirks: [], last: true },
  { to: ELASTICSEARCH, step: EMBEDDED_JSON, onLoad: true, last: true },
];

const hstoreObject = (text: string): Json => ({ kind: 'object', members: hstoreMembers(text) });

export const HSTORES: readonly Entry[] = [
  overLong('', tooLongAsJson(hstoreObject)),
  {
    hazard: 'hstore-as-json',
    becomes: (value, context) => printJson(hstoreObject(value), style(context)),
    at: FILES.hstore,
  },
];
