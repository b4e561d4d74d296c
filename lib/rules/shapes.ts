import { fractionDigits, plainDigits } from '../model/text/decimal';
import { type Geometry, isSimple, parseGeometry, positionsOf, printEwkb, toEwkt, toWkt } from '../model/text/geometry';
import { type BaseType, base } from '../model/types';
import { sqlName } from '../sources/postgres/quote';
import { geometrySample } from '../sources/postgres/samples';
import type { Reach } from './cause';
import { oncePerRow } from './once-per-row';
import type { Condition } from './rule';
import { crossesItselfOnGlobe } from './sphere';

// Conditions on PostGIS values. Each is undefined where the declaration rules it out.

type Reached = Condition & { readonly reach: Reach };

const CURVED = 'CIRCULAR|CURVE|SURFACE|TIN|TRIANGLE';
export const SURFACES = 'POLYHEDRAL|TIN|TRIANGLE';
/** In WKT, the shapes whose validity GEOS cannot check: surfaces, and curves that are not empty. */
const UNCHECKABLE = new RegExp(`${SURFACES}|(CIRCULAR|CURVE|SURFACE)[A-Z ]*[(][A-Z (,]*[^A-Z (,)]`);

/** A PostGIS function of the column, in the extension's own schema. */
function call(type: BaseType, name: string, column: string, more = ''): string {
  const schema = type.schema ? `${sqlName(type.schema)}.` : '';
  return `${schema}${name}(${column}::${schema}geometry${more})`;
}

const STRAIGHT = ['POINT', 'LINESTRING', 'POLYGON'].flatMap((name) => [`'${name}'`, `'MULTI${name}'`]).join(', ');

/** SQL for whether a shape's WKT matches a pattern that only curves and surfaces can. Others need not be printed. */
function hasCurves(type: BaseType, column: string, pattern: string): string {
  const isStraight = oncePerRow(`${call(type, 'GeometryType', column)} IN (${STRAIGHT})`);
  return `CASE WHEN ${isStraight} THEN false ELSE ${call(type, 'ST_AsText', column)} ~ '${pattern}' END`;
}

/** The type narrowed to one shape, unless it is declared with one. */
export function narrowed(type: BaseType, shape: string): BaseType {
  return { ...type, shape: (type.shape ?? 'Geometry').replace(/^Geometry(?!C)/, shape) };
}

const holds =
  (test: (geometry: Geometry) => boolean) =>
  (value: string): boolean =>
    test(parseGeometry(value));

/** Curves, surfaces and triangles, or only those whose names match `names`, such as `example`. */
export function whenCurved(type: BaseType, names = CURVED, example = 'CircularString'): Reached | undefined {
  const pattern = new RegExp(names, 'i');
  const hasOne = ({ shape, parts }: Geometry): boolean => pattern.test(shape) || parts.some(hasOne);
  const declared = pattern.test(type.shape ?? '');
  if (type.name === 'geography' && !declared) return undefined;
  const sample = geometrySample(narrowed(type, example));
  if (!hasOne(sample) && sample.shape !== 'GEOMETRYCOLLECTION') return undefined;
  const part = { ...geometrySample({ ...type, shape: type.shape?.replace('GeometryCollection', example) }), srid: 0 };
  return {
    reach: declared ? 'ordinary' : 'edge',
    witness: printEwkb(hasOne(sample) ? sample : { ...sample, parts: [part] }),
    when: holds(hasOne),
    predicate: (column) => hasCurves(type, column, names),
  };
}

/** The sample of a curve that is made of parts is empty. This gives it one. */
function withPart(curve: Geometry): Geometry {
  if (!/CURVE|MULTISURFACE/.test(curve.shape)) return curve;
  const ring = geometrySample(base('geometry', { shape: `Polygon${curve.hasZ ? 'Z' : ''}${curve.hasM ? 'M' : ''}` }));
  return { ...curve, parts: [curve.shape === 'MULTISURFACE' ? ring : { ...ring, shape: 'LINESTRING' }] };
}

/** Surfaces, and the curves that have at least one point. */
export function whenCurvedAndNotEmpty(type: BaseType): Reached | undefined {
  const curved = whenCurved(type);
  if (!curved) return undefined;
  return {
    reach: curved.reach,
    witness: curved.reach === 'ordinary' ? printEwkb(withPart(geometrySample(type))) : curved.witness,
    when: holds((geometry) => !isSimple(geometry) && UNCHECKABLE.test(toWkt(geometry))),
    predicate: (column) => hasCurves(type, column, UNCHECKABLE.source),
  };
}

