import { epochMicros, isInfinite, MICROS_PER_DAY, parseInterval, parseMoment } from '../../../model/text/datetime';
import type { Context } from '../../../rules/context';
import { CUT, TO_JULIAN } from '../../../rules/hazard-rule';
import { whenMatches } from '../../../rules/hazards/hazard';
import type { Entry, OwnQuirk } from '../../../rules/quirks';
import { type Condition, REFUSED } from '../../../rules/rule';
import { matchesType } from '../../../rules/type-pattern';
import { IN_3_6, INTERVALS, KAFKA, setting, TIMES, UPGRADE } from '../settings';
import { durationMicros } from '../values';
import { unconvertible } from './failures';

const MICROSECONDS = setting(TIMES, 'adaptive');
const INTERVALS_AS_STRINGS = setting(INTERVALS, 'string');

/** The first and the last timestamp that a count of nanoseconds holds, and the last for microseconds. */
const [FIRST_NANO, LAST_NANO] = ['1677-09-21 00:12:44', '2262-04-11 23:47:16.854775'];
export const LAST_MICRO = '294247-01-10 04:00:54.775807';

function beyond(side: '<' | '>', limit: string, witness: string) {
  const end = epochMicros(parseMoment(limit));
  const isBeyond = (micros: bigint): boolean => (side === '<' ? micros < end : micros > end);
  return {
    witness,
    when: (value: string) => !isInfinite(value) && isBeyond(epochMicros(parseMoment(value))),
    predicate: (column: string) => `(isfinite(${column}) AND ${column} ${side} '${limit}')`,
  };
}

const TIMESTAMP_RANGES: readonly Entry[] = [
  unconvertible({
    hazard: 'late-year',
    kinds: 'NanoTimestamp',
    id: 'nanoseconds-after-2262',
    subject: 'timestamps after 2262-04-11',
    withoutError: true,
    limit: 2262,
    values: beyond('>', LAST_NANO, '9999-12-31 00:00:00'),
    also: 'A count of nanoseconds ends on 2262-04-11.',
    fix: MICROSECONDS,
  }),
  unconvertible({
    hazard: 'early-year',
    kinds: 'NanoTimestamp',
    id: 'nanoseconds-before-1677',
    subject: 'timestamps before 1677-09-21',
    withoutError: true,
    limit: 1677,
    values: beyond('<', FIRST_NANO, '1600-01-01 00:00:00'),
    also: 'A count of nanoseconds starts on 1677-09-21.',
    fix: MICROSECONDS,
  }),
  {
    hazard: 'year-past-9999',
    kinds: 'MicroTimestamp',
    id: 'microseconds-overflow',
    values: beyond('>', LAST_MICRO, '294276-12-31 00:00:00'),
    becomes: LAST_MICRO,
    title: 'The last 30 years of Postgres’s range are lost',
    message: 'A count of microseconds ends in the year 294247, so a later timestamp arrives as that limit.',
  },
];

/** Unlike the hazard's own test, this leaves out -infinity. */
export const WHEN_BC: Partial<Condition> = {
  when: (value) => value.endsWith(' BC'),
  predicate: (column) => `${column}::text LIKE '% BC'`,
};

export function whenIs(infinity: string): Condition {
  return { witness: infinity, when: (value) => value === infinity, predicate: (column) => `${column} = '${infinity}'` };
}

const OLD_JAVA_DATES: readonly Entry[] = [
  {
    hazard: 'bc-date',
    values: WHEN_BC,
    becomes: (value) => value.replace(' BC', ''),
    ends: true,
    message: 'A BC date arrives as the same day AD.',
    fix: UPGRADE,
  },
  { hazard: 'calendar-gap', becomes: TO_JULIAN, fix: UPGRADE },
];

