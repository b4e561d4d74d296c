import {
  clockMicros,
  formatClock,
  isoDate,
  MICROS_PER_DAY,
  momentFromMicros,
  parseInterval,
  parseTimetz,
} from '../../../model/text/datetime';
import type { BaseType } from '../../../model/types';
import { WHEN_24_00, WHEN_INFINITE, WHEN_NOT_UTC } from '../../../rules/conditions';
import { chain, print, rule, type Step } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { type Leg, STOPS, UNSETTLED } from '../leg';

const LAST_MICROSECOND = '23:59:59.999999';
const USE_TIMESTAMPTZ = { text: 'Replicate the column as text, or store a timestamptz in the source.' };

/** From a clock that may be negative or past 24 hours to what the column holds. */
function clockColumn({ to, column }: Leg, type: BaseType): Step {
  const reshaped = { verdict: 'reshaped', reach: 'ordinary', witness: sampleOf(type) } as const;
  if (to === 'elasticsearch') {
    return rule({
      ...reshaped,
      id: 'peerdb.time-as-nanoseconds',
      title: 'A time becomes a number',
      message: 'A time arrives as the nanoseconds since midnight.',
      becomes: (clock) => String(clockMicros(clock) * 1000n),
      fix: { text: 'Divide by 1,000,000,000 for seconds.' },
      evidence: FILES.elasticsearch,
    });
  }
  if (column !== 'DateTime64(6)')
    return chain(to === 'postgres' && type.name === 'timetz' && print((clock) => `${clock}+00`));
  return rule({
    ...reshaped,
    id: 'peerdb.time-as-timestamp',
    title: 'A time becomes a timestamp',
    message: 'A time arrives as a timestamp that counts from the start of 1970-01-01.',
    becomes(clock) {
      const moment = momentFromMicros(clockMicros(clock));
      return `${isoDate(moment)}T${moment.clock}`;
    },
    fix: {
      text: 'Turn on enable_time_time64_type in ClickHouse before you create the mirror.',
      setting: { name: 'enable_time_time64_type', value: '1' },
    },
    evidence: FILES.clickhouseMerge,
  });
}

export function timeStep(leg: Leg, type: BaseType): Step {
  const { to, cdc, destination } = leg;
  const midnight = {
    ...WHEN_24_00,
    reach: 'edge',
    fix: { text: `Store ${LAST_MICROSECOND} or 00:00:00 in its place.` },
  } as const;
  if (to === 'snowflake' && !cdc) {
    return rule({
      ...midnight,
      id: 'peerdb.time-24',
      title: '24:00:00 is clamped',
      verdict: 'lossy',
      message: `24:00:00 arrives as ${LAST_MICROSECOND}.`,
      becomes: LAST_MICROSECOND,
      evidence: FILES.avro,
    });
  }
  if (to !== 'snowflake' && to !== 'bigquery') return clockColumn(leg, type);
  return rule({
    ...midnight,
    ...UNSETTLED,
    id: 'peerdb.time-24-sent',
    title: '24:00:00 has an unknown fate',
    message: `PeerDB sends 24:00:00 on, and it is not known what ${destination.name}, whose times end before that, makes of it.`,
    evidence: cdc ? FILES.staging : FILES.avro,
  });
}

function utcMicros(value: string): bigint {
  const { micros, offset } = parseTimetz(value);
  return micros - offset;
}

