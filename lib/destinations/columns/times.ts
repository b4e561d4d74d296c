import { plainPrinter } from '../../model/plain';
import {
  clockMicros,
  cutSeconds,
  epochDays,
  epochMicros,
  formatClock,
  isInfinite,
  momentFromMicros,
  parseMoment,
} from '../../model/text/datetime';
import { type BaseType, base } from '../../model/types';
import type { Cause, Evidence } from '../../rules/cause';
import {
  bcExamples,
  momentOf,
  WHEN_24_00,
  WHEN_INFINITE,
  whenAfter,
  whenBefore,
  whenFinerThan,
} from '../../rules/conditions';
import { assuming, chain, print, REFUSED, rule, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
import type { Destination } from '../destination';
import { type Column, type Storage, taking } from '../store';

export const KEEP_DATES_IN_RANGE = { text: 'Use NULL for "never", and correct impossible dates in the source.' };

export function refusesInfinity({ id, name, evidence }: Destination): Step {
  return rule({
    ...WHEN_INFINITE,
    id: `${id}.infinite-date`,
    hazard: 'infinite-date',
    title: 'Infinity is refused',
    verdict: 'fails',
    reach: 'edge',
    message: `${name} has no infinite date, so the value is refused.`,
    becomes: REFUSED,
    fix: KEEP_DATES_IN_RANGE,
    evidence,
  });
}

/** A date or timestamp column for the years 1 to 9999. `outside` is the verdict on other years. */
export function yearsFrom1To9999(destination: Destination, source: BaseType, outside: 'fails' | 'unknown'): Step {
  const { id, name, evidence } = destination;
  const opening = outside === 'fails' ? `${name} refuses` : `It is not documented what ${name} makes of`;
  const shared: Omit<Cause, 'id' | 'title' | 'message'> = {
    verdict: outside,
    reach: 'edge',
    fix: KEEP_DATES_IN_RANGE,
    evidence,
  };
  const becomes = outside === 'fails' ? REFUSED : UNKNOWN;
  return chain(
    refusesInfinity(destination),
    rule({
      ...shared,
      ...whenBefore(source, 1, '0044-03-15 BC'),
      witness: bcExamples(source),
      id: `${id}.bc-date`,
      hazard: 'bc-date',
      title: 'BC dates are out of range',
      message: `${opening} a BC date.`,
      becomes,
    }),
    rule({
      ...shared,
      ...whenAfter(source, 9999),
      id: `${id}.year-past-9999`,
      hazard: 'year-past-9999',
      title: 'Years past 9999 are out of range',
      message: `${opening} a year past 9999.`,
      becomes,
    }),
  );
}

/** The same, with the value printed as answers print it. */
export function fourDigitYears(destination: Destination, source: BaseType, outside: 'fails' | 'unknown'): Step {
  return chain(yearsFrom1To9999(destination, source, outside), print(plainPrinter(source)));
}

/** A time column that ends before midnight. */
export function timeOfDay({ id, name, evidence }: Destination): Step {
  return rule({
    ...WHEN_24_00,
    id: `${id}.time-24`,
    hazard: 'time-24',
    title: '24:00:00 is refused',
    verdict: 'fails',
    reach: 'edge',
    message: `A time in ${name} ends before 24:00:00, so that value should be refused.`,
    becomes: REFUSED,
    fix: { text: 'Store 23:59:59.999999 or 00:00:00 in its place.' },
    evidence,
    unconfirmed: `The refusal is inferred from the range that ${name} documents.`,
  });
}

/** Cuts a time's or timestamp's fraction of a second. `owner` is the id of the tool or destination that does. */
export function secondsCutTo(digits: number, source: BaseType, owner: string, evidence: Evidence): Step {
  const finer = whenFinerThan(source, sampleOf(source), digits);
  if (!finer) return UNCHANGED;
  return rule({
    ...finer,
    id: `${owner}.seconds-cut`,
    hazard: 'seconds-cut',
    title: 'Fractions of a second are cut',
    verdict: 'lossy',
    reach: 'ordinary',
    message: digits ? `The fraction of a second is cut to ${digits} digits.` : 'The fraction of a second is dropped.',
    becomes: (value) => cutSeconds(value, digits),
    fix: { text: 'Do not order or join by this column where microseconds decide, or replicate it as text too.' },
    evidence,
  });
}

/** The dates or timestamps that a column holds, as the step that stops the others. */
export type DateRange = (destination: Destination, source: BaseType) => Step;

export const FOUR_DIGIT_YEARS: DateRange = (destination, source) => yearsFrom1To9999(destination, source, 'fails');

const dayOf = (value: string): number => epochDays(parseMoment(value));

/** Refuses the finite days outside these two. */
export function daysBetween(first: string, last: string): DateRange {
  return ({ id, name, evidence }, source) => {
    const lastYear = Number.parseInt(last, 10);
    const candidates = [`${lastYear + 1}-01-01`, '0044-03-15 BC'];
    // Postgres's own timestamps end in 294276.
    const possible = source.name === 'date' || lastYear < 294_276 ? candidates : candidates.slice(1);
    const before = (column: string): string =>
      dayOf(first) > dayOf('4714-11-24 BC') ? ` OR ${column} < '${first}'::date` : '';
    return rule({
      id: `${id}.date-out-of-range`,
      title: 'Far years are out of range',
      verdict: 'fails',
      reach: 'edge',
      message: `${name} holds no day before ${first} or after ${last} in this type.`,
      witness: possible.map((day) => momentOf(source, day)),
      when: (value) => !isInfinite(value) && (dayOf(value) < dayOf(first) || dayOf(value) > dayOf(last)),
      predicate: (column) => `(isfinite(${column}) AND (${column} >= '${last}'::date + 1${before(column)}))`,
      becomes: REFUSED,
      fix: KEEP_DATES_IN_RANGE,
      evidence,
    });
  };
}

/** The same for a column that has no infinity. */
export function finiteDaysBetween(first: string, last: string): DateRange {
  return (destination, source) => chain(refusesInfinity(destination), daysBetween(first, last)(destination, source));
}

/** A date column. Without a range it holds every date that Postgres does. */
export function date(range?: DateRange): Storage {
  return taking(/^date$/, ({ destination, source }) =>
    chain(range?.(destination, source), print(plainPrinter(source))),
  );
}

interface Precision {
  /** The digits of a second's fraction, where the type's brackets do not give them. */
  readonly digits?: number;
  /** Set where further digits are rounded and not cut. Ties go away from the start of this year. */
  readonly roundsFrom?: number;
}

function roundSeconds(value: string, source: BaseType, digits: number, epochYear: number): string {
  const unit = 10n ** BigInt(6 - digits);
  const round = (micros: bigint): bigint => ((micros + (micros < 0n ? -unit : unit) / 2n) / unit) * unit;
  if (source.name === 'time') return formatClock(round(clockMicros(value)));
  const epoch = epochMicros({ year: epochYear, monthDay: '01-01', clock: '' });
  const { year, monthDay, clock } = momentFromMicros(epoch + round(epochMicros(parseMoment(value)) - epoch));
  const day = `${String(year > 0 ? year : 1 - year).padStart(4, '0')}-${monthDay}${year > 0 ? '' : ' BC'}`;
  return momentOf(source, day, clock);
}

function fitSeconds({ destination, source, figures }: Column<BaseType>, precision: Precision): Step {
  const { id, evidence } = destination;
  const { roundsFrom } = precision;
  const digits = figures[0] ?? precision.digits ?? 6;
  if (roundsFrom === undefined) {
    const cut = secondsCutTo(digits, source, id, evidence);
    return evidence.kind === 'engine' ? cut : assuming(cut, 'The extra digits are shown cut, but they may be rounded.');
  }
  const finer = whenFinerThan(source, sampleOf(source), digits);
  if (!finer) return UNCHANGED;
  return rule({
    ...finer,
    id: `${id}.seconds-rounded`,
    hazard: 'seconds-cut',
    title: 'Fractions of a second are rounded',
    verdict: 'lossy',
    reach: 'ordinary',
    message: `The fraction of a second is rounded to ${digits} digits.`,
    becomes: (value) => roundSeconds(value, source, digits, roundsFrom),
    fix: { text: 'Create the destination column with six digits of precision.' },
    evidence,
  });
}

/** A time column. Most end before 24:00:00. */
export function time({ holds24 = false, ...precision }: Precision & { readonly holds24?: boolean } = {}): Storage {
  return taking(/^time$/, (column) => chain(!holds24 && timeOfDay(column.destination), fitSeconds(column, precision)));
}

/** By the source's type: what a timestamp column of another kind does to it. */
export const CHANGES_OF_KIND = {
  date: {
    id: 'date-as-timestamp',
    title: 'A date becomes a timestamp',
    message: 'A date arrives as a timestamp at midnight.',
  },
  timestamp: {
    id: 'taken-as-utc',
    title: 'A timestamp is taken to be in UTC',
    message: 'The column has a time zone, so a timestamp without one arrives as that time in UTC.',
  },
  timestamptz: {
    id: 'zone-dropped',
    title: 'The column has no time zone',
    message: 'The column has no time zone, so the value arrives as its date and time in UTC.',
  },
};

/** Prints a date or timestamp as the other kind of timestamp that its column is, and reports the change. */
export function asTimestamp({ destination, source, handled }: Column<BaseType>, held: BaseType): Step {
  const change = CHANGES_OF_KIND[source.name as keyof typeof CHANGES_OF_KIND];
  if (!change || source.name === held.name || (source.name !== 'date' && handled?.includes('zone')))
    return print(plainPrinter(source));
  return chain(
    !(source.name === 'date' && handled?.includes('date')) &&
      rule({
        ...change,
        verdict: 'reshaped',
        reach: 'ordinary',
        witness: sampleOf(source),
        fix: { text: 'Read it in UTC, or convert it in a view.' },
        evidence: destination.evidence,
      }),
    source.name === 'date' && print((value) => (isInfinite(value) ? value : momentOf(held, value))),
    print(plainPrinter(held)),
  );
}

interface TimestampType extends Precision {
  /** It holds an instant, and not a date and time without a zone. */
  readonly zoned?: boolean;
  readonly range: DateRange;
}

/** A timestamp column. */
export function timestamp({ zoned, range, ...precision }: TimestampType): Storage {
  return taking(/^(?:date|timestamp|timestamptz)$/, (column) =>
    chain(
      range(column.destination, column.source),
      column.source.name !== 'date' && fitSeconds(column, precision),
      asTimestamp(column, base(zoned ? 'timestamptz' : 'timestamp')),
    ),
  );
}
