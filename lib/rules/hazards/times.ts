import {
  clockMicros,
  cutSeconds,
  dateFromDays,
  epochDays,
  formatClock,
  isoFromMicros,
  MICROS_PER_DAY,
  parseInterval,
  parseMoment,
  parseTimetz,
  secondDigits,
} from '../../model/text/datetime';
import type { BaseType, PgType, RangeType } from '../../model/types';
import { sampleOf } from '../../sources/postgres/samples';
import { momentOf, WHEN_24_00, WHEN_INFINITE, WHEN_NOT_UTC, whenAfter, whenBefore, whenFinerThan } from '../conditions';
import { DATES, TIMESTAMPS } from '../type-pattern';
import { type Affected, type Change, type Hazard, NEW_FORM, REPLICATE_AS_TEXT } from './hazard';

const KEEP_IN_RANGE = { text: 'Use NULL for "never", and correct impossible dates in the source.' };
const USE_TIMESTAMPTZ = { text: 'Replicate the column as text, or store a timestamptz in the source.' };

const TEN_DAYS_LATER = 'A date from 5 to 14 October 1582 arrives ten days later.';
const ON_FIRST_DAY = 'A time arrives as a timestamp that counts from the start of 1970-01-01.';

const fourDigits = (year: number): string => String(year).padStart(4, '0');

function clampedTo(side: 'before' | 'after', monthDay: string): Change {
  return {
    message: ({ limit }) => `A date ${side} ${limit} becomes ${limit}-${monthDay}. A timestamp keeps its time of day.`,
    apply: (value, type: BaseType, { limit }) =>
      momentOf(type, `${fourDigits(limit)}-${monthDay}`, parseMoment(value).clock),
    ends: true,
  };
}

/** Takes a date for one of the Julian calendar, as Java's old classes do before 15 October 1582. */
function asJulian(value: string, type: PgType): string {
  const moment = parseMoment(value);
  const years = moment.monthDay < '03' ? moment.year - 1 : moment.year;
  const { year, monthDay } = dateFromDays(epochDays(moment) + Math.floor(years / 100) - Math.floor(years / 400) - 2);
  const day = `${fourDigits(year > 0 ? year : 1 - year)}-${monthDay}`;
  return momentOf(type, year > 0 ? day : `${day} BC`, moment.clock);
}

/** A timetz as microseconds after midnight in UTC. It is negative, or a day or more, if it falls on another day there. */
export function utcMicros(timetz: string): bigint {
  const { micros, offset } = parseTimetz(timetz);
  return micros - offset;
}

/** The timetz values that in UTC are before midnight, or after `last` microseconds. */
export function whenOutsideUtcDay(last: bigint): Affected {
  return {
    witness: '23:00:00-05',
    when: (value) => utcMicros(value) < 0n || utcMicros(value) > last,
    predicate: (time) =>
      `(${time}::time - '00:00'::time - date_part('timezone', ${time}) * interval '1 second') NOT BETWEEN '0' AND '${formatClock(last)}'`,
  };
}

function infiniteBound({ kind, subtype }: RangeType): Affected {
  const range = sampleOf({ kind: 'range', schema: '', name: '', subtype }).replace(',)', ',infinity)');
  return {
    witness: kind === 'range' ? range : `{${range}}`,
    when: (value) => value.includes('infinity'),
    predicate: (column) => `${column}::text LIKE '%infinity%'`,
  };
}

const INT64 = 2n ** 63n;

/**
 * An interval as Debezium's MicroDuration: a month counts as 30.4375 days, and the days pass through a 64-bit float.
 * Undefined where the count does not fit 64 bits.
 */
export function microDuration(interval: string): bigint | undefined {
  const { months, days, micros } = parseInterval(interval);
  const calendar = BigInt(Math.trunc((days + months * 30.4375) * Number(MICROS_PER_DAY)));
  const total = calendar + micros;
  return [calendar, total].every((part) => part >= -INT64 && part < INT64) ? total : undefined;
}

