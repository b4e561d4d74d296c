// What the connector does to values on either route. They stay in Postgres's spelling here.

import { recordLimit } from '../../destinations/kafka';
import { amountOf } from '../../encodings/debezium';
import { parseArray, printArray } from '../../model/text/array';
import {
  dateFromDays,
  epochDays,
  epochMicros,
  isInfinite,
  MICROS_PER_DAY,
  parseInterval,
  parseMoment,
} from '../../model/text/datetime';
import { fractionDigits, roundToScale } from '../../model/text/decimal';
import { baseName } from '../../model/types';
import type { Fix } from '../../rules/cause';
import { momentOf } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import { changedByDoubleSql, lostAsDouble } from '../../rules/go-json';
import { CUT } from '../../rules/hazard-rule';
import type { Entry } from '../../rules/quirks';
import { type Condition, REFUSED, rule, type Step, UNKNOWN } from '../../rules/rule';
import { FLOATS, INTEGERS, JSONS, TEXTS, TIMESTAMPS } from '../../rules/type-pattern';
import { CONNECTOR } from './evidence';
import { unconvertible } from './failures';
import { BINARY, DECIMALS, IN_3_6, INTERVALS, MONEY_DIGITS, TIMES, UNKNOWN_TYPES, when } from './settings';
import { RAW_TEXT, scaleOf } from './types';
import { durationMicros } from './values';

export function setting(name: string, value: string, cost?: string): Fix {
  return {
    text: name === 'release' ? `Use release ${value}.` : `Set ${name}=${value}.`,
    setting: { name, value },
    cost,
  };
}

export const DECIMALS_AS_STRINGS = setting(DECIMALS, 'string', 'Every numeric and money column then arrives as text.');
export const UPGRADE = setting('release', '3.7');
const MICROSECONDS = setting(TIMES, 'adaptive');
const INTERVALS_AS_STRINGS = setting(INTERVALS, 'string');

function moneyRounded(context: Context): Step | false {
  const scale = scaleOf(context);
  return (
    scale < 2 &&
    rule({
      id: 'debezium.money-rounded',
      title: 'Money is rounded',
      verdict: 'lossy',
      reach: 'ordinary',
      message: `Amounts are rounded to the decimal places in ${MONEY_DIGITS}.`,
      witness: '$1,234.56',
      when: (value) => fractionDigits(amountOf(value)) > scale,
      predicate: (column) => `${column}::numeric <> round(${column}::numeric, ${scale})`,
      becomes: (value) => roundToScale(amountOf(value), scale),
      fix: setting(MONEY_DIGITS, '2'),
      evidence: CONNECTOR,
    })
  );
}

const MONEY_AS_DOUBLE = rule({
  id: 'debezium.money-as-double',
  title: 'Huge amounts of money are rounded to a float',
  verdict: 'lossy',
  reach: 'edge',
  message: 'The amount passes through a 64-bit float, which keeps 15 to 17 significant digits.',
  witness: '$92,233,720,368,547,758.07',
  when: (value) => lostAsDouble(amountOf(value)),
  predicate: (column) => changedByDoubleSql(`${column}::numeric`),
  fix: setting(DECIMALS, 'precise'),
  evidence: CONNECTOR,
});

const NUMBERS: readonly Entry[] = [
  {
    element: true,
    quirks: [
      unconvertible({
        hazard: 'numeric-nan',
        id: 'nan-in-array',
        subject: 'arrays with NaN',
        throws: true,
        wholeArray: true,
        title: 'Arrays with NaN are lost',
      }),
    ],
  },
  {
    element: false,
    ...when(DECIMALS, 'precise'),
    quirks: [
      unconvertible({
        hazard: 'numeric-nan',
        id: 'numeric-nan',
        subject: 'NaN and infinite numerics',
        throws: true,
        fix: DECIMALS_AS_STRINGS,
      }),
    ],
  },
  { hazard: 'number-as-double', types: 'numeric', kinds: 'FLOAT64', fix: DECIMALS_AS_STRINGS },
  { hazard: 'money-as-number' },
  { types: 'money', kinds: 'Decimal', step: moneyRounded },
  { types: 'money', kinds: 'FLOAT64', step: MONEY_AS_DOUBLE },
];

/** The first and the last timestamp that a count of nanoseconds holds, and the last for microseconds. */
const [FIRST_NANO, LAST_NANO] = ['1677-09-21 00:12:44', '2262-04-11 23:47:16.854775'];
const LAST_MICRO = '294247-01-10 04:00:54.775807';

