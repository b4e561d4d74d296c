import { storeInClickHouse } from '../../../destinations/clickhouse';
import { textColumn } from '../../../destinations/columns/text';
import { fourDigitYears, KEEP_DATES_IN_RANGE, secondsCutTo } from '../../../destinations/columns/times';
import { plainPrinter } from '../../../model/plain';
import { formatClock, MICROS_PER_DAY, parseInterval, parseTimetz, yearOf } from '../../../model/text/datetime';
import type { BaseType } from '../../../model/types';
import { WHEN_24_00, WHEN_INFINITE, WHEN_NOT_UTC, whenAfter, whenBefore } from '../../../rules/conditions';
import { chain, print, REFUSED, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { type Leg, REPLICATE_AS_TEXT } from '../leg';
import { isTextColumn } from '../targets';

const INFINITY_UNKNOWN = rule({
  ...WHEN_INFINITE,
  id: 'artie.infinite-value',
  title: 'What becomes of infinity is not known',
  verdict: 'unknown',
  reach: 'edge',
  message: 'Artie carries this type as a count, and whether an infinity stops it or turns into NULL is not known.',
  becomes: UNKNOWN,
  fix: KEEP_DATES_IN_RANGE,
  evidence: FILES.timestamps,
});

function yearLimits(type: BaseType): Step {
  const zoned = type.name === 'timestamptz';
  const evidence = zoned ? FILES.times : type.name === 'date' ? FILES.dates : FILES.timestamps;
  const shared = { reach: 'edge', fix: KEEP_DATES_IN_RANGE, evidence } as const;
  return chain(
    zoned
      ? rule({
          ...shared,
          id: 'artie.infinity-refused',
          title: 'Infinity is refused',
          verdict: 'fails',
          message: 'Artie stops with an error at a timestamptz of infinity.',
          witness: 'infinity',
          when: (value) => yearOf(value) === Infinity,
          predicate: (column) => `${column} = 'infinity'`,
          becomes: REFUSED,
        })
      : INFINITY_UNKNOWN,
    rule({
      ...shared,
      ...whenAfter(type, 9999),
      id: 'artie.year-past-9999',
      title: 'Years past 9999 become NULL',
      verdict: 'lossy',
      message: 'A year past 9999 is replaced with NULL.',
      becomes: null,
    }),
    zoned &&
      rule({
        ...shared,
        ...whenBefore(type, 1, '0044-03-15 BC'),
        id: 'artie.bc-timestamp',
        title: 'BC instants become NULL',
        verdict: 'lossy',
        message: 'A BC timestamptz, or -infinity, is replaced with NULL.',
        becomes: null,
      }),
  );
}

/** The years before those that the destination is known to take from Artie. */
function earlyYears({ to, destination }: Leg, type: BaseType): Step {
  const [year, day, words] = to === 'mysql' ? [1000, '0800-12-25', 'before 1000'] : [1, '0044-03-15 BC', 'BC'];
  return rule({
    ...whenBefore(type, year, day),
    id: 'artie.early-year',
    title: 'Very early years may not load',
    verdict: 'unknown',
    reach: 'edge',
    message: `Artie passes on a year ${words}, and what ${destination.name} makes of it is not known.`,
    becomes: UNKNOWN,
    fix: KEEP_DATES_IN_RANGE,
    evidence: FILES.staging,
  });
}

function intoMomentColumn(leg: Leg, type: BaseType): Step {
  const { to, destination, column } = leg;
  const plain = print(plainPrinter(type));
  if (to === 'postgres') return plain;
  if (to === 'parquet') return chain(type.name !== 'date' && secondsCutTo(3, type, 'artie', FILES.parquet), plain);
  if (to === 'bigquery' || to === 'sqlserver') return fourDigitYears(destination, type, 'fails');
  return chain(earlyYears(leg, type), to === 'clickhouse' ? storeInClickHouse(column, type) : plain);
}

export function momentStep(leg: Leg, type: BaseType): Step {
  const shared = {
    verdict: 'reshaped',
    reach: 'ordinary',
    witness: sampleOf(type),
    evidence: FILES.timestamps,
  } as const;
  return chain(
    yearLimits(type),
    type.name === 'timestamp' &&
      leg.settings.forceUTCTimezone === 'true' &&
      rule({
        ...shared,
        id: 'artie.forced-utc',
        title: 'A timestamp is taken for UTC',
        message: 'With forceUTCTimezone the clock reading arrives as an instant in UTC.',
        fix: { text: 'Read it in UTC to get the source’s clock reading.' },
      }),
    type.name === 'timestamptz' &&
      leg.to === 'mysql' &&
      rule({
        ...shared,
        id: 'artie.instant-without-zone',
        title: 'An instant is stored without its zone',
        message: 'A DATETIME has no zone, so the instant arrives as its clock reading in UTC.',
        fix: { text: 'Read it as UTC.' },
      }),
    intoMomentColumn(leg, type),
  );
}

function inUtc(timetz: string): string {
  const { micros, offset } = parseTimetz(timetz);
  return formatClock((micros - offset + MICROS_PER_DAY) % MICROS_PER_DAY);
}

/** The spellings that one of Artie's three layouts prints back exactly. */
const READABLE_TIMETZ = '^(?!24)[0-9:]{8}([.]([0-9]{3}){1,2})?[+-][0-9]{2}$';
const readableTimetz = new RegExp(READABLE_TIMETZ);

function timetzStep(): Step {
  return chain(
    rule({
      id: 'artie.timetz-refused',
      title: 'Some times with a zone are refused',
      verdict: 'fails',
      reach: 'edge',
      prominent: true,
      message:
        'Artie stops unless a timetz is before 24:00, has a whole-hour offset, and prints 0, 3 or 6 fraction digits.',
      witness: '14:07:09+05:30',
      when: (value) => !readableTimetz.test(value),
      predicate: (column) => `${column}::text !~ '${READABLE_TIMETZ}'`,
      becomes: REFUSED,
      fix: REPLICATE_AS_TEXT,
      evidence: FILES.times,
    }),
    rule({
      id: 'artie.timetz-offset',
      title: 'A time loses its offset',
      verdict: 'lossy',
      reach: 'ordinary',
      message: 'The time is moved to UTC and its offset is dropped.',
      witness: '14:07:09+03',
      ...WHEN_NOT_UTC,
      fix: REPLICATE_AS_TEXT,
      evidence: FILES.times,
    }),
    print(inUtc),
  );
}

export function timeStep({ to, destination, column }: Leg, type: BaseType): Step {
  return chain(
    type.name === 'timetz'
      ? chain(timetzStep(), to === 'parquet' && secondsCutTo(3, type, 'artie', FILES.parquet))
      : chain(
          rule({
            ...WHEN_24_00,
            id: 'artie.time-24',
            title: '24:00:00 becomes 00:00:00',
            verdict: 'lossy',
            reach: 'edge',
            message: 'The end of the day wraps around to its start.',
            becomes: () => '00:00:00',
            fix: { text: 'Store 23:59:59.999 in its place.' },
            evidence: FILES.times,
            unconfirmed: 'It is inferred from the time being carried as milliseconds after midnight.',
          }),
          secondsCutTo(3, type, 'artie', FILES.readerValues),
        ),
    isTextColumn(column) && textColumn(destination, type),
  );
}

const INT64 = 2n ** 63n;

/** Undefined past 64 bits. The days pass through a 64-bit float, as they do in Reader. */
function intervalMicros(text: string): bigint | undefined {
  const { months, days, micros } = parseInterval(text);
  const calendar = BigInt(Math.trunc((days + months * 30.4375) * Number(MICROS_PER_DAY)));
  const total = calendar + micros;
  return [calendar, total].every((part) => part >= -INT64 && part < INT64) ? total : undefined;
}

export function intervalStep(type: BaseType): Step {
  const part = (column: string, field: string): string => `extract(${field} FROM ${column})::numeric`;
  const months = (column: string): string => `(${part(column, 'year')} * 12 + ${part(column, 'month')})`;
  const overflows = (column: string): string => {
    const calendar = `${months(column)} * 2629800 + ${part(column, 'day')} * 86400`;
    const clock = `${part(column, 'hour')} * 3600 + ${part(column, 'minute')} * 60 + ${part(column, 'second')}`;
    // The limit is 292 years, so a rough count of years in floats spares nearly every row the exact one.
    const years = `abs(date_part('year', ${column})) + abs(date_part('day', ${column})) / 365 + abs(date_part('hour', ${column})) / 8760`;
    return `(${years} > 290 AND greatest(abs(${calendar}), abs(${calendar} + ${clock})) * 1e6 >= ${INT64})`;
  };
  const shared = { fix: REPLICATE_AS_TEXT, evidence: FILES.readerValues };
  return chain(
    INFINITY_UNKNOWN,
    rule({
      ...shared,
      id: 'artie.interval-overflow',
      title: 'Very long intervals are refused',
      verdict: 'fails',
      reach: 'edge',
      message: 'An interval of more than about 292,000 years does not fit 64 bits of microseconds and stops the load.',
      witness: '300000 years',
      when: (value) => intervalMicros(value) === undefined,
      predicate: overflows,
      becomes: REFUSED,
    }),
    rule({
      ...shared,
      id: 'artie.interval-months',
      title: 'Months are counted as 30.4375 days',
      verdict: 'lossy',
      reach: 'ordinary',
      message: 'A month is counted as 30.4375 days, so months and days can no longer be told apart.',
      witness: sampleOf(type),
      when: (value) => parseInterval(value).months !== 0,
      predicate: (column) => `${months(column)} <> 0`,
    }),
    rule({
      ...shared,
      id: 'artie.interval-as-integer',
      title: 'An interval becomes an integer',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: 'An interval arrives as a count of microseconds.',
      witness: sampleOf(type),
      becomes: (value) => String(intervalMicros(value)),
      fix: { text: 'Divide by 1,000,000 for seconds.' },
    }),
  );
}
