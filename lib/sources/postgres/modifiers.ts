import { InputError } from '../../errors';
import type { BaseType } from '../../model/types';

const MAX_LENGTH: Readonly<Record<string, number>> = {
  varchar: 10_485_760,
  bpchar: 10_485_760,
  bit: 83_886_080,
  varbit: 83_886_080,
  vector: 16_000,
  halfvec: 16_000,
  sparsevec: 1_000_000_000,
};

const TIMED = new Set(['time', 'timetz', 'timestamp', 'timestamptz', 'interval']);

const SHAPES = `Geometry Point LineString Polygon MultiPoint MultiLineString MultiPolygon GeometryCollection
  CircularString CompoundCurve CurvePolygon MultiCurve MultiSurface PolyhedralSurface Triangle Tin`
  .split(/\s+/)
  .flatMap((shape) => ['', 'Z', 'M', 'ZM'].map((dimensions) => shape + dimensions));

function integer(what: string, text: string | undefined, min: number, max: number): number {
  if (text === undefined || !/^[+-]?\d+(?:_\d+)*$/.test(text))
    throw new InputError(`${what} must be an integer, not "${text}"`);
  const value = Number(text.replaceAll('_', ''));
  if (value < min || value > max) throw new InputError(`${what} ${text} must be between ${min} and ${max}`);
  return value;
}

function withShape(type: BaseType, [name = '', sridText]: readonly string[]): BaseType {
  const shape = SHAPES.find((known) => known.toLowerCase() === name.toLowerCase());
  if (!shape) throw new InputError(`Invalid geometry type modifier: ${name}`);
  const given = sridText === undefined ? 0 : integer('SRID', sridText, -(2 ** 31), 999_999);
  const srid = given > 0 ? given : type.name === 'geography' ? 4326 : undefined;
  if (srid !== undefined) return { ...type, shape, srid };
  return shape === 'Geometry' ? type : { ...type, shape };
}

/** Applies the bracketed part of a declaration, refusing what Postgres refuses. */
export function withModifiers(type: BaseType, modifiers: readonly string[]): BaseType {
  const { name } = type;
  const [first, second] = modifiers;
  if (first === undefined) return type;
  if (name === 'geometry' || name === 'geography') return withShape(type, modifiers);
  if (modifiers.length > (name === 'numeric' ? 2 : 1)) {
    throw new InputError(`invalid type modifier for type "${name}"`);
  }
  if (name === 'numeric') {
    const precision = integer('NUMERIC precision', first, 1, 1000);
    return { ...type, precision, scale: integer('NUMERIC scale', second ?? '0', -1000, 1000) };
  }
  // Postgres lowers a precision above 6 with a warning.
  if (TIMED.has(name)) return { ...type, precision: Math.min(6, integer(`${name} precision`, first, 0, 2 ** 31 - 1)) };
  const max = MAX_LENGTH[name];
  if (max === undefined) throw new InputError(`type modifier is not allowed for type "${name}"`);
  return { ...type, length: integer(`length for type ${name}`, first, 1, max) };
}
