import { CLAMPED_TO_RANGE } from '../../../destinations/clickhouse-dates';
import * as clickhouse from '../../../destinations/clickhouse-loading';
import { dateField } from '../../../destinations/elasticsearch';
import { goTime, goZeroTime, whenYearIsNegative } from '../../../encodings/go';
import { toIso } from '../../../model/text/datetime';
import { bcExamples, momentOf } from '../../../rules/conditions';
import type { Context } from '../../../rules/context';
import { type Entry, PLAIN, type Quirk } from '../../../rules/quirks';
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

const INTO_CLICKHOUSE: readonly Entry[] = [
  { phase: 'snapshot', element: false, at: FILES.avro, quirks: CLAMPED_TO_RANGE },
  {
    phase: 'snapshot',
    element: true,
    types: TIMESTAMPS,
    at: FILES.avro,
    quirks: clickhouse.TIMESTAMP_ELEMENTS_FROM_AVRO,
  },
  { phase: 'cdc', into: /^Date$/, quirks: clickhouse.DATE_ELEMENTS_FROM_JSON },
  { phase: 'cdc', into: /^Date(?:32|Time)/, quirks: [...clickhouse.BEST_EFFORT_DATES, ...CLAMPED_TO_RANGE] },
];

const NOT_IN_JSON: Quirk = { hazard: 'bc-date', values: whenYearIsNegative, becomes: REFUSED };

const INTO_ELASTICSEARCH: readonly Entry[] = [
  NOT_IN_JSON,
  { hazard: 'year-past-9999', becomes: REFUSED },
  { types: 'date', print: (value) => `${toIso(value)}T00:00:00Z`, last: true },
  { step: ({ type }) => type.kind === 'base' && unlessReplaced(dateField(type)) },
  { print: (value) => toIso(value, 'Z'), last: true },
];

const inYearsBc: Quirk['values'] = ({ type }) => ({ witness: bcExamples(type) });
const nullOrYear1 = (context: Context): string | null => (isRequired(context) ? goZeroTime(context) : null);

const BC_IN_MERGE: Quirk = {
  hazard: 'bc-date',
  phase: 'cdc',
  becomes: REFUSED,
  onLoad: true,
  unconfirmed: REFUSAL_INFERRED,
};

const INTO_BIGQUERY: readonly Entry[] = [
  { hazard: 'bc-date', phase: 'snapshot', element: false, substitute: nullOrYear1 },
  // Of the timestamps in an array, only those of 1 BC get this far.
  { ...BC_IN_MERGE, types: TIMESTAMPS, element: true, id: 'year-zero-stops', values: inYearsBc },
  BC_IN_MERGE,
  { hazard: 'year-past-9999', phase: 'snapshot', element: false, substitute: nullOrYear1 },
];

const SENT_ON = { becomes: UNKNOWN, onLoad: true, also: 'PeerDB sends them on to {destination}.' } as const;

const INTO_WAREHOUSES: readonly Entry[] = [
  { to: BIGQUERY, quirks: INTO_BIGQUERY },
  { ...clickhouse.BC_DATE_SENT, ...SENT_ON, values: inYearsBc },
  { ...clickhouse.LONG_YEAR_SENT, ...SENT_ON },
  { to: SNOWFLAKE, types: TIMESTAMPS, element: true, phase: 'cdc', print: (value) => toIso(value, 'Z'), last: true },
  { to: SNOWFLAKE, types: TIMESTAMPS, element: true, print: goTime, last: true },
];

function inPlaceOfInfinity(context: Context): string | null {
  if (maySendNull(context)) return null;
  return context.to === 'clickhouse' && !context.element ? momentOf(context.type, '1970-01-01') : goZeroTime(context);
}

const TIMESTAMPS_IN_CDC: readonly Entry[] = [
  { ...NOT_IN_JSON, element: true, to: ['clickhouse', ...WAREHOUSES], narrow: true, at: FILES.staging },
  // The driver cannot read a timestamp's text if its year has five digits.
  { hazard: 'year-past-9999', element: true, becomes: REFUSED },
  { hazard: 'year-past-9999', becomes: null },
];

export const DATES_AND_TIMESTAMPS: readonly Entry[] = [
  { hazard: 'infinite-date', substitute: inPlaceOfInfinity },
  { phase: 'cdc', types: TIMESTAMPS, at: FILES.stream, quirks: TIMESTAMPS_IN_CDC },
  { to: CLICKHOUSE, at: FILES.clickhouseMerge, quirks: INTO_CLICKHOUSE },
  { to: ELASTICSEARCH, at: FILES.elasticsearch, quirks: INTO_ELASTICSEARCH },
  { to: WAREHOUSES, at: writtenAt, quirks: INTO_WAREHOUSES },
  { to: POSTGRES, hazard: 'bc-date', phase: 'cdc', becomes: REFUSED, at: FILES.staging },
  PLAIN,
];
