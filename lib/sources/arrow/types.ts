import type { ForeignType } from '../../model/types';

export const UNITS = ['s', 'ms', 'us', 'ns'] as const;
export type Unit = (typeof UNITS)[number];

/** Fraction digits of a second. */
export const digitsOf = (unit: Unit): number => 3 * UNITS.indexOf(unit);

/** A child of a nested type. `code` is a union member's type code. */
export interface Part {
  readonly name: string;
  readonly type: ArrowType;
  readonly notNull?: boolean;
  readonly code?: number;
}

export type Scalar = { readonly name: string } & (
  | { readonly kind: 'null' | 'boolean' | 'int' | 'float' | 'string' | 'date' | 'interval' }
  | { readonly kind: 'uuid' | 'mac' | 'inet' | 'json' }
  | { readonly kind: 'binary'; readonly size?: number }
  | { readonly kind: 'decimal'; readonly precision: number; readonly scale: number }
  | { readonly kind: 'time' | 'duration' | 'timestamp'; readonly unit: Unit; readonly zone?: string }
);

export interface Nested {
  readonly kind: 'list' | 'struct' | 'map' | 'union';
  readonly name: string;
  /** A list's element; a map's key and value; the fields or members. */
  readonly parts: readonly Part[];
  readonly size?: number;
}

/** Dictionary and RunEndEncoded: another layout of the same values. */
interface Encoded {
  readonly kind: 'encoded';
  readonly name: string;
  readonly index: string;
  readonly value: ArrowType;
}

export type ArrowType = Scalar | Nested | Encoded;

export function isNested(type: ArrowType): type is Nested {
  return 'parts' in type;
}

export function decoded(type: ArrowType): Scalar | Nested {
  return type.kind === 'encoded' ? decoded(type.value) : type;
}

/** The first type, this one or one inside it, that passes the test. */
export function findType(type: ArrowType, test: (each: ArrowType) => boolean): ArrowType | undefined {
  if (test(type)) return type;
  if (type.kind === 'encoded') return findType(type.value, test);
  for (const part of isNested(type) ? type.parts : []) {
    const found = findType(part.type, test);
    if (found) return found;
  }
  return undefined;
}

/** Of an integer, float or decimal type, whose name ends in it. */
export const bitsOf = ({ name }: Scalar): number => Number(name.replace(/\D+/, ''));

/** The counts in an interval, with their widths in bits. */
export function intervalParts({ name }: Scalar): readonly (readonly [name: string, bits: number])[] {
  const names = ['months', 'days', 'nanoseconds'].slice(0, name === 'MonthInterval' ? 1 : 3);
  return (name === 'DayTimeInterval' ? ['days', 'milliseconds'] : names).map((part) => [
    part,
    part === 'nanoseconds' ? 64 : 32,
  ]);
}

function formatPart({ kind }: Nested, { name, notNull, code }: Part, index: number, type: string): string {
  const named = kind === 'struct' || kind === 'union';
  const label = named ? `${/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : JSON.stringify(name)}: ` : '';
  const required = notNull && !(kind === 'map' && index === 0) ? ' not null' : '';
  return `${label}${type}${required}${code === undefined || code === index ? '' : ` = ${code}`}`;
}

/** The canonical spelling, with every parameter. */
export function formatArrow(type: ArrowType): string {
  const call = (...items: readonly (string | number | undefined)[]): string =>
    `${type.name}(${items.filter((item) => item !== undefined).join(', ')})`;
  if (isNested(type)) {
    const parts: string[] = [];
    for (const part of type.parts) parts.push(formatPart(type, part, parts.length, formatArrow(part.type)));
    return call(parts.join(', '), type.size);
  }
  if (type.kind === 'encoded') return call(type.index, formatArrow(type.value));
  if (type.kind === 'decimal') return call(`${type.precision},${type.scale}`);
  if ('unit' in type) return call(type.unit, type.zone);
  return type.kind === 'binary' && type.size !== undefined ? call(type.size) : type.name;
}

export function foreignType(type: ArrowType): ForeignType {
  return { kind: 'foreign', system: 'arrow', text: formatArrow(type) };
}
