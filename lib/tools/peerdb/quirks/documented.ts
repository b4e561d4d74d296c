import { nullElementIntoClickHouse } from '../../../destinations/clickhouse';
import { EMBEDDED_JSON } from '../../../destinations/elasticsearch';
import { snowflake } from '../../../destinations/snowflake';
import type { Reading } from '../../../model/reading';
import { parseGeometry, toWkt } from '../../../model/text/geometry';
import { parseHstore } from '../../../model/text/hstore';
import type { Context } from '../../../rules/context';
import { CUT } from '../../../rules/hazard-rule';
import { type Entry, type OwnQuirk, PLAIN } from '../../../rules/quirks';
import { assuming, type Step, UNKNOWN } from '../../../rules/rule';
import { POSTGIS } from '../../../rules/type-pattern';
import { unlessChangedFirst } from '../../silence';
import { PAGE } from '../evidence';
import { BIGQUERY, CLICKHOUSE, ELASTICSEARCH, POSTGRES, SNOWFLAKE, WAREHOUSES } from '../types';
import { IN_A_VARIANT } from './arrays';
import { REFUSED_DECIMAL } from './columns';
import { stored } from './shared';

// What PeerDB's docs say of values. Where they name a type and no more, the value is taken to be sent unchanged.

const NOT_STATED = 'PeerDB’s docs do not say whether it changes such a value first.';

/** For values that cannot arrive unchanged, and on which the docs are silent. */
const unstated = (id: string, values: string): OwnQuirk => ({
  id: `page-silent-${id}`,
  title: 'Its docs do not say',
  message: `PeerDB’s docs do not say what happens to ${values}.`,
  becomes: UNKNOWN,
  fix: { text: 'See what its code does.' },
  at: { kind: 'assumption', label: 'PeerDB’s datatype matrix is silent on this', url: PAGE.url },
});

const sentUnchanged = (context: Context): Step => unlessChangedFirst(stored(context), NOT_STATED);

const NARROWER = {
  also: 'PeerDB logs a warning.',
  fix: { text: 'Declare a precision of at most 76 and a scale of at most 38, or replicate the column as text.' },
};

const WIDEST_DECIMAL: readonly Entry[] = [
  { ...unstated('nan', 'NaN and the infinities'), hazard: 'numeric-nan' },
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

const HSTORES: readonly Entry[] = [
  {
    id: 'hstore-last-duplicate',
    title: 'The last of a repeated key wins',
    message:
      'PeerDB’s docs say that the last value typed for a key arrives, but Postgres stores another and PeerDB never sees the rest.',
    values: {
      witness: { text: '"a"=>"1"', typed: '"a"=>"1", "a"=>"2"' },
      when(value, reading) {
        const typed = typedPairs(value, reading);
        return parseHstore(value).some((pair) => typed.get(pair.key) !== pair.value);
      },
    },
    fix: { text: 'Give each key once.' },
  },
  {
    hazard: 'hstore-as-json',
    message: 'An hstore arrives as a JSON object, in which values that look like numbers are numbers.',
    becomes: hstoreJson,
  },
];

const SHAPES: readonly Entry[] = [
  { hazard: 'invalid-shape', becomes: null },
  { if: ({ to }) => to !== 'postgres', step: sentUnchanged },
  { hazard: 'srid-dropped', into: /^GEOMETRY$/, id: 'srid-not-in-wkt', also: 'WKT has no place for it.' },
  // The docs name WKT for these two only.
  { to: WAREHOUSES, print: (value) => toWkt(parseGeometry(value)), last: true },
  PLAIN,
];

const INTO_ELASTICSEARCH: readonly Entry[] = [
  { ...unstated('time', 'a time in a date field'), types: 'time', last: true },
  { ...unstated('bytes', 'bytes in a text field'), types: 'bytea', last: true },
  { ...unstated('nan', 'NaN and the infinities'), hazard: 'float-nan' },
  { into: /^object$/, step: unlessChangedFirst(EMBEDDED_JSON, NOT_STATED), last: true },
];

export const DOCUMENTED_VALUES: readonly Entry[] = [
  { ...PLAIN, element: true, to: SNOWFLAKE },
  REFUSED_DECIMAL,
  { types: POSTGIS, quirks: SHAPES },
  { types: 'hstore', to: WAREHOUSES, quirks: HSTORES, last: true },
  { into: /^Decimal\(76, 38\)$/, quirks: WIDEST_DECIMAL, last: true },
  {
    ...unstated('bits', 'a bit string in a column of bytes'),
    types: 'bit varbit',
    into: /^(?:BYTES|BINARY)$/,
    last: true,
  },
  {
    ...unstated('byte', 'a "char" that is zero or above 127'),
    hazard: 'char-high',
    // Postgres prints such a "char" as nothing, or in octal.
    values: { when: (value) => value.length !== 1, predicate: (column) => `${column}::int <= 0` },
    last: true,
  },
  { ...PLAIN, types: 'bytea', to: CLICKHOUSE },
  { to: ELASTICSEARCH, quirks: INTO_ELASTICSEARCH },
  // Whether a long fraction is cut or rounded depends on who shortens it.
  {
    types: 'numeric',
    step: (context) => assuming(sentUnchanged(context), NOT_STATED, ({ verdict }) => verdict === 'lossy'),
    last: true,
  },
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

export const DOCUMENTED_ARRAYS: readonly Entry[] = [
  { ...PLAIN, to: POSTGRES },
  { into: /^String$/, step: stored, last: true },
  {
    ...unstated('nested', 'an array of several dimensions'),
    hazard: 'array-flattened',
    to: ['bigquery', 'clickhouse'],
  },
  { ...unstated('bounds', 'subscripts that do not start at 1'), hazard: 'array-bounds' },
  { ...IN_A_VARIANT, at: snowflake.evidence },
];
