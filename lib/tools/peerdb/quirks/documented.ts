import { nullElementIntoClickHouse } from '../../../destinations/clickhouse';
import { EMBEDDED_JSON } from '../../../destinations/elasticsearch';
import { snowflake } from '../../../destinations/snowflake';
import { isBare, plainValue } from '../../../model/plain';
import type { Reading } from '../../../model/reading';
import { parseGeometry, toEwkt, toWkt } from '../../../model/text/geometry';
import { parseHstore } from '../../../model/text/hstore';
import { flatJson, type Join } from '../../../rules/arrays';
import type { Context } from '../../../rules/context';
import { CUT } from '../../../rules/hazard-rule';
import type { HazardId } from '../../../rules/hazards';
import type { Entry, Quirk } from '../../../rules/quirks';
import { assuming, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { POSTGIS } from '../../../rules/type-pattern';
import { unlessChangedFirst } from '../../silence';
import { PAGE } from '../evidence';
import { BIGQUERY, CLICKHOUSE, ELASTICSEARCH, POSTGRES, SNOWFLAKE } from '../types';
import { IN_A_VARIANT } from './arrays';
import { isRefusedDecimal, refusedDecimal } from './columns';
import { stored } from './shared';
import { WHEN_NO_CHARACTER } from './text';

// What PeerDB's docs say of values. Where they name a type and no more, the value is taken to be sent unchanged.

const NOT_STATED = 'PeerDB’s docs do not say whether it changes such a value first.';

/** Values that cannot arrive unchanged, and on which the docs are silent. */
function unstated(hazard: HazardId, id: string, values: string): Quirk {
  return {
    hazard,
    id: `page-silent-${id}`,
    title: 'Its docs do not say',
    message: `PeerDB’s docs do not say what happens to ${values}.`,
    becomes: UNKNOWN,
    fix: { text: 'See what its code does.' },
    at: { ...PAGE, kind: 'assumption', label: 'PeerDB’s datatype matrix is silent on this' },
  };
}

const PLAIN = { print: (value: string, { type }: Context) => plainValue(type, value), last: true };
const sentUnchanged = (context: Context): Step => unlessChangedFirst(stored(context), NOT_STATED);

const NARROWER = {
  also: 'PeerDB logs a warning.',
  fix: { text: 'Declare a precision of at most 76 and a scale of at most 38, or replicate the column as text.' },
};

const WIDEST_DECIMAL: readonly Entry[] = [
  unstated('numeric-nan', 'nan', 'NaN and the infinities'),
  { ...NARROWER, hazard: 'numeric-overflow', becomes: '0' },
  { ...NARROWER, hazard: 'numeric-fraction', becomes: CUT },
];

/** The examples in the docs start from the text as typed. */
const typedPairs = (value: string, { typed }: Reading): Map<string, string | null> =>
  new Map(parseHstore(typed ?? value).map(({ key, value }) => [key, value]));

function hstoreJson(value: string, _: Context, reading: Reading): string {
  const spell = (text: string | null): string =>
    text !== null && /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(text) ? text : JSON.stringify(text);
  return `{${[...typedPairs(value, reading)].map(([key, text]) => `${JSON.stringify(key)}:${spell(text)}`).join(',')}}`;
}

const LAST_KEY_WINS = rule({
  id: 'peerdb.hstore-last-duplicate',
  title: 'The last of a repeated key wins',
  verdict: 'lossy',
  reach: 'edge',
  message:
    'PeerDB’s docs say that the last value typed for a key arrives, but Postgres stores another and PeerDB never sees the rest.',
  witness: { text: '"a"=>"1"', typed: '"a"=>"1", "a"=>"2"' },
  when(value, reading) {
    const typed = typedPairs(value, reading);
    return parseHstore(value).some((pair) => typed.get(pair.key) !== pair.value);
  },
  fix: { text: 'Give each key once.' },
  evidence: PAGE,
});

const HSTORES: readonly Entry[] = [
  { step: LAST_KEY_WINS },
  {
    hazard: 'hstore-as-json',
    message: 'An hstore arrives as a JSON object, in which values that look like numbers are numbers.',
    becomes: hstoreJson,
  },
];

const SHAPES: readonly Entry[] = [
  { hazard: 'invalid-shape', becomes: null },
  { if: ({ to }) => to !== 'postgres', step: sentUnchanged },
  {
    hazard: 'srid-dropped',
    to: SNOWFLAKE,
    into: /^GEOMETRY$/,
    id: 'srid-not-in-wkt',
    also: 'WKT has no place for it.',
  },
  // The docs name WKT for these two only.
  { to: ['bigquery', 'snowflake'], print: (value) => toWkt(parseGeometry(value)), last: true },
  { print: (value) => toEwkt(parseGeometry(value)), last: true },
];

const INTO_ELASTICSEARCH: readonly Entry[] = [
  { ...unstated('other-form', 'time', 'a time in a date field'), types: 'time', last: true },
  { ...unstated('other-form', 'bytes', 'bytes in a text field'), types: 'bytea', last: true },
  unstated('float-nan', 'nan', 'NaN and the infinities'),
  { into: /^object$/, step: unlessChangedFirst(EMBEDDED_JSON, NOT_STATED), last: true },
];

const SCALARS: readonly Entry[] = [
  { if: isRefusedDecimal, step: (context) => refusedDecimal(context, PAGE), last: true },
  { types: POSTGIS, quirks: SHAPES },
  { types: 'hstore', to: ['bigquery', 'snowflake'], quirks: HSTORES, last: true },
  { into: /^Decimal\(76, 38\)$/, quirks: WIDEST_DECIMAL, last: true },
  {
    ...unstated('other-form', 'bits', 'a bit string in a column of bytes'),
    types: 'bit varbit',
    into: /^(?:BYTES|BINARY)$/,
    last: true,
  },
  { ...unstated('char-high', 'byte', 'a "char" that is zero or above 127'), values: WHEN_NO_CHARACTER, last: true },
  { ...PLAIN, types: 'bytea', to: CLICKHOUSE },
  { to: ELASTICSEARCH, quirks: INTO_ELASTICSEARCH },
  // Whether a long fraction is cut or rounded depends on who shortens it.
  {
    types: 'numeric',
    step: (context) => assuming(sentUnchanged(context), NOT_STATED, ({ verdict }) => verdict === 'lossy'),
    last: true,
  },
];

export const DOCUMENTED_VALUES: readonly Entry[] = [
  { ...PLAIN, element: true, to: SNOWFLAKE },
  ...SCALARS,
  { step: sentUnchanged },
  { element: true, to: CLICKHOUSE, step: ({ column, type }) => nullElementIntoClickHouse(column, type) },
  {
    hazard: 'null-element',
    to: BIGQUERY,
    id: 'null-element-removed',
    becomes: null,
    message: 'A NULL element is removed, so those after it move up.',
  },
  { quirks: [], last: true },
];

export function withoutNulls({ type }: Context): Join {
  return (elements, source) =>
    flatJson(isBare(type))(
      elements.filter((item) => item !== null),
      source,
    );
}

export const DOCUMENTED_ARRAYS: readonly Entry[] = [
  { ...PLAIN, to: POSTGRES },
  { into: /^String$/, step: stored, last: true },
  { ...unstated('array-flattened', 'nested', 'an array of several dimensions'), to: ['bigquery', 'clickhouse'] },
  unstated('array-bounds', 'bounds', 'subscripts that do not start at 1'),
  { ...IN_A_VARIANT, at: snowflake.evidence },
];
