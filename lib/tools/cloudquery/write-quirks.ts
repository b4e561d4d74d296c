import { textColumn } from '../../destinations/columns/text';
import { destinationOf } from '../../destinations/registry';
import { isUnquoted } from '../../encodings/arrow-nested';
import { mappedAddresses, offsetSecondsDropped, rfc3339, type Spelling, spell } from '../../encodings/arrow-strings';
import { DRIVER_WRAPS_DATES } from '../../encodings/clickhouse-go';
import { plainValue } from '../../model/plain';
import { jsonbText } from '../../model/text/jsonb';
import { base, baseName } from '../../model/types';
import { momentOf } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import { CUT, hazardRule } from '../../rules/hazard-rule';
import type { Entry, Quirk } from '../../rules/quirks';
import { REFUSED, reworded, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import { postgresInet } from '../../sources/arrow/addresses';
import { digitsOf, type Scalar } from '../../sources/arrow/types';
import { sampleOf } from '../../sources/postgres/samples';
import { arrowGo, FILES, ONLY_LOGS_ERRORS, WRITE_FILES } from './evidence';
import { NUL_IN_JSON } from './json-quirks';
import type { Slot } from './slots';
import { CAST_AT_SOURCE, ownRule, stepFrom } from './steps';

// What the destination plugins do with a scalar, from either source. An Arrow value is in the text of its twin here.

const ONLY_LOGGED = 'CloudQuery only logs the error and goes on, so all the rows of that batch are missing.';

function stored({ to, column, type }: Context): Step {
  const step = destinationOf(to).store(column, type, { handled: ['zone', 'date', 'null'] });
  if (!ONLY_LOGS_ERRORS.includes(to)) return step;
  const logged = (text: string): string => `${text} ${ONLY_LOGGED}`;
  return reworded(step, (own) =>
    own.verdict === 'fails'
      ? { ...own, message: logged(own.message), general: own.general && logged(own.general) }
      : own,
  );
}

const PLAINLY: Entry = { print: (value, { type }) => plainValue(type, value) };

export const TIME_WRAPS: Quirk = {
  hazard: 'time-24',
  id: 'time-wraps',
  title: '24:00:00 becomes 00:00:00',
  message: 'A time is printed as a clock, so the end of the day arrives as its start.',
  becomes: () => '00:00:00',
  at: arrowGo('numeric_generic.go'),
};

const MAPPED_ADDRESSES: Entry = { kinds: 'Inet', step: ({ type }) => mappedAddresses('cloudquery', type, FILES.inet) };

const NANOSECONDS: Quirk = {
  hazard: 'seconds-cut',
  id: 'nanoseconds',
  types: 'time(9) timestamp(9) timestamptz(9)',
  title: 'Nanoseconds do not fit',
  values: ({ type }) => ({ witness: sampleOf(base(baseName(type) ?? '')).replace('123456', '123456789') }),
  limit: 6,
  becomes: CUT,
  fix: { text: 'Sync it as a String too, where every digit matters.' },
};

/** The value is all there, in a type of another kind. */
const RETYPED: Quirk = {
  hazard: 'other-form',
  fix: ({ destination }) => ({ text: `Convert it in a view in ${destination}.` }),
};

const AT_MIDNIGHT: Quirk = {
  ...RETYPED,
  id: 'date-as-timestamp',
  types: 'date',
  title: 'A date becomes a timestamp',
  message: 'A date arrives as a timestamp at midnight.',
};

const NAN_AS_STRING = 'NaN and the infinities are sent as the strings NaN, +Inf and -Inf';

/** The value arrives whole, and what ClickHouse then shows depends on its version. */
function needsRecentClickHouse(side: 'before' | 'after', limit: number): (context: Context) => Step {
  return ({ type }) =>
    hazardRule({
      owner: 'cloudquery',
      hazard: side === 'before' ? 'early-year' : 'late-year',
      type,
      limit,
      id: `${side}-${limit}`,
      verdict: 'unknown',
      title: `Dates ${side} ${limit} need a recent ClickHouse`,
      message: `ClickHouse 26.11 keeps a date ${side} ${limit}. In older releases that is the ${side === 'before' ? 'first' : 'last'} year, so the date may be changed.`,
      at: WRITE_FILES.clickhouse,
    });
}

/** The driver sends counts, so the limits on dates that ClickHouse reads as text do not apply. */
const CLICKHOUSE_TIMES: readonly Entry[] = [
  {
    hazard: 'time-as-timestamp',
    becomes: (value) => (value === '24:00:00' ? '1970-01-02T00:00:00' : `1970-01-01T${value}`),
  },
  {
    hazard: 'bc-date',
    into: /^Date32/,
    becomes: (value) => (value.startsWith('0001') ? value : '0001-01-01 BC'),
    ends: true,
    message: 'A date before 1 BC is shown as 0000-01-01, the first day that ClickHouse has.',
  },
  { hazard: 'year-past-9999', into: /^Date32/, becomes: '9999-12-31' },
  DRIVER_WRAPS_DATES,
  { into: /^Date32|^DateTime64/, step: needsRecentClickHouse('before', 1900) },
  { into: /^Date32/, step: needsRecentClickHouse('after', 2299) },
  PLAINLY,
];

const WHOLE_SECONDS = base('timestamp', { precision: 0 });

const CLICKHOUSE: readonly Entry[] = [
  { types: 'bytea', quirks: [PLAINLY], last: true },
  {
    kinds: 'Date64',
    quirks: [
      { ...AT_MIDNIGHT, becomes: (value) => momentOf(WHOLE_SECONDS, value) },
      { step: (context) => stepFrom(CLICKHOUSE_TIMES, { ...context, declared: WHOLE_SECONDS, type: WHOLE_SECONDS }) },
    ],
    last: true,
  },
  { into: /^Date/, quirks: CLICKHOUSE_TIMES, last: true },
];

export const LONG_MAC = ownRule(({ type }) => ({
  id: 'long-mac',
  title: 'An 8-byte MAC address does not fit',
  verdict: 'fails',
  reach: baseName(type) === 'macaddr8' ? 'ordinary' : 'edge',
  message: 'The column is a macaddr, which holds six bytes, so a longer address is refused.',
  witness: sampleOf(base('macaddr8')),
  when: (value) => value.length > 17,
  predicate: (column) => `length(${column}::text) > 17`,
  becomes: REFUSED,
  fix: CAST_AT_SOURCE,
}));

const POSTGRES: readonly Entry[] = [
  { types: 'json', quirks: NUL_IN_JSON },
  { kinds: 'JSON', print: jsonbText, last: true },
  {
    ...RETYPED,
    id: 'cidr-as-inet',
    types: 'cidr',
    title: 'A cidr becomes an inet',
    message: 'A cidr arrives as an inet, which also takes host bits and prints no /32.',
  },
  { kinds: 'Inet', print: postgresInet, last: true },
  { types: 'macaddr8', step: LONG_MAC, last: true },
];

/** Elasticsearch's plugin prints a time itself: it trims the fraction, and then pads the text with zeros. */
function paddedClock(arrow: Scalar): Entry[] {
  const digits = arrow.kind === 'time' ? digitsOf(arrow.unit) : 0;
  if (!digits) return [];
  const pad = (value: string): string => value.padEnd(9 + digits, '0');
  const message = `A time without a fraction is padded without a dot, as in ${pad('15:04:05')}`;
  const wholeSeconds: Quirk = {
    hazard: 'other-form',
    values: {
      witness: '15:04:05',
      when: (value) => !value.includes('.'),
      predicate: (time) => `${time}::text !~ '[.]'`,
    },
    fix: { text: 'Sync the time as text.' },
  };
  return [
    {
      ...wholeSeconds,
      id: 'whole-second-rejected',
      onLoad: true,
      into: /^date$/,
      title: 'Whole seconds are rejected',
      message: `${message}, which the field’s format rejects. ${ONLY_LOGGED}`,
      becomes: REFUSED,
      unconfirmed: 'The rejection is inferred from the format that the field is given.',
    },
    { ...wholeSeconds, id: 'whole-second-padded', title: 'Whole seconds lose their dot', message: `${message}.` },
    { print: pad },
  ];
}

const EIGHT_DIGITS: Quirk = { ...NANOSECONDS, to: ['elasticsearch'], types: 'timestamp(9) timestamptz(9)', limit: 8 };

/** For a slot that has a type of the destination's own. */
const typedQuirks = (arrow: Scalar): Entry[] => [
  {
    ...NANOSECONDS,
    to: ['bigquery'],
    becomes: UNKNOWN,
    verdict: 'lossy',
    message: 'Only 6 digits of a second’s fraction are kept, if the value is not refused.',
  },
  { ...NANOSECONDS, to: ['postgres', 'duckdb'] },
  EIGHT_DIGITS,
  TIME_WRAPS,
  MAPPED_ADDRESSES,
  {
    ...RETYPED,
    id: 'stored-as-counts',
    types: 'interval',
    title: 'A span becomes plain counts',
    message: 'It arrives as plain counts, which date arithmetic does not take.',
    becomes: (value) => (arrow.kind === 'interval' ? spell(arrow, 'json', value) : value),
    last: true,
  },
  // Rows reach these three as JSON, which has no NaN.
  {
    hazard: 'float-nan',
    id: 'nan-rejected',
    onLoad: true,
    to: ['elasticsearch'],
    becomes: REFUSED,
    message: `${NAN_AS_STRING}, which a numeric field rejects. ${ONLY_LOGGED}`,
  },
  {
    hazard: 'float-nan',
    id: 'nan-as-string',
    onLoad: true,
    to: ['snowflake', 'bigquery'],
    becomes: UNKNOWN,
    message: `${NAN_AS_STRING}, and we don’t know whether they load.`,
  },
  // An integer or a float always gets a column that is as wide as it is.
  { types: 'int2 int4 int8 float4 float8', step: UNCHANGED, last: true },
  { to: ['clickhouse'], quirks: CLICKHOUSE },
  { to: ['postgres'], quirks: POSTGRES },
  { to: ['elasticsearch'], types: 'time', quirks: paddedClock(arrow), last: true },
  { step: stored },
  { ...AT_MIDNIGHT, to: ['duckdb'] },
  {
    ...RETYPED,
    id: 'zone-dropped',
    types: 'timestamptz',
    to: ['postgres', 'duckdb'],
    title: 'An instant becomes a clock in UTC',
    message: 'The column has no time zone, and holds the instant’s clock in UTC.',
  },
];

/** For a slot that holds text or lies inside text or JSON. */
const spelledQuirks = (slot: Slot, arrow: Scalar, spelling: Spelling): Entry[] => [
  TIME_WRAPS,
  {
    if: () => spelling !== 'page',
    quirks: [
      MAPPED_ADDRESSES,
      {
        to: ['elasticsearch'],
        into: /^text$/,
        if: () => arrow.kind === 'time' || arrow.kind === 'timestamp',
        quirks: [
          EIGHT_DIGITS,
          ...paddedClock(arrow),
          { types: 'timestamp timestamptz', print: (value) => rfc3339(value) },
          { step: stored },
        ],
        last: true,
      },
      { step: offsetSecondsDropped('cloudquery', arrow, arrowGo('timestamp.go')) },
    ],
  },
  {
    hazard: 'float-nan',
    id: 'nan-in-json',
    into: /^inside JSON/,
    title: 'NaN and infinity become JSON strings',
    verdict: 'reshaped',
    message: `${NAN_AS_STRING}, since JSON has no such numbers.`,
    fix: { text: 'Test for those strings when you read the numbers.' },
  },
  { print: (value) => spell(arrow, spelling, value) },
  { into: /^inside JSON/, step: ({ to, type }) => !isUnquoted(slot) && textColumn(destinationOf(to), type) },
  { step: slot.isText && stored },
];

export function writeQuirks(slot: Slot, arrow: Scalar): Entry[] {
  return slot.spelling ? spelledQuirks(slot, arrow, slot.spelling) : typedQuirks(arrow);
}
