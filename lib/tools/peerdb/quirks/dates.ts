import { dateField } from '../../../destinations/elasticsearch';
import { goTime } from '../../../encodings/pgx';
import { plainValue } from '../../../model/plain';
import { toIso } from '../../../model/text/datetime';
import { momentOf } from '../../../rules/conditions';
import type { Context } from '../../../rules/context';
import { hazardRule } from '../../../rules/hazard-rule';
import { type Entry, KEPT } from '../../../rules/quirks';
import { REFUSED, type Step, UNKNOWN, unlessReplaced } from '../../../rules/rule';
import { DATES, TIMESTAMPS } from '../../../rules/type-pattern';
import { FILES } from '../evidence';
import { BIGQUERY, CLICKHOUSE, ELASTICSEARCH, POSTGRES, SNOWFLAKE } from '../types';
import { BC_DATE_SENT, INTO_CLICKHOUSE, LONG_YEAR_SENT, whenBeforeYear0 } from './clickhouse-dates';
import { isRequired, maySendNull, REFUSAL_INFERRED, writtenAt } from './shared';

function inPlaceOfInfinity(context: Context): string | null {
  const { to, element, type } = context;
  return maySendNull(context) ? null : momentOf(type, to === 'clickhouse' && !element ? '1970-01-01' : '0001-01-01');
}

const nullOrYear1 = (context: Context): string | null =>
  isRequired(context) ? momentOf(context.type, '0001-01-01') : null;

/** Go's JSON refuses a negative year. This is no quirk, so that a later one can cover 1 BC. */
const notStaged = (context: Context): Step =>
  hazardRule({
    hazard: 'bc-date',
    owner: 'peerdb',
    type: context.type,
    values: whenBeforeYear0(context),
    becomes: REFUSED,
    at: FILES.staging,
  });

const UNREADABLE_IN_CDC: readonly Entry[] = [
  { element: true, to: ['clickhouse', 'snowflake'], step: notStaged },
  // The driver cannot read a timestamp's text if its year has five digits.
  { hazard: 'year-past-9999', element: true, becomes: REFUSED },
  { hazard: 'year-past-9999', becomes: null },
];

/** Go's formats, and most destinations, have only the years 1 to 9999. */
const OUT_OF_RANGE: readonly Entry[] = [
  {
    hazard: 'bc-date',
    to: ELASTICSEARCH,
    values: whenBeforeYear0,
    becomes: REFUSED,
    at: FILES.elasticsearch,
  },
  { hazard: 'bc-date', phase: 'snapshot', to: POSTGRES, becomes: KEPT },
  { hazard: 'bc-date', phase: 'snapshot', to: BIGQUERY, element: false, substitute: nullOrYear1 },
  { hazard: 'bc-date', phase: 'cdc', to: POSTGRES, becomes: REFUSED },
  { hazard: 'bc-date', phase: 'cdc', to: BIGQUERY, becomes: REFUSED, unconfirmed: REFUSAL_INFERRED },
  {
    ...BC_DATE_SENT,
    values: ({ type }) => ({
      witness: ['0044-03-15 BC', '0001-03-15 BC'].map((day) => momentOf(type, day, '05:30:45')),
    }),
    becomes: UNKNOWN,
    also: 'PeerDB sends them on to {destination}.',
  },

  { hazard: 'year-past-9999', to: ELASTICSEARCH, becomes: REFUSED, at: FILES.elasticsearch },
  { hazard: 'year-past-9999', to: POSTGRES, becomes: KEPT },
  { hazard: 'year-past-9999', phase: 'snapshot', to: BIGQUERY, element: false, substitute: nullOrYear1 },
  { ...LONG_YEAR_SENT, becomes: UNKNOWN, also: 'PeerDB sends them on to {destination}.' },
];

export const DATES_AND_TIMESTAMPS: Entry = {
  types: DATES,
  quirks: [
    { hazard: 'infinite-date', substitute: inPlaceOfInfinity },
    { phase: 'cdc', types: TIMESTAMPS, at: FILES.stream, quirks: UNREADABLE_IN_CDC },
    { to: CLICKHOUSE, quirks: INTO_CLICKHOUSE, last: true },
    { at: writtenAt, quirks: OUT_OF_RANGE },
    { to: ELASTICSEARCH, types: 'date', print: (value) => `${toIso(value)}T00:00:00Z`, last: true },
    { to: ELASTICSEARCH, step: ({ type }) => type.kind === 'base' && unlessReplaced(dateField(type)) },
    { to: ELASTICSEARCH, print: (value) => toIso(value, 'Z'), last: true },
    { to: SNOWFLAKE, types: TIMESTAMPS, element: true, phase: 'cdc', print: (value) => toIso(value, 'Z'), last: true },
    { to: SNOWFLAKE, types: TIMESTAMPS, element: true, print: goTime, last: true },
    { print: (value, { type }) => plainValue(type, value), last: true },
  ],
};
