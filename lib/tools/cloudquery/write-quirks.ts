import { KEPT_AFTER_2299, KEPT_BEFORE_1900 } from '../../destinations/clickhouse-loading';
import { textColumn } from '../../destinations/columns/text';
import { CHANGES_OF_KIND } from '../../destinations/columns/times';
import { destinationOf } from '../../destinations/registry';
import { isUnquoted } from '../../encodings/arrow-nested';
import { MAPPED_ADDRESSES, offsetSecondsDropped, rfc3339, type Spelling, spell } from '../../encodings/arrow-strings';
import { DRIVER_WRAPS_DATES } from '../../encodings/clickhouse-go';
import { whenYearIsNegative } from '../../encodings/go';
import { jsonbText } from '../../model/text/jsonb';
import { base, baseName } from '../../model/types';
import { momentOf } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import { CUT } from '../../rules/hazard-rule';
import { whenMatches } from '../../rules/hazards/hazard';
import { type Entry, type OwnQuirk, PLAIN, type Quirk } from '../../rules/quirks';
import { onlyBeforeLoad, print, REFUSED, reworded, type Step, UNKNOWN } from '../../rules/rule';
import { FLOATS, INTEGERS, TIMESTAMPS } from '../../rules/type-pattern';
import { postgresInet } from '../../sources/arrow/addresses';
import { digitsOf, type Scalar } from '../../sources/arrow/types';
import { sampleOf } from '../../sources/postgres/samples';
import { arrowGo, FILES, ONLY_LOGGED, ONLY_LOGS_ERRORS, SENDS_JSON } from './evidence';
import { NUL_IN_JSON } from './json-quirks';
import { type Slot, stepFrom } from './slots';

// What the destination plugins do with a scalar, from either source. An Arrow value is in the text of its twin here.

export const CAST_AT_SOURCE = { text: 'Sync a view or a generated column that casts it to text.' };

function stored({ to, column, type }: Context): Step {
  const step = destinationOf(to).store(column, type, { handled: ['zone', 'date', 'null'] });
  if (!ONLY_LOGS_ERRORS.includes(to)) return step;
  return reworded(step, (own) =>
    own.verdict === 'fails' ? { ...own, message: `${own.message} ${ONLY_LOGGED}` } : own,
  );
}

export const TIME_WRAPS: Quirk = {
  hazard: 'time-24',
  id: 'time-wraps',
  title: '24:00:00 becomes 00:00:00',
  message: 'A time is printed as a clock, so the end of the day arrives as its start.',
  becomes: () => '00:00:00',
  at: arrowGo('numeric_generic.go'),
};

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

const EIGHT_DIGITS: Quirk = { ...NANOSECONDS, to: ['elasticsearch'], types: 'timestamp(9) timestamptz(9)', limit: 8 };

/** The value is all there, in a type of another kind. */
const RETYPED: Pick<OwnQuirk, 'verdict' | 'fix'> = {
  verdict: 'reshaped',
  fix: ({ destination }) => ({ text: `Convert it in a view in ${destination}.` }),
};

const AT_MIDNIGHT: OwnQuirk = { ...RETYPED, ...CHANGES_OF_KIND.date };

/** The driver sends counts, so the limits on dates that ClickHouse reads as text do not apply. */
const CLICKHOUSE_TIMES: readonly Entry[] = [
  // The catalogue's own change counts microseconds, and an Arrow time can have nanoseconds.
  {
    hazard: 'time-as-timestamp',
    becomes: (time) => (time === '24:00:00' ? '1970-01-02T00:00:00' : `1970-01-01T${time}`),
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
  KEPT_BEFORE_1900,
  { ...KEPT_AFTER_2299, into: /^Date32/ },
  PLAIN,
];

const SECONDS = base('timestamp', { precision: 0 });

const CLICKHOUSE: readonly Entry[] = [
  { types: 'bytea', ...PLAIN },
  { kinds: 'Date64', ...AT_MIDNIGHT, becomes: (value) => momentOf(SECONDS, value) },
  {
    kinds: 'Date64',
    step: (date) => stepFrom(CLICKHOUSE_TIMES, { ...date, declared: SECONDS, type: SECONDS }),
    last: true,
  },
  { into: /^Date/, quirks: CLICKHOUSE_TIMES },
];

export const LONG_MAC: OwnQuirk = {
  id: 'long-mac',
  title: 'An 8-byte MAC address does not fit',
  message: 'The column is a macaddr, which holds six bytes, so a longer address is refused.',
  becomes: REFUSED,
  fix: CAST_AT_SOURCE,
};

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
  { types: 'macaddr8', ...LONG_MAC, last: true },
];

