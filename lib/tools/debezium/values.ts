// The JSON that a message has for a value. Each function takes Postgres's text.

import { converterString } from '../../destinations/kafka';
import { packBits, timeInUtc } from '../../encodings/debezium';
import { inHashOrder, javaDouble } from '../../encodings/java-text';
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
import {
  fractionDigits,
  fromUnscaled,
  isSpecial,
  moneyAmount,
  roundToScale,
  toUnscaled,
} from '../../model/text/decimal';
import { toFloat32 } from '../../model/text/float';
import { parseGeometry, printEwkb } from '../../model/text/geometry';
import { parseHstore } from '../../model/text/hstore';
import { baseName } from '../../model/types';
import type { Context } from '../../rules/context';
import { GEOMETRIC, matchesType } from '../../rules/type-pattern';
import { BINARY, DECIMAL_FORMAT } from './settings';
import { declaredPrecision, RAW_TEXT, scaleOf } from './types';

type Encode = (value: string, context: Context) => string;

const quoted =
  (encode: Encode): Encode =>
  (value, context) =>
    converterString(encode(value, context));

/** The members are JSON already. */
function struct(members: Readonly<Record<string, string | number | null>>): string {
  return `{${Object.entries(members).map(([name, json]) => `"${name}":${json}`)}}`;
}

function double(text: string): string {
  if (/^-?\de-32/.test(text)) return Number(text).toExponential(1).replace('e', 'E');
  return Number.isFinite(Number(text)) ? javaDouble(text) : `"${Number(text)}"`;
}

/** Java prints at least two digits, which shows in the very smallest numbers: 1.4E-45 for 1e-45. */
function float(text: string): string {
  const shortest = toFloat32(text);
  return double(/^-?\de-4/.test(shortest) ? Math.fround(Number(text)).toPrecision(2) : shortest);
}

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
  if (isSpecial(value) || matchesType('numeric()', type)) return SPECIAL_NUMBERS[value] ?? value;
  return fromUnscaled(toUnscaled(value, scaleOf(context)), scaleOf(context));
}

function decimal(value: string, context: Context): string {
  const scale = scaleOf(context);
  const unscaled = toUnscaled(roundToScale(moneyAmount(value), scale), scale);
  return context.settings[DECIMAL_FORMAT] === 'NUMERIC'
    ? javaDecimal(unscaled, scale)
    : `"${connectDecimal(unscaled)}"`;
}

function variableScaleDecimal(value: string): string {
  const scale = fractionDigits(value);
  return struct({ scale, value: `"${connectDecimal(toUnscaled(value, scale))}"` });
}

const COORDINATE = /[^\s,()[\]{}<>]+/g;

/** The bytes of a bytea, or of the text of a type without a mapping. The driver prints a shape's numbers again. */
export function bytesOf(value: string, { kind, type }: Context): Uint8Array {
  if (kind !== RAW_TEXT) return parseBytea(value);
  return new TextEncoder().encode(matchesType(GEOMETRIC, type) ? value.replace(COORDINATE, javaDouble) : value);
}

function bytesAsText(value: string, context: Context): string {
  const [bytes, mode] = [bytesOf(value, context), context.settings[BINARY]];
  if (mode === 'hex') return toHex(bytes).toLowerCase();
  return mode === 'base64-url-safe' ? toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_') : toBase64(bytes);
}

export function hstoreObject(value: string, quote: (text: string) => string = JSON.stringify): string {
  const pairs = inHashOrder(parseHstore(value));
  return `{${pairs.map((pair) => `${quote(pair.key)}:${pair.value === null ? null : quote(pair.value)}`)}}`;
}

/** Java's form of an ISO date has a plus before a year of more than four digits. */
function isoText(value: string, digits?: number): string {
  const moment = parseMoment(value);
  const clock = digits === undefined ? moment.clock : padSeconds(moment.clock, digits);
  return `${moment.year > 9999 ? '+' : ''}${isoDate(moment)}${clock && `T${clock}`}Z`;
}

const isoTime = (value: string): string => `${value.replace(/^24/, '00')}Z`;

const zonedTime: Encode = (value, { settings }) =>
  `${value === '24:00:00+00' && settings.release === '3.7' ? '24:00:00' : timeInUtc(value)}Z`;

export const INT64_MAX = 2n ** 63n - 1n;
const saturated = (count: bigint): bigint =>
  count > INT64_MAX ? INT64_MAX : count < -INT64_MAX ? -INT64_MAX - 1n : count;

/** A count of 10^-digits seconds. The digits that it has no room for have been cut before. */
function count(micros: (value: string) => bigint, digits: number): Encode {
  return (value) => String(saturated((micros(value) * 10n ** BigInt(digits)) / 1_000_000n));
}

const sinceEpoch = (value: string): bigint => epochMicros(parseMoment(value));
const days: Encode = (value) => String(epochDays(parseMoment(value)));

function intervalParts(value: string): Record<'years' | 'months' | 'days' | 'hours' | 'minutes' | 'micros', number> {
  const { months, days, micros } = parseInterval(value);
  return {
    years: Math.trunc(months / 12),
    months: months % 12,
    days,
    hours: Number(micros / 3_600_000_000n),
    minutes: Number((micros / 60_000_000n) % 60n),
    micros: Number(micros % 60_000_000n),
  };
}

