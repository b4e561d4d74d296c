import { parseBytea, toBase64 } from '../model/text/bytes';
import { isoDate, padSeconds, parseMoment } from '../model/text/datetime';
import { isSpecial, plainDigits } from '../model/text/decimal';
import { shortestFloat, withExponent } from '../model/text/float';
import { parseJson, printJson } from '../model/text/json';
import { baseName } from '../model/types';
import type { OwnQuirk } from '../rules/quirks';
import { goInet, isMappedV4 } from '../sources/arrow/addresses';
import { countAt, momentAt } from '../sources/arrow/twin';
import { digitsOf, type Scalar } from '../sources/arrow/types';
import { offsetAt } from '../sources/arrow/zones';
import { goString } from './go-json';

/**
 * How an Arrow value is spelled. `string`: arrow-go's string form. `json`: as arrow-go puts it into JSON, and `escaped`
 * the same with Go's HTML escapes. `page`: as CloudQuery's docs describe it.
 */
export type Spelling = 'string' | 'json' | 'escaped' | 'page';

function float(text: string, { name }: Scalar, form: Spelling): string {
  if (isSpecial(text)) return text === 'NaN' ? text : text === 'Infinity' ? '+Inf' : '-Inf';
  const digits = shortestFloat(Number(text), name === 'Float64' ? 64 : 32);
  if (form === 'page') return digits === '-0' ? digits : plainDigits(digits);
  return form === 'string' ? withExponent(digits, -4, 6) : withExponent(digits, -6, 21);
}

/** A zone's seconds east of UTC at a timestamp. */
function offsetOf(text: string, zone: string | undefined): number {
  return offsetAt(zone, countAt(parseMoment(text), 's'));
}

/** RFC 3339 in the zone. Go drops the seconds of an offset, though the clock has them. */
export function rfc3339(text: string, zone?: string): string {
  const offset = offsetOf(text, zone);
  const utc = parseMoment(text);
  const local = offset ? momentAt(countAt(utc, 'ns') + BigInt(offset) * 1_000_000_000n, 'ns') : utc;
  const minutes = Math.trunc(offset / 60);
  const [hh, mm] = [Math.abs(minutes) / 60, Math.abs(minutes) % 60].map((n) => String(Math.floor(n)).padStart(2, '0'));
  return `${isoDate(local)}T${local.clock}${offset ? `${minutes < 0 ? '-' : '+'}${hh}:${mm}` : 'Z'}`;
}

/** The finding on the timestamps whose offset `rfc3339` shortens. */
export function offsetSecondsDropped(type: Scalar): OwnQuirk[] {
  if (type.kind !== 'timestamp' || !type.zone || type.zone === 'UTC') return [];
  return [
    {
      id: 'offset-seconds',
      title: 'Old offsets lose their seconds',
      message: 'Before standard time the zone’s offset has seconds, which the text drops, so it names another instant.',
      values: { witness: '1850-06-15 05:30:45+00', when: (value) => offsetOf(value, type.zone) % 60 !== 0 },
      fix: { text: 'Give the type the zone UTC.' },
    },
  ];
}

/** The finding on the addresses that Go prints as IPv4. */
export const MAPPED_ADDRESSES: OwnQuirk = {
  id: 'inet-mapped',
  title: 'IPv4 inside IPv6 becomes IPv4',
  message: 'An IPv4-mapped IPv6 address arrives as the plain IPv4 address.',
  values: ({ type }) => ({
    witness: baseName(type) === 'cidr' ? '::ffff:1.2.3.4/128' : '::ffff:1.2.3.4',
    when: isMappedV4,
    predicate: (column) => `host(${column})::inet <<= '::ffff:0:0/96'`,
  }),
  fix: { text: 'Sync a view or a generated column that casts it to text.' },
  unconfirmed: 'This follows from how Go prints addresses.',
};

function interval(text: string, { name }: Scalar, form: Spelling): string {
  if (name === 'MonthInterval') return form === 'string' || form === 'page' ? text : `{"months":${text}}`;
  return form === 'page' ? text.replaceAll(',', ', ').replace('"nanoseconds":', '$& ') : text;
}

/** The text of a scalar in one of the string forms, without quotes. `text` is its twin's. */
export function spell(type: Scalar, form: Spelling, text: string): string {
  const page = form === 'page';
  switch (type.kind) {
    case 'boolean':
      return String(text === 't');
    case 'float':
      return float(text, type, form);
    case 'decimal':
      return page ? text : withExponent(text, -4, type.precision);
    case 'binary':
      return toBase64(parseBytea(text));
    case 'date':
      return isoDate(parseMoment(text));
    case 'time':
      return page || form === 'string' ? padSeconds(text, digitsOf(type.unit)) : text;
    case 'timestamp': {
      const moment = parseMoment(text);
      return page ? `${isoDate(moment)} ${padSeconds(moment.clock, 9)}` : rfc3339(text, type.zone);
    }
    case 'duration':
      return text + type.unit;
    case 'interval':
      return interval(text, type, form);
    case 'inet':
      return page ? text : goInet(text);
    case 'json':
      return form === 'escaped' ? printJson(parseJson(text), { string: goString }) : text;
    default:
      return text;
  }
}
