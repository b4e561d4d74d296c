// The route to Postgres: what the JDBC sink makes of a message. Values that keep their type go on to the column's own step.

import { plainValue } from '../../../model/plain';
import type { Reading } from '../../../model/reading';
import { toHex } from '../../../model/text/bytes';
import { dateFromDays, formatClock, isoDate, momentFromMicros } from '../../../model/text/datetime';
import { moneyAmount, roundToScale, trimZeros } from '../../../model/text/decimal';
import { shortestFloat } from '../../../model/text/float';
import { type Geometry, parseGeometry, printEwkb } from '../../../model/text/geometry';
import { base, baseName } from '../../../model/types';
import type { Context, Where } from '../../../rules/context';
import { whenMatches } from '../../../rules/hazards/hazard';
import type { Entry, Quirk, Spelling } from '../../../rules/quirks';
import { REFUSED, type Result, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { formatType } from '../../../sources/postgres/format-type';
import { countAsMicros } from '../details';
import { SINK } from '../evidence';
import { DECIMALS_AS_STRINGS, IN_3_6, IN_3_7, UPGRADE } from '../settings';
import { COUNTS, RAW_TEXT, scaleOf } from '../types';
import { bytesOf, durationMicros, encode, hstoreObject, nativeWkb } from '../values';
import { BIT_AS_BOOLEAN, INFINITE_DATES, messageJson, TEXT_AS_BYTES } from './messages';
import { WHEN_BC, WHEN_MINUS_INFINITY } from './times';

/** The text that the message's JSON string holds. */
const inMessage = (value: string, context: Context): string => JSON.parse(messageJson(value, context));

/** Values of another type than their column's, with the finding for that and what the column then holds. */
function converted(where: Where, finding: Quirk | false, print: Spelling['print']): Entry {
  return { ...where, quirks: [...(finding ? [finding] : []), { print, last: true }] };
}

const lengthOf = ({ type }: Context): number => (type.kind === 'base' ? type.length : undefined) ?? 0;

const BITS_PADDED: Quirk = {
  hazard: 'other-form',
  id: 'varbit-padded',
  types: 'varbit(2..)',
  verdict: 'lossy',
  title: 'A bit string is padded',
  message: 'The column is a {column}, so a shorter bit string gains leading zeros.',
  fix: { text: 'Declare the column as bit(n), or replicate a copy of it as text.' },
};

const DAYS_AS_HOURS: Quirk = {
  hazard: 'other-form',
  id: 'interval-as-hours',
  title: 'An interval’s days become hours',
  message: 'An interval is written as seconds, so 1 day arrives as 24:00:00.',
  fix: { text: 'Use justify_hours() where you need days.' },
};

const NATIVE_SHAPE: Quirk = {
  hazard: 'other-form',
  id: 'shape-as-geometry',
  title: 'A shape becomes a PostGIS geometry',
  message: 'The shape arrives as a PostGIS geometry, so the destination needs that extension.',
  fix: { text: 'Install PostGIS in the destination.' },
};

/** What the column holds for the count that stands for an infinity. The driver writes a very early date as -infinity. */
function storedInfinity(infinity: string, context: Context): Result {
  const { kind = '' } = context;
  const count = BigInt(messageJson(infinity, context));
  const isDate = kind.endsWith('Date');
  const moment = isDate ? dateFromDays(Number(count)) : momentFromMicros(countAsMicros(count, kind));
  if (moment.year < -4712) return '-infinity';
  return moment.year > (isDate ? 5_874_897 : 294_276) ? REFUSED : `${isoDate(moment)} ${moment.clock}`.trim();
}

function infinityStep(infinity: string): (context: Context) => Step | false {
  return (context) => {
    const becomes = storedInfinity(infinity, context);
    const stops = becomes === REFUSED;
    return (
      becomes !== infinity &&
      rule({
        id: `debezium.${infinity === 'infinity' ? '' : 'negative-'}infinity-${stops ? 'stops' : 'lost'}`,
        hazard: 'infinite-date',
        title: `The value ${infinity} ${stops ? 'stops the sink' : 'becomes another date'}`,
        verdict: stops ? 'fails' : 'lossy',
        reach: 'edge',
        message: `The value ${infinity} is sent as a number, which the sink takes for ${stops ? 'a date that Postgres refuses' : String(becomes)}.`,
        witness: infinity,
        // The first of the two rules can turn infinity into -infinity.
        when: (value, { text }) => value === infinity && text === infinity,
        predicate: (column) => `${column} = '${infinity}'`,
        becomes,
        fix: { text: 'Use NULL for "never" in the source.' },
        evidence: SINK,
      })
    );
  };
}

/** With the precision cut to 38 and a scale above that, the column holds only tiny fractions. */
const SCALE_ABOVE_38: Quirk = {
  hazard: 'numeric-overflow',
  types: 'numeric(39..)',
  kinds: 'Decimal',
  if: (context) => scaleOf(context) > 38,
  id: 'scale-above-38',
  title: 'A scale above 38 leaves no room for most numbers',
  message: 'The sink cuts the precision to 38 and keeps the scale, so the column refuses all but tiny fractions.',
  becomes: REFUSED,
  fix: DECIMALS_AS_STRINGS,
  last: true,
};

const READ_AS_ZERO = 'A message has them as strings, which JsonConverter reads as 0.';

const SPECIAL_FLOATS: readonly Entry[] = [
  { hazard: 'float-nan', becomes: '0', also: READ_AS_ZERO },
  { hazard: 'negative-zero', becomes: '0' },
  {
    hazard: 'numeric-nan',
    id: 'numeric-nan-as-zero',
    kinds: 'FLOAT64',
    becomes: '0',
    also: READ_AS_ZERO,
    fix: DECIMALS_AS_STRINGS,
  },
  {
    hazard: 'point-not-finite',
    ...IN_3_7,
    becomes: (value) => value.replace(/NaN|-?Infinity/g, '0'),
    message: `NaN and infinite coordinates arrive as 0. ${READ_AS_ZERO}`,
  },
];

const UNBOUND_ELEMENT = {
  element: true,
  last: true,
  fix: { text: 'Replicate a copy of the column as jsonb or text.' },
} as const;

const ELEMENTS: readonly Entry[] = [
  {
    ...UNBOUND_ELEMENT,
    ...IN_3_6,
    id: 'numeric-array-stops',
    kinds: 'VariableScaleDecimal',
    becomes: REFUSED,
    title: 'Arrays of numeric stop the sink',
    message: 'The sink of release 3.6 stops at an array of numerics without a precision.',
    fix: UPGRADE,
  },
  {
    ...UNBOUND_ELEMENT,
    id: 'array-stops-sink',
    if: ({ kind = '', column }) => COUNTS.split(' ').includes(kind) || /^(?:bytea|geo)/.test(column),
    becomes: REFUSED,
    title: 'Arrays of dates, times, bytes or shapes stop the sink',
    message:
      'The sink does not convert the elements of an array, so it stops at the first date, time, bytea or shape in one.',
  },
  {
    ...UNBOUND_ELEMENT,
    id: 'array-in-sink-unknown',
    kinds: 'MAP',
    becomes: UNKNOWN,
    title: 'We don’t know what the sink does with these arrays',
    message: 'We have not measured the sink with arrays of maps.',
  },
  {
    element: true,
    kinds: 'ZonedTimestamp',
    quirks: [
      {
        hazard: 'infinite-date',
        ...IN_3_6,
        values: WHEN_MINUS_INFINITY,
        becomes: REFUSED,
        message: 'An array that holds -infinity stops the sink.',
      },
      { hazard: 'bc-date', values: WHEN_BC, becomes: REFUSED },
      {
        hazard: 'year-past-9999',
        values: whenMatches('12024-03-01 00:00:00+00', '^[0-9]{5}'),
        becomes: REFUSED,
      },
    ],
  },
  { element: true, kinds: 'VariableScaleDecimal', print: trimZeros },
];

const isLonePoint = ({ shape, runs, parts }: Geometry): boolean =>
  (shape === 'LINESTRING' && runs[0]?.length === 1) || parts.some(isLonePoint);

function lineOfOnePoint(srid: number): Reading {
  return {
    text: printEwkb({ shape: 'LINESTRING', hasZ: false, hasM: false, srid, runs: [[[1, 1]]], parts: [] }),
    invalid: 'Too few points in geometry component[1 1]',
  };
}

const SHAPES: readonly Entry[] = [
  {
    types: 'polygon',
    kinds: 'Geometry',
    id: 'tiny-polygon-stops',
    title: 'A polygon of under three corners stops the sink',
    message: 'Postgres allows a polygon of one or two corners, but PostGIS refuses it.',
    values: {
      witness: '((1,1))',
      when: (value) => (parseGeometry(nativeWkb(value, 'polygon')).runs[0]?.length ?? 0) < 4,
      predicate: (column) =>
        `(npoints(${column}) < 3 OR npoints(${column}) = 3 AND ${column}::text ~ E'^[(]([(][^()]*[)]),[(][^()]*[)],\\\\1[)]$')`,
    },
    becomes: REFUSED,
    fix: { text: 'Correct such polygons in the source.' },
  },
  { hazard: 'curved-shape', becomes: REFUSED },
  {
    hazard: 'invalid-shape',
    values: ({ type }) => ({
      when: (value) => isLonePoint(parseGeometry(value)),
      predicate: undefined,
      ...(!formatType(type).includes('(') && { witness: lineOfOnePoint(baseName(type) === 'geography' ? 4326 : 0) }),
    }),
    becomes: REFUSED,
    message: 'A line of only one point stops the sink.',
  },
];

const JSONB_AS_JSON: Quirk = {
  hazard: 'other-form',
  id: 'jsonb-as-json',
  types: 'jsonb',
  title: 'A jsonb becomes a json',
  message: 'The column is a json, which has no equality and fewer operators than a jsonb.',
  fix: { text: 'Cast it to jsonb in a view.' },
};

/** The Java labels that stand for the rows of a nested array are not values of these types. */
export const SINK_ARRAY_QUIRKS: readonly Entry[] = [
  { hazard: 'array-flattened', types: 'json[] jsonb[] uuid[] ltree[]', becomes: REFUSED },
];

export const SINK_QUIRKS: readonly Entry[] = [
  ...ELEMENTS,
  ...SPECIAL_FLOATS,
  ...SHAPES,
  SCALE_ABOVE_38,
  {
    types: 'date timestamp',
    kinds: COUNTS,
    quirks: [{ step: infinityStep('infinity') }, { step: infinityStep('-infinity') }],
  },
  { hazard: 'time-24', ...IN_3_6, into: /^time/, becomes: REFUSED, fix: UPGRADE },
  JSONB_AS_JSON,
  {
    hazard: 'hstore-null',
    ...IN_3_6,
    kinds: 'MAP',
    id: 'hstore-not-escaped',
    values: { when: (value) => /=>NULL|\\/.test(value), predicate: (column) => `${column}::text ~ '=>NULL|[\\\\]'` },
    becomes: UNKNOWN,
    verdict: 'lossy',
    title: 'Some hstore values are garbled',
    message:
      'The sink of release 3.6 writes a NULL in an hstore as the text null, and does not escape quotes or backslashes.',
    fix: UPGRADE,
  },
  { into: /^text/, quirks: [INFINITE_DATES, { hazard: 'bytes-encoded' }, { print: inMessage }] },
  converted({ types: 'bit varbit', kinds: 'BOOLEAN' }, BIT_AS_BOOLEAN, encode),
  converted({ kinds: 'Bits' }, BITS_PADDED, (value, context) => value.padStart(lengthOf(context), '0')),
  converted(
    { kinds: RAW_TEXT, into: /^bytea/ },
    TEXT_AS_BYTES,
    (value, context) => `0x${toHex(bytesOf(value, context))}`,
  ),
  converted({ types: 'money', kinds: 'Decimal' }, false, (value, context) =>
    roundToScale(moneyAmount(value), scaleOf(context)),
  ),
  converted({ types: 'money numeric', kinds: 'FLOAT64' }, false, (value) =>
    shortestFloat(Number(moneyAmount(value)), 64),
  ),
  converted({ types: 'hstore', kinds: 'Json' }, { hazard: 'hstore-as-json' }, (value) => hstoreObject(value)),
  converted({ kinds: 'ZonedTime' }, false, (value, context) => inMessage(value, context).replace('Z', '+00')),
  converted({ kinds: 'MicroDuration' }, DAYS_AS_HOURS, (value) => formatClock(durationMicros(value))),
  converted({ types: 'box lseg path polygon', kinds: 'Geometry' }, NATIVE_SHAPE, (value, { type }) =>
    plainValue(base('geometry'), nativeWkb(value, baseName(type))),
  ),
];
