import { clampedToDate, WHEN_PAST_DATE } from '../../../destinations/clickhouse-dates';
import { dateField } from '../../../destinations/elasticsearch';
import { destinationOf } from '../../../destinations/registry';
import { goTime } from '../../../encodings/pgx';
import { plainValue } from '../../../model/plain';
import { dateFromDays, epochDays, isoDate, parseMoment, toIso } from '../../../model/text/datetime';
import { base } from '../../../model/types';
import { momentOf, whenBefore } from '../../../rules/conditions';
import type { Context } from '../../../rules/context';
import { CLAMPED } from '../../../rules/hazard-rule';
import { type Entry, KEPT } from '../../../rules/quirks';
import { REFUSED, UNKNOWN, unlessReplaced } from '../../../rules/rule';
import { DATES, TIMESTAMPS } from '../../../rules/type-pattern';
import { FILES } from '../evidence';
import { BIGQUERY, CLICKHOUSE, ELASTICSEARCH, POSTGRES, SNOWFLAKE } from '../types';
import { isRequired, LOADED_FROM_AVRO, maySendNull, REFUSAL_INFERRED, writtenAt } from './shared';

function inPlaceOfInfinity(context: Context): string | null {
  const { to, element, type } = context;
  return maySendNull(context) ? null : momentOf(type, to === 'clickhouse' && !element ? '1970-01-01' : '0001-01-01');
}

const nullOrYear1 = (context: Context): string | null =>
  isRequired(context) ? momentOf(context.type, '0001-01-01') : null;

/** Go's formats, and most destinations, have only the years 1 to 9999. */
const OUT_OF_RANGE: readonly Entry[] = [
  {
    hazard: 'bc-date',
    to: ELASTICSEARCH,
    // Go's JSON takes the year 0, which is 1 BC.
    values: ({ type }) => whenBefore(type, 0, '0044-03-15 BC'),
    becomes: REFUSED,
    at: FILES.elasticsearch,
  },
  { hazard: 'bc-date', phase: 'snapshot', to: ['postgres', 'clickhouse'], becomes: KEPT },
  { hazard: 'bc-date', phase: 'snapshot', to: BIGQUERY, element: false, substitute: nullOrYear1 },
  { hazard: 'bc-date', phase: 'cdc', to: POSTGRES, becomes: REFUSED },
  { hazard: 'bc-date', phase: 'cdc', to: BIGQUERY, becomes: REFUSED, unconfirmed: REFUSAL_INFERRED },
  { hazard: 'bc-date', id: 'bc-date-sent', becomes: UNKNOWN, also: 'PeerDB sends them on to {destination}.' },

  { hazard: 'year-past-9999', phase: 'cdc', types: TIMESTAMPS, element: true, becomes: REFUSED },
  { hazard: 'year-past-9999', phase: 'cdc', types: TIMESTAMPS, becomes: null, at: FILES.stream },
  { hazard: 'year-past-9999', to: ELASTICSEARCH, becomes: REFUSED, at: FILES.elasticsearch },
  { hazard: 'year-past-9999', to: POSTGRES, becomes: KEPT },
  { hazard: 'year-past-9999', phase: 'snapshot', to: CLICKHOUSE, becomes: KEPT },
  { hazard: 'year-past-9999', phase: 'snapshot', to: BIGQUERY, element: false, substitute: nullOrYear1 },
  {
    hazard: 'year-past-9999',
    id: 'year-past-9999-sent',
    becomes: UNKNOWN,
    also: 'PeerDB sends them on to {destination}.',
  },
];

const AS_TIMESTAMPS = { text: 'Replicate the dates as a timestamp[], which holds 1900 to 2299, or as a text[].' };

/** A snapshot loads day counts from Avro, of which a Date keeps the low 16 bits. */
const WRAPPED = {
  becomes: (value: string) => isoDate(dateFromDays(epochDays(parseMoment(value)) & 0xffff)),
  ends: true,
  fix: AS_TIMESTAMPS,
  unconfirmed: LOADED_FROM_AVRO,
};

