import { InputError } from '../../errors';
import { fromUnscaled, plainDigits, toScientific, toUnscaled } from '../../model/text/decimal';
import { shortestFloat } from '../../model/text/float';
import { type Json, printJson } from '../../model/text/json';
import { parseInet } from './addresses';
import { fromTwin, perDay, toTwin } from './twin';
import { bitsOf, formatArrow, intervalParts, type Scalar } from './types';

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const UNIT_NAMES = { s: 'seconds', ms: 'milliseconds', us: 'microseconds', ns: 'nanoseconds' };

/** A scalar's text: a string without its quotes, anything else as JSON. */
export function scalarText(type: Scalar, node: Json): string {
  return node.kind === 'string' && type.kind !== 'json' ? node.value : printJson(node);
}

/** The reverse, as JSON text. */
export function scalarJson({ kind }: Scalar, text: string): string {
  const quoted = /^(?:string|binary|uuid|mac|inet)$/.test(kind) || (kind === 'float' && !NUMBER.test(text));
  return quoted ? JSON.stringify(text) : text;
}

/** The number times 10^scale, if that is whole and of a length worth working out. */
function scaled(text: string, scale: number): bigint | undefined {
  if (!scale && /^-?\d{1,20}$/.test(text)) return BigInt(text);
  if (!NUMBER.test(text)) return undefined;
  const { digits, exponent } = toScientific(text);
  if (digits && (exponent > 300 || digits.length - 1 - exponent > scale)) return undefined;
  return toUnscaled(plainDigits(text), scale);
}

export function rangeOf(bits: number, signed = true): readonly [min: bigint, max: bigint] {
  const size = 1n << BigInt(signed ? bits - 1 : bits);
  return [signed ? -size : 0n, size - 1n];
}

/** To the nearest 16-bit float, ties to even. */
function toHalf(value: number): number {
  const step = 2 ** (Math.max(Math.floor(Math.log2(Math.abs(value))), -14) - 10);
  const steps = Math.abs(value) / step;
  const size = (steps % 1 === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps)) * step;
  return Math.sign(value) * (size > 65_504 ? Infinity : size);
}

function readFloat(text: string, bits: number): string | undefined {
  if (/^nan$/i.test(text)) return 'NaN';
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? '-Infinity' : 'Infinity';
  const value = NUMBER.test(text) ? Number(text) : Number.NaN;
  const held = bits === 64 ? value : bits === 32 ? Math.fround(value) : toHalf(value);
  return Number.isFinite(held) ? shortestFloat(held, bits === 64 ? 64 : 32) : undefined;
}

/** The count for a date, clock or UTC timestamp in ISO form that the type holds exactly. */
function countOfIso(type: Scalar, text: string): string | undefined {
  const shape = { date: /^\d{4}-\d\d-\d\d$/, time: /^\d\d:\d\d:\d\d(?:\.\d{1,9})?$/ };
  const pattern =
    type.kind === 'date' || type.kind === 'time' ? shape[type.kind] : /^\d{4}-\d\d-\d\d[T ][\d:]{8}(?:\.\d{1,9})?Z?$/;
  if (!pattern.test(text)) return undefined;
  const twin = text.replace('T', ' ').replace(/(?:\.0+|(\.\d*[1-9])0*)?Z?$/, '$1');
  const count = fromTwin(type, twin);
  return toTwin(type, count).replace('+00', '') === twin ? count : undefined;
}

