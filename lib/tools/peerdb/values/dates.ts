import { clampedTo1900s, clampedToDate, WHEN_PAST_DATE } from '../../../destinations/clickhouse-dates';
import { KEEP_DATES_IN_RANGE } from '../../../destinations/columns/times';
import { dateField } from '../../../destinations/elasticsearch';
import { plainPrinter } from '../../../model/plain';
import { dateFromDays, epochDays, isoDate, parseMoment, toIso } from '../../../model/text/datetime';
import type { BaseType } from '../../../model/types';
import { momentOf, WHEN_INFINITE, whenAfter, whenBefore } from '../../../rules/conditions';
import { chain, convert, print, rule, type Step, unlessReplaced } from '../../../rules/rule';
import { FILES } from '../evidence';
import { cleared, inWords, type Leg, replaced, STOPS, UNSETTLED } from '../leg';
import { LOADED_FROM_AVRO } from '../nulls';

type Fate = 'kept' | 'null' | 'fails' | 'should fail' | 'unknown';

/** What becomes of a year outside 1 to 9999, which Go's formats and most destinations do not have. */
function fateOf({ to, cdc, element }: Leg, type: BaseType, side: 'bc' | 'far'): Fate {
  if (cdc && side === 'far' && type.name !== 'date') return element ? 'fails' : 'null';
  if (to === 'elasticsearch') return 'fails';
  if (!cdc) {
    if (to === 'bigquery' && !element) return 'null';
    return to === 'postgres' || to === 'clickhouse' ? 'kept' : 'unknown';
  }
  if (side === 'far') return to === 'postgres' ? 'kept' : 'unknown';
  return to === 'postgres' ? 'fails' : to === 'bigquery' ? 'should fail' : 'unknown';
}

function outOfRange(leg: Leg, type: BaseType, side: 'bc' | 'far'): Step | undefined {
  const fate = fateOf(leg, type, side);
  const { name } = leg.destination;
  // Go's JSON takes the year 0, which is 1 BC.
  const condition =
    side === 'far' ? whenAfter(type, 9999) : whenBefore(type, leg.to === 'elasticsearch' ? 0 : 1, '0044-03-15 BC');
  const [id, subject, title] =
    side === 'far'
      ? ['peerdb.year-past-9999', 'a year past 9999', 'Years past 9999']
      : ['peerdb.bc-date', 'a BC date', 'BC dates'];
  const evidence = leg.to === 'elasticsearch' ? FILES.elasticsearch : leg.cdc ? FILES.staging : FILES.avro;
  const shared = { ...condition, reach: 'edge', fix: KEEP_DATES_IN_RANGE, evidence } as const;
  switch (fate) {
    case 'kept':
      return undefined;
    case 'null':
      return replaced(leg, leg.required && !leg.cdc ? momentOf(type, '0001-01-01') : null, {
        ...shared,
        id,
        title: `${title} are lost`,
        says: (arrives) => `A value with ${subject} arrives as ${arrives}.`,
        evidence: leg.cdc ? FILES.stream : FILES.avro,
      });
    case 'unknown':
      return rule({
        ...shared,
        ...UNSETTLED,
        id: `${id}-sent`,
        title: `${title} have an unknown fate`,
        message: `PeerDB sends ${subject} on, and it is not known what ${name} makes of it.`,
      });
    default:
      return rule({
        ...shared,
        ...STOPS,
        id: `${id}-stops`,
        title: `${title} stop the load`,
        message: `PeerDB cannot write ${subject} in a form that ${name} reads, so the load fails.`,
        ...(fate === 'should fail' && {
          unconfirmed: `The refusal is inferred from the range that ${name} documents.`,
        }),
      });
  }
}

const AS_TIMESTAMPS = { text: 'Replicate the dates as a timestamp[], which holds 1900 to 2299, or as a text[].' };
const AVRO_MEASURED = { kind: 'engine', label: 'Measured by loading Avro into a real ClickHouse 26.5' } as const;

