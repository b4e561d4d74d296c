import { timeInUtc } from '../../encodings/debezium';
import { inGroupsOfThree, javaOffset, javaTime } from '../../encodings/java-text';
import { formatClock, isInfinite, padSeconds, parseInterval, parseMoment } from '../../model/text/datetime';
import { baseName } from '../../model/types';
import type { Context } from '../../rules/context';
import { CUT, TO_JULIAN } from '../../rules/hazard-rule';
import { HAZARDS } from '../../rules/hazards';
import { whenMatches } from '../../rules/hazards/hazard';
import type { Entry, Quirk } from '../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../rules/rule';
import { FILES, RECORDED, SILENT, valueCode } from './evidence';

const splitOffset = (timetz: string): [clock: string, offset: string] => {
  const at = timetz.search(/[+-]/);
  return [timetz.slice(0, at), timetz.slice(at)];
};

/** Airbyte's own spelling of a time of day. */
const shortForm = (clock: string): string =>
  /^\d\d:\d\d:00$/.test(clock) ? `${clock}.000000` : inGroupsOfThree(clock);

/** A date or time as it stands in Airbyte's JSON, which is what the elements of arrays keep. */
export function jsonForm(value: string, { type, phase }: Context): string {
  const name = baseName(type);
  if (name === 'time') return value === '24:00:00' ? '23:59:59.999999999' : shortForm(value);
  if (name === 'timetz') {
    const [clock, offset] = splitOffset(value);
    return shortForm(clock) + javaOffset(offset);
  }
  if (isInfinite(value)) return value;
  const [day = ''] = value.split(' ');
  const { clock } = parseMoment(value);
  const spelled = name === 'timestamp' && phase !== 'cdc' ? shortForm(clock) : padSeconds(clock, 6);
  const time = name === 'date' ? '' : `T${spelled}${name === 'timestamptz' ? 'Z' : ''}`;
  return `${day.length > 10 ? '+' : ''}${day}${time}${value.endsWith(' BC') ? ' BC' : ''}`;
}

function timetzAsText(value: string, { to }: Context): string {
  const [clock, offset] = splitOffset(value);
  return (to === 'bigquery' ? clock : javaTime(clock)) + javaOffset(offset);
}

/** `1 days 02:03:04`: every part in one spelling, and always a time. */
function rewritten(interval: string): string {
  const { months, days, micros } = parseInterval(interval);
  const parts = { year: Math.trunc(months / 12), mons: months % 12, days };
  const words = Object.entries(parts).map(([unit, amount]) => (amount ? `${amount} ${unit} ` : ''));
  return words.join('') + formatClock(micros - (micros % 1_000_000n));
}

const TIMETZ_24: Entry = {
  id: 'timetz-24-unknown',
  title: 'We don’t know what happens to 24:00:00 with an offset',
  message: 'Java has no time 24:00:00, and we don’t know what Airbyte makes of one with an offset.',
  values: whenMatches('24:00:00+00', '^24'),
  becomes: UNKNOWN,
  fix: HAZARDS['time-24'].fix,
  at: FILES.times,
};

/** The same outcome for years before 1 and after 9999. */
const outsideFourDigits = (quirk: Omit<Quirk, 'hazard'>): Entry[] => [
  { ...quirk, hazard: 'bc-date' },
  { ...quirk, hazard: 'year-past-9999' },
];

export const TIMES: readonly Entry[] = [
  { hazard: 'infinite-date', becomes: null, also: RECORDED, at: FILES.times },
  {
    at: valueCode,
    quirks: [
      { hazard: 'early-year', to: ['clickhouse'], limit: 1900, becomes: null, also: RECORDED },
      { hazard: 'late-year', to: ['clickhouse'], limit: 2299, becomes: null, also: RECORDED },
      { hazard: 'seconds-cut', into: /^DateTime64/, limit: 3, becomes: CUT, also: SILENT },
      ...outsideFourDigits({ to: ['bigquery'], becomes: null, also: RECORDED }),
      ...outsideFourDigits({
        to: ['postgres'],
        becomes: REFUSED,
        unconfirmed: 'Airbyte writes such years in Java’s form, such as +10000-01-01, which Postgres should refuse.',
      }),
      ...outsideFourDigits({
        to: ['snowflake', 'redshift'],
        becomes: UNKNOWN,
        also: 'Airbyte writes them in Java’s form, such as +10000-01-01, and does not check the range.',
      }),
    ],
  },
  {
    hazard: 'calendar-gap',
    types: 'date timestamp',
    phase: 'snapshot',
    becomes: TO_JULIAN,
    unconfirmed: 'It is inferred from the snapshot’s use of Java’s old calendar classes.',
    at: FILES.times,
  },
  {
    hazard: 'time-24',
    becomes: null,
    also: RECORDED,
    unconfirmed: 'It is sent as 23:59:59.999999999, which the destination’s parser should refuse.',
    at: FILES.times,
  },
  { types: 'time', to: ['clickhouse'], print: javaTime },
  {
    types: 'timetz',
    quirks: [
      TIMETZ_24,
      {
        hazard: 'timetz-offset',
        phase: 'cdc',
        becomes: (value) => `${timeInUtc(value)}+00`,
        also: SILENT,
        at: FILES.cdc,
      },
      { into: /^(?:VARCHAR|String)$/i, print: timetzAsText },
    ],
  },
  {
    types: 'interval',
    phase: 'cdc',
    at: FILES.cdc,
    quirks: [
      { hazard: 'infinite-interval', becomes: UNKNOWN },
      {
        hazard: 'interval-fraction',
        reach: 'ordinary',
        message: `CDC drops the fraction of a second of an interval. ${SILENT}`,
      },
      { print: rewritten },
    ],
  },
];