/** A timetz that falls on another day in UTC is not wrapped: 01:00+03 is -2 hours. */
function pastMidnight({ to, cdc, destination, column }: Leg): Step {
  // Postgres alone reads 24:00:00.
  const end = to === 'postgres' ? MICROS_PER_DAY + 1n : MICROS_PER_DAY;
  const shared = {
    reach: 'ordinary',
    witness: '23:00:00-05',
    when: (value: string) => utcMicros(value) < 0n || utcMicros(value) >= end,
    predicate: (time: string) =>
      `(${time}::time - '00:00'::time - extract(timezone FROM ${time})::int * interval '1 second') NOT BETWEEN '0' AND '${formatClock(end - 1n)}'`,
    fix: USE_TIMESTAMPTZ,
    evidence: cdc ? FILES.staging : FILES.avro,
  } as const;
  const subject = 'A time that falls on another day in UTC';
  const unwrapped = {
    ...shared,
    id: 'peerdb.timetz-unwrapped',
    title: 'Times that cross midnight in UTC go wrong',
    verdict: 'lossy',
  } as const;
  if (column === 'DateTime64(6)') {
    const unconfirmed = cdc ? 'CDC sends such a clock as text; that ClickHouse reads it so is inferred.' : undefined;
    return rule({ ...unwrapped, message: `${subject} arrives on the day before or after 1970-01-01.`, unconfirmed });
  }
  if (to === 'clickhouse' || to === 'elasticsearch')
    return rule({ ...unwrapped, message: `${subject} arrives negative, or as 24 hours or more.` });
  if (to === 'snowflake' && !cdc) {
    return rule({
      ...unwrapped,
      message: `${subject} is clamped to 00:00:00 or ${LAST_MICROSECOND}.`,
      ends: true,
      becomes: (value) => `${utcMicros(value) < 0n ? '00:00:00' : LAST_MICROSECOND}+00`,
    });
  }
  const sent = `${subject} is sent negative or past 24 hours`;
  if (!cdc) {
    const message = `${sent}, and it is not known what ${destination.name} makes of that.`;
    return rule({
      ...UNSETTLED,
      ...shared,
      id: 'peerdb.timetz-unwrapped-sent',
      title: 'Times that cross midnight in UTC have an unknown fate',
      message,
    });
  }
  return rule({
    ...STOPS,
    ...shared,
    id: 'peerdb.timetz-unwrapped-stops',
    title: 'Times that cross midnight in UTC stop the load',
    message: `${sent}, which ${destination.name} refuses.`,
    ...(to !== 'postgres' && {
      unconfirmed: `The refusal is inferred from the range that ${destination.name} documents.`,
    }),
  });
}

export function timetzStep(leg: Leg, type: BaseType): Step {
  return chain(
    rule({
      ...STOPS,
      id: 'peerdb.timetz-unreadable',
      title: 'Some zoned times stop the load',
      message: 'PeerDB cannot parse a timetz of 24:00:00, or one whose offset has seconds.',
      witness: '24:00:00+00',
      when: (value) => /^24|[+-]\d\d:\d\d:/.test(value),
      predicate: (column) => `${column}::text ~ '^24|[+-][0-9]{2}:[0-9]{2}:'`,
      fix: USE_TIMESTAMPTZ,
      evidence: FILES.parse,
      unconfirmed: 'The parse error is inferred from how Postgres prints these values.',
    }),
    pastMidnight(leg),
    rule({
      id: 'peerdb.timetz-offset',
      title: 'A time’s offset is lost',
      verdict: 'lossy',
      reach: 'ordinary',
      message: 'The time is moved to UTC and its offset is lost.',
      witness: '09:25:00+03',
      ...WHEN_NOT_UTC,
      fix: USE_TIMESTAMPTZ,
      evidence: FILES.parse,
    }),
    print((value) => formatClock(utcMicros(value))),
    clockColumn(leg, type),
  );
}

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

export function intervalStep(type: BaseType): Step {
  return chain(
    rule({
      ...WHEN_INFINITE,
      ...UNSETTLED,
      id: 'peerdb.infinite-interval',
      title: 'Infinite intervals have an unknown fate',
      message: 'It is not known what PeerDB makes of an infinite interval, which Postgres has from version 17.',
      fix: { text: 'Store NULL in its place.' },
      evidence: FILES.parse,
    }),
    rule({
      id: 'peerdb.interval-as-json',
      title: 'An interval becomes JSON',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: 'An interval arrives as a JSON object of its parts.',
      witness: sampleOf(type),
      becomes: intervalJson,
      fix: { text: 'Add up the parts in a view; a part that is zero is left out.' },
      evidence: FILES.parse,
    }),
  );
}