/** An empty shape of the type, which is a curve unless the type is declared with another shape. */
export function emptyCurve(type: BaseType): string {
  const empty = (shape: BaseType): Geometry => ({ ...geometrySample(shape), runs: [], parts: [] });
  const whole = empty(narrowed(type, 'MultiCurve'));
  const part = { ...empty({ ...type, shape: type.shape?.replace('GeometryCollection', 'MultiCurve') }), srid: 0 };
  return printEwkb(whole.shape === 'GEOMETRYCOLLECTION' ? { ...whole, parts: [part] } : whole);
}

const LINE_OR_POLYGON = '(LINESTRING|POLYGON)[ ZM]*[(]';

/** The collections that hold a curve beside a line or a polygon. PostGIS cannot say whether those are valid. */
export function whenCurveBesideOthers(type: BaseType): Condition | undefined {
  const collection = narrowed(type, 'GeometryCollection');
  if (type.name !== 'geometry' || !collection.shape?.startsWith('GeometryCollection')) return undefined;
  const whole = parseGeometry(emptyCurve(collection));
  const polygon = geometrySample(
    base('geometry', { shape: collection.shape.replace('GeometryCollection', 'Polygon') }),
  );
  const patterns = [CURVED, LINE_OR_POLYGON];
  return {
    witness: printEwkb({ ...whole, parts: [polygon, ...whole.parts] }),
    when: holds((geometry) => !isSimple(geometry) && patterns.every((pattern) => toWkt(geometry).match(pattern))),
    predicate: (column) => `(${patterns.map((pattern) => hasCurves(type, column, pattern)).join(' AND ')})`,
  };
}

/** A third or fourth coordinate. */
export function whenNot2d(type: BaseType): Reached | undefined {
  if (type.shape && !/[ZM]$/.test(type.shape)) return undefined;
  return {
    reach: type.shape ? 'ordinary' : 'edge',
    witness: printEwkb(geometrySample({ ...type, shape: type.shape ?? 'PointZ' })),
    when: holds(({ hasZ, hasM }) => hasZ || hasM),
    predicate: (column) => `${call(type, 'ST_NDims', column)} > 2`,
  };
}

/** An M coordinate without a Z, which is then the third. */
export function whenMeasureIsThird(type: BaseType): Reached | undefined {
  if (type.shape && !/[^Z]M$/.test(type.shape)) return undefined;
  return {
    reach: type.shape ? 'ordinary' : 'edge',
    witness: printEwkb(geometrySample({ ...type, shape: type.shape ?? 'PointM' })),
    when: holds(({ hasZ, hasM }) => hasM && !hasZ),
    predicate: (column) => `${call(type, 'ST_Zmflag', column)} = 1`,
  };
}

/** The shape with NaN for the y of the second point of each line, or of a lone point. */
function withNaN(shape: Geometry): Geometry {
  const runs = shape.runs.map((run) =>
    run.map((point, at) => (at === Math.min(1, run.length - 1) ? point.with(1, Number.NaN) : point)),
  );
  return { ...shape, runs, parts: shape.parts.map(withNaN) };
}

/** A coordinate that is NaN or infinite. */
export function whenNotFinite(type: BaseType): Condition {
  return {
    witness: { text: printEwkb(withNaN(geometrySample(type))), invalid: 'Invalid Coordinate' },
    when: holds((geometry) => !positionsOf(geometry).flat().every(Number.isFinite)),
    predicate: (column) => `${call(type, 'ST_AsText', column)} ~* 'nan|inf'`,
  };
}

/** An SRID that is not among these; 0 is none. */
export function whenSridOtherThan(type: BaseType, srids: readonly number[]): Reached | undefined {
  if (type.srid !== undefined && srids.includes(type.srid)) return undefined;
  const usual = srids.includes(4326) ? (type.name === 'geography' ? 4269 : 3857) : 4326;
  return {
    reach: type.srid !== undefined || usual === 4326 ? 'ordinary' : 'edge',
    witness: printEwkb(geometrySample({ ...type, srid: type.srid ?? usual })),
    when: holds(({ srid }) => !srids.includes(srid)),
    predicate: (column) => `${call(type, 'ST_SRID', column)} NOT IN (${srids.join(', ')})`,
  };
}

/** A y that is no latitude. A geography never has one. */
export function whenOffTheGlobe(type: BaseType): Reached | undefined {
  if (type.name === 'geography') return undefined;
  const metres = [
    [1_000_000, 6_000_000],
    [1_000_100, 6_000_000],
    [1_000_100, 6_000_100],
  ];
  return {
    reach: type.srid === undefined || type.srid === 4326 ? 'edge' : 'ordinary',
    witness: printEwkb(geometrySample({ ...type, srid: type.srid ?? 3857 }, metres)),
    when: holds((geometry) => positionsOf(geometry).some(([, y = 0]) => Math.abs(y) > 90)),
    predicate: (column) => `(${call(type, 'ST_YMax', column)} > 90 OR ${call(type, 'ST_YMin', column)} < -90)`,
  };
}

