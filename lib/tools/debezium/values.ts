// The JSON that a message has for a value. Each function takes Postgres's text.

import { converterString } from '../../destinations/kafka';
import { hstoreJson, packBits, timeInUtc } from '../../encodings/debezium';
import { javaDouble, javaFloat, jdbcShape } from '../../encodings/java-text';
import { connectDecimal, javaDecimal } from '../../encodings/kafka-connect';
import { fromHex, parseBytea, toBase64, toHex } from '../../model/text/bytes';
import {
  clockMicros,
  epochDays,
  epochMicros,
  formatClock,
  isInfinite,
  isoDate,
  padSeconds,
  parseInterval,
  parseMoment,
  parseTimetz,
} from '../../model/text/datetime';
import { cutToScale, fractionDigits, isSpecial, moneyAmount, roundToScale, toUnscaled } from '../../model/text/decimal';
import { parseGeometry, printEwkb } from '../../model/text/geometry';
import { baseName, modifiersOf } from '../../model/types';
import type { Context } from '../../rules/context';
import { GEOMETRIC, matchesType } from '../../rules/type-pattern';
import { utf8 } from '../../text';
import { BINARY, DECIMAL_FORMAT } from './settings';
import { RAW_TEXT, scaleOf, unitOf } from './types';

type Encode = (value: string, context: Context) => string;

/** The members of an object, which are JSON already. */
type Members = Readonly<Record<string, string | number | null>>;

const struct = (members: Members): string => `{${Object.entries(members).map(([name, json]) => `"${name}":${json}`)}}`;

function quoted(encode: Encode): Encode {
  return (value, context) => converterString(encode(value, context));
}

const jsonNumber = (java: string): string => (isSpecial(java) ? `"${java}"` : java);
const double = (text: string): string => jsonNumber(javaDouble(text));
const float = (text: string): string => jsonNumber(javaFloat(text));

const SPECIAL_NUMBERS: Readonly<Record<string, string>> = {
  NaN: 'NAN',
  Infinity: 'POSITIVE_INFINITY',
  '-Infinity': 'NEGATIVE_INFINITY',
};

/** What a field of type STRING holds. */
function stringOf(value: string, context: Context): string {
  const { type } = context;
  if (baseName(type) === 'money') return moneyAmount(value);
  if (baseName(type) !== 'numeric') return value;
  return SPECIAL_NUMBERS[value] ?? (matchesType('numeric()', type) ? value : cutToScale(value, scaleOf(context)));
}

/** The number that a Decimal holds. */
export const atScale: Encode = (value, context) => roundToScale(moneyAmount(value), scaleOf(context));

function decimal(value: string, context: Context): string {
  const scale = scaleOf(context);
  const unscaled = toUnscaled(atScale(value, context), scale);
  if (context.settings[DECIMAL_FORMAT] === 'NUMERIC') return javaDecimal(unscaled, scale);
  return `"${connectDecimal(unscaled)}"`;
}

function variableScaleDecimal(value: string): string {
  const scale = fractionDigits(value);
  return struct({ scale, value: `"${connectDecimal(toUnscaled(value, scale))}"` });
}

/** The bytes of a bytea, or of the text of a type without a mapping. */
export function bytesOf(value: string, { kind, type }: Context): Uint8Array {
  return kind === RAW_TEXT ? utf8(matchesType(GEOMETRIC, type) ? jdbcShape(value) : value) : parseBytea(value);
}

function bytesAsText(value: string, context: Context): string {
  const [bytes, mode] = [bytesOf(value, context), context.settings[BINARY]];
  if (mode === 'hex') return toHex(bytes).toLowerCase();
  return mode === 'base64-url-safe' ? toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_') : toBase64(bytes);
}

const precisionOf = ({ type }: Context): number => modifiersOf(type).precision ?? 6;

/** Java's form of an ISO date has a plus before a year of more than four digits. A zoned one keeps trailing zeros. */
function isoText(value: string, context: Context): string {
  if (isInfinite(value)) return value;
  const moment = parseMoment(value);
  const clock = context.kind === 'ZonedTimestamp' ? padSeconds(moment.clock, precisionOf(context)) : moment.clock;
  return `${moment.year > 9999 ? '+' : ''}${isoDate(moment)}${clock && `T${clock}`}Z`;
}