/** Elasticsearch's plugin prints a time itself: it trims the fraction, and then pads the text with zeros. */
function paddedClock(arrow: Scalar): Entry[] {
  const digits = arrow.kind === 'time' ? digitsOf(arrow.unit) : 0;
  if (!digits) return [];
  const pad = (value: string): string => value.padEnd(9 + digits, '0');
  const padded = `A time without a fraction is padded without a dot, as in ${pad('15:04:05')}`;
  const wholeSeconds = {
    values: whenMatches('15:04:05', '^[^.]*$'),
    reach: 'ordinary',
    fix: { text: 'Sync the time as text.' },
  } as const;
  return [
    {
      ...wholeSeconds,
      id: 'whole-second-rejected',
      into: /^date$/,
      title: 'Whole seconds are rejected',
      message: `${padded}, which the field’s format rejects. ${ONLY_LOGGED}`,
      becomes: REFUSED,
      onLoad: true,
      unconfirmed: 'The rejection is inferred from the format that the field is given.',
    },
    {
      ...wholeSeconds,
      id: 'whole-second-padded',
      title: 'Whole seconds lose their dot',
      verdict: 'reshaped',
      message: `${padded}.`,
    },
    { print: pad },
  ];
}

const NAN_AS_STRING = 'NaN and the infinities are sent as the strings NaN, +Inf and -Inf';

/** What the destinations that are sent JSON make of the floats that it lacks. */
const NAN_IN_COLUMN: readonly Entry[] = [
  {
    hazard: 'float-nan',
    id: 'nan-rejected',
    to: ['elasticsearch'],
    becomes: REFUSED,
    message: `${NAN_AS_STRING}, which a numeric field rejects. ${ONLY_LOGGED}`,
  },
  {
    hazard: 'float-nan',
    id: 'nan-as-string',
    becomes: UNKNOWN,
    message: `${NAN_AS_STRING}, and we don’t know whether they load.`,
  },
];

const BIGQUERY: readonly Entry[] = [
  {
    ...NANOSECONDS,
    becomes: UNKNOWN,
    verdict: 'lossy',
    message: 'Only 6 digits of a second’s fraction are kept, if the value is not refused.',
  },
  {
    hazard: 'bc-date',
    types: TIMESTAMPS,
    values: whenYearIsNegative,
    narrow: true,
    becomes: REFUSED,
    message: `Go’s JSON refuses a time before 1 BC. ${ONLY_LOGGED}`,
  },
  {
    hazard: 'bc-date',
    id: 'year-0-stops',
    types: TIMESTAMPS,
    title: 'Times in 1 BC are refused',
    values: ({ type }) => ({ witness: momentOf(type, '0001-06-01 BC') }),
    becomes: REFUSED,
    onLoad: true,
    message: `A time in 1 BC is sent as one in the year 0, which BigQuery refuses. ${ONLY_LOGGED}`,
  },
];

/** For a slot that has a type of the destination's own. */
const typedQuirks = (arrow: Scalar): Entry[] => [
  { to: ['bigquery'], quirks: BIGQUERY },
  { to: ['postgres', 'duckdb'], ...NANOSECONDS },
  EIGHT_DIGITS,
  TIME_WRAPS,
  { kinds: 'Inet', ...MAPPED_ADDRESSES, at: FILES.inet },
  { kinds: 'Interval', print: (value) => spell(arrow, 'json', value) },
  {
    ...RETYPED,
    id: 'stored-as-counts',
    types: 'interval',
    title: 'A span becomes plain counts',
    message: 'It arrives as plain counts, which date arithmetic does not take.',
    last: true,
  },
  { to: SENDS_JSON, step: onlyBeforeLoad(print((value) => spell(arrow, 'json', value))) },
  { to: SENDS_JSON, quirks: NAN_IN_COLUMN, onLoad: true },
  // An integer or a float always gets a column that is as wide as it is.
  { types: `${INTEGERS} ${FLOATS}`, ...PLAIN },
  { to: ['clickhouse'], quirks: CLICKHOUSE },
  { to: ['postgres'], quirks: POSTGRES },
  { to: ['elasticsearch'], types: 'time', quirks: paddedClock(arrow), last: true },
  { step: stored },
  { to: ['duckdb'], types: 'date', ...AT_MIDNIGHT },
  { to: ['postgres', 'duckdb'], types: 'timestamptz', ...RETYPED, ...CHANGES_OF_KIND.timestamptz },
];

/** For a slot that holds text, or lies inside text or JSON. */
const spelledQuirks = (slot: Slot, arrow: Scalar, spelling: Spelling): Entry[] => [
  TIME_WRAPS,
  {
    if: () => spelling !== 'page',
    quirks: [
      { kinds: 'Inet', ...MAPPED_ADDRESSES, at: FILES.inet },
      {
        to: ['elasticsearch'],
        into: /^text$/,
        if: () => arrow.kind === 'time' || arrow.kind === 'timestamp',
        quirks: [
          EIGHT_DIGITS,
          ...paddedClock(arrow),
          { types: TIMESTAMPS, print: (value) => rfc3339(value) },
          { step: stored },
        ],
        last: true,
      },
      { at: arrowGo('timestamp.go'), quirks: offsetSecondsDropped(arrow) },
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
