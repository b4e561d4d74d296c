import { InputError } from '../../errors';
import { jsonElement } from '../../model/plain';
import { jsonArray, parseArray, unescapeQuoted } from '../../model/text/array';
import { toHex } from '../../model/text/bytes';
import {
  clockMicros,
  cutSeconds,
  epochMicros,
  isoDate,
  momentFromMicros,
  parseInterval,
} from '../../model/text/datetime';
import { plainDigits } from '../../model/text/decimal';
import { unescapeCopy } from '../../model/text/escapes';
import { shortestFloat, withExponent } from '../../model/text/float';
import { parseGeometry, toEwkt } from '../../model/text/geometry';
import { type Json, parseJson, printJson, sortedMembers } from '../../model/text/json';
import type { PgType } from '../../model/types';
import { utf8 } from '../../text';
import { type ColumnKind, kindOf, kindOfSource, type ScalarKind } from './kinds';

/** A finite number. The exponent is bounded, so that it can be written out in plain digits. */
export const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,4})?$/i;
const MOMENT =
  /^([+-]?\d{4,})-(\d\d-\d\d)( \(BC\))?(?:[ T](\d\d:\d\d(?::\d\d)?)(\.\d+)?)? ?(Z|UTC|[+-]\d\d(?::?\d\d){0,2})?( BC)?$/;
const INTERVAL = /^(?=.)(?:[+-]?\d+ (?:year|mon|month|day)s? ?)*(?:[+-]?\d+:\d\d:\d\d(?:\.\d+)?)?$/;

const BOOLEANS: ReadonlyMap<string, string> = new Map([
  ...['t', 'true', '1'].map((word) => [word, 'true'] as const),
  ...['f', 'false', '0'].map((word) => [word, 'false'] as const),
]);

/** The document, or undefined where the text is not JSON. */
export function jsonIn(text: string): Json | undefined {
  try {
    JSON.parse(text);
    return parseJson(text);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof InputError) return undefined;
    throw error;
  }
}

function specialNumber(text: string): string | undefined {
  if (/^[+-]?nan$/i.test(text)) return 'NaN';
  return /^[+-]?inf(?:inity)?$/i.test(text) ? `${text.startsWith('-') ? '-' : ''}Infinity` : undefined;
}

function readDecimal(text: string): string {
  if (!NUMBER.test(text)) return specialNumber(text) ?? text;
  return /e|^[+-]?\./i.test(text) ? plainDigits(text) : text;
}

function readFloat(text: string, bits: 32 | 64): string {
  if (!NUMBER.test(text)) return specialNumber(text) ?? text;
  const shortest = shortestFloat(Number(text), bits);
  return specialNumber(shortest) ?? withExponent(shortest, -4, bits === 32 ? 6 : 15);
}

/** A date or timestamp in ISO form, moved to UTC where it has an offset. `suffix` follows a clock. */
function readMoment(text: string, suffix: string): string {
  const [, digits, monthDay = '', duckdbEra, clock, fraction = '', zone = '', era] = MOMENT.exec(text) ?? [];
  if (digits === undefined) return specialNumber(text)?.replace('Inf', 'inf') ?? text;
  const year = duckdbEra || era ? 1 - Number(digits) : Number(digits);
  const local = { year, monthDay, clock: clock?.length === 5 ? `${clock}:00` : (clock ?? '') };
  if (!clock) return isoDate(local);
  const offset = /[1-9]/.test(zone) ? clockMicros(zone.replace(/(\d\d)(?=\d)/g, '$1:')) : 0n;
  const moment = offset ? momentFromMicros(epochMicros(local) - offset) : local;
  return `${isoDate(moment)}T${cutSeconds(moment.clock + fraction, 9)}${suffix}`;
}

/** DuckDB prints the bytes that are not plain ASCII as `\xFF`; the others print hexadecimal digits. */
function readBytes(text: string, to: string): string {
  if (to === 'duckdb' || to === 'motherduck') {
    return `0x${text.replace(/\\x([0-9A-F]{2})|./gis, (character, hex?: string) => hex ?? toHex(utf8(character)))}`;
  }
  const hex = /^(?:\\x|0x)?((?:[0-9a-f]{2})*)$/i.exec(text)?.[1];
  return hex === undefined ? text : `0x${hex.toUpperCase()}`;
}

/** Text that does not fit the kind is returned as it is. */
function readScalar(kind: ScalarKind, text: string, to: string): string {
  switch (kind) {
    case 'boolean':
      return BOOLEANS.get(text.toLowerCase()) ?? text;
    case 'integer':
    case 'decimal':
      return readDecimal(text);
    case 'float4':
    case 'float8':
      return readFloat(text, kind === 'float4' ? 32 : 64);
    case 'date':
    case 'timestamp':
    case 'timestamptz':
      return readMoment(text, kind === 'timestamptz' ? 'Z' : '');
    case 'time':
    case 'timetz':
      return cutSeconds(text.replace(/^-?(?=\d:)/, '$&0'), 9).replace(/([+-]\d\d):00$/, '$1');
    case 'bytes':
      return readBytes(text, to);
    case 'uuid':
      return text.toLowerCase();
    case 'shape':
      return /^0[01](?:[0-9a-f]{2}){8,}$/i.test(text) ? toEwkt(parseGeometry(text)) : text;
    default:
      return text;
  }
}

const UNQUOTED: ReadonlySet<ScalarKind> = new Set(['boolean', 'integer', 'decimal', 'float4', 'float8', 'json']);

