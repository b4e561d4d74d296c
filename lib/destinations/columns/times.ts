import { plainPrinter } from '../../model/plain';
import { cutSeconds } from '../../model/text/datetime';
import type { BaseType } from '../../model/types';
import type { Cause, Evidence } from '../../rules/cause';
import { WHEN_24_00, WHEN_INFINITE, whenAfter, whenBefore, whenFinerThan } from '../../rules/conditions';
import { chain, print, REFUSED, rule, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
import type { Destination } from '../destination';

export const KEEP_DATES_IN_RANGE = { text: 'Use NULL for "never", and correct impossible dates in the source.' };

export function refusesInfinity({ id, name, evidence }: Destination): Step {
  return rule({
    ...WHEN_INFINITE,
    id: `${id}.infinite-date`,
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
export function fourDigitYears(destination: Destination, source: BaseType, outside: 'fails' | 'unknown'): Step {
  const { id, name, evidence } = destination;
  const fate = outside === 'fails' ? `${name} refuses` : `It is not documented what ${name} makes of`;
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
      id: `${id}.bc-date`,
      title: 'BC dates are out of range',
      message: `${fate} a BC date.`,
      becomes,
    }),
    rule({
      ...shared,
      ...whenAfter(source, 9999),
      id: `${id}.year-past-9999`,
      title: 'Years past 9999 are out of range',
      message: `${fate} a year past 9999.`,
      becomes,
    }),
    print(plainPrinter(source)),
  );
}

/** A time column that ends before midnight. */
export function timeOfDay({ id, name, evidence }: Destination): Step {
  return rule({
    ...WHEN_24_00,
    id: `${id}.time-24`,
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
    title: 'Fractions of a second are cut',
    verdict: 'lossy',
    reach: 'ordinary',
    message: digits ? `The fraction of a second is cut to ${digits} digits.` : 'The fraction of a second is dropped.',
    becomes: (value) => cutSeconds(value, digits),
    fix: { text: 'Do not order or join by this column where microseconds decide, or replicate it as text too.' },
    evidence,
  });
}
