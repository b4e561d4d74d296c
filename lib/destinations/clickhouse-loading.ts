import { whenYearIsNegative } from '../encodings/go';
import { parseMoment } from '../model/text/datetime';
import { base } from '../model/types';
import { momentOf, whenBefore } from '../rules/conditions';
import type { Entry, Quirk } from '../rules/quirks';
import { REFUSED, UNKNOWN } from '../rules/rule';
import { TIMESTAMPS } from '../rules/type-pattern';
import { clickhouse } from './clickhouse';
import { clampedToDate, WHEN_PAST_DATE } from './clickhouse-dates';

// What ClickHouse 26.11 does with dates outside its ranges when it reads them from Avro, or parses them from staged
// JSON. That differs from `store`, which is for plain inserts. A tool that loads in these ways lists them as quirks.

const AS_TIMESTAMPS = { text: 'Replicate the dates as a timestamp[], which holds 1900 to 2299, or as a text[].' };

/** For an element of an Avro array that a Date cannot hold. */
export const NOT_A_DATE = {
  becomes: REFUSED,
  fix: AS_TIMESTAMPS,
  also: 'ClickHouse 26.5 loads a wrong date instead.',
} as const;

export const DATE_ELEMENTS_FROM_AVRO: readonly Entry[] = [
  {
    ...NOT_A_DATE,
    hazard: 'early-year',
    limit: 1970,
    id: 'date-array-before-1970',
    message: 'An Array(Date) starts in 1970, so an earlier date stops the load.',
  },
  {
    ...NOT_A_DATE,
    hazard: 'late-year',
    limit: 2149,
    values: WHEN_PAST_DATE,
    id: 'date-array-after-2149',
    message: 'An Array(Date) ends on 2149-06-06, so a later date stops the load.',
  },
];

/** ClickHouse keeps the count of microseconds, but shows it as this second. */
function shownAs(day: string, clock: string): Partial<Quirk> {
  return {
    becomes: (value, { type }) => momentOf(type, day, clock + parseMoment(value).clock.slice(8)),
    ends: true,
    fix: { text: 'Only toUnixTimestamp64Micro gives the true time, so keep such times out of arrays.' },
  };
}

export const TIMESTAMP_ELEMENTS_FROM_AVRO: readonly Entry[] = [
  {
    ...shownAs('0001-01-01 BC', '00:00:00'),
    hazard: 'bc-date',
    values: whenYearIsNegative,
    message: 'An element before 1 BC reads as the first second of that year.',
  },
  {
    ...shownAs('9999-12-31', '23:59:59'),
    hazard: 'year-past-9999',
    message: 'An element after 9999 reads as the last second of that year.',
  },
];

/** The findings for dates that a tool sends on, and that the destination may not read. */
export const BC_DATE_SENT = { hazard: 'bc-date', id: 'bc-date-sent', title: 'BC dates may be lost' } as const;
export const LONG_YEAR_SENT = {
  hazard: 'year-past-9999',
  id: 'year-past-9999-sent',
  title: 'Years after 9999 may be lost',
} as const;

/** The tool's join of the elements must turn these NULLs into what the message says. */
const UNREADABLE_ELEMENT = {
  becomes: null,
  message: 'Such an element arrives as 1970-01-01, and an array that holds nothing else arrives empty.',
};

export const DATE_ELEMENTS_FROM_JSON: readonly Entry[] = [
  { ...UNREADABLE_ELEMENT, ...BC_DATE_SENT, values: whenYearIsNegative },
  { ...UNREADABLE_ELEMENT, ...LONG_YEAR_SENT },
  { step: clampedToDate(base('date'), clickhouse.evidence, AS_TIMESTAMPS) },
];

/** `parseDateTime64BestEffortOrNull` takes a negative year for an offset from UTC, and the year 0 for no year. */
export const BEST_EFFORT_DATES: readonly Entry[] = [
  {
    ...BC_DATE_SENT,
    types: 'date',
    message:
      'A BC date arrives as NULL does, except that a date in 1 BC becomes one within a year of the day of the load.',
    becomes: (value) => (value.startsWith('0001') ? UNKNOWN : null),
    ends: true,
    varies: true,
  },
  {
    ...BC_DATE_SENT,
    types: TIMESTAMPS,
    values: ({ type }) => whenBefore(type, 1, '0001-03-15 BC'),
    message: 'ClickHouse misreads a BC time as one within a year of the day of the load.',
    becomes: UNKNOWN,
    verdict: 'lossy',
    varies: true,
  },
  {
    ...LONG_YEAR_SENT,
    message: 'A year after 9999 arrives as NULL does, except that one like 202401 is misread as a year and a month.',
    becomes: (value) => (/^\d{4}(?:0\d|1[0-2])-/.test(value) ? UNKNOWN : null),
    ends: true,
  },
];

const keptByRecent = (side: 'before' | 'after', limit: number): Omit<Quirk, 'hazard'> => ({
  into: /^Date32|^DateTime64/,
  id: `${side}-${limit}`,
  limit,
  narrow: true,
  verdict: 'unknown',
  title: `Dates ${side} ${limit} need a recent ClickHouse`,
  message: `ClickHouse 26.11 keeps a date ${side} ${limit}. Older releases hold only 1900 to 2299, so the date may be changed.`,
});

// For a date that arrives whole. What ClickHouse then shows depends on its version.
export const KEPT_BEFORE_1900: Quirk = { hazard: 'early-year', ...keptByRecent('before', 1900) };
export const KEPT_AFTER_2299: Quirk = { hazard: 'late-year', ...keptByRecent('after', 2299) };