/** The canonical text of a scalar that is not null. `where` names its place in a nested value. */
export function readScalar(type: Scalar, node: Json, where: () => string): string {
  const given = scalarText(type, node);
  const text = given.trim();
  const refuse = (wanted: string): never => {
    const shown = given.length > 60 ? `${given.slice(0, 60)}…` : given;
    throw new InputError(`${formatArrow(type)} takes ${wanted}, not ${shown || 'an empty text'}${where()}.`);
  };
  const integer = (from: string, [min, max]: readonly [bigint, bigint], what: string): string => {
    const value = scaled(from, 0);
    return value !== undefined && value >= min && value <= max
      ? String(value)
      : refuse(`${what} from ${min} to ${max}`);
  };
  const count = (range: readonly [bigint, bigint], what: string): string =>
    integer(countOfIso(type, text) ?? text, range, `a count of ${what}`);
  switch (type.kind) {
    case 'null':
      return refuse('only null');
    case 'json':
      return given;
    case 'string':
      return /\p{Surrogate}/u.test(given) ? refuse('whole Unicode characters') : given;
    case 'boolean':
      return /^(?:true|false)$/i.test(text) ? text.toLowerCase() : refuse('true or false');
    case 'int':
      return integer(text, rangeOf(bitsOf(type), type.name.startsWith('I')), 'a whole number');
    case 'float': {
      const largest = type.name === 'Float16' ? '65504' : type.name === 'Float32' ? '3.4e38' : '1.8e308';
      return readFloat(text, bitsOf(type)) ?? refuse(`a number up to ±${largest}, NaN or Infinity`);
    }
    case 'decimal': {
      const { precision, scale } = type;
      const value = scaled(text, scale);
      const largest = 10n ** BigInt(precision) - 1n;
      if (value !== undefined && value <= largest && value >= -largest) return fromUnscaled(value, scale);
      return refuse(`a number up to ±${fromUnscaled(largest, scale)} in steps of ${fromUnscaled(1n, scale)}`);
    }
    case 'binary': {
      const hex = /^(?:0x|\\x)([\da-f]*)$/i.exec(text)?.[1];
      const fits = hex !== undefined && (type.size ? hex.length === 2 * type.size : hex.length % 2 === 0);
      return fits ? `0x${hex.toUpperCase()}` : refuse(`0x and ${type.size ? 2 * type.size : 'pairs of'} hex digits`);
    }
    case 'date':
      return count(rangeOf(bitsOf(type)), `${type.name === 'Date32' ? 'days' : 'milliseconds'} since 1970`);
    case 'time':
      return count([0n, perDay(type.unit)], `${UNIT_NAMES[type.unit]} since midnight`);
    case 'timestamp':
      return count(rangeOf(64), `${UNIT_NAMES[type.unit]} since 1970`);
    case 'duration':
      return integer(text.replace(new RegExp(`${type.unit}$`), ''), rangeOf(64), `a count of ${UNIT_NAMES[type.unit]}`);
    case 'interval': {
      const parts = intervalParts(type);
      const items = node.kind === 'array' ? node.items : [node];
      const members = new Map(node.kind === 'object' ? node.members : items.map((item, at) => [parts[at]?.[0], item]));
      const known = parts.filter(([name]) => members.has(name)).length;
      if (known < members.size || (node.kind !== 'object' && items.length !== parts.length))
        refuse(`an object such as {${parts.map(([name]) => `"${name}": 1`).join(', ')}}`);
      const counts = parts.map(([name, bits]) => {
        const part = members.get(name);
        return integer(part ? scalarText(type, part) : '0', rangeOf(bits), name);
      });
      return parts.length > 1 ? `{${parts.map(([name], at) => `"${name}":${counts[at]}`)}}` : counts.join();
    }
    case 'uuid': {
      const hex = text.toLowerCase().replace(/^0x|^urn:uuid:|^\{|\}$|-/g, '');
      if (!/^[\da-f]{32}$/.test(hex)) refuse('32 hex digits');
      return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
    }
    case 'mac': {
      const hex = text.toLowerCase().replace(/^0x|[-:.]/g, '');
      if (!/^(?:|[\da-f]{12}|[\da-f]{16}|[\da-f]{40})$/.test(hex)) refuse('6, 8 or 20 bytes in hex');
      return (hex || '0'.repeat(12)).replace(/..(?!$)/g, '$&:');
    }
    case 'inet':
      return parseInet(text) ? text : refuse('an IPv4 or IPv6 address, with or without a prefix length');
  }
}
