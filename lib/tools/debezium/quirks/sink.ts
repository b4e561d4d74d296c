// The route to Postgres: what the JDBC sink makes of a message. Values that keep their type go on to the column's own step.

import { hstoreJson } from '../../../encodings/debezium';
import { plainValue } from '../../../model/plain';
import { toHex } from '../../../model/text/bytes';
import { formatClock } from '../../../model/text/datetime';
import { moneyAmount, trimZeros } from '../../../model/text/decimal';
import { shortestFloat } from '../../../model/text/float';
import { type Geometry, parseGeometry, printEwkb } from '../../../model/text/geometry';
import { base, baseName, modifiersOf } from '../../../model/types';
import { ofBaseType, whenMatches } from '../../../rules/hazards/hazard';
import type { Entry, Quirk } from '../../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import { narrowed } from '../../../rules/shapes';
import { geometrySample } from '../../../sources/postgres/samples';
import { DECIMALS_AS_STRINGS, IN_3_6, IN_3_7, UPGRADE } from '../settings';
import { COUNTS, scaleOf } from '../types';
import { atScale, bytesOf, durationMicros, encode, nativeWkb, zonedClock } from '../values';
import { INFINITE_DATES, TEXT_AS_BYTES } from './messages';
import { LAST_MICRO, WHEN_BC, whenIs } from './times';

function infinityLost(infinity: string): Quirk {
  return {
    hazard: 'infinite-date',
    narrow: true,
    values: whenIs(infinity),
    id: infinity === 'infinity' ? 'infinity-lost' : 'negative-infinity-lost',
    title: `The value ${infinity} becomes another date`,
    message: `The value ${infinity} is sent as a number, which the sink takes for {arrives}.`,
    fix: { text: 'Use NULL for "never" in the source.' },
  };
}

/** What a column holds for the counts that stand for the infinities. The driver writes a very early date as -infinity. */
const INFINITIES: readonly Entry[] = [
  { ...infinityLost('infinity'), kinds: 'NanoTimestamp', becomes: '2262-04-11 23:47:16.854776' },
  { ...infinityLost('-infinity'), kinds: 'NanoTimestamp', becomes: '1677-09-21 00:12:43.145224' },
  { ...infinityLost('infinity'), ...IN_3_6, kinds: 'Date', becomes: '-infinity' },
  { ...infinityLost('infinity'), ...IN_3_6, kinds: 'Timestamp MicroTimestamp', becomes: '294247-01-10 04:00:25.2' },
  { ...infinityLost('infinity'), kinds: 'MicroTimestamp', becomes: LAST_MICRO },
  {
    ...infinityLost('infinity'),
    ...IN_3_7,
    kinds: 'Date Timestamp',
    id: 'infinity-stops',
    title: 'The value infinity stops the sink',
    message: 'The value infinity is sent as a number, which the sink takes for a date that Postgres refuses.',
    becomes: REFUSED,
  },
];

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

const COPY_AS_JSONB = { text: 'Replicate a copy of the column as jsonb or text.' };

/** For the elements of arrays, which the sink hands to the driver as the message has them. */
export const REFUSED_ELEMENTS: readonly Entry[] = [
  {
    ...IN_3_6,
    kinds: 'VariableScaleDecimal',
    id: 'numeric-array-stops',
    title: 'Arrays of numeric stop the sink',
    message: 'The sink of release 3.6 stops at an array of numerics without a precision.',
    becomes: REFUSED,
    fix: UPGRADE,
    last: true,
  },
  {
    if: ({ kind = '', column }) => COUNTS.split(' ').includes(kind) || /^(?:bytea|geo)/.test(column),
    id: 'array-stops-sink',
    title: 'Arrays of dates, times, bytes or shapes stop the sink',
    message:
      'The sink does not convert the elements of an array, so it stops at the first date, time, bytea or shape in one.',
    becomes: REFUSED,
    fix: COPY_AS_JSONB,
    last: true,
  },
  {
    kinds: 'MAP',
    id: 'array-in-sink-unknown',
    title: 'We don’t know what the sink does with these arrays',
    message: 'We have not measured the sink with arrays of maps.',
    becomes: UNKNOWN,
    fix: COPY_AS_JSONB,
    last: true,
  },
];

