import { InputError } from '../../errors';
import { checkDepth, checkSize } from '../../limits';
import { quotedEnd } from '../../model/text/array';
import { parseJson } from '../../model/text/json';
import { type Named, namedType } from './names';
import { type ArrowType, isNested, type Part, type Scalar, UNITS, type Unit } from './types';
import { zoneName } from './zones';

/** A type's examples spell out every fixed-size position, so their number is bounded. */
const MAX_POSITIONS = 250_000;
const CLOSERS = new Map(['()', '[]', '<>'].map((pair) => [pair.charAt(0), pair.charAt(1)]));
const LONG_UNITS = ['second', 'milli', 'micro', 'nano'];

function whole(text: string, what: string, min: number, max: number): number {
  if (/^[+-]?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InputError(`${what} is a whole number from ${min} to ${max}, not "${text.slice(0, 60)}".`);
}

function unitOf(name: string, text: string): Unit {
  const word = text.toLowerCase().replace(/^[µμ]/, 'u');
  const unit = UNITS.find((each, index) => word === each || word.startsWith(LONG_UNITS[index] ?? each));
  const allowed = name === 'Time32' ? UNITS.slice(0, 2) : name === 'Time64' ? UNITS.slice(2) : UNITS;
  if (unit && allowed.includes(unit)) return unit;
  throw new InputError(`The unit of ${name} is ${allowed.join(' or ')}, not "${text.slice(0, 60)}".`);
}

function scalarOf({ name, usual = '' }: Named, kind: Scalar['kind'], given: readonly string[]): Scalar {
  const [first = usual, second] = given;
  const ownUnit = kind === 'date' && (name === 'Date32' ? /^days?$/i : /^ms$/i).test(first);
  const most = kind === 'decimal' || kind === 'timestamp' ? 2 : usual || ownUnit ? 1 : 0;
  if (given.length > most)
    throw new InputError(`${name} takes ${['no parameters', 'one parameter', 'two parameters at most'][most]}.`);
  switch (kind) {
    case 'decimal': {
      const precision = whole(first, `The precision of ${name}`, 1, Number(usual));
      return { kind, name, precision, scale: whole(second ?? '0', `The scale of ${name}`, -128, 127) };
    }
    case 'binary':
      return usual ? { kind, name, size: whole(first, `The width of ${name}`, 1, MAX_POSITIONS) } : { kind, name };
    case 'time':
    case 'duration':
    case 'timestamp':
      return { kind, name, unit: unitOf(name, first), zone: second ? zoneName(second) : undefined };
    default:
      return { kind, name };
  }
}

function distinct(name: string, what: string, keys: readonly (string | number | undefined)[]): void {
  const seen = new Set<unknown>();
  const repeated = keys.find((key) => seen.size === seen.add(key).size);
  if (repeated !== undefined) throw new InputError(`${name} has the ${what} "${repeated}" twice.`);
}

function nestedOf({ name, kind }: Named, parts: readonly Part[], length: string | undefined): ArrowType {
  const [first, second] = parts;
  const needs = (what: string): InputError => new InputError(`${name} takes ${what}.`);
  if (length !== undefined && name !== 'FixedSizeList') throw needs('no length');
  if (kind === 'struct') {
    const names = parts.map((part) => part.name);
    distinct(name, 'field', names);
    return { kind, name, parts };
  }
  if (kind === 'union' && first) {
    const members = parts.map((part, index) => {
      const code = part.code ?? (/^\d+$/.test(part.name) ? part.name : index);
      return { ...part, name: part.name || `f${index}`, code: whole(String(code), 'A type code', 0, 127) };
    });
    const codes = members.map(({ code }) => code);
    distinct(name, 'type code', codes);
    return { kind, name, parts: members };
  }
  if (kind === 'map') {
    if (!first || !second || parts.length > 2 || first.type.kind === 'null') throw needs('a key type and a value type');
    const key = { name: 'key', type: first.type, notNull: true };
    return { kind, name, parts: [key, { name: 'value', type: second.type, notNull: second.notNull }] };
  }
  if (kind === 'encoded') {
    if (!first || parts.length > 2 || (second && first.type.kind !== 'int'))
      throw needs('a value type, with an integer type before it if you wish');
    return { kind, name, index: second ? first.type.name : 'Int32', value: (second ?? first).type };
  }
  if (!first || second) throw needs(kind === 'list' ? 'one element type' : 'at least one member');
  const size = name === 'FixedSizeList' ? whole(length ?? '3', `The length of ${name}`, 1, MAX_POSITIONS) : undefined;
  return { kind: 'list', name, parts: [{ name: 'item', type: first.type, notNull: first.notNull }], size };
}

/** The values in the type's example. It also holds `T[][]…`, which nests without brackets, to the depth limit. */
function positionsOf(type: ArrowType, depth: number): number {
  // The value of these two is one more level.
  if (type.kind === 'json' || type.kind === 'interval') checkDepth(depth + 1, 'The Arrow type');
  if (type.kind !== 'encoded' && !isNested(type)) return (type.kind === 'binary' && type.size) || 1;
  // A map's value is an array of objects: two levels.
  const below = depth + (type.kind === 'map' ? 2 : 1);
  checkDepth(below, 'The Arrow type');
  if (type.kind === 'encoded') return positionsOf(type.value, below);
  let sum = 0;
  for (const part of type.parts) sum += positionsOf(part.type, below);
  return (type.size ?? 1) * sum || 1;
}

/** Any spelling of an Arrow type: `Decimal128(10,2)`, `list<item: int32>`, `timestamp[us, tz=UTC]`, `Int32[]`. */
export function parseArrowType(text: string): ArrowType {
  checkSize('valueBytes', text.length, 'The Arrow type');
  let at = 0;
  const take = (pattern: RegExp): string | undefined => {
    while (/\s/.test(text.charAt(at))) at++;
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match?.[1] ?? match?.[0];
  };
  const fail = (expected: string): never => {
    const found = at < text.length ? `"${text.slice(at, at + 20)}"` : 'the end';
    throw new InputError(`Invalid Arrow type at character ${at + 1}: expected ${expected}, found ${found}.`);
  };
  const close = (closer: string): void => {
    take(/(?:)/y);
    if (text[at] !== closer) fail(`"," or "${closer}"`);
    at++;
  };
  const label = (): string | undefined => {
    if (take(/(?=")/y) === undefined) {
      const bare = /(?!mac\s+address\b)([^\s:,()<>[\]="]+)(?:\s*:|\s+(?=[a-z])(?!not\s+null))/iy;
      return take(bare);
    }
    const quoted = text.slice(at, quotedEnd(text, at));
    const name = parseJson(quoted);
    at += quoted.length;
    take(/:/y);
    return name.kind === 'string' ? name.value : undefined;
  };
  const children = (named: Named, closer: string, depth: number): ArrowType => {
    checkDepth(depth, 'The Arrow type');
    const parts: Part[] = [];
    let length: string | undefined;
    const leading = take(/(\d+)\s*,/y);
    while (take(/(?=[)\]>])/y) === undefined && length === undefined) {
      if (parts.length && !take(/,/y)) break;
      length = take(/(-?\d+)(?=\s*[)\]>])/y);
      if (length !== undefined) break;
      const name = label() ?? (named.kind === 'struct' ? fail('a field, such as "a: Int32"') : '');
      const inner = type(depth);
      const notNull = take(/not\s+null\b/iy) !== undefined && inner.kind !== 'null';
      const code = named.kind === 'union' ? take(/=\s*(\d+)/y) : undefined;
      parts.push({ name, type: inner, notNull, code: code === undefined ? undefined : Number(code) });
    }
    close(closer);
    return nestedOf(named, parts, length ?? leading ?? take(/\[\s*(\d+)\s*\]/y));
  };
  const single = (depth: number): ArrowType => {
    const named = namedType(take(/mac\s+address\b|[a-z]\w*/iy) ?? fail('the name of a type'));
    const { kind, name, usual } = named;
    const closer = CLOSERS.get(take(/[(<]|\[(?!\s*\])/y) ?? '');
    if (kind === 'list' || kind === 'struct' || kind === 'map' || kind === 'union' || kind === 'encoded')
      return closer ? children(named, closer, depth + 1) : parseArrowType(`${name}(${usual})`);
    const given = closer ? (take(/[^()<>[\]]*/y) ?? '').split(',') : [];
    if (closer) close(closer);
    const values = given.map((each) => each.trim().replace(/^\w+\s*=\s*|["']/g, ''));
    return scalarOf(named, kind, values.join('') ? values : []);
  };
  const type = (depth: number): ArrowType => {
    let result = single(depth);
    while (take(/\[\s*\]/y)) result = { kind: 'list', name: 'List', parts: [{ name: 'item', type: result }] };
    return result;
  };
  const parsed = type(0);
  if (take(/$/y) === undefined) fail('the end');
  if (positionsOf(parsed, 0) > MAX_POSITIONS)
    throw new InputError('The Arrow type is over the limit of 250,000 fields and fixed-size positions.');
  return parsed;
}