/** A snapshot leaves timestamps in an array alone. ClickHouse keeps their counts, but shows them within its range. */
const SHOWN_CLAMPED = {
  types: TIMESTAMPS,
  ends: true,
  fix: { text: 'Only toUnixTimestamp64Micro gives the true time, so keep such times out of arrays.' },
  unconfirmed: LOADED_FROM_AVRO,
};

const ELEMENTS_FROM_AVRO: readonly Entry[] = [
  {
    ...SHOWN_CLAMPED,
    hazard: 'early-year',
    limit: 1900,
    id: 'timestamp-array-before-1900',
    message: 'After the snapshot, an element before 1900 reads as the first second of 1900.',
    becomes: (value, { type }) => momentOf(type, '1900-01-01', `00:00:00${parseMoment(value).clock.slice(8)}`),
  },
  {
    ...SHOWN_CLAMPED,
    hazard: 'late-year',
    limit: 2299,
    id: 'timestamp-array-after-2299',
    message: 'After the snapshot, an element after 2299 reads as a time in the last hour of 2299.',
    becomes: (value, { type }) => momentOf(type, '2299-12-31', `23${parseMoment(value).clock.slice(2)}`),
  },
  {
    ...WRAPPED,
    hazard: 'early-year',
    limit: 1970,
    id: 'date-array-before-1970',
    message: 'An Array(Date) starts in 1970, and in the snapshot an earlier date wraps around to another one.',
  },
  {
    ...WRAPPED,
    hazard: 'late-year',
    limit: 2149,
    values: WHEN_PAST_DATE,
    id: 'date-array-after-2149',
    message: 'An Array(Date) ends on 2149-06-06, and in the snapshot a later date wraps around to another one.',
  },
];

const CLICKHOUSE_RANGE: readonly Entry[] = [
  {
    phase: 'snapshot',
    element: true,
    at: { kind: 'engine', label: 'Measured by loading Avro into a real ClickHouse 26.5' },
    quirks: ELEMENTS_FROM_AVRO,
  },
  {
    phase: 'cdc',
    into: /^Date$/,
    step: ({ to }) => clampedToDate(base('date'), destinationOf(to).evidence, AS_TIMESTAMPS),
  },
  {
    into: /^Date(?:32|Time)/,
    at: ({ phase }) => (phase === 'cdc' ? FILES.clickhouseMerge : FILES.avro),
    quirks: [
      {
        hazard: 'early-year',
        limit: 1900,
        id: 'before-1900',
        title: 'Dates before 1900 are clamped',
        becomes: CLAMPED,
      },
      {
        hazard: 'late-year',
        limit: 2299,
        id: 'after-2299',
        title: 'A year-9999 “never” becomes 2299',
        becomes: CLAMPED,
      },
    ],
  },
];

export const DATES_AND_TIMESTAMPS: Entry = {
  types: DATES,
  quirks: [
    { hazard: 'infinite-date', substitute: inPlaceOfInfinity },
    { at: writtenAt, quirks: OUT_OF_RANGE },
    { to: CLICKHOUSE, quirks: CLICKHOUSE_RANGE },
    { to: ELASTICSEARCH, types: 'date', print: (value) => `${toIso(value)}T00:00:00Z`, last: true },
    { to: ELASTICSEARCH, step: ({ type }) => type.kind === 'base' && unlessReplaced(dateField(type)) },
    { to: ELASTICSEARCH, print: (value) => toIso(value, 'Z'), last: true },
    { to: SNOWFLAKE, types: TIMESTAMPS, element: true, phase: 'cdc', print: (value) => toIso(value, 'Z'), last: true },
    { to: SNOWFLAKE, types: TIMESTAMPS, element: true, print: goTime, last: true },
    { print: (value, { type }) => plainValue(type, value), last: true },
  ],
};