function beyond(side: '<' | '>', limit: string, witness: string) {
  const end = epochMicros(parseMoment(limit));
  const isBeyond = (micros: bigint): boolean => (side === '<' ? micros < end : micros > end);
  return {
    witness,
    when: (value: string) => !isInfinite(value) && isBeyond(epochMicros(parseMoment(value))),
    predicate: (column: string) => `(isfinite(${column}) AND ${column} ${side} '${limit}')`,
  };
}

const TIMESTAMP_RANGES: readonly Entry[] = [
  {
    kinds: 'NanoTimestamp',
    quirks: [
      unconvertible({
        hazard: 'late-year',
        id: 'nanoseconds-after-2262',
        subject: 'timestamps after 2262-04-11',
        limit: 2262,
        values: beyond('>', LAST_NANO, '9999-12-31 00:00:00'),
        also: 'A count of nanoseconds ends on 2262-04-11.',
        fix: MICROSECONDS,
      }),
      unconvertible({
        hazard: 'early-year',
        id: 'nanoseconds-before-1677',
        subject: 'timestamps before 1677-09-21',
        limit: 1677,
        values: beyond('<', FIRST_NANO, '1600-01-01 00:00:00'),
        also: 'A count of nanoseconds starts on 1677-09-21.',
        fix: MICROSECONDS,
      }),
    ],
  },
  {
    hazard: 'year-past-9999',
    kinds: 'MicroTimestamp',
    id: 'microseconds-overflow',
    values: beyond('>', LAST_MICRO, '294276-12-31 00:00:00'),
    becomes: LAST_MICRO,
    title: 'The last 30 years of Postgres’s range are lost',
    message: 'A count of microseconds ends in the year 294247, so a later timestamp arrives as that limit.',
  },
];

/** The same day of the Julian calendar, which Java's old classes use before 15 October 1582. */
function asJulian(value: string, { type }: Context): string {
  const moment = parseMoment(value);
  const years = moment.monthDay < '03' ? moment.year - 1 : moment.year;
  const { year, monthDay } = dateFromDays(epochDays(moment) + Math.floor(years / 100) - Math.floor(years / 400) - 2);
  const day = `${String(year > 0 ? year : 1 - year).padStart(4, '0')}-${monthDay}`;
  return momentOf(type, year > 0 ? day : `${day} BC`, moment.clock);
}

/** Unlike the hazard's own test, this leaves out -infinity. */
export const WHEN_BC: Partial<Condition> = {
  when: (value) => value.endsWith(' BC'),
  predicate: (column) => `${column}::text LIKE '% BC'`,
};

const OLD_JAVA_DATES: readonly Entry[] = [
  {
    hazard: 'bc-date',
    values: WHEN_BC,
    becomes: (value) => value.replace(' BC', ''),
    ends: true,
    message: 'A BC date arrives as the same day AD.',
    fix: UPGRADE,
  },
  { hazard: 'calendar-gap', becomes: asJulian, fix: UPGRADE },
];

/** Release 3.6 reads these through Java's old date classes. */
const DATES_IN_3_6: readonly Entry[] = [
  { types: 'date timestamptz', element: true, quirks: OLD_JAVA_DATES },
  {
    hazard: 'calendar-gap',
    id: 'julian-calendar',
    types: 'timestamp',
    element: true,
    if: ({ kind }) => kind !== 'NanoTimestamp',
    values: beyond('<', '1582-10-15 00:00:00', '1500-02-01 00:00:00'),
    becomes: asJulian,
    title: 'Timestamps before 1582 move by some days',
    message: 'In an array, a timestamp before 15 October 1582 is read in the Julian calendar.',
    fix: UPGRADE,
  },
  { types: 'date', phase: 'snapshot', quirks: OLD_JAVA_DATES },
  { hazard: 'time-24', element: true, becomes: '00:00:00', fix: UPGRADE },
  { hazard: 'seconds-cut', types: 'time', element: true, limit: 3, becomes: CUT, fix: UPGRADE },
  { hazard: 'seconds-cut', types: 'timetz', element: true, limit: 0, becomes: CUT, fix: UPGRADE },
];

function exactMicros(interval: string): bigint {
  const { months, days, micros } = parseInterval(interval);
  return BigInt(months) * 2_629_800_000_000n + BigInt(days) * MICROS_PER_DAY + micros;
}

