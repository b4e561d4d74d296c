import { DRIVER_WRAPS_DATES } from '../../../encodings/clickhouse-go';
import { timeInUtc } from '../../../encodings/debezium';
import { CUT } from '../../../rules/hazard-rule';
import { REPLICATE_AS_TEXT } from '../../../rules/hazards/hazard';
import { microDuration } from '../../../rules/hazards/times';
import type { Entry } from '../../../rules/quirks';
import { REFUSED, rule, UNKNOWN } from '../../../rules/rule';
import { FILES } from '../evidence';
import { STAGED } from '../targets';
import { STORED_AS_TEXT } from './numbers';

const EARLY_YEAR = {
  id: 'early-year',
  title: 'Very early years may not load',
  becomes: UNKNOWN,
  at: FILES.staging,
} as const;
const MILLISECONDS = { hazard: 'seconds-cut', limit: 3, becomes: CUT } as const;

const DATES: readonly Entry[] = [
  { hazard: 'infinite-date', id: 'infinity-refused', becomes: REFUSED, at: FILES.readerTimes },
  { hazard: 'year-past-9999', types: 'date', becomes: null, at: FILES.dates },
  { hazard: 'year-past-9999', types: 'timestamp', becomes: null, at: FILES.timestamps },
  { hazard: 'year-past-9999', becomes: null, at: FILES.times },
  { hazard: 'bc-date', id: 'bc-timestamp', types: 'timestamptz', becomes: null, at: FILES.times },
  {
    hazard: 'other-form',
    id: 'forced-utc',
    types: 'timestamp',
    settings: { forceUTCTimezone: 'true' },
    title: 'A timestamp is taken to be in UTC',
    message: 'With forceUTCTimezone, a timestamp without a zone arrives as that time in UTC.',
    fix: { text: 'Read it in UTC to get the source’s date and time.' },
    at: FILES.timestamps,
  },
  {
    hazard: 'other-form',
    id: 'forced-utc',
    types: 'timestamp',
    to: ['parquet'],
    title: 'A timestamp is taken to be in UTC',
    message: 'Artie marks every timestamp in Parquet as UTC, so one without a zone arrives as that time in UTC.',
    fix: { text: 'Read it in UTC to get the source’s date and time.' },
    at: FILES.parquet,
  },
  {
    hazard: 'other-form',
    id: 'instant-without-zone',
    types: 'timestamptz',
    to: ['mysql'],
    title: 'The column has no time zone',
    message: 'A DATETIME has no time zone, so the value arrives as its date and time in UTC.',
    fix: { text: 'Read it as UTC.' },
    at: FILES.timestamps,
  },
  {
    hazard: 'bc-date',
    types: 'date',
    to: ['postgres', 'clickhouse', 'parquet'],
    // Go prints 1 BC as the year 0000, which is read again. Earlier years get a minus sign, which is not.
    values: {
      when: (value) => value.endsWith(' BC') && !value.startsWith('0001'),
      predicate: (column) => `${column} < '0001-01-01 BC'`,
    },
    becomes: REFUSED,
    at: FILES.dates,
  },
  { ...EARLY_YEAR, hazard: 'bc-date', to: [...STAGED, 'motherduck'] },
  { ...EARLY_YEAR, hazard: 'early-year', to: ['mysql'], limit: 1000 },
  DRIVER_WRAPS_DATES,
];

/** The spellings that one of Artie's three layouts prints back exactly. */
const READABLE_TIMETZ = '^(?!24)[0-9:]{8}([.]([0-9]{3}){1,2})?[+-][0-9]{2}$';
const readableTimetz = new RegExp(READABLE_TIMETZ);

const STOPS = { verdict: 'fails', reach: 'edge', becomes: REFUSED, fix: REPLICATE_AS_TEXT } as const;

const TIMETZ_REFUSED = rule({
  ...STOPS,
  id: 'artie.timetz-refused',
  title: 'Some times with a zone are refused',
  prominent: true,
  message:
    'Artie stops unless a timetz is before 24:00, has a whole-hour offset, and prints 0, 3 or 6 fraction digits.',
  witness: '14:07:09+05:30',
  when: (value) => !readableTimetz.test(value),
  predicate: (column) => `${column}::text !~ '${READABLE_TIMETZ}'`,
  evidence: FILES.times,
});

export const TIMES: readonly Entry[] = [
  ...DATES,
  { types: 'timetz', step: TIMETZ_REFUSED },
  { hazard: 'timetz-offset', at: FILES.times },
  { types: 'timetz', print: timeInUtc },
  {
    hazard: 'time-24',
    becomes: '00:00:00',
    ends: false,
    at: FILES.times,
  },
  { ...MILLISECONDS, types: 'time', at: FILES.readerValues },
  { ...MILLISECONDS, to: ['parquet'], at: FILES.parquet },
  { types: 'timetz', quirks: [STORED_AS_TEXT], last: true },
  {
    types: 'interval',
    at: FILES.readerValues,
    quirks: [
      { hazard: 'infinite-interval', id: 'infinite-value', becomes: UNKNOWN },
      { hazard: 'negative-interval', id: 'negative-interval', becomes: REFUSED },
      { hazard: 'interval-overflow', id: 'interval-overflow', becomes: REFUSED },
      { hazard: 'interval-months', also: 'Artie counts 30.4375 days.' },
      {
        hazard: 'time-as-number',
        id: 'interval-as-integer',
        message: 'An interval arrives as a count of microseconds.',
        becomes: (value) => String(microDuration(value)),
      },
    ],
    last: true,
  },
];