/** The connector adds up the seconds in a 64-bit float, with 30.4375 days to a month, and cuts the result. */
export function durationMicros(value: string): bigint {
  const { years, months, days, hours, minutes, micros } = intervalParts(value);
  const seconds = Math.trunc(micros / 1e6) + (micros % 1e6) / 1e6;
  const total = ((((years * 12 + months) * 30.4375 + days) * 24 + hours) * 60 + minutes) * 60 + seconds;
  return saturated(BigInt(Math.trunc(total * 1e6)));
}

function isoInterval(value: string): string {
  const { years, months, days, hours, minutes, micros } = intervalParts(value);
  return `P${years}Y${months}M${days}DT${hours}H${minutes}M${micros / 1e6}S`;
}

function dateFields(value: string): Record<string, number | null> {
  if (isInfinite(value)) return { year: null, month: null, day: null };
  const { year, monthDay } = parseMoment(value);
  return { year, month: Number(monthDay.slice(0, 2)), day: Number(monthDay.slice(3)) };
}

function clockFields(clock: string | undefined): Record<string, number | null> {
  const [hour = null, minute = null, second = null] = clock?.split(/[:.]/).map(Number) ?? [];
  return { hour, minute, second, nanos: clock ? Number(clockMicros(clock) % 1_000_000n) * 1000 : null };
}

const specialValue = (value: string): string | null =>
  isInfinite(value) ? `"${value.startsWith('-') ? 'NEGATIVE' : 'POSITIVE'}_INFINITY"` : null;

function structuredTimestamp(value: string, context: Context): string {
  const clock = isInfinite(value) ? undefined : parseMoment(value).clock;
  const zone = clock ? { offsetSeconds: 0, zoneId: '"Z"' } : { offsetSeconds: null, zoneId: null };
  return struct({
    ...dateFields(value),
    ...clockFields(clock),
    ...(context.kind === 'StructuredZonedTimestamp' && zone),
    specialValue: specialValue(value),
    precision: declaredPrecision(context),
  });
}

function structuredZonedTime(value: string, context: Context): string {
  const { micros, offset } = parseTimetz(value);
  const offsetSeconds = Number(offset / 1_000_000n);
  return struct({ ...clockFields(formatClock(micros)), offsetSeconds, precision: declaredPrecision(context) });
}

function structuredDuration(value: string, context: Context): string {
  const { micros, ...parts } = intervalParts(value);
  const [seconds, nanos] = [Math.trunc(micros / 1e6), (micros % 1e6) * 1000];
  return struct({ ...parts, seconds, nanos, precision: declaredPrecision(context) });
}

const numbersOf = (value: string): string[] => value.match(COORDINATE) ?? [];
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
  const hasExtensions = kind === 'Geometry' && settings.release === '3.7';
  return struct({
    wkb: wkb(value),
    srid: parseGeometry(value).srid || null,
    ...(hasExtensions && { extensions: null }),
  });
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
  MAP: (value) => hstoreObject(value, converterString),
  Json: quoted((value, { type }) => (baseName(type) === 'hstore' ? hstoreObject(value) : value)),
  Date: days,
  ConnectDate: days,
  Time: count(clockMicros, 3),
  ConnectTime: count(clockMicros, 3),
  MicroTime: count(clockMicros, 6),
  NanoTime: count(clockMicros, 9),
  Timestamp: count(sinceEpoch, 3),
  ConnectTimestamp: count(sinceEpoch, 3),
  MicroTimestamp: count(sinceEpoch, 6),
  NanoTimestamp: count(sinceEpoch, 9),
  IsoDate: quoted((value) => isoText(value)),
  IsoTime: quoted(isoTime),
  IsoTimestamp: quoted((value) => isoText(value)),
  ZonedTime: quoted(zonedTime),
  ZonedTimestamp: quoted((value, context) => (isInfinite(value) ? value : isoText(value, declaredPrecision(context)))),
  MicroDuration: (value) => String(durationMicros(value)),
  Interval: quoted(isoInterval),
  StructuredDate: (value) => struct({ ...dateFields(value), specialValue: specialValue(value) }),
  StructuredTime: (value, context) => struct({ ...clockFields(value), precision: declaredPrecision(context) }),
  StructuredZonedTime: structuredZonedTime,
  StructuredTimestamp: structuredTimestamp,
  StructuredZonedTimestamp: structuredTimestamp,
  StructuredDuration: structuredDuration,
  Point: point,
  Geometry: geometry,
  Geography: geometry,
  Circle: (value) => struct({ center: point(value), radius: double(numbersOf(value)[2] ?? '') }),
  Line: line,
  DoubleVector: (value) => `[${numbersOf(value).map(double)}]`,
  FloatVector: (value) => `[${numbersOf(value).map(float)}]`,
  SparseDoubleVector: sparseVector,
};

export function encode(value: string, context: Context): string {
  return (ENCODERS[context.kind ?? ''] ?? quoted(stringOf))(value, context);
}
