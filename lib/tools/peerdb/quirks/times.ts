import { clockMicros, formatClock, MICROS_PER_DAY, parseInterval } from '../../../model/text/datetime';
import { ON_1970_01_01 } from '../../../rules/hazard-rule';
import { HAZARDS } from '../../../rules/hazards';
import { whenMatches } from '../../../rules/hazards/hazard';
import { utcMicros, whenOutsideUtcDay } from '../../../rules/hazards/times';
import type { Entry } from '../../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import { FILES } from '../evidence';
import { USE_TYPE_SYSTEM_PG } from '../settings';
import { ELASTICSEARCH, POSTGRES, SNOWFLAKE, WAREHOUSES } from '../types';
import { REFUSAL_INFERRED, writtenAt } from './shared';

const LAST_MICROSECOND = '23:59:59.999999';

/** PeerDB subtracts the offset and does not wrap: 01:00+03 is -2 hours. */
const CROSSING_MIDNIGHT: readonly Entry[] = [
  {
    hazard: 'timetz-unwrapped',
    into: /^DateTime64/,
    message: 'A time that falls on another day in UTC arrives on the day before or after 1970-01-01.',
  },
  { hazard: 'timetz-unwrapped', to: ['clickhouse', 'elasticsearch'] },
  {
    hazard: 'timetz-unwrapped',
    phase: 'snapshot',
    to: SNOWFLAKE,
    message: `A time that falls on another day in UTC is clamped to 00:00:00 or ${LAST_MICROSECOND}.`,
    becomes: (value) => `${utcMicros(value) < 0n ? '00:00:00' : LAST_MICROSECOND}+00`,
    ends: true,
  },
  { hazard: 'timetz-unwrapped', phase: 'snapshot', id: 'timetz-unwrapped-sent', becomes: UNKNOWN, onLoad: true },
  // Postgres alone reads 24:00:00.
  { hazard: 'timetz-unwrapped', to: POSTGRES, values: whenOutsideUtcDay(MICROS_PER_DAY), becomes: REFUSED },
  { hazard: 'timetz-unwrapped', becomes: REFUSED, onLoad: true, unconfirmed: REFUSAL_INFERRED },
];

const TIMETZ: readonly Entry[] = [
  {
    phase: 'snapshot',
    to: POSTGRES,
    id: 'timetz-refused',
    title: 'A timetz stops the snapshot',
    message: 'The snapshot sends a timetz as a time without an offset, and Postgres’s COPY fails on it.',
    becomes: REFUSED,
    fix: USE_TYPE_SYSTEM_PG,
    at: FILES.postgresCopy,
    last: true,
  },
  {
    id: 'timetz-unreadable',
    title: 'Some times with an offset stop the load',
    message: 'PeerDB cannot parse a timetz of 24:00:00, or one whose offset has seconds.',
    values: whenMatches('24:00:00+00', '^24|[+-][0-9]{2}:[0-9]{2}:'),
    becomes: REFUSED,
    fix: HAZARDS['timetz-offset'].fix,
  },
  { at: writtenAt, quirks: CROSSING_MIDNIGHT },
  { hazard: 'timetz-offset' },
  { print: (value, { to }) => formatClock(utcMicros(value)) + (to === 'postgres' ? '+00' : '') },
];

export const TIMES_OF_DAY: readonly Entry[] = [
  { types: 'timetz', quirks: TIMETZ },
  { hazard: 'time-24', phase: 'snapshot', to: SNOWFLAKE, becomes: LAST_MICROSECOND, at: FILES.avro },
  { hazard: 'time-24', to: WAREHOUSES, id: 'time-24-sent', becomes: UNKNOWN, onLoad: true, at: writtenAt },
  {
    hazard: 'time-as-number',
    to: ELASTICSEARCH,
    id: 'time-as-nanoseconds',
    message: 'A time arrives as the nanoseconds since midnight.',
    becomes: (clock) => String(clockMicros(clock) * 1000n),
    fix: { text: 'Divide by 1,000,000,000 for seconds.' },
    at: FILES.elasticsearch,
  },
  {
    hazard: 'time-as-timestamp',
    into: /^DateTime64/,
    becomes: ON_1970_01_01,
    fix: {
      text: 'Turn on enable_time_time64_type in ClickHouse before you create the mirror.',
      setting: { name: 'enable_time_time64_type', value: '1' },
    },
    at: FILES.clickhouseMerge,
  },
];

function intervalJson(value: string): string {
  const { months, days, micros } = parseInterval(value);
  const parts = {
    hours: micros / 3_600_000_000n,
    minutes: (micros / 60_000_000n) % 60n,
    seconds: Number(micros % 60_000_000n) / 1e6,
    days,
    months: months % 12,
    years: Math.trunc(months / 12),
  };
  const members = Object.entries(parts).filter(([, amount]) => Number(amount) !== 0);
  return `{${members.map(([unit, amount]) => `"${unit}":${amount},`).join('')}"valid":true}`;
}

/** In its binary form Postgres marks an infinite interval by the largest, or the smallest, number in each part. */
const LONGEST_INTERVAL = '178956970 years 7 mons 2147483647 days 2562047788:00:54.775807';
const SHORTEST_INTERVAL = '-178956970 years -8 mons -2147483648 days -2562047788:00:54.775808';

export const INTERVALS: readonly Entry[] = [
  { hazard: 'infinite-interval', phase: 'cdc', becomes: REFUSED, at: FILES.stream },
  {
    hazard: 'infinite-interval',
    id: 'infinite-interval',
    message: 'An infinite interval arrives as a finite one of about 185 million years.',
    becomes: (value) => intervalJson(value === 'infinity' ? LONGEST_INTERVAL : SHORTEST_INTERVAL),
    ends: true,
    verbatim: true,
  },
  { hazard: 'interval-as-json', becomes: intervalJson, also: 'A part that is zero is left out.' },
];
