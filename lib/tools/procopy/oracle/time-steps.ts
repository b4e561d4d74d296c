import {
  clockMicros,
  cutSeconds,
  epochMicros,
  type Interval,
  isoDate,
  momentFromMicros,
  parseMoment,
  secondDigits,
} from '../../../model/text/datetime';
import { chain, print, REFUSED, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { offsetAt } from '../../../sources/oracle/moments';
import type { OracleType } from '../../../sources/oracle/types';
import { CUT_ASSUMED, ORACLE, PAGE, REFUSAL_INFERRED } from '../evidence';
import { printInterval } from '../interval';
import { retarget } from './targets';

const FIRST_GREGORIAN_DAY = '1582-10-15';
const MAX_MONTHS = 2 ** 31;
const AS_TEXT_TOO = { text: 'If that matters, copy TO_CHAR of the column into a text column as well.' };

function inUtc(value: string): string {
  const [date = '', clock = '', zone = '+00:00'] = value.split(' ');
  const moment = momentFromMicros(epochMicros(parseMoment(`${date} ${clock}`)) - offsetAt(zone, date, clock));
  return `${isoDate(moment)}T${moment.clock}`;
}

function zoneStep(zoned: boolean, target: string): Step | false {
  const shared = { reach: 'ordinary', evidence: PAGE } as const;
  if (!zoned) {
    return (
      target === 'timestamptz' &&
      rule({
        ...shared,
        id: 'procopy.oracle-zone-assumed',
        title: 'The assumed zone is not documented',
        verdict: 'unknown',
        message: 'The value has no zone, and its docs do not say in which one procopy reads it.',
        witness: '2024-03-05 14:07:09',
        becomes: UNKNOWN,
        fix: retarget('timestamp'),
      })
    );
  }
  const elsewhere = {
    ...shared,
    verdict: 'lossy',
    witness: '2024-03-05 14:07:09 Europe/Paris',
    when: (value: string) => !value.endsWith('+00:00'),
  } as const;
  return target === 'timestamptz'
    ? rule({
        ...elsewhere,
        id: 'procopy.oracle-zone-lost',
        title: 'The time zone is lost',
        message: 'The instant arrives, and the offset or region that Oracle stored with it does not.',
        fix: AS_TEXT_TOO,
      })
    : rule({
        ...elsewhere,
        id: 'procopy.oracle-instant-lost',
        title: 'The zone is dropped',
        message: 'A timestamp has no zone, and its docs do not say whether the local or the UTC reading arrives.',
        becomes: UNKNOWN,
        fix: retarget('timestamptz'),
      });
}

export function momentStep({ name, scale = 0 }: OracleType, target: string): Step {
  const zoned = name.endsWith('ZONE');
  const zone = zoned ? ' +00:00' : '';
  return chain(
    rule({
      id: 'procopy.oracle-julian',
      title: 'Early dates are in another calendar',
      verdict: 'unknown',
      reach: 'edge',
      message:
        'Before 15 October 1582 Oracle’s calendar is Julian and Postgres’s is not, and its docs do not say what arrives.',
      witness: `1500-02-29 00:00:00${zone}`,
      when: (value) => value < FIRST_GREGORIAN_DAY,
      becomes: UNKNOWN,
      fix: { text: 'Compare such rows after the copy; 29 February 1500, for one, does not exist in Postgres.' },
      evidence: ORACLE,
    }),
    scale > 6 &&
      rule({
        id: 'procopy.oracle-nanoseconds',
        title: 'Nanoseconds are lost',
        verdict: 'lossy',
        reach: 'ordinary',
        message: 'Postgres keeps 6 digits of a second, so the rest do not arrive.',
        witness: cutSeconds('2024-03-05 14:07:09.123456789', scale) + zone,
        when: (value) => secondDigits(value) > 6,
        fix: AS_TEXT_TOO,
        evidence: PAGE,
        unconfirmed: CUT_ASSUMED,
      }),
    zoneStep(zoned, target),
    print((value) => inUtc(value) + (target === 'timestamptz' ? 'Z' : '')),
  );
}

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

export function intervalStep({ name, size = 9, scale = 9 }: OracleType): Step {
  return chain(
    !name.endsWith('SECOND') &&
      size === 9 &&
      rule({
        id: 'procopy.oracle-interval-range',
        title: 'Very long intervals do not fit',
        verdict: 'fails',
        reach: 'edge',
        message: 'A Postgres interval ends near 178 million years, so a longer one cannot be written.',
        witness: '+999999999-00',
        when: (value) => toInterval(value).months >= MAX_MONTHS || toInterval(value).months < -MAX_MONTHS,
        becomes: REFUSED,
        fix: { text: 'Use NULL for "for ever" in the source.' },
        evidence: PAGE,
        unconfirmed: REFUSAL_INFERRED,
      }),
    !name.endsWith('MONTH') &&
      scale > 3 &&
      rule({
        id: 'procopy.interval-milliseconds',
        title: 'Intervals keep only milliseconds',
        verdict: 'lossy',
        reach: 'ordinary',
        message: 'procopy’s interval structure ends at milliseconds, although Postgres could keep microseconds.',
        witness: cutSeconds('+00 00:00:01.234567', scale),
        when: (value) => secondDigits(value) > 3,
        fix: AS_TEXT_TOO,
        evidence: PAGE,
        unconfirmed: CUT_ASSUMED,
      }),
    print((value) => printInterval(toInterval(value))),
  );
}
