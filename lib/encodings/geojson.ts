import type { Geometry, Position } from '../model/text/geometry';
import { GO_JSON } from './go-json';

// GeoJSON as Go's encoder prints it.

const NAMES = new Map(
  'Point LineString Polygon MultiPoint MultiLineString MultiPolygon GeometryCollection'
    .split(' ')
    .map((name) => [name.toUpperCase(), name]),
);

const list = (items: readonly string[]): string => `[${items.join(',')}]`;
export const position = (point: Position): string =>
  list(point.map((n) => GO_JSON.number(Object.is(n, -0) ? '-0' : `${n}`)));

function coordinates({ shape, runs, parts }: Geometry): string {
  if (parts.length) return list(parts.map(coordinates));
  const lines = runs.map((run) => (shape === 'POINT' ? run.map(position).join() : list(run.map(position))));
  return shape === 'POLYGON' ? list(lines) : lines.join() || '[]';
}

export function geoJson(geometry: Geometry): string {
  const body =
    geometry.shape === 'GEOMETRYCOLLECTION'
      ? `"geometries":${list(geometry.parts.map(geoJson))}`
      : `"coordinates":${coordinates(geometry)}`;
  return `{"type":"${NAMES.get(geometry.shape)}",${body}}`;
}