function printElement(kind: ScalarKind, text: string | null): string {
  const document = text !== null && UNQUOTED.has(kind) ? jsonIn(text) : undefined;
  return document ? printJson(document) : jsonElement(text, false);
}

/** Applies `spell` to the text of each element of a JSON array, at any depth. */
function mapElements(node: Json, kind: ScalarKind, spell: (text: string) => string): string {
  if (node.kind === 'array') return `[${node.items.map((item) => mapElements(item, kind, spell)).join(',')}]`;
  return printElement(kind, node.kind === 'null' ? null : spell(node.kind === 'string' ? node.value : printJson(node)));
}

const LIST_TOKEN = /'((?:[^'\\]|\\.)*)'|[[\],]|[^\s[\],][^[\],]*/gs;

/** A list as DuckDB and ClickHouse print it, `['a b', c, NULL]`, as JSON. Snowflake prints `undefined` for NULL. */
function listAsJson(text: string, to: string): string {
  return text.replace(LIST_TOKEN, (token, quoted?: string) => {
    if (quoted === undefined) {
      if (/^(?:NULL|null|undefined)\s*$/.test(token)) return 'null';
      return /^[[\],]$/.test(token) ? token : JSON.stringify(token.trimEnd());
    }
    return JSON.stringify(to === 'clickhouse' ? (unescapeCopy(quoted) ?? quoted) : unescapeQuoted(quoted));
  });
}

function readArray(kind: ScalarKind, text: string, to: string): string {
  const spell = (element: string): string => readScalar(kind, element, to);
  if (/^(?:\[[-\d:[\]]+=)?\{/.test(text)) {
    const { elements, dimensions } = parseArray(text, kind === 'shape' ? ':' : ',');
    return jsonArray(
      elements.map((element) => printElement(kind, element === null ? null : spell(element))),
      dimensions,
    );
  }
  const asJson = text.startsWith("['") ? undefined : jsonIn(text);
  const document = asJson ?? (text.startsWith('[') ? jsonIn(listAsJson(text, to)) : undefined);
  return document?.kind === 'array' ? mapElements(document, kind, spell) : text;
}

/**
 * Turns the text that a destination exports for a column into the text that answers print: `true`, `0x00FF`, ISO
 * dates in UTC, EWKT, and arrays as compact JSON. Text that it does not recognize is returned as it is.
 */
export function read(to: string, columnType: string, text: string, source?: PgType): string {
  return readAs(kindOf(to, columnType, source), text, to);
}

/** `read` for a caller that has worked out the column's kind once. */
export function readAs({ scalar, array }: ColumnKind, text: string, to: string): string {
  return array ? readArray(scalar, text, to) : readScalar(scalar, text, to);
}

const plainNumber = (text: string): string => (NUMBER.test(text) ? plainDigits(text) : text);

function scalarKey(kind: ScalarKind, text: string): string {
  switch (kind) {
    case 'integer':
    case 'decimal':
      return plainNumber(readDecimal(text));
    case 'date':
    case 'timestamp':
    case 'timestamptz':
      return readMoment(text, '').replace(/T00:00:00$/, '');
    case 'interval':
      return INTERVAL.test(text) ? Object.values(parseInterval(text)).join(' ') : text;
    case 'json': {
      const document = jsonIn(text);
      return document ? printJson(document, { members: sortedMembers, number: plainNumber }) : text;
    }
    case 'shape':
      return readScalar(kind, text, 'postgres').replace(/\s*([(),])\s*/g, '$1');
    default:
      return readScalar(kind, text, 'postgres');
  }
}

/** One text for all the spellings of a value that `read` or an answer can give in a column of this kind. */
export function valueKey({ scalar, array }: ColumnKind, text: string): string {
  const document = array ? jsonIn(text) : undefined;
  if (document?.kind !== 'array') return array ? text : scalarKey(scalar, text);
  return scalar === 'json' ? scalarKey(scalar, text) : mapElements(document, scalar, (item) => scalarKey(scalar, item));
}

/** ClickHouse keeps bytes in a String, so the same bytes can be printed as text or as `0x…`. */
export function asBytes(text: string): string {
  return /^0x(?:[0-9A-F]{2})*$/.test(text) ? text : `0x${toHex(utf8(text))}`;
}

/** Java prints an array as its class and a number that differs in each run, which our answers show as `…`. */
const withoutJavaIds = (text: string): string => text.replace(/(\[L[\w.]{1,99};@)[0-9a-f]+/g, '$1…');

/** Whether two values of one column differ in spelling at most, as `10.50` and `10.5` do. */
export function sameValue(
  to: string,
  columnType: string,
  a: string | null,
  b: string | null,
  source?: PgType,
): boolean {
  if (a === b || a === null || b === null) return a === b;
  if (withoutJavaIds(a) === b || a === withoutJavaIds(b)) return true;
  const kind = kindOf(to, columnType, source);
  if (to === 'clickhouse' && kind.scalar === 'text' && source && kindOfSource(source).scalar === 'bytes') {
    const key = (text: string): string => {
      const document = kind.array ? jsonIn(text) : undefined;
      return document ? mapElements(document, 'text', asBytes) : asBytes(text);
    };
    return key(a) === key(b);
  }
  // A Kafka message is compared to the letter, since its JSON is the value.
  return to !== 'kafka' && valueKey(kind, a) === valueKey(kind, b);
}