const pointsAlong = (path: string): number[][] => path.split(',').map((point) => point.split(' ').map(Number));

/** Points that make the shape invalid, and GEOS's reason. */
function invalidPoints(shape = ''): [points: number[][], reason: string] {
  if (shape.includes('Polygon')) return [pointsAlong('0 0,2 2,2 0,0 2'), 'Self-intersection[1 1]'];
  if (shape.includes('LineString')) return [pointsAlong('1 1,1 1'), 'Too few points in geometry component[1 1]'];
  return [pointsAlong('1 NaN'), 'Invalid Coordinate[1 nan]'];
}

/** The simple shapes that GEOS finds invalid, such as a polygon that crosses itself. */
export function whenInvalid(type: BaseType): Condition {
  const shaped = narrowed(type, 'Polygon');
  const [points, invalid] = invalidPoints(shaped.shape);
  return {
    witness: { text: printEwkb(geometrySample(shaped, points)), invalid },
    when: (value, reading) => reading.invalid !== undefined && isSimple(parseGeometry(value)),
    predicate: (column) =>
      `CASE WHEN NOT ${hasCurves(type, column, CURVED)} THEN NOT ${call(type, 'ST_IsValid', column, ', 0')} END`,
  };
}

/** The polygons that are valid on a plane, and cross themselves on the globe. SQL cannot tell. */
export function whenCrossingOnGlobe(type: BaseType): Condition | undefined {
  const shaped = narrowed(type, 'Polygon');
  if (!shaped.shape?.includes('Polygon')) return undefined;
  const wideStrip = pointsAlong('0 50,80 50,80 51,40 51,0 51');
  return { witness: printEwkb(geometrySample(shaped, wideStrip)), when: holds(crossesItselfOnGlobe) };
}

/** The shapes with a coordinate of more than `places` decimals. */
export function whenMoreDecimalsThan(type: BaseType, places: number): Condition {
  const isLong = (coordinate: number): boolean =>
    Number.isFinite(coordinate) && fractionDigits(plainDigits(String(coordinate))) > places;
  const decimals = (axis: string): string => `scale(${call(type, axis, 'vertex.geom')}::text::numeric)`;
  return {
    witness: printEwkb(geometrySample(type, pointsAlong('1.1234567890123457 2,3 2,3 4'))),
    when: holds((geometry) => positionsOf(geometry).some((position) => position.slice(0, 2).some(isLong))),
    predicate: (column) =>
      `EXISTS (SELECT FROM ${call(type, 'ST_DumpPoints', column)} AS vertex WHERE greatest(${decimals('ST_X')}, ${decimals('ST_Y')}) > ${places})`,
  };
}

/** A coordinate between 0.0001 and 1 that has more than 16 decimals. */
export const LONG_FRACTION = /(?:^|[ (,-])0[.](?!0000)[0-9]{17}/;

/** The shapes that have such a coordinate. */
export function whenLongFraction(type: BaseType): Condition {
  return {
    witness: printEwkb(geometrySample(type, pointsAlong('0.12345678901234568 2,3 2,3 4'))),
    when: holds((geometry) => positionsOf(geometry).some((position) => LONG_FRACTION.test(position.join()))),
    predicate: (column) => `${call(type, 'ST_AsText', column, ', 24')} ~ '${LONG_FRACTION.source}'`,
  };
}

/** The lines and polygons whose EWKT takes more than `bytes`. The predicate measures PostGIS's, which is a little shorter. */
export function whenWktLongerThan(type: BaseType, bytes: number, describe: string): Condition | undefined {
  const shaped = narrowed(type, 'LineString');
  if (!/LineString|Polygon/.test(shaped.shape ?? '')) return undefined;
  const count = Math.ceil(bytes / 32);
  const onCircle = (_: unknown, at: number): number[] => [Math.cos((6 * at) / count), Math.sin((6 * at) / count)];
  return {
    witness: { describe, make: () => printEwkb(geometrySample(shaped, Array.from({ length: count }, onCircle))) },
    // A coordinate's 16 hex digits never print as more than twice that.
    when: (value) => value.length * 2 > bytes && toEwkt(parseGeometry(value)).length > bytes,
    predicate: (column) => `octet_length(${call(type, 'ST_AsEWKT', column)}) > ${bytes}`,
  };
}
