import { DRIVER_WRAPS_DATES } from '../../../encodings/clickhouse-go';
import { timeInUtc } from '../../../encodings/debezium';
import { whenYearIsNegative } from '../../../encodings/go';
import { DRIVER_REFUSES_TIMES } from '../../../encodings/mysql-go';
import { DRIVER_CLAMPS_BC_DATES } from '../../../encodings/sqlserver-go';
import { bcExamples } from '../../../rules/conditions';
import { CUT } from '../../../rules/hazard-rule';
import type { Affected } from '../../../rules/hazards/hazard';
import { microDuration } from '../../../rules/hazards/times';
import type { Entry, Quirk } from '../../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import { FILES } from '../evidence';
import { AS_STAGED } from '../targets';
import { STORED_AS_TEXT } from './text-columns';

const TAKEN_AS_UTC = {
  hazard: 'other-form',
  id: 'forced-utc',
  types: 'timestamp',
  title: 'A timestamp is taken to be in UTC',
  fix: { text: 'Read it in UTC to get the source’s date and time.' },
} as const;

/** Go prints 1 BC as the year 0000, which it reads again. Earlier years get a minus sign, which it does not. */
const BEFORE_1_BC: Quirk = { hazard: 'bc-date', narrow: true, values: whenYearIsNegative, becomes: REFUSED };

const DATES: readonly Entry[] = [
  { hazard: 'infinite-date', id: 'infinity-refused', becomes: REFUSED, at: FILES.readerTimes },
  { hazard: 'year-past-9999', types: 'date', becomes: null, at: FILES.dates },
  { hazard: 'year-past-9999', types: 'timestamp', becomes: null, at: FILES.timestamps },
  { hazard: 'year-past-9999', becomes: null, at: FILES.times },
  { hazard: 'bc-date', id: 'bc-timestamp', types: 'timestamptz', becomes: null, at: FILES.times },
  {
    ...TAKEN_AS_UTC,
    settings: { forceUTCTimezone: 'true' },
    message: 'With forceUTCTimezone, a timestamp without a zone arrives as that time in UTC.',
    at: FILES.timestamps,
  },
  {
    ...TAKEN_AS_UTC,
    to: ['parquet'],
    message: 'Artie marks every timestamp in Parquet as UTC, so one without a zone arrives as that time in UTC.',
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
  { ...BEFORE_1_BC, types: 'date', if: ({ to }) => to !== 'mysql', at: FILES.dates },
  { ...BEFORE_1_BC, types: 'timestamp', to: ['motherduck'], at: FILES.motherduck },
  {
    hazard: 'bc-date',
    id: 'early-year',
    to: AS_STAGED,
    onLoad: true,
    title: 'Very early years may not load',
    values: ({ type }) => ({ witness: bcExamples(type) }),
    becomes: UNKNOWN,
    at: FILES.staging,
  },
  DRIVER_WRAPS_DATES,
  DRIVER_CLAMPS_BC_DATES,
  DRIVER_REFUSES_TIMES,
];

/** The values that none of Artie's three layouts prints back exactly. */
const UNREADABLE_TIMETZ: Affected = {
  witness: '14:07:09+05:30',
  when: (value) => !/^(?!24)[\d:]{8}(?:\.(?:\d{3}){1,2})?[+-]\d\d$/.test(value),
  predicate(column) {
    const part = (field: string): string => `date_part('${field}', ${column})::int`;
    const micros = `${part('microseconds')} % 1000000`;
    const otherDigits = `${micros} % 10 = 0 AND (${micros} % 1000 <> 0 OR ${micros} <> 0 AND ${micros} % 10000 = 0)`;
    return `(${part('hour')} = 24 OR ${part('timezone')} % 3600 <> 0 OR ${otherDigits})`;
  },
};

const TIMES_OF_DAY: readonly Entry[] = [
  {
    id: 'time-with-zone-stops',
    types: 'timetz',
    to: ['mysql'],
    last: true,
    title: 'Times with a zone stop the load',
    message: 'Artie puts a timetz on a day in the year 0, which MySQL’s Go driver refuses.',
    becomes: REFUSED,
    at: FILES.boundValues,
  },
  {
    id: 'midnight-stops',
    types: 'time',
    to: ['mysql'],
    reach: 'ordinary',
    title: 'A time of midnight stops the load',
    message: 'Artie puts a time on 1970-01-01. At midnight the driver sends only that date, which MySQL refuses.',
    values: {
      witness: '00:00:00',
      // Reader has cut the time to milliseconds by then.
      when: (value) => value < '00:00:00.001' || value === '24:00:00',
      predicate: (column) => `${column} NOT BETWEEN '00:00:00.001' AND '23:59:59.999999'`,
    },
    becomes: REFUSED,
    at: FILES.boundValues,
  },
  {
    id: 'timetz-refused',
    types: 'timetz',
    prominent: true,
    title: 'Some times with a zone are refused',
    message:
      'Artie stops unless a timetz is before 24:00, has a whole-hour offset, and prints 0, 3 or 6 fraction digits.',
    values: UNREADABLE_TIMETZ,
    becomes: REFUSED,
  },
  { hazard: 'timetz-offset' },
  { types: 'timetz', print: timeInUtc },
  { hazard: 'time-24', becomes: '00:00:00', ends: false },
  { hazard: 'seconds-cut', types: 'time', limit: 3, becomes: CUT, at: FILES.readerValues },
  { hazard: 'seconds-cut', to: ['parquet'], limit: 3, becomes: CUT, at: FILES.parquet },
  { types: 'timetz', quirks: [STORED_AS_TEXT], last: true },
];

const INTERVALS: readonly Entry[] = [
  { hazard: 'infinite-interval', becomes: REFUSED, at: FILES.readerParse },
  // Reader's check for an overflow itself overflows whenever both parts are negative.
  { hazard: 'negative-interval', id: 'negative-interval', becomes: REFUSED },
  { hazard: 'interval-overflow', id: 'interval-overflow', becomes: REFUSED },
  { hazard: 'interval-months', also: 'Artie counts 30.4375 days.' },
  {
    hazard: 'time-as-number',
    id: 'interval-as-integer',
    message: 'An interval arrives as a count of microseconds.',
    becomes: (value) => String(microDuration(value)),
  },
];

export const TIMES: readonly Entry[] = [
  ...DATES,
  { at: FILES.times, quirks: TIMES_OF_DAY },
  { types: 'interval', at: FILES.readerValues, quirks: INTERVALS, last: true },
];