/** Release 3.6 reads these through Java's old date classes. */
const DATES_IN_3_6: readonly Entry[] = [
  { types: 'date timestamptz', element: true, quirks: OLD_JAVA_DATES },
  {
    hazard: 'calendar-gap',
    id: 'julian-calendar',
    types: 'timestamp',
    element: true,
    if: ({ kind }) => kind !== 'NanoTimestamp',
    values: beyond('<', '1582-10-15 00:00:00', '1500-02-01 00:00:00'),
    becomes: TO_JULIAN,
    title: 'Timestamps before 1582 move by some days',
    message: 'In an array, a timestamp before 15 October 1582 is read in the Julian calendar.',
    fix: UPGRADE,
  },
  { types: 'date', phase: 'snapshot', quirks: OLD_JAVA_DATES },
  {
    hazard: 'infinite-date',
    id: 'negative-infinity-in-array',
    types: 'timestamptz',
    element: true,
    to: KAFKA,
    values: whenIs('-infinity'),
    becomes: '292269055-12-02 23:00:00+00',
    message: 'In an array, -infinity arrives as a day in the year 292269055.',
    fix: UPGRADE,
  },
  { hazard: 'time-24', element: true, becomes: '00:00:00', fix: UPGRADE },
  { hazard: 'seconds-cut', types: 'time', element: true, limit: 3, becomes: CUT, fix: UPGRADE },
  { hazard: 'seconds-cut', types: 'timetz', element: true, limit: 0, becomes: CUT, fix: UPGRADE },
];

function exactMicros(interval: string): bigint {
  const { months, days, micros } = parseInterval(interval);
  return BigInt(months) * 2_629_800_000_000n + BigInt(days) * MICROS_PER_DAY + micros;
}

const keepsMilliseconds = ({ type }: Context): boolean =>
  matchesType('interval() interval(3..)', type) && type.kind === 'base' && (type.fields ?? 'second').endsWith('second');

const DURATION_AS_DOUBLE: OwnQuirk = {
  kinds: 'MicroDuration',
  id: 'interval-as-double',
  title: 'Intervals can lose a microsecond',
  message:
    'The microseconds are counted in a 64-bit float, so some intervals arrive a microsecond short, and those of centuries lose more.',
  values: (context) => ({
    witness: keepsMilliseconds(context) ? '00:00:01.001' : '300000 years',
    when: (value) => durationMicros(value) !== exactMicros(value),
    predicate(column) {
      const micros = (type: string): string => {
        const part = (field: string): string => `date_part('${field}', ${column})::${type}`;
        const days = `(${part('year')} * 12 + ${part('month')}) * 30.4375 + ${part('day')}`;
        return `((((${days}) * 24 + ${part('hour')}) * 60 + ${part('minute')}) * 60 + ${part('second')}) * 1000000`;
      };
      return `CASE WHEN abs(${micros('float8')}) >= 2 ^ 63 THEN true ELSE trunc(${micros('float8')})::int8::numeric <> ${micros('numeric')} END`;
    },
  }),
  fix: INTERVALS_AS_STRINGS,
};

const OFFSET_SECONDS: OwnQuirk = {
  kinds: 'ZonedTime',
  element: false,
  id: 'offset-seconds',
  title: 'An offset with seconds becomes NULL',
  message: 'The connector cannot read a timetz whose offset from UTC has seconds.',
  values: whenMatches('12:00:00+05:30:15', '[+-][0-9]{2}:[0-9]{2}:'),
  becomes: null,
  fix: { text: 'Store such times in UTC.' },
};

const stopsAtOffset = ({ phase, notNull, settings }: Context): boolean =>
  notNull || (phase === 'cdc' && settings.release === '3.6');

export const TIME_QUIRKS: readonly Entry[] = [
  { ...IN_3_6, quirks: DATES_IN_3_6 },
  ...TIMESTAMP_RANGES,
  { hazard: 'seconds-cut', kinds: 'Time Timestamp', limit: 3, becomes: CUT, fix: MICROSECONDS },
  unconvertible({
    hazard: 'time-24',
    kinds: 'StructuredTime',
    id: 'time-24-lost',
    subject: 'times of 24:00:00',
    wholeArray: true,
  }),
  { hazard: 'time-24', kinds: 'IsoTime', becomes: '00:00:00' },
  {
    ...OFFSET_SECONDS,
    if: stopsAtOffset,
    id: 'offset-seconds-stops',
    title: 'An offset with seconds stops the connector',
    becomes: REFUSED,
  },
  { ...OFFSET_SECONDS, if: (context) => !stopsAtOffset(context) },
  { hazard: 'timetz-offset', kinds: 'ZonedTime' },
  { hazard: 'infinite-interval', becomes: '00:00:00', message: 'An infinite interval arrives as an interval of zero.' },
  {
    hazard: 'interval-months',
    kinds: 'MicroDuration',
    also: 'Debezium counts 30.4375 days.',
    fix: INTERVALS_AS_STRINGS,
  },
  DURATION_AS_DOUBLE,
];
