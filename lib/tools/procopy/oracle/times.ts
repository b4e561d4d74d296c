import {
  clockMicros,
  cutSeconds,
  epochMicros,
  type Interval,
  isoFromMicros,
  parseMoment,
  secondDigits,
} from '../../../model/text/datetime';
import type { Context } from '../../../rules/context';
import type { Entry } from '../../../rules/quirks';
import { UNKNOWN } from '../../../rules/rule';
import { offsetAt } from '../../../sources/oracle/moments';
import { CUT_ASSUMED, ORACLE, REFUSAL } from '../evidence';
import { MILLISECONDS_ONLY, printInterval } from '../interval';
import { retarget } from './types';

const FIRST_GREGORIAN_DAY = '1582-10-15';
const MAX_MONTHS = 2 ** 31;
const AS_TEXT_TOO = { text: 'If that matters, copy TO_CHAR of the column into a text column as well.' };

function inUtc(value: string): string {
  const [date = '', clock = '', zone = '+00:00'] = value.split(' ');
  return isoFromMicros(epochMicros(parseMoment(`${date} ${clock}`)) - offsetAt(zone, date, clock));
}

const ZONED = ['TIMESTAMP WITH TIME ZONE'];
const NOT_IN_UTC = { witness: '2024-03-05 14:07:09 Europe/Paris', when: (value: string) => !value.endsWith('+00:00') };

/** A timestamp with as many digits as the column has, and a zone if it has one. */
const asDeclared = (moment: string, { foreign }: Context): string =>
  cutSeconds(moment, foreign?.scale ?? 0) + (ZONED.includes(foreign?.name ?? '') ? ' +00:00' : '');

export const MOMENTS: readonly Entry[] = [
  {
    id: 'oracle-julian',
    title: 'Early dates are in another calendar',
    message:
      'Before 15 October 1582 Oracle’s calendar is Julian and Postgres’s is not, and its docs do not say what arrives.',
    values: (context) => ({
      witness: asDeclared('1500-02-29 00:00:00', context),
      when: (value) => value < FIRST_GREGORIAN_DAY,
    }),
    becomes: UNKNOWN,
    fix: { text: 'Compare such rows after the copy; 29 February 1500, for one, does not exist in Postgres.' },
    at: ORACLE,
  },
  {
    if: ({ foreign }) => (foreign?.scale ?? 0) > 6,
    id: 'oracle-nanoseconds',
    title: 'Nanoseconds are lost',
    reach: 'ordinary',
    message: 'Postgres keeps 6 digits of a second, so the rest do not arrive.',
    values: (context) => ({
      witness: asDeclared('2024-03-05 14:07:09.123456789', context),
      when: (value) => secondDigits(value) > 6,
    }),
    fix: AS_TEXT_TOO,
    unconfirmed: CUT_ASSUMED,
  },
  {
    foreign: ['TIMESTAMP'],
    into: /^timestamptz$/,
    id: 'oracle-zone-assumed',
    title: 'The assumed zone is not documented',
    message: 'The value has no zone, and its docs do not say in which one procopy reads it.',
    values: { witness: '2024-03-05 14:07:09' },
    becomes: UNKNOWN,
    fix: retarget('timestamp'),
  },
  {
    foreign: ZONED,
    into: /^timestamptz$/,
    id: 'oracle-zone-lost',
    title: 'The time zone is lost',
    reach: 'ordinary',
    message: 'The instant arrives, and the offset or region that Oracle stored with it does not.',
    values: NOT_IN_UTC,
    fix: AS_TEXT_TOO,
  },
  {
    foreign: ZONED,
    into: /^timestamp$/,
    id: 'oracle-instant-lost',
    title: 'The zone is dropped',
    verdict: 'lossy',
    reach: 'ordinary',
    message: 'A timestamp has no zone, and its docs do not say whether the local or the UTC reading arrives.',
    values: NOT_IN_UTC,
    becomes: UNKNOWN,
    fix: retarget('timestamptz'),
  },
  { print: (value, { column }) => inUtc(value) + (column === 'timestamptz' ? 'Z' : '') },
];

/** The fields of procopy's `model.Interval`, which ends at milliseconds. */
export function goInterval(
  value: string,
): Record<`${'Year' | 'Month' | 'Day' | 'Hour' | 'Minute' | 'Second' | 'Millisecond'}s` | 'Sign', number> {
  const [first = 0, second = 0, Minutes = 0, Seconds = 0] = value
    .slice(1)
    .split(/[- :.]/)
    .map(Number);
  const Milliseconds = Number(/\.(\d{1,3})/.exec(value)?.[1]?.padEnd(3, '0') ?? 0);
  const [Years, Months, Days, Hours] = value.includes(':') ? [0, 0, first, second] : [first, second, 0, 0];
  return { Years, Months, Days, Hours, Minutes, Seconds, Milliseconds, Sign: value.startsWith('-') ? -1 : 1 };
}

function toInterval(value: string): Interval {
  const { Years, Months, Days, Hours, Minutes, Seconds, Milliseconds, Sign } = goInterval(value);
  const micros = clockMicros(`${Hours}:${Minutes}:${Seconds}`) + BigInt(Milliseconds * 1000);
  return { months: Sign * (Years * 12 + Months), days: Sign * Days, micros: BigInt(Sign) * micros };
}

const hasTooManyMonths = ({ months }: Interval): boolean => months >= MAX_MONTHS || months < -MAX_MONTHS;

export const INTERVALS: readonly Entry[] = [
  {
    ...REFUSAL,
    foreign: ['INTERVAL', 'INTERVAL YEAR TO MONTH'],
    if: ({ foreign }) => (foreign?.size ?? 9) === 9,
    id: 'oracle-interval-range',
    title: 'Very long intervals do not fit',
    message: 'A Postgres interval ends near 178 million years, so a longer one cannot be written.',
    values: { witness: '+999999999-00', when: (value) => hasTooManyMonths(toInterval(value)) },
    fix: { text: 'Use NULL for "for ever" in the source.' },
  },
  {
    ...MILLISECONDS_ONLY,
    foreign: ['INTERVAL', 'INTERVAL DAY TO SECOND'],
    if: ({ foreign }) => (foreign?.scale ?? 9) > 3,
    message: 'procopy’s interval structure ends at milliseconds, although Postgres could keep microseconds.',
    values: ({ foreign }) => ({
      witness: cutSeconds('+00 00:00:01.234567', foreign?.scale ?? 9),
      when: (value) => secondDigits(value) > 3,
    }),
    fix: AS_TEXT_TOO,
  },
  { print: (value) => printInterval(toInterval(value)) },
];