const TIMESTAMPTZ_ELEMENTS: readonly Entry[] = [
  {
    hazard: 'infinite-date',
    ...IN_3_6,
    values: whenIs('-infinity'),
    becomes: REFUSED,
    message: 'An array that holds -infinity stops the sink.',
  },
  { hazard: 'bc-date', values: WHEN_BC, becomes: REFUSED },
  { hazard: 'year-past-9999', values: whenMatches('12024-03-01 00:00:00+00', '^[0-9]{5}'), becomes: REFUSED },
];

const isLonePoint = ({ shape, runs, parts }: Geometry): boolean =>
  (shape === 'LINESTRING' && runs[0]?.length === 1) || parts.some(isLonePoint);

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
    values: ofBaseType((type) => ({
      witness: {
        text: printEwkb(geometrySample(narrowed(type, 'LineString'), [[1, 1]])),
        invalid: 'Too few points in geometry component[1 1]',
      },
      when: (value) => isLonePoint(parseGeometry(value)),
      predicate: undefined,
    })),
    becomes: REFUSED,
    message: 'A line of only one point stops the sink.',
  },
];

/** Values whose column has another type than they do. Each entry prints what the column holds. */
const CONVERSIONS: readonly Entry[] = [
  { hazard: 'bit-as-boolean', kinds: 'BOOLEAN', becomes: encode },
  {
    types: 'varbit(2..)',
    kinds: 'Bits',
    id: 'varbit-padded',
    title: 'A bit string is padded',
    message: 'The column is a {column}, so a shorter bit string gains leading zeros.',
    becomes: (value, { type }) => value.padStart(modifiersOf(type).length ?? 0, '0'),
    fix: { text: 'Declare the column as bit(n), or replicate a copy of it as text.' },
  },
  { ...TEXT_AS_BYTES, into: /^bytea/, becomes: (value, context) => `0x${toHex(bytesOf(value, context))}` },
  { types: 'money', kinds: 'Decimal', print: atScale },
  { types: 'money numeric', kinds: 'FLOAT64', print: (value) => shortestFloat(Number(moneyAmount(value)), 64) },
  { hazard: 'hstore-as-json', kinds: 'Json', becomes: (value) => hstoreJson(value) },
  { kinds: 'ZonedTime', print: (value, context) => `${zonedClock(value, context)}+00` },
  {
    hazard: 'other-form',
    kinds: 'MicroDuration',
    id: 'interval-as-hours',
    title: 'An interval’s days become hours',
    message: 'An interval is written as seconds, so 1 day arrives as 24:00:00.',
    becomes: (value) => formatClock(durationMicros(value)),
    fix: { text: 'Use justify_hours() where you need days.' },
  },
  {
    hazard: 'other-form',
    types: 'box lseg path polygon',
    kinds: 'Geometry',
    id: 'shape-as-geometry',
    title: 'A shape becomes a PostGIS geometry',
    message: 'The shape arrives as a PostGIS geometry, so the destination needs that extension.',
    becomes: (value, { type }) => plainValue(base('geometry'), nativeWkb(value, baseName(type))),
    fix: { text: 'Install PostGIS in the destination.' },
  },
];

export const SINK_QUIRKS: readonly Entry[] = [
  { element: true, kinds: 'ZonedTimestamp', quirks: TIMESTAMPTZ_ELEMENTS },
  { element: true, kinds: 'VariableScaleDecimal', print: trimZeros },
  ...SPECIAL_FLOATS,
  ...SHAPES,
  SCALE_ABOVE_38,
  ...INFINITIES,
  { hazard: 'time-24', ...IN_3_6, into: /^time/, becomes: REFUSED, fix: UPGRADE },
  {
    hazard: 'other-form',
    types: 'jsonb',
    id: 'jsonb-as-json',
    title: 'A jsonb becomes a json',
    message: 'The column is a json, which has no equality and fewer operators than a jsonb.',
    fix: { text: 'Cast it to jsonb in a view.' },
  },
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
  {
    into: /^text/,
    quirks: [
      INFINITE_DATES,
      { hazard: 'bytes-encoded' },
      { print: (value, context) => JSON.parse(encode(value, context)) },
    ],
  },
  ...CONVERSIONS.map((entry) => ({ ...entry, last: true })),
];