const DURATION_AS_DOUBLE = rule({
  id: 'debezium.interval-as-double',
  title: 'Intervals can lose a microsecond',
  verdict: 'lossy',
  reach: 'edge',
  message:
    'The microseconds are counted in a 64-bit float, so some intervals arrive a microsecond short, and those of centuries lose more.',
  witness: '00:00:00.000249',
  when: (value) => durationMicros(value) !== exactMicros(value),
  predicate(column) {
    const micros = (type: string): string => {
      const part = (field: string): string => `date_part('${field}', ${column})::${type}`;
      const days = `(${part('year')} * 12 + ${part('month')}) * 30.4375 + ${part('day')}`;
      return `((((${days}) * 24 + ${part('hour')}) * 60 + ${part('minute')}) * 60 + ${part('second')}) * 1000000`;
    };
    return `CASE WHEN abs(${micros('float8')}) >= 2 ^ 63 THEN true ELSE trunc(${micros('float8')})::int8::numeric <> ${micros('numeric')} END`;
  },
  fix: INTERVALS_AS_STRINGS,
  evidence: CONNECTOR,
});

function offsetWithSeconds({ phase, notNull }: Context): Step {
  const stops = phase === 'cdc' || notNull;
  return rule({
    id: `debezium.offset-seconds${stops ? '-stops' : ''}`,
    title: `An offset with seconds ${stops ? 'stops the connector' : 'becomes NULL'}`,
    verdict: stops ? 'fails' : 'lossy',
    reach: 'edge',
    message: 'The connector cannot read a timetz whose offset from UTC has seconds.',
    witness: '12:00:00+05:30:15',
    when: (value) => /[+-]\d\d:\d\d:\d\d$/.test(value),
    predicate: (column) => `extract(timezone FROM ${column})::int % 60 <> 0`,
    becomes: stops ? REFUSED : null,
    fix: { text: 'Store such times in UTC.' },
    evidence: CONNECTOR,
  });
}

const TIME_QUIRKS: readonly Entry[] = [
  { ...IN_3_6, quirks: DATES_IN_3_6 },
  ...TIMESTAMP_RANGES,
  { hazard: 'seconds-cut', kinds: 'ConnectTime ConnectTimestamp', limit: 3, becomes: CUT, fix: MICROSECONDS },
  {
    kinds: 'StructuredTime',
    quirks: [true, false].map((element) => ({
      element,
      quirks: [
        unconvertible({
          hazard: 'time-24',
          id: 'time-24-lost',
          subject: 'times of 24:00:00',
          title: '24:00:00 is lost',
          throws: true,
          wholeArray: element,
        }),
      ],
    })),
  },
  { hazard: 'time-24', kinds: 'IsoTime', becomes: '00:00:00' },
  { kinds: 'ZonedTime', element: false, step: offsetWithSeconds },
  { hazard: 'timetz-offset', kinds: 'ZonedTime' },
  { hazard: 'infinite-interval', becomes: UNKNOWN },
  {
    hazard: 'interval-months',
    kinds: 'MicroDuration',
    also: 'Debezium counts 30.4375 days.',
    fix: INTERVALS_AS_STRINGS,
  },
  { kinds: 'MicroDuration', step: DURATION_AS_DOUBLE },
];

const NAME_LOST = {
  hazard: 'other-form',
  id: 'name-lost',
  verdict: 'lossy',
  title: 'Changes lose the value of a name column',
  message: 'The snapshot has the value of a column of type name, but in later changes it is {arrives}.',
  fix: setting(UNKNOWN_TYPES, 'true'),
} as const;

const LEADING_ZEROS = rule({
  id: 'debezium.varbit-length',
  title: 'A bit string loses its leading zeros',
  verdict: 'lossy',
  reach: 'ordinary',
  message: 'The bits are sent as one number, so 0010 and 10 arrive as the same value.',
  witness: '0',
  when: (value) => value.startsWith('0'),
  predicate: (column) => `${column}::text LIKE '0%'`,
  becomes: (value) => value.replace(/^0+/, ''),
  fix: { text: 'Declare the column as bit(n), or replicate a copy of it as text.' },
  evidence: CONNECTOR,
});

const EMPTY_BIT = rule({
  id: 'debezium.empty-bit',
  title: 'An empty varbit(1) cannot be converted',
  verdict: 'lossy',
  reach: 'edge',
  message:
    'A varbit(1) is sent as a boolean, so an empty one arrives as NULL, or stops the connector if it is NOT NULL.',
  witness: '',
  when: (value) => value === '',
  predicate: (column) => `length(${column}) = 0`,
  becomes: null,
  fix: { text: 'Declare the column as bit(1) or boolean.' },
  evidence: CONNECTOR,
});