const WHEN_DURATION_OVERFLOWS: Affected = {
  witness: '300000 years',
  when: (value) => microDuration(value) === undefined,
  predicate(column) {
    const part = (field: string): string => `extract(${field} FROM ${column})::numeric`;
    const calendar = `(${part('year')} * 12 + ${part('month')}) * 2629800 + ${part('day')} * 86400`;
    const clock = `${part('hour')} * 3600 + ${part('minute')} * 60 + ${part('second')}`;
    // A rough count of years in floats spares nearly every row the exact one.
    const years = `abs(date_part('year', ${column})) + abs(date_part('day', ${column})) / 365 + abs(date_part('hour', ${column})) / 8760`;
    return `(${years} > 290 AND greatest(abs(${calendar}), abs(${calendar} + ${clock})) * 1e6 >= ${INT64})`;
  },
};

const WHEN_BOTH_PARTS_NEGATIVE: Affected = {
  witness: '-1 days -02:00:00',
  when(value) {
    const { months, days, micros } = parseInterval(value);
    return days + months * 30.4375 < 0 && micros < 0n;
  },
  predicate(column) {
    const part = (field: string): string => `date_part('${field}', ${column})`;
    const days = `(${part('year')} * 12 + ${part('month')}) * 30.4375 + ${part('day')}`;
    return `(${days} < 0 AND ${part('hour')} + ${part('minute')} + ${part('second')} < 0)`;
  },
};

