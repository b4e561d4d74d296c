import { clampedTo1900s } from '../../../destinations/clickhouse-dates';
import * as clickhouse from '../../../destinations/clickhouse-loading';
import { dateField } from '../../../destinations/elasticsearch';
import { goTime, goZeroTime, whenYearIsNegative } from '../../../encodings/go';
import { toIso } from '../../../model/text/datetime';
import type { Evidence } from '../../../rules/cause';
import { momentOf } from '../../../rules/conditions';
import type { Context } from '../../../rules/context';
import type { Affected } from '../../../rules/hazards/hazard';
import { type Entry, KEPT, PLAIN, type Quirk } from '../../../rules/quirks';
import { REFUSED, UNKNOWN, unlessReplaced } from '../../../rules/rule';
import { TIMESTAMPS } from '../../../rules/type-pattern';
import { FILES } from '../evidence';
import { BIGQUERY, CLICKHOUSE, ELASTICSEARCH, POSTGRES, SNOWFLAKE, WAREHOUSES } from '../types';
import { isRequired, maySendNull, REFUSAL_INFERRED, writtenAt } from './shared';

const AS_YEAR_1 = {
  ...clickhouse.NOT_A_DATE,
  message: 'PeerDB sends such an element as 0001-01-01, which an Array(Date) refuses.',
};

/** The snapshot clamps no date in an array. These come before the quirks that would replace an element. */
export const CLICKHOUSE_DATE_ARRAYS: readonly Entry[] = [
  { ...AS_YEAR_1, hazard: 'null-element' },
  { ...AS_YEAR_1, hazard: 'infinite-date' },
  ...clickhouse.DATE_ELEMENTS_FROM_AVRO,
];

const clamped = (at: Evidence): Entry => ({
  step: ({ type }) => type.kind === 'base' && clampedTo1900s(type, 'peerdb', at),
});

const INTO_CLICKHOUSE: readonly Entry[] = [
  { phase: 'snapshot', element: false, ...clamped(FILES.avro) },
  {
    phase: 'snapshot',
    element: true,
    types: TIMESTAMPS,
    at: FILES.avro,
    quirks: clickhouse.TIMESTAMP_ELEMENTS_FROM_AVRO,
  },
  { phase: 'cdc', into: /^Date$/, quirks: clickhouse.DATE_ELEMENTS_FROM_JSON },
  { phase: 'cdc', into: /^Date(?:32|Time)/, quirks: [...clickhouse.BEST_EFFORT_DATES, clamped(FILES.clickhouseMerge)] },
  PLAIN,
];

function inPlaceOfInfinity(context: Context): string | null {
  if (maySendNull(context)) return null;
  return context.to === 'clickhouse' && !context.element ? momentOf(context.type, '1970-01-01') : goZeroTime(context);
}

const nullOrYear1 = (context: Context): string | null => (isRequired(context) ? goZeroTime(context) : null);

const NOT_IN_JSON = { hazard: 'bc-date', values: whenYearIsNegative, becomes: REFUSED } as const;
const SENT_ON = { becomes: UNKNOWN, onLoad: true, also: 'PeerDB sends them on to {destination}.' } as const;

const TIMESTAMPS_IN_CDC: readonly Entry[] = [
  { ...NOT_IN_JSON, element: true, to: ['clickhouse', ...WAREHOUSES], narrow: true, at: FILES.staging },
  // The driver cannot read a timestamp's text if its year has five digits.
  { hazard: 'year-past-9999', element: true, becomes: REFUSED },
  { hazard: 'year-past-9999', becomes: null },
];

const BC_IN_BIGQUERY_MERGE: Quirk = {
  hazard: 'bc-date',
  phase: 'cdc',
  to: BIGQUERY,
  becomes: REFUSED,
  onLoad: true,
  unconfirmed: REFUSAL_INFERRED,
};

const inYearZero = ({ type }: Context): Partial<Affected> => ({ witness: momentOf(type, '0001-03-15 BC', '05:30:45') });

/** Go's formats, and most destinations, have only the years 1 to 9999. */
const OUT_OF_RANGE: readonly Entry[] = [
  { ...NOT_IN_JSON, to: ELASTICSEARCH, at: FILES.elasticsearch },
  { hazard: 'bc-date', phase: 'snapshot', to: POSTGRES, becomes: KEPT },
  { hazard: 'bc-date', phase: 'snapshot', to: BIGQUERY, element: false, substitute: nullOrYear1 },
  { hazard: 'bc-date', phase: 'cdc', to: POSTGRES, becomes: REFUSED },
  // Of the timestamps in an array, only those of 1 BC get this far.
  { ...BC_IN_BIGQUERY_MERGE, types: TIMESTAMPS, element: true, id: 'year-zero-stops', values: inYearZero },
  BC_IN_BIGQUERY_MERGE,
  {
    ...clickhouse.BC_DATE_SENT,
    ...SENT_ON,
    values: ({ type }) => ({
      witness: ['0044-03-15 BC', '0001-03-15 BC'].map((day) => momentOf(type, day, '05:30:45')),
    }),
  },
  { hazard: 'year-past-9999', to: ELASTICSEARCH, becomes: REFUSED, at: FILES.elasticsearch },
  { hazard: 'year-past-9999', to: POSTGRES, becomes: KEPT },
  { hazard: 'year-past-9999', phase: 'snapshot', to: BIGQUERY, element: false, substitute: nullOrYear1 },
  { ...clickhouse.LONG_YEAR_SENT, ...SENT_ON },
];

export const DATES_AND_TIMESTAMPS: readonly Entry[] = [
  { hazard: 'infinite-date', substitute: inPlaceOfInfinity },
  { phase: 'cdc', types: TIMESTAMPS, at: FILES.stream, quirks: TIMESTAMPS_IN_CDC },
  { to: CLICKHOUSE, at: FILES.clickhouseMerge, quirks: INTO_CLICKHOUSE },
  { at: writtenAt, quirks: OUT_OF_RANGE },
  { to: ELASTICSEARCH, types: 'date', print: (value) => `${toIso(value)}T00:00:00Z`, last: true },
  { to: ELASTICSEARCH, step: ({ type }) => type.kind === 'base' && unlessReplaced(dateField(type)) },
  { to: ELASTICSEARCH, print: (value) => toIso(value, 'Z'), last: true },
  { to: SNOWFLAKE, types: TIMESTAMPS, element: true, phase: 'cdc', print: (value) => toIso(value, 'Z'), last: true },
  { to: SNOWFLAKE, types: TIMESTAMPS, element: true, print: goTime, last: true },
  PLAIN,
];
