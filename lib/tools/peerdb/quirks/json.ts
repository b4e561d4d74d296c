import { EMBEDDED_JSON } from '../../../destinations/elasticsearch';
import { WHEN_NUL_ESCAPE } from '../../../destinations/postgres-columns';
import { GO_JSON, throughGoJson, wellFormed } from '../../../encodings/go-json';
import { parseHstore } from '../../../model/text/hstore';
import { type Json, type JsonStyle, parseJson, printJson } from '../../../model/text/json';
import type { Context } from '../../../rules/context';
import { overflows } from '../../../rules/go-json';
import type { Affected } from '../../../rules/hazards/hazard';
import type { Entry } from '../../../rules/quirks';
import { REFUSED, rule } from '../../../rules/rule';
import { JSONS } from '../../../rules/type-pattern';
import { exceedsBytes } from '../../../text';
import { FILES } from '../evidence';
import { ELASTICSEARCH, POSTGRES, TEXT } from '../types';
import { MAX_BYTES, overLong, USE_TYPE_SYSTEM_PG } from './shared';

/** Go's escapes stay visible where the text itself is stored. */
function style({ to, column }: Context): JsonStyle {
  const keepsText = TEXT.test(column) || (to === 'postgres' && column === 'JSON');
  return {
    members: GO_JSON.members,
    number: (text) => (overflows(text) ? `"${text}"` : GO_JSON.number(text)),
    string: keepsText ? GO_JSON.string : (value) => JSON.stringify(wellFormed(value)),
  };
}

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

const STRING_ELEMENT_REFUSED = rule({
  id: 'peerdb.json-string-stops',
  hazard: 'json-string',
  title: 'JSON strings in an array stop the load',
  verdict: 'fails',
  reach: 'edge',
  message:
    'An element that is a JSON string loses its quotes, and Postgres refuses what is left unless that is JSON too.',
  witness: '"abc"',
  when: (value) => holdsJson(value) === false,
  becomes: REFUSED,
  fix: USE_TYPE_SYSTEM_PG,
  evidence: FILES.postgresMerge,
});

const NUL_REFUSED = rule({
  ...WHEN_NUL_ESCAPE,
  id: 'peerdb.json-nul-stops',
  title: 'The escape \\u0000 in a JSON array stops CDC',
  verdict: 'fails',
  reach: 'edge',
  message: 'The merge has Postgres split the array, which it refuses if an element holds the escape \\u0000.',
  becomes: REFUSED,
  fix: USE_TYPE_SYSTEM_PG,
  evidence: FILES.postgresMerge,
});

/** Both the snapshot's COPY and the merge pass a string element on without its quotes. */
const ELEMENTS_INTO_POSTGRES: readonly Entry[] = [
  { types: 'json', phase: 'cdc', step: NUL_REFUSED },
  { step: STRING_ELEMENT_REFUSED },
  {
    hazard: 'json-string',
    values: { witness: '"12"', when: (value) => holdsJson(value) === true, predicate: undefined },
    message: 'An element that is a JSON string loses its quotes and is read again, so "12" arrives as the number 12.',
    becomes: (value) => printJson(parseJson(JSON.parse(value))),
    fix: USE_TYPE_SYSTEM_PG,
  },
  { hazard: 'json-null', becomes: null, fix: USE_TYPE_SYSTEM_PG },
];

const DOCUMENTS: readonly Entry[] = [
  overLong('{}', tooLongAsJson(parseJson)),
  {
    hazard: 'json-huge-number',
    verdict: 'reshaped',
    message: 'A JSON number too large for a 64-bit float arrives as a string.',
  },
  ...throughGoJson(style),
  { element: true, to: POSTGRES, at: FILES.postgresMerge, quirks: ELEMENTS_INTO_POSTGRES },
  { element: true, quirks: [], last: true },
  { to: ELASTICSEARCH, step: EMBEDDED_JSON, last: true },
];

function hstoreObject(text: string): Json {
  const leaf = (value: string | null): Json => (value === null ? { kind: 'null' } : { kind: 'string', value });
  return { kind: 'object', members: parseHstore(text).map(({ key, value }) => [key, leaf(value)]) };
}

const HSTORES: readonly Entry[] = [
  overLong('', tooLongAsJson(hstoreObject)),
  {
    hazard: 'hstore-as-json',
    becomes: (value, context) => printJson(hstoreObject(value), style(context)),
    at: FILES.hstore,
  },
];

export const JSON_AND_HSTORE: readonly Entry[] = [
  { types: JSONS, quirks: DOCUMENTS },
  { types: 'hstore', to: ['bigquery', 'snowflake', 'clickhouse'], quirks: HSTORES, last: true },
];
