import { clampedToDate, WHEN_PAST_DATE } from '../../../destinations/clickhouse-dates';
import { destinationOf } from '../../../destinations/registry';
import { plainValue } from '../../../model/plain';
import { parseMoment } from '../../../model/text/datetime';
import { base, baseName } from '../../../model/types';
import { momentOf, whenBefore } from '../../../rules/conditions';
import type { Context } from '../../../rules/context';
import { CLAMPED } from '../../../rules/hazard-rule';
import { HAZARDS } from '../../../rules/hazards';
import type { Entry, Quirk } from '../../../rules/quirks';
import { type Condition, REFUSED, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { TIMESTAMPS } from '../../../rules/type-pattern';
import { FILES } from '../evidence';
import { CLICKHOUSE } from '../types';

// What becomes of dates outside ClickHouse's ranges, as of ClickHouse 26.11.

/** Go's JSON and ClickHouse both have a year 0, which is 1 BC. */
export const whenBeforeYear0 = ({ type }: Context): Condition => whenBefore(type, 0, '0044-03-15 BC');

/** The findings for dates that PeerDB passes on, and that the destination may not read. */
export const BC_DATE_SENT = { hazard: 'bc-date', id: 'bc-date-sent', title: 'BC dates may be lost' } as const;
export const LONG_YEAR_SENT = {
  hazard: 'year-past-9999',
  id: 'year-past-9999-sent',
  title: 'Years after 9999 may be lost',
} as const;

const AS_TIMESTAMPS = { text: 'Replicate the dates as a timestamp[], which holds 1900 to 2299, or as a text[].' };

const NOT_A_DATE = {
  becomes: REFUSED,
  fix: AS_TIMESTAMPS,
  also: 'ClickHouse 26.5 loads a wrong date instead.',
} as const;
const AS_YEAR_1 = {
  ...NOT_A_DATE,
  message: 'PeerDB sends such an element as 0001-01-01, which an Array(Date) refuses.',
};

/** The snapshot clamps no date in an array. These come before the quirks that would replace an element. */
export const DATE_ARRAYS_IN_SNAPSHOT: Entry = {
  to: CLICKHOUSE,
  phase: 'snapshot',
  into: /^Date$/,
  element: true,
  at: FILES.avro,
  quirks: [
    { ...AS_YEAR_1, hazard: 'null-element' },
    { ...AS_YEAR_1, hazard: 'infinite-date' },
    {
      ...NOT_A_DATE,
      hazard: 'early-year',
      limit: 1970,
      id: 'date-array-before-1970',
      message: 'An Array(Date) starts in 1970, so an earlier date stops the snapshot.',
    },
    {
      ...NOT_A_DATE,
      hazard: 'late-year',
      limit: 2149,
      values: WHEN_PAST_DATE,
      id: 'date-array-after-2149',
      message: 'An Array(Date) ends on 2149-06-06, so a later date stops the snapshot.',
    },
  ],
};

/** ClickHouse keeps the count of microseconds, but shows it as this second. */
function shownAs(day: string, clock: string): Partial<Quirk> {
  return {
    becomes: (value, { type }) => momentOf(type, day, clock + parseMoment(value).clock.slice(8)),
    ends: true,
    fix: { text: 'Only toUnixTimestamp64Micro gives the true time, so keep such times out of arrays.' },
  };
}

const TIMESTAMP_ARRAYS_IN_SNAPSHOT: readonly Entry[] = [
  {
    ...shownAs('0001-01-01 BC', '00:00:00'),
    hazard: 'bc-date',
    values: whenBeforeYear0,
    message: 'After the snapshot, an element before 1 BC reads as the first second of that year.',
  },
  {
    ...shownAs('9999-12-31', '23:59:59'),
    hazard: 'year-past-9999',
    message: 'After the snapshot, an element after 9999 reads as the last second of that year.',
  },
];

const CLAMPS: readonly Entry[] = [
  { hazard: 'early-year', limit: 1900, id: 'before-1900', title: 'Dates before 1900 are clamped', becomes: CLAMPED },
  { hazard: 'late-year', limit: 2299, id: 'after-2299', title: 'A year-9999 “never” becomes 2299', becomes: CLAMPED },
];

/** ClickHouse's parser takes a negative year for an offset from UTC, and the year 0 for none. */
function misreadBcDate({ type }: Context): Step {
  const isDate = baseName(type) === 'date';
  const recent = 'one within a year of the day of the load';
  return rule({
    ...whenBefore(type, 1, isDate ? '0044-03-15 BC' : '0001-03-15 BC'),
    id: 'peerdb.bc-date-sent',
    hazard: 'bc-date',
    title: BC_DATE_SENT.title,
    verdict: 'lossy',
    reach: 'edge',
    message: isDate
      ? `In CDC a BC date arrives as NULL does, except that a date in 1 BC becomes ${recent}.`
      : `In CDC ClickHouse misreads a BC time as ${recent}.`,
    becomes: (value) => (isDate && !value.startsWith('0001') ? null : UNKNOWN),
    ends: true,
    varies: true,
    fix: HAZARDS['bc-date'].fix,
    evidence: FILES.clickhouseMerge,
  });
}

export const UNREADABLE_YEAR: Quirk = {
  ...LONG_YEAR_SENT,
  message:
    'In CDC a year after 9999 arrives as NULL does, except that one like 202401 is misread as a year and a month.',
  becomes: (value) => (/^\d{4}(?:0\d|1[0-2])-/.test(value) ? UNKNOWN : null),
  ends: true,
};

/** The array's join turns these NULLs into 1970-01-01. */
const UNREADABLE_ELEMENT = {
  becomes: null,
  message: 'In CDC such an element arrives as 1970-01-01, and an array that holds nothing else arrives empty.',
};

const DATE_ARRAYS_IN_CDC: readonly Entry[] = [
  { ...UNREADABLE_ELEMENT, ...BC_DATE_SENT, values: whenBeforeYear0 },
  { ...UNREADABLE_ELEMENT, ...LONG_YEAR_SENT },
  { step: ({ to }) => clampedToDate(base('date'), destinationOf(to).evidence, AS_TIMESTAMPS) },
];

const PARSED_IN_CDC: readonly Entry[] = [{ step: misreadBcDate }, UNREADABLE_YEAR, ...CLAMPS];

export const INTO_CLICKHOUSE: readonly Entry[] = [
  { phase: 'snapshot', element: false, at: FILES.avro, quirks: CLAMPS },
  { phase: 'snapshot', element: true, types: TIMESTAMPS, at: FILES.avro, quirks: TIMESTAMP_ARRAYS_IN_SNAPSHOT },
  { phase: 'cdc', into: /^Date$/, at: FILES.clickhouseMerge, quirks: DATE_ARRAYS_IN_CDC },
  { phase: 'cdc', into: /^Date(?:32|Time)/, at: FILES.clickhouseMerge, quirks: PARSED_IN_CDC },
  { print: (value, { type }) => plainValue(type, value) },
];