/** The time of day in UTC that a ZonedTime holds. */
export const zonedClock: Encode = (value, { settings }) =>
  value === '24:00:00+00' && settings.release === '3.7' ? '24:00:00' : timeInUtc(value);

const INT64 = 2n ** 63n;
const saturated = (count: bigint): bigint => (count >= INT64 ? INT64 - 1n : count < -INT64 ? -INT64 : count);

/** The digits that the unit has no room for have been cut before. */
const count = (micros: bigint, context: Context): string => String(saturated((micros * 1000n) / unitOf(context).nanos));
const sinceMidnight: Encode = (value, context) => count(clockMicros(value), context);
const sinceEpoch: Encode = (value, context) => count(epochMicros(parseMoment(value)), context);

type IntervalParts = Record<'years' | 'months' | 'days' | 'hours' | 'minutes' | 'seconds' | 'nanos', number>;

function intervalParts(value: string): IntervalParts {
  const { months, days, micros } = parseInterval(value);
  return {
    years: Math.trunc(months / 12),
    months: months % 12,
    days,
    hours: Number(micros / 3_600_000_000n),
    minutes: Number((micros / 60_000_000n) % 60n),
    seconds: Number((micros / 1_000_000n) % 60n),
    nanos: Number(micros % 1_000_000n) * 1000,
  };
}

/** The connector adds up the seconds in a 64-bit float, with 30.4375 days to a month, and cuts the result. */
export function durationMicros(value: string): bigint {
  const { years, months, days, hours, minutes, seconds, nanos } = intervalParts(value);
  const total = ((((years * 12 + months) * 30.4375 + days) * 24 + hours) * 60 + minutes) * 60 + (seconds + nanos / 1e9);
  return saturated(BigInt(Math.trunc(total * 1e6)));
}

function isoInterval(value: string): string {
  const { years, months, days, hours, minutes, seconds, nanos } = intervalParts(value);
  return `P${years}Y${months}M${days}DT${hours}H${minutes}M${(seconds * 1e9 + nanos) / 1e9}S`;
}

function clockParts(clock: string | undefined): Members {
  const [hour = null, minute = null, second = null] = clock?.split(/[:.]/).map(Number) ?? [];
  return { hour, minute, second, nanos: clock ? Number(clockMicros(clock) % 1_000_000n) * 1000 : null };
}

function timetzParts(value: string): Members {
  const { micros, offset } = parseTimetz(value);
  return { ...clockParts(formatClock(micros)), offsetSeconds: Number(offset / 1_000_000n) };
}

/** Of a date or timestamp. An infinity has only a `specialValue`. */
function momentParts(value: string, { type }: Context): Members {
  const moment = isInfinite(value) ? undefined : parseMoment(value);
  const [month = null, day = null] = moment?.monthDay.split('-').map(Number) ?? [];
  return {
    year: moment?.year ?? null,
    month,
    day,
    ...(baseName(type) !== 'date' && clockParts(moment?.clock)),
    ...(baseName(type) === 'timestamptz' && { offsetSeconds: moment ? 0 : null, zoneId: moment ? '"Z"' : null }),
    specialValue: moment ? null : `"${value.startsWith('-') ? 'NEGATIVE' : 'POSITIVE'}_INFINITY"`,
  };
}

function withPrecision(parts: (value: string, context: Context) => Members): Encode {
  return (value, context) => struct({ ...parts(value, context), precision: precisionOf(context) });
}

const numbersOf = (value: string): string[] => value.match(/[^\s,()[\]{}<>]+/g) ?? [];
const wkb = (hex: string): string => `"${toBase64(fromHex(hex))}"`;

/** One of Postgres's own shapes as hex WKB. A box becomes a polygon, and a polygon's ring is closed. */
export function nativeWkb(value: string, name: string | undefined): string {
  const numbers = numbersOf(value).map(Number);
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = numbers;
  const isOpen = name === 'polygon' && numbers.length > 2 && (numbers.at(-2) !== x1 || numbers.at(-1) !== y1);
  const all = name === 'box' ? [x1, y1, x1, y2, x2, y2, x2, y1, x1, y1] : [...numbers, ...(isOpen ? [x1, y1] : [])];
  const run = Array.from({ length: all.length / 2 }, (_, at) => all.slice(2 * at, 2 * at + 2));
  const shape = name === 'point' ? 'POINT' : name === 'box' || name === 'polygon' ? 'POLYGON' : 'LINESTRING';
  return printEwkb({ shape, hasZ: false, hasM: false, srid: 0, runs: [run], parts: [] });
}

