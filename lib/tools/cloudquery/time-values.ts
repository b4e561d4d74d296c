import { fourDigitYears, KEEP_DATES_IN_RANGE } from '../../destinations/columns/times';
import { DUCKDB_TIMESTAMP_DAYS, duckdb } from '../../destinations/duckdb';
import { dateField, elasticsearch } from '../../destinations/elasticsearch';
import { postgres } from '../../destinations/postgres';
import { offsetOf, rfc3339 } from '../../encodings/arrow-strings';
import { DRIVER_WRAPS_DATES } from '../../encodings/clickhouse-go';
import { plainPrinter } from '../../model/plain';
import { cutSeconds, epochDays, parseMoment, secondDigits } from '../../model/text/datetime';
import { type BaseType, base } from '../../model/types';
import { momentOf, WHEN_24_00 } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import { hazardRule } from '../../rules/hazard-rule';
import type { Entry } from '../../rules/quirks';
import { chain, print, REFUSED, rule, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import { digitsOf } from '../../sources/arrow/types';
import { sampleOf } from '../../sources/postgres/samples';
import { retyped, writerQuirks, writerRule } from './causes';
import { arrowGo, FILES, WRITE_FILES } from './evidence';
import type { Slot } from './slots';

const TEXT_BESIDE = { text: 'Sync it as a String too, where every digit matters.' };

function nanosecondsCut({ to }: Slot, twin: BaseType, digits: number): Step {
  if (twin.precision !== 9) return UNCHANGED;
  const unsure = to === 'bigquery';
  return writerRule(to, {
    id: 'nanoseconds',
    title: 'Nanoseconds do not fit',
    verdict: 'lossy',
    reach: 'ordinary',
    message: `Only ${digits} digits of a second’s fraction are kept${unsure ? ', if the value is not refused' : ''}.`,
    witness: sampleOf({ ...twin, precision: 6 }).replace('123456', '123456789'),
    when: (value) => secondDigits(value) > digits,
    becomes: unsure ? UNKNOWN : (value) => cutSeconds(value, digits),
    fix: TEXT_BESIDE,
  });
}

/** The changes to a time, date or timestamp on its way into a slot, in its twin's text. */
export function timeChanges(slot: Slot, twin: BaseType, fromPostgres: boolean): Step {
  const { arrow, to, form, type } = slot;
  if (arrow.kind !== 'time' && arrow.kind !== 'timestamp') return UNCHANGED;
  const native = form === 'native';
  const narrow = native && !['snowflake', 'elasticsearch', 'clickhouse'].includes(to);
  // The Postgres source plugin prints every time as a clock. These two destinations do not.
  const keepsEndOfDay = !fromPostgres && native && (to === 'postgres' || to === 'clickhouse');
  const { zone } = arrow;
  return chain(
    narrow && nanosecondsCut(slot, twin, 6),
    to === 'elasticsearch' &&
      type !== '' &&
      form !== 'page' &&
      arrow.kind === 'timestamp' &&
      nanosecondsCut(slot, twin, 8),
    arrow.kind === 'time' &&
      !keepsEndOfDay &&
      rule({
        ...WHEN_24_00,
        id: 'cloudquery.time-wraps',
        title: '24:00:00 becomes 00:00:00',
        verdict: 'lossy',
        reach: 'edge',
        message: 'A time is printed as a clock, so the end of the day arrives as its start.',
        becomes: () => '00:00:00',
        fix: { text: 'Store 23:59:59 in its place.' },
        evidence: fromPostgres ? FILES.transform : arrowGo('numeric_generic.go'),
      }),
    !native &&
      form !== 'page' &&
      to !== 'elasticsearch' &&
      zone !== undefined &&
      zone !== 'UTC' &&
      rule({
        id: 'cloudquery.offset-seconds',
        title: 'Old offsets lose their seconds',
        verdict: 'lossy',
        reach: 'edge',
        message:
          'Before standard time the zone’s offset has seconds, which the text drops, so it names another instant.',
        witness: '1850-06-15 05:30:45+00',
        when: (value) => offsetOf(value, zone) % 60 !== 0,
        fix: { text: 'Give the type the zone UTC.' },
        evidence: arrowGo('timestamp.go'),
      }),
  );
}

/** Elasticsearch's plugin prints times itself: a clock is trimmed, then padded with zeros; an instant is in UTC. */
export function elasticsearchTime({ arrow, form }: Slot): Step {
  if (arrow.kind !== 'time') return print((value) => rfc3339(value));
  const digits = digitsOf(arrow.unit);
  const refused = form === 'native';
  return chain(
    digits > 0 &&
      writerRule('elasticsearch', {
        id: refused ? 'whole-second-rejected' : 'whole-second-padded',
        title: refused ? 'Whole seconds are rejected' : 'Whole seconds lose their dot',
        verdict: refused ? 'fails' : 'reshaped',
        reach: 'ordinary',
        message: `A time without a fraction is padded without a dot, as in ${'15:04:05'.padEnd(9 + digits, '0')}${refused ? ', which the field’s format rejects' : ''}.`,
        witness: '15:04:05',
        when: (value) => !value.includes('.'),
        predicate: (column) => `${column}::text !~ '[.]'`,
        becomes: refused ? REFUSED : undefined,
        fix: { text: 'Sync the time as text.' },
        unconfirmed: refused ? 'The rejection is inferred from the format that the field is given.' : undefined,
      }),
    print((value) => value.padEnd(digits && 9 + digits, '0')),
  );
}

/** The value arrives whole, and what ClickHouse then shows depends on its version. */
function outsideOlderRange(hazard: 'early-year' | 'late-year', { type }: Context): Step {
  const [id, limit, edge] =
    hazard === 'early-year' ? (['before', 1900, 'first'] as const) : (['after', 2299, 'last'] as const);
  return hazardRule({
    owner: 'cloudquery',
    hazard,
    type,
    limit,
    id: `${id}-${limit}`,
    verdict: 'unknown',
    title: `Dates ${id} ${limit} need a recent ClickHouse`,
    message: `ClickHouse 26.11 keeps a date ${id} ${limit}. In older releases that is the ${edge} year, so the date may be changed.`,
    at: WRITE_FILES.clickhouse,
  });
}

const CLICKHOUSE_TIMES: readonly Entry[] = [
  {
    hazard: 'time-as-timestamp',
    becomes: (value) => (value === '24:00:00' ? '1970-01-02T00:00:00' : `1970-01-01T${value}`),
  },
  {
    hazard: 'bc-date',
    into: /^Date32/,
    becomes: (value) => (value.startsWith('0001') ? value : '0001-01-01 BC'),
    ends: true,
    message: 'A date before 1 BC is shown as 0000-01-01, the first day that ClickHouse has.',
  },
  { hazard: 'year-past-9999', into: /^Date32/, becomes: '9999-12-31' },
  DRIVER_WRAPS_DATES,
  { into: /^Date32|^DateTime64/, step: (context) => outsideOlderRange('early-year', context) },
  { into: /^Date32/, step: (context) => outsideOlderRange('late-year', context) },
];

function clickHouseTime(slot: Slot, twin: BaseType): Step {
  // A Date64 goes into a DateTime.
  const sent = slot.type === 'DateTime' ? base('timestamp', { precision: 0 }) : twin;
  return chain(
    sent !== twin && atMidnight('clickhouse'),
    writerQuirks(slot, sent, CLICKHOUSE_TIMES, print(plainPrinter(sent))),
  );
}

function atMidnight(to: 'clickhouse' | 'duckdb'): Step {
  const message = 'A date arrives as a timestamp at midnight.';
  return chain(
    retyped(to, 'date-as-timestamp', 'A date becomes a timestamp', message, { witness: sampleOf(base('date')) }),
    print((value) => momentOf(base('timestamp'), value)),
  );
}

const POSTGRES_DAYS = {
  date: ['4714-11-24 BC', '5874897-12-31'],
  timestamp: ['4714-11-24 BC', '294276-12-31'],
} as const;

/** Of all Postgres values only a date can lie outside, and only after the last day. */
function daysBetween({ to }: Slot, twin: BaseType, [first, last]: readonly [string, string]): Step {
  const { id, name, evidence } = to === 'duckdb' ? duckdb : postgres;
  const dayOf = (value: string): number => epochDays(parseMoment(value));
  return rule({
    id: `${id}.date-out-of-range`,
    title: 'Far years are out of range',
    verdict: 'fails',
    reach: 'edge',
    message: `${name} holds no day before ${first} or after ${last} in this type.`,
    witness: momentOf(twin, `${Number.parseInt(last, 10) + 1}-01-01`),
    when: (value) => dayOf(value) < dayOf(first) || dayOf(value) > dayOf(last),
    predicate: (column) => `${column} >= '${last}'::date + 1`,
    becomes: REFUSED,
    fix: KEEP_DATES_IN_RANGE,
    evidence,
  });
}

/** A time, date or timestamp in a temporal column of ClickHouse, Elasticsearch, Postgres or DuckDB. */
export function storeTime(slot: Slot, twin: BaseType, fromPostgres: boolean): Step {
  const { to, arrow } = slot;
  if (to === 'clickhouse') return clickHouseTime(slot, twin);
  if (arrow.kind === 'time') return to === 'elasticsearch' ? elasticsearchTime(slot) : UNCHANGED;
  if (to === 'elasticsearch')
    return chain(slot.type === 'date' && dateField(twin), fourDigitYears(elasticsearch, twin, 'unknown'));
  const isDate = arrow.kind === 'date';
  const days = to === 'duckdb' ? DUCKDB_TIMESTAMP_DAYS : POSTGRES_DAYS[isDate ? 'date' : 'timestamp'];
  const message = 'The column has no time zone, and holds the instant’s clock in UTC.';
  return chain(
    (!fromPostgres || to === 'duckdb') && daysBetween(slot, twin, days),
    twin.name === 'timestamptz' &&
      retyped(to, 'zone-dropped', 'An instant becomes a clock in UTC', message, { witness: sampleOf(twin) }),
    isDate && to === 'duckdb' && atMidnight(to),
    print(plainPrinter(twin)),
  );
}
