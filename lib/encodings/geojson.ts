import { type Geometry, type Position, parseGeometry } from '../model/text/geometry';
import { ofBaseType } from '../rules/hazards/hazard';
import { pointCoordinates } from '../rules/hazards/shapes';
import type { Entry } from '../rules/quirks';
import { REFUSED } from '../rules/rule';
import { whenSridOtherThan } from '../rules/shapes';
import { GO_JSON } from './go-json';

// GeoJSON as the Go library go-geom prints it.

const NAMES = new Map(
  'Point LineString Polygon MultiPoint MultiLineString MultiPolygon GeometryCollection'
    .split(' ')
    .map((name) => [name.toUpperCase(), name]),
);

const list = (items: readonly string[]): string => `[${items.join(',')}]`;
const position = (point: Position): string => list(point.map((n) => GO_JSON.number(Object.is(n, -0) ? '-0' : `${n}`)));

function coordinates({ shape, runs, parts }: Geometry): string {
  const isEmptyPoint = (part: Geometry): boolean => part.shape === 'POINT' && !part.runs.length;
  if (parts.length) return list(parts.map((part) => (isEmptyPoint(part) ? 'null' : coordinates(part))));
  const lines = runs.map((run) => (shape === 'POINT' ? run.map(position).join() : list(run.map(position))));
  return shape === 'POLYGON' ? list(lines) : lines.join() || '[]';
}

function geoJson(geometry: Geometry): string {
  const body =
    geometry.shape === 'GEOMETRYCOLLECTION'
      ? `"geometries":${list(geometry.parts.map(geoJson))}`
      : `"coordinates":${coordinates(geometry)}`;
  return `{"type":"${NAMES.get(geometry.shape)}",${body}}`;
}

const pointFeature = (point: string): string =>
  `{"type":"Feature","geometry":{"type":"Point","coordinates":${position(pointCoordinates(point).map(Number))}}}`;
const shapeFeature = (hex: string): string =>
  `{"type":"Feature","geometry":${geoJson(parseGeometry(hex))},"properties":null}`;

const AS_FEATURE = {
  hazard: 'shape-as-text',
  id: 'geojson',
  title: 'Shapes become GeoJSON',
  message: 'The shape arrives as a GeoJSON Feature and not in a spatial type.',
  fix: { text: 'Build a spatial value from its geometry member in a view.' },
} as const;

/** Turns a PostGIS shape, or a finite point, into the text of a GeoJSON Feature. */
export const AS_GEOJSON_FEATURE: readonly Entry[] = [
  { hazard: 'curved-shape', id: 'curved-shape', becomes: REFUSED },
  { hazard: 'shape-not-finite', id: 'shape-not-finite', becomes: REFUSED },
  { hazard: 'measure-as-height', id: 'third-coordinate' },
  {
    hazard: 'srid-dropped',
    // GeoJSON is in WGS 84, so only other reference systems are lost.
    values: ofBaseType((type) => whenSridOtherThan(type, [0, 4326])),
    also: 'Readers of GeoJSON take its coordinates for WGS 84 degrees.',
  },
  { ...AS_FEATURE, types: 'point', becomes: pointFeature },
  { ...AS_FEATURE, becomes: shapeFeature },
];