export const TIME_HAZARDS = {
  'infinite-date': {
    name: 'infinite dates',
    explanation:
      'Postgres has the dates and timestamps infinity and -infinity, often used for "never". Few other systems do.',
    types: DATES,
    values: () => WHEN_INFINITE,
    subject: () => 'the values infinity and -infinity',
    title: 'Infinite dates are lost',
    awkward: true,
    fix: KEEP_IN_RANGE,
  },
  'bc-date': {
    name: 'BC dates',
    explanation: 'Postgres dates go back to 4713 BC. Most date formats and destinations start at the year 1.',
    types: DATES,
    values: (type: BaseType) => whenBefore(type, 1, '0044-03-15 BC'),
    title: 'BC dates are lost',
    awkward: true,
    fix: KEEP_IN_RANGE,
  },
  'year-past-9999': {
    name: 'years after 9999',
    explanation:
      'Postgres accepts years of five digits and more, usually by a typing mistake. Most date formats have four.',
    types: DATES,
    values: (type: BaseType) => whenAfter(type, 9999),
    title: 'Years after 9999 are lost',
    awkward: true,
    fix: KEEP_IN_RANGE,
  },
  'early-year': {
    name: 'early dates',
    explanation:
      'Some date types start in 1900 or 1970, and a count of nanoseconds starts in 1677. Birth dates can be earlier.',
    types: DATES,
    values: (type: BaseType, { limit }) => ({
      ...whenBefore(type, limit, limit === 1970 ? '1965-03-01' : `${fourDigits(limit - 50)}-06-15`),
      reach: limit >= 1970 ? 'ordinary' : 'edge',
    }),
    typical: { limit: 1900 },
    subject: ({ limit }) => `dates before ${limit}`,
    title: 'Early dates do not fit',
    changes: { clamped: clampedTo('before', '01-01') },
    fix: { text: 'Replicate historical dates in a text column too.' },
  },
  'late-year': {
    name: 'far-future dates',
    explanation: 'Applications often write 9999-12-31 for "never". Some date types end in 2106, 2262 or 2299.',
    types: DATES,
    values: (type: BaseType, { limit }) => whenAfter(type, limit),
    typical: { limit: 2299 },
    subject: ({ limit }) => `dates after ${limit}, such as 9999-12-31 for "never",`,
    title: 'Far-future dates, such as 9999-12-31, do not fit',
    changes: { clamped: clampedTo('after', '12-31') },
    prominent: true,
    fix: { text: 'Use NULL for "never" in the source.' },
  },
  'calendar-gap': {
    name: 'the days from 5 to 14 October 1582',
    explanation: 'Java’s old date classes change calendars in October 1582 and lack these ten days. Postgres has them.',
    types: DATES,
    values: (type: BaseType) => ({
      witness: momentOf(type, '1582-10-10'),
      when: (value) => /^1582-10-(?:0[5-9]|1[0-4])(?!.* BC)/.test(value),
      predicate: (column) => `(${column} >= '1582-10-05 00:00:00+00' AND ${column} < '1582-10-15 00:00:00+00')`,
    }),
    title: 'Ten days of October 1582 move',
    message: TEN_DAYS_LATER,
    changes: { julian: { message: () => TEN_DAYS_LATER, apply: asJulian } },
    fix: { text: 'Replicate historical dates in a text column too.' },
  },
  'seconds-cut': {
    name: 'fractions of a second',
    explanation: 'Postgres keeps microseconds. Many formats and columns keep milliseconds, or whole seconds.',
    types: `time timetz ${TIMESTAMPS}`,
    values: (type: BaseType, { limit }) => whenFinerThan(type, sampleOf(type), limit),
    typical: { limit: 3 },
    title: 'Fractions of a second are cut',
    changes: {
      cut: {
        message: ({ limit }) => `The fraction of a second is ${limit ? `cut to ${limit} digits` : 'dropped'}.`,
        apply: (value, _, { limit }) => cutSeconds(value, limit),
      },
    },
    reach: 'ordinary',
    fix: { text: 'Do not order or join by this column where microseconds decide, or replicate it as text too.' },
  },
  'time-24': {
    name: 'times of 24:00:00',
    explanation: 'Postgres allows 24:00:00 for the end of the day. Most time types stop just before it.',
    types: 'time',
    values: () => WHEN_24_00,
    title: '24:00:00 becomes another time',
    awkward: true,
    fix: { text: 'Store 23:59:59.999999 or 00:00:00 in its place.' },
  },
  'timetz-unwrapped': {
    name: 'times that cross midnight in UTC',
    explanation: '23:00-05 is 04:00 on the next day in UTC. A tool that only subtracts the offset gets 28:00.',
    types: 'timetz',
    values: () => whenOutsideUtcDay(MICROS_PER_DAY - 1n),
    title: 'Times that cross midnight in UTC go wrong',
    message: 'A time that falls on another day in UTC arrives negative, or as 24 hours or more.',
    reach: 'ordinary',
    fix: USE_TIMESTAMPTZ,
  },
  'timetz-offset': {
    name: 'times with a UTC offset',
    explanation: 'A timetz stores its offset from UTC, unlike a timestamptz. Few destinations have such a type.',
    types: 'timetz',
    values: () => ({ ...WHEN_NOT_UTC, witness: '09:25:00+03' }),
    title: 'A time’s offset is lost',
    message: 'The time is moved to UTC and its offset is lost.',
    reach: 'ordinary',
    awkward: true,
    fix: USE_TIMESTAMPTZ,
  },
  'infinite-interval': {
    name: 'infinite intervals',
    explanation:
      'From Postgres 17 an interval can be infinity or -infinity. Drivers written before that do not expect it.',
    types: 'interval',
    values: () => WHEN_INFINITE,
    title: 'Infinite intervals are lost',
    awkward: true,
    fix: { text: 'Store NULL in their place.' },
  },
  'negative-interval': {
    name: 'intervals with negative days and time',
    explanation: 'The days and the time of an interval each have a sign, which code that adds them up can get wrong.',
    types: 'interval',
    values: () => WHEN_BOTH_PARTS_NEGATIVE,
    subject: () => 'intervals whose days and time are both negative, such as -1 days -02:00:00,',
    title: 'Some negative intervals change',
    prominent: true,
    fix: REPLICATE_AS_TEXT,
  },
  'interval-overflow': {
    name: 'very long intervals',
    explanation: 'An interval can span 178 million years. A count of microseconds in 64 bits ends at about 292,000.',
    types: 'interval',
    values: () => WHEN_DURATION_OVERFLOWS,
    subject: () => 'intervals of more than about 292,000 years',
    title: 'Very long intervals are lost',
    fix: REPLICATE_AS_TEXT,
  },
  'interval-fraction': {
    name: 'intervals with a fraction of a second',
    explanation: 'An interval keeps microseconds. A tool that takes it apart may keep only whole seconds.',
    types: 'interval',
    values: (type: BaseType, { limit }) =>
      secondDigits(sampleOf(type)) ? whenFinerThan(type, sampleOf(type), limit) : undefined,
    title: 'An interval loses its fraction of a second',
    message: 'The fraction of a second of an interval is dropped.',
    fix: REPLICATE_AS_TEXT,
  },
  'interval-months': {
    name: 'intervals with months',
    explanation:
      'An interval keeps months, days and time apart, since a month has no fixed length. One number cannot do that.',
    types: 'interval',
    values: (type) => ({
      witness: sampleOf(type),
      when: (value) => parseInterval(value).months !== 0,
      predicate: (column) => `date_part('year', ${column}) * 12 + date_part('month', ${column}) <> 0`,
    }),
    title: 'Months become a fixed number of days',
    message: 'A month is counted as a fixed number of days, so months and days can no longer be told apart.',
    reach: 'ordinary',
    fix: REPLICATE_AS_TEXT,
  },
  'infinite-bound': {
    name: 'ranges with an infinite bound',
    explanation:
      'A range of dates can end at the value infinity, which is not the same as having no end. Drivers often miss it.',
    types: 'daterange tsrange tstzrange datemultirange tsmultirange tstzmultirange',
    values: infiniteBound,
    title: 'Ranges with an infinite bound are garbled',
    fix: { text: 'Leave the bound out, as in [2020-01-01,), in place of infinity.' },
  },
  'interval-as-json': {
    ...NEW_FORM,
    name: 'intervals as JSON',
    explanation: 'Few destinations have an interval type, so some tools send an object with the interval’s parts.',
    types: 'interval',
    title: 'An interval becomes JSON',
    message: 'An interval arrives as a JSON object of its parts.',
    fix: { text: 'Add up the parts in a view.' },
  },
  'timestamp-as-utc': {
    ...NEW_FORM,
    name: 'timestamps without a time zone',
    explanation: 'A timestamp is a date and time in no zone. A format that has only instants must assume one.',
    types: 'timestamp',
    title: 'A timestamp is taken to be in UTC',
    message: 'A timestamp without a zone arrives as that time in UTC.',
    fix: { text: 'Read it in UTC to get the source’s date and time.' },
  },
  'time-as-number': {
    ...NEW_FORM,
    name: 'dates and times as numbers',
    explanation: 'Some formats carry a date, time or interval as a count of days or of parts of a second.',
    types: `${DATES} time timetz interval`,
    title: 'A date or time becomes a number',
    message: 'The value arrives as a count of days or of parts of a second.',
    fix: { text: 'Convert the number where you read it.' },
  },
  'time-as-timestamp': {
    ...NEW_FORM,
    name: 'times as timestamps',
    explanation: 'Where the destination has no type for a time of day, a tool may put it on a fixed date.',
    types: 'time timetz',
    title: 'A time becomes a timestamp',
    message: ON_FIRST_DAY,
    changes: {
      dated: { message: () => ON_FIRST_DAY, apply: (clock) => isoFromMicros(clockMicros(clock)) },
    },
    fix: { text: 'Ignore the date where you read it.' },
  },
} satisfies Record<string, Hazard>;