/** Of a point, or of a circle's centre. */
function point(value: string): string {
  const [x = '', y = ''] = numbersOf(value);
  return struct({ x: double(x), y: double(y), wkb: wkb(nativeWkb(`${x},${y}`, 'point')), srid: null });
}

function geometry(value: string, { type, kind, settings }: Context): string {
  const name = baseName(type);
  if (matchesType(GEOMETRIC, type)) {
    const extensions = struct({ type: `"${name}"`, ...(name === 'path' && { closed: `"${value.startsWith('(')}"` }) });
    return struct({ wkb: wkb(nativeWkb(value, name)), srid: null, extensions });
  }
  const shape = { wkb: wkb(value), srid: parseGeometry(value).srid || null };
  return struct(kind === 'Geometry' && settings.release === '3.7' ? { ...shape, extensions: null } : shape);
}

function line(value: string): string {
  const [a = '', b = '', c = ''] = numbersOf(value).map(double);
  return struct({ a, b, c });
}

function sparseVector(value: string): string {
  const [pairs = '', dimensions = ''] = value.split('/');
  const vector = numbersOf(pairs).map((pair) => `[${pair.replace(/:(.*)/, (_, number) => `,${double(number)}`)}]`);
  return struct({ dimensions, vector: `[${vector}]` });
}

/** By kind. A kind that is not listed is a string of Postgres's text. */
const ENCODERS: Readonly<Record<string, Encode>> = {
  BOOLEAN: (value) => String(value === 't' || value === '1'),
  Bits: quoted(packBits),
  INT16: String,
  INT32: String,
  INT64: String,
  FLOAT32: float,
  FLOAT64: (value) => double(moneyAmount(value)),
  Decimal: decimal,
  VariableScaleDecimal: variableScaleDecimal,
  BYTES: quoted(bytesAsText),
  [RAW_TEXT]: quoted(bytesAsText),
  MAP: (value) => hstoreJson(value, converterString),
  Json: quoted((value, { type }) => (baseName(type) === 'hstore' ? hstoreJson(value) : value)),
  // The count has 32 bits, which the days that stand for infinity in release 3.6 overflow.
  Date: (value) => String(epochDays(parseMoment(value)) | 0),
  Time: sinceMidnight,
  MicroTime: sinceMidnight,
  NanoTime: sinceMidnight,
  Timestamp: sinceEpoch,
  MicroTimestamp: sinceEpoch,
  NanoTimestamp: sinceEpoch,
  IsoDate: quoted(isoText),
  IsoTime: (value) => `"${value}Z"`,
  IsoTimestamp: quoted(isoText),
  ZonedTime: (value, context) => `"${zonedClock(value, context)}Z"`,
  ZonedTimestamp: quoted(isoText),
  MicroDuration: (value) => String(durationMicros(value)),
  Interval: quoted(isoInterval),
  StructuredDate: (value, context) => struct(momentParts(value, context)),
  StructuredTime: withPrecision(clockParts),
  StructuredZonedTime: withPrecision(timetzParts),
  StructuredTimestamp: withPrecision(momentParts),
  StructuredZonedTimestamp: withPrecision(momentParts),
  StructuredDuration: withPrecision(intervalParts),
  Point: point,
  Geometry: geometry,
  Geography: geometry,
  Circle: (value) => struct({ center: point(value), radius: double(numbersOf(value)[2] ?? '') }),
  Line: line,
  DoubleVector: (value) => `[${numbersOf(value).map(double)}]`,
  FloatVector: (value) => `[${numbersOf(value).map(float)}]`,
  SparseDoubleVector: sparseVector,
};

export const encode: Encode = (value, context) => (ENCODERS[context.kind ?? ''] ?? quoted(stringOf))(value, context);
