import { epochMicros, isoDate, momentFromMicros, parseMoment } from '../model/text/datetime';
import type { BaseType, PgType } from '../model/types';
import type { Evidence } from '../rules/cause';
import { momentOf } from '../rules/conditions';
import type { Context } from '../rules/context';
import type { Affected } from '../rules/hazards/hazard';
import type { Entry } from '../rules/quirks';

// ClickHouse's Go driver converts a time to its column's integer itself and does not check the range. So a value that
// the server would clamp wraps around. Versions 0.69 and 0.73 of ch-go do the same.

export const CH_GO: Evidence = {
  kind: 'source',
  label: 'ClickHouse’s Go driver, ch-go 0.69 and 0.73: proto/date.go, datetime.go and datetime64.go',
  url: 'https://github.com/ClickHouse/ch-go/tree/v0.73.0/proto',
};

const SECOND = 1_000_000n;
const DAY = 86_400n * SECOND;

/** Go's zero time, which the driver sends as 0. */
const ZERO_TIME = epochMicros({ year: 1, monthDay: '01-01', clock: '' });

function wrapping(wrap: (micros: bigint) => bigint): (value: string, context: Context) => string {
  return (value, { type }) => {
    const micros = epochMicros(parseMoment(value));
    const moment = momentFromMicros(micros === ZERO_TIME ? 0n : wrap(micros));
    return momentOf(type as BaseType, isoDate(moment), moment.clock);
  };
}

const wrapDate = wrapping((micros) => BigInt.asUintN(16, micros / DAY) * DAY);
const wrapDateTime = wrapping((micros) => {
  const fraction = ((micros % SECOND) + SECOND) % SECOND;
  return BigInt.asUintN(32, (micros - fraction) / SECOND) * SECOND;
});
const wrapNanoseconds = wrapping((micros) => BigInt.asIntN(64, micros * 1000n) / 1000n);

/** The dates or times from this one on. */
function from(first: string, type: PgType): Partial<Affected> {
  return {
    when: (value) => !value.endsWith(' BC') && (value.indexOf('-') > 4 || value >= first),
    predicate: (column) => `${column} >= '${first}${type.kind === 'base' && type.name === 'date' ? '' : '+00'}'`,
  };
}

const EARLY = {
  hazard: 'early-year',
  id: 'wraps-before-1970',
  title: 'Dates before 1970 wrap around',
  limit: 1970,
  ends: true,
} as const;
const LATE = {
  hazard: 'late-year',
  id: 'wraps-far-future',
  title: 'Far-future dates, such as 9999-12-31, wrap around',
  ends: true,
} as const;

/** What the driver does with finite dates and timestamps outside a Date, a DateTime or a DateTime64. */
export const DRIVER_WRAPS_DATES: Entry = {
  to: ['clickhouse'],
  at: CH_GO,
  quirks: [
    {
      ...EARLY,
      into: /^Date$/,
      becomes: wrapDate,
      message: 'A Date starts in 1970, and the driver wraps an earlier date around: 1965-03-01 arrives as 2144-08-05.',
    },
    {
      ...LATE,
      into: /^Date$/,
      limit: 2149,
      values: ({ type }) => from('2149-06-07', type),
      becomes: wrapDate,
      message: 'A Date ends on 2149-06-06, and the driver wraps a later date around to one from 1970 on.',
    },
    {
      ...EARLY,
      into: /^DateTime$/,
      becomes: wrapDateTime,
      message: 'A DateTime starts in 1970, and the driver wraps an earlier time around: 1965 arrives as 2101.',
    },
    {
      ...LATE,
      into: /^DateTime$/,
      limit: 2106,
      values: ({ type }) => from('2106-02-07 06:28:16', type),
      becomes: wrapDateTime,
      message: 'A DateTime ends on 2106-02-07, and the driver wraps a later time around to one from 1970 on.',
    },
    {
      ...EARLY,
      id: 'wraps-before-1677',
      title: 'Times before 1677 wrap around',
      into: /^DateTime64/,
      types: 'timestamp timestamptz',
      limit: 1677,
      values: {
        when: (value) => epochMicros(parseMoment(value)) * 1000n < -(2n ** 63n),
        predicate: (column) => `${column} < '1677-09-21 00:12:43.145225+00'`,
      },
      becomes: wrapNanoseconds,
      message: 'The driver counts nanoseconds in 64 bits, so a time before 1677-09-21 wraps around to a later one.',
    },
    {
      ...LATE,
      into: /^DateTime64/,
      types: 'timestamp timestamptz',
      limit: 2262,
      values: ({ type }) => from('2262-04-11 23:47:16.854776', type),
      becomes: wrapNanoseconds,
      message: 'The driver counts nanoseconds in 64 bits, so a time after 2262-04-11 wraps around to an earlier one.',
    },
  ],
};