/** A snapshot loads day counts from Avro, of which a Date keeps the low 16 bits. */
function wrappedToDate(type: BaseType): Step {
  const wrap = (value: string): string =>
    isoDate(dateFromDays(((epochDays(parseMoment(value)) % 65_536) + 65_536) % 65_536));
  const shared = {
    verdict: 'lossy',
    becomes: wrap,
    ends: true,
    fix: AS_TIMESTAMPS,
    evidence: AVRO_MEASURED,
    unconfirmed: LOADED_FROM_AVRO,
  } as const;
  return chain(
    rule({
      ...shared,
      ...whenBefore(type, 1970, '1965-03-01'),
      id: 'peerdb.date-array-before-1970',
      title: 'Dates before 1970 in arrays wrap around',
      reach: 'ordinary',
      message: 'An Array(Date) starts in 1970, and in the snapshot an earlier date wraps around to another one.',
    }),
    rule({
      ...shared,
      ...WHEN_PAST_DATE,
      id: 'peerdb.date-array-after-2149',
      title: 'Dates after 2149 in arrays wrap around',
      reach: 'edge',
      prominent: true,
      message: 'An Array(Date) ends on 2149-06-06, and in the snapshot a later date wraps around to another one.',
    }),
  );
}

/** A snapshot leaves timestamps in an array alone. ClickHouse keeps their counts, but shows them within its range. */
function readAsClamped(type: BaseType): Step {
  const shared = {
    verdict: 'lossy',
    reach: 'edge',
    ends: true,
    fix: { text: 'Only toUnixTimestamp64Micro gives the true time; keep such times out of arrays.' },
    evidence: AVRO_MEASURED,
    unconfirmed: LOADED_FROM_AVRO,
  } as const;
  return chain(
    rule({
      ...shared,
      ...whenBefore(type, 1900, '1850-06-15'),
      id: 'peerdb.timestamp-array-before-1900',
      title: 'Times before 1900 in arrays read as 1900',
      message: 'After the snapshot, an element before 1900 reads as the first second of 1900.',
      becomes: (value) => momentOf(type, '1900-01-01', `00:00:00${parseMoment(value).clock.slice(8)}`),
    }),
    rule({
      ...shared,
      ...whenAfter(type, 2299),
      id: 'peerdb.timestamp-array-after-2299',
      title: 'A year-9999 “never” in an array reads as 2299',
      prominent: true,
      message: 'After the snapshot, an element after 2299 reads as a time in the last hour of 2299.',
      becomes: (value) => momentOf(type, '2299-12-31', `23${parseMoment(value).clock.slice(2)}`),
    }),
  );
}

function clickhouseRange(leg: Leg, type: BaseType): Step {
  if (leg.column === 'Date')
    return leg.cdc ? clampedToDate(type, leg.destination.evidence, AS_TIMESTAMPS) : wrappedToDate(type);
  if (leg.element && !leg.cdc) return readAsClamped(type);
  return clampedTo1900s(type, 'peerdb', leg.cdc ? FILES.clickhouseMerge : FILES.avro);
}

function printer({ to, cdc, element }: Leg, type: BaseType): ((value: string) => string) | undefined {
  if (to === 'elasticsearch')
    return (value) => (type.name === 'date' ? `${toIso(value)}T00:00:00Z` : toIso(value, 'Z'));
  if (to !== 'snowflake' || !element || type.name === 'date') return plainPrinter(type);
  return (value) => (cdc ? toIso(value, 'Z') : `${toIso(value).replace('T', ' ')} +0000 UTC`);
}

/** Dates and both timestamps. */
export function dateStep(leg: Leg, type: BaseType): Step {
  const clickhouse = leg.to === 'clickhouse';
  const range = clickhouse ? clickhouseRange(leg, type) : undefined;
  const zero = momentOf(type, clickhouse && !leg.element ? '1970-01-01' : '0001-01-01');
  // An element's stand-in is itself outside ClickHouse's range.
  const moved = range && leg.element ? convert(range, { text: zero }) : undefined;
  return chain(
    cleared(leg, zero, {
      ...WHEN_INFINITE,
      id: 'peerdb.infinite-date',
      title: 'Infinite dates are lost',
      reach: 'edge',
      says: (arrives) => `infinity and -infinity arrive as ${moved ? inWords(moved.result) : arrives}.`,
      fix: KEEP_DATES_IN_RANGE,
      evidence: FILES.parse,
      ...(moved && { unconfirmed: moved.reported[0]?.unconfirmed }),
    }),
    outOfRange(leg, type, 'bc'),
    outOfRange(leg, type, 'far'),
    range,
    leg.to === 'elasticsearch' && unlessReplaced(dateField(type)),
    print(printer(leg, type)),
  );
}
