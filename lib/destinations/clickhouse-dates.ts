import { plainPrinter } from '../model/plain';
import { type BaseType, base } from '../model/types';
import type { Evidence, Fix } from '../rules/cause';
import { momentOf, whenAfter, whenBefore } from '../rules/conditions';
import { CLAMPED, hazardRule } from '../rules/hazard-rule';
import { type Condition, chain, print, REFUSED, rule, type Step, UNKNOWN } from '../rules/rule';
import { asTimestamp, KEEP_DATES_IN_RANGE, refusesInfinity, secondsCutTo } from './columns/times';
import type { Column } from './store';

/** The dates after the last day of a Date. */
export const WHEN_PAST_DATE: Condition = {
  witness: '9999-12-31',
  when: (value) => !value.endsWith(' BC') && (value.length > 10 || value > '2149-06-06'),
  predicate: (column) => `${column} > '2149-06-06'`,
};

/** The range of a Date32 and of a DateTime64. A tool that moves values into it lists these as its quirks. */
export const CLAMPED_TO_RANGE = [
  { hazard: 'early-year', limit: 1900, becomes: CLAMPED, id: 'before-1900', title: 'Dates before 1900 are clamped' },
  {
    hazard: 'late-year',
    limit: 2299,
    becomes: CLAMPED,
    id: 'after-2299',
    title: 'A year-9999 “never” becomes 2299',
    fix: { text: 'Read 2299-12-31 as “never” in ClickHouse, or use NULL for it in the source.' },
  },
] as const;

/** ClickHouse's Date, which has 16 bits. */
export function clampedToDate(source: BaseType, evidence: Evidence, fix: Fix): Step {
  return chain(
    rule({
      ...whenBefore(source, 1970, '1965-03-01'),
      id: 'clickhouse.before-1970',
      hazard: 'early-year',
      title: 'Dates before 1970 are clamped',
      verdict: 'lossy',
      reach: 'ordinary',
      message: 'A Date starts in 1970, so an earlier date becomes 1970-01-01.',
      becomes: '1970-01-01',
      fix,
      evidence,
    }),
    rule({
      ...WHEN_PAST_DATE,
      id: 'clickhouse.after-2149',
      hazard: 'late-year',
      title: 'A year-9999 “never” becomes 2149',
      verdict: 'lossy',
      reach: 'edge',
      prominent: true,
      message: 'A Date ends on 2149-06-06, so a later date becomes that day.',
      becomes: '2149-06-06',
      fix,
      evidence,
    }),
  );
}

/** ClickHouse's DateTime, which counts seconds in 32 bits. A cast clamps what is outside and an insert may wrap it. */
function secondsSince1970(source: BaseType, evidence: Evidence): Step {
  const shared = {
    verdict: 'lossy',
    becomes: UNKNOWN,
    fix: { text: 'Create the destination column as DateTime64(6) beforehand.' },
    evidence,
  } as const;
  return chain(
    rule({
      ...shared,
      ...whenBefore(source, 1970, '1965-03-01'),
      id: 'clickhouse.datetime-before-1970',
      hazard: 'early-year',
      title: 'Times before 1970 do not fit',
      reach: 'ordinary',
      message: 'A DateTime starts in 1970; an earlier time is clamped or wraps around, depending on the driver.',
    }),
    rule({
      ...shared,
      id: 'clickhouse.datetime-after-2106',
      hazard: 'late-year',
      title: 'A year-9999 “never” does not fit',
      reach: 'edge',
      prominent: true,
      message: 'A DateTime ends on 2106-02-07; a later time is clamped or wraps around, depending on the driver.',
      witness: momentOf(source, '9999-12-31', '23:59:59'),
      when: (value) => value.indexOf('-') > 4 || value >= '2106-02-07 06:28:16',
      predicate: (column) => `${column} >= '2106-02-07 06:28:16+00'`,
    }),
  );
}

/** The times after the last one that 64 bits of nanoseconds since 1970 can count. */
export function whenPastNanoseconds(source: BaseType): Condition {
  const end = '2262-04-11 23:47:16.854776';
  return {
    witness: momentOf(source, '2280-01-01'),
    when: (value) => !value.endsWith(' BC') && (value.indexOf('-') > 4 || value >= end),
    predicate: (column) => `${column} >= '${end}+00'${source.name === 'date' ? '::timestamp' : ''}`,
  };
}

function nanosecondRange(source: BaseType, evidence: Evidence): Step {
  return rule({
    ...whenPastNanoseconds(source),
    id: 'clickhouse.after-2262',
    hazard: 'late-year',
    title: 'Times after 2262 are refused',
    verdict: 'fails',
    reach: 'edge',
    prominent: true,
    message: 'A DateTime64(9) ends on 2262-04-11, so a later time, such as a year-9999 “never”, is refused.',
    becomes: REFUSED,
    fix: { text: 'Create the destination column as DateTime64(6).' },
    evidence,
  });
}

function rangeOf(column: string, source: BaseType, evidence: Evidence): Step {
  if (column === 'Date')
    return clampedToDate(source, evidence, { text: 'Create the destination column as Date32 or String beforehand.' });
  if (/^DateTime(?!64)/.test(column)) return secondsSince1970(source, evidence);
  return chain(
    ...CLAMPED_TO_RANGE.map((end) => hazardRule({ owner: 'clickhouse', type: source, at: evidence, ...end })),
  );
}

/** A Date, Date32, DateTime or DateTime64 that is sent a date or timestamp as text. */
export function dateColumn(column: Column<BaseType>): Step {
  const { destination: clickhouse, type, source } = column;
  const { evidence } = clickhouse;
  const digits = type.startsWith('DateTime64') ? Number(/\((\d)/.exec(type)?.[1] ?? 3) : 0;
  const unreadable = { verdict: 'fails', reach: 'edge', becomes: REFUSED, fix: KEEP_DATES_IN_RANGE, evidence } as const;
  return chain(
    refusesInfinity(clickhouse),
    rule({
      ...unreadable,
      ...whenBefore(source, 1, '0044-03-15 BC'),
      id: 'clickhouse.bc-date',
      hazard: 'bc-date',
      title: 'BC dates are out of range',
      message: 'ClickHouse cannot read a BC date.',
    }),
    rule({
      ...unreadable,
      ...whenAfter(source, 9999),
      id: 'clickhouse.year-past-9999',
      hazard: 'year-past-9999',
      title: 'Years past 9999 are out of range',
      message: 'ClickHouse cannot read a year past 9999.',
    }),
    digits === 9 && nanosecondRange(source, evidence),
    rangeOf(type, source, evidence),
    source.name !== 'date' && secondsCutTo(digits, source, 'clickhouse', evidence),
    source.name === 'date' && type.startsWith('DateTime')
      ? asTimestamp(column, base('timestamp'))
      : print(plainPrinter(source)),
  );
}
