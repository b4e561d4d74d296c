import { checkDepth } from '../../limits';
import { fromHex, toHex } from './bytes';

export type Position = readonly number[];

export interface Geometry {
  /** As WKT names it: `POINT`, `MULTIPOLYGON`. */
  readonly shape: string;
  readonly hasZ: boolean;
  readonly hasM: boolean;
  /** 0 where there is none. */
  readonly srid: number;
  /** One run for a point or a line, one for each ring of a polygon; none when empty. */
  readonly runs: readonly (readonly Position[])[];
  /** Of a multi form, a collection or a compound curve. */
  readonly parts: readonly Geometry[];
}

const SHAPES = `- POINT LINESTRING POLYGON MULTIPOINT MULTILINESTRING MULTIPOLYGON GEOMETRYCOLLECTION CIRCULARSTRING
  COMPOUNDCURVE CURVEPOLYGON MULTICURVE MULTISURFACE - - POLYHEDRALSURFACE TIN TRIANGLE`.split(/\s+/);

/** The seven shapes that every spatial system has. */
const SIMPLE_SHAPES: readonly string[] = SHAPES.slice(1, 8);

const FLAGS = { z: 0x80000000, m: 0x40000000, srid: 0x20000000 };

/** Reads the hex EWKB that PostGIS prints. */
export function parseGeometry(hex: string): Geometry {
  const view = new DataView(fromHex(hex).buffer);
  let at = 0;
  const advance = (bytes: number): number => {
    at += bytes;
    return at - bytes;
  };
  const read = (depth: number): Geometry => {
    checkDepth(depth, 'The geometry');
    const little = view.getUint8(advance(1)) === 1;
    const integer = (): number => view.getUint32(advance(4), little);
    const counted = <T>(item: () => T): T[] => Array.from({ length: integer() }, item);
    const code = integer();
    const head = {
      shape: SHAPES[code & 0xff] ?? '-',
      hasZ: (code & FLAGS.z) !== 0,
      hasM: (code & FLAGS.m) !== 0,
      srid: code & FLAGS.srid ? integer() : 0,
    };
    const axes = Array<number>(2 + Number(head.hasZ) + Number(head.hasM)).fill(0);
    const position = (): Position => axes.map(() => view.getFloat64(advance(8), little));
    const withRuns = (runs: Position[][]): Geometry => ({ ...head, runs: runs.filter((run) => run.length), parts: [] });
    switch (head.shape) {
      case 'POINT':
        // An empty point is written as NaNs.
        return withRuns([[position()].filter((point) => !point.every(Number.isNaN))]);
      case 'LINESTRING':
      case 'CIRCULARSTRING':
        return withRuns([counted(position)]);
      case 'POLYGON':
      case 'TRIANGLE':
        return withRuns(counted(() => counted(position)));
      default:
        return { ...head, runs: [], parts: counted(() => read(depth + 1)) };
    }
  };
  return read(0);
}

/** The reverse of `parseGeometry`. */
export function printEwkb({ shape, hasZ, hasM, srid, runs, parts }: Geometry): string {
  const integer = (value: number): string => {
    const view = new DataView(new ArrayBuffer(4));
    view.setUint32(0, value, true);
    return toHex(new Uint8Array(view.buffer));
  };
  const positions = (run: readonly Position[]): string => {
    const numbers = run.flat();
    const view = new DataView(new ArrayBuffer(8 * numbers.length));
    for (const [at, value] of numbers.entries()) view.setFloat64(8 * at, value, true);
    return toHex(new Uint8Array(view.buffer));
  };
  const line = (run: readonly Position[] = []): string => integer(run.length) + positions(run);
  const code = SHAPES.indexOf(shape) | (hasZ ? FLAGS.z : 0) | (hasM ? FLAGS.m : 0) | (srid ? FLAGS.srid : 0);
  const head = `01${integer(code)}${srid ? integer(srid) : ''}`;
  if (shape === 'POINT') return head + positions(runs[0] ?? [Array(2 + Number(hasZ) + Number(hasM)).fill(Number.NaN)]);
  if (shape === 'LINESTRING' || shape === 'CIRCULARSTRING') return head + line(runs[0]);
  if (shape === 'POLYGON' || shape === 'TRIANGLE') return head + integer(runs.length) + runs.map(line).join('');
  return head + integer(parts.length) + parts.map(printEwkb).join('');
}

/** The shape that a container's parts have without being named. */
const IMPLIED_PART: Readonly<Record<string, string>> = {
  MULTIPOINT: 'POINT',
  MULTILINESTRING: 'LINESTRING',
  MULTIPOLYGON: 'POLYGON',
  COMPOUNDCURVE: 'LINESTRING',
  CURVEPOLYGON: 'LINESTRING',
  MULTICURVE: 'LINESTRING',
  MULTISURFACE: 'POLYGON',
  POLYHEDRALSURFACE: 'POLYGON',
  TIN: 'TRIANGLE',
};

function wktBody({ shape, runs, parts }: Geometry): string {
  const items = [
    ...runs.map((run) => `(${run.map((position) => position.join(' ')).join(', ')})`),
    ...parts.map((part) => (part.shape === IMPLIED_PART[shape] ? wktBody(part) : toWkt(part))),
  ];
  if (!items.length) return 'EMPTY';
  return parts.length || shape === 'POLYGON' || shape === 'TRIANGLE' ? `(${items.join(', ')})` : items.join('');
}

/** In GEOS's spacing: `POINT Z (1 2 3)`. */
export function toWkt(geometry: Geometry): string {
  const dimensions = `${geometry.hasZ ? 'Z' : ''}${geometry.hasM ? 'M' : ''}`;
  return `${geometry.shape} ${dimensions && `${dimensions} `}${wktBody(geometry)}`;
}

export function toEwkt(geometry: Geometry): string {
  return `${geometry.srid ? `SRID=${geometry.srid};` : ''}${toWkt(geometry)}`;
}

export function positionsOf({ runs, parts }: Geometry): Position[] {
  return [...runs.flat(), ...parts.flatMap(positionsOf)];
}

export function mapCoordinates(geometry: Geometry, change: (coordinate: number) => number): Geometry {
  return {
    ...geometry,
    runs: geometry.runs.map((run) => run.map((position) => position.map(change))),
    parts: geometry.parts.map((part) => mapCoordinates(part, change)),
  };
}

export function isSimple({ shape, parts }: Geometry): boolean {
  return SIMPLE_SHAPES.includes(shape) && parts.every(isSimple);
}