/** The limit is on the message, which has bytes in base64 unless they are in hex. */
function messageLimit({ type, settings }: Context): Step {
  return recordLimit(type, baseName(type) === 'bytea' && settings[BINARY] !== 'hex');
}

export const CONNECTOR_QUIRKS: readonly Entry[] = [
  { types: `${TEXTS} ${JSONS} citext xml hstore tsvector bytea`, element: false, step: messageLimit },
  {
    types: 'name',
    phase: 'cdc',
    ...when(UNKNOWN_TYPES, 'false'),
    quirks: [
      { ...NAME_LOST, notNull: true, becomes: '' },
      { ...NAME_LOST, becomes: null },
    ],
  },
  {
    if: ({ type, kind, settings }) =>
      type.kind === 'enum' || kind === RAW_TEXT || (baseName(type) === 'ltree' && settings.release === '3.6'),
    quirks: [
      unconvertible({
        hazard: 'null-element',
        id: 'null-element',
        subject: 'arrays with a NULL element',
        title: 'Arrays with a NULL element are lost',
        throws: true,
        wholeArray: true,
      }),
    ],
  },
  {
    hazard: 'other-form',
    id: 'vector-emptied',
    types: 'int2vector oidvector',
    verdict: 'lossy',
    title: 'An int2vector or oidvector arrives empty',
    becomes: '[]',
    last: true,
    fix: { text: 'Replicate a copy of the column as text.' },
    message: 'The connector takes the value for an array, and sends an empty one.',
  },
  { types: 'varbit', kinds: 'BOOLEAN', step: EMPTY_BIT },
  { types: 'varbit', kinds: 'Bits', step: LEADING_ZEROS },
  ...NUMBERS,
  ...TIME_QUIRKS,
];

/** One element for each row of a nested array. Java's label for a row ends in a number that differs in each run. */
function eachRowAs(javaClass: string | null): (value: string) => string {
  return (value) => {
    const [rows = 0, ...inner] = parseArray(value).dimensions;
    return printArray(Array(rows).fill(javaClass && `${'['.repeat(inner.length)}L${javaClass};@…`));
  };
}

const arraysOf = (types: string): string => types.replace(/\S+/g, '$&[]');

const NESTED = {
  hazard: 'array-flattened',
  id: 'nested-array',
  title: 'Nested arrays lose their contents',
  ends: true,
} as const;

const labelled = (types: string, javaClass: string): Entry => ({
  ...NESTED,
  types: arraysOf(types),
  becomes: eachRowAs(javaClass),
  message: 'In an array of several dimensions, each row arrives as a Java label such as [Ljava.lang.String;@7d585933.',
});

const ROWS_AS_NULL = {
  ...NESTED,
  becomes: eachRowAs(null),
  message: 'In an array of several dimensions, each row arrives as NULL.',
};
const TIME_ARRAYS = arraysOf(`date time timetz ${TIMESTAMPS}`);

export const ARRAY_QUIRKS: readonly Entry[] = [
  {
    types: arraysOf('bit line lseg box path polygon circle'),
    if: ({ kind }) => kind !== RAW_TEXT,
    last: true,
    quirks: [
      unconvertible({
        hazard: 'other-form',
        id: 'array-lost',
        subject: 'these arrays',
        title: 'Arrays of this type are lost',
        message: 'The connector cannot convert an array of this type, so each arrives as NULL.',
        verdict: 'lossy',
        throws: true,
        fix: { text: 'Replicate a copy of the column as text.' },
      }),
    ],
  },
  { step: messageLimit },
  labelled(`${TEXTS} ${JSONS} char enum`, 'java.lang.String'),
  labelled('uuid', 'java.util.UUID'),
  labelled(
    'ltree inet cidr macaddr macaddr8 int4range int8range numrange daterange tsrange tstzrange',
    'java.lang.Object',
  ),
  { ...ROWS_AS_NULL, types: arraysOf(`bool ${INTEGERS} oid ${FLOATS} numeric bytea citext hstore`) },
  { ...ROWS_AS_NULL, types: TIME_ARRAYS, ...IN_3_6 },
  {
    types: `${TIME_ARRAYS} composite[]`,
    quirks: [unconvertible({ ...NESTED, subject: 'nested arrays', throws: true })],
  },
  { hazard: 'array-flattened', becomes: UNKNOWN },
  { hazard: 'array-bounds' },
];
