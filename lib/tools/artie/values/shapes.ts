import { type Geometry, type Position, parseGeometry, printEwkb } from '../../../model/text/geometry';
import { parseJson, printJson, sortedMembers } from '../../../model/text/json';
import type { BaseType } from '../../../model/types';
import { GO_JSON } from '../../../rules/go-json';
import { chain, print, REFUSED, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { whenCurved, whenNot2d, whenSridOtherThan } from '../../../rules/shapes';
import { sqlName } from '../../../sources/postgres/quote';
import { geometrySample, sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { type Leg, REPLICATE_AS_TEXT } from '../leg';
import { textIntoStruct } from './json';

const NAMES = new Map(
  'Point LineString Polygon MultiPoint MultiLineString MultiPolygon GeometryCollection'
    .split(' ')
    .map((name) => [name.toUpperCase(), name]),
);

const list = (items: readonly string[]): string => `[${items.join(',')}]`;
const position = (point: Position): string => list(point.map((n) => GO_JSON.number(Object.is(n, -0) ? '-0' : `${n}`)));

function coordinates({ shape, runs, parts }: Geometry): string {
  if (parts.length) return list(parts.map(coordinates));
  const lines = runs.map((run) => (shape === 'POINT' ? run.map(position).join() : list(run.map(position))));
  return shape === 'POLYGON' ? list(lines) : lines.join();
}

function geoJson(geometry: Geometry): string {
  const body =
    geometry.shape === 'GEOMETRYCOLLECTION'
      ? `"geometries":${list(geometry.parts.map(geoJson))}`
      : `"coordinates":${coordinates(geometry)}`;
  return `{"type":"${NAMES.get(geometry.shape)}",${body}}`;
}

/** Empty in whole or in part, or with a coordinate that JSON cannot spell. */
function isDegenerate({ runs, parts }: Geometry): boolean {
  return (!runs.length && !parts.length) || !runs.flat(2).every(Number.isFinite) || parts.some(isDegenerate);
}

/** ClickHouse sorts the members, and drops the null `properties`. */
const asClickHouseKeeps = (text: string): string =>
  printJson(parseJson(text), {
    members: (members) => sortedMembers(members).filter(([, { kind }]) => kind !== 'null'),
  });

function asFeature(leg: Leg, type: BaseType, feature: (value: string) => string): Step {
  return chain(
    rule({
      id: 'artie.geojson',
      title: 'Shapes become GeoJSON',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: 'The shape arrives as a GeoJSON Feature and not in a spatial type.',
      witness: sampleOf(type),
      becomes: feature,
      fix: { text: 'Build a spatial value from its geometry member in a view.' },
      evidence: FILES.shapes,
    }),
    leg.to === 'clickhouse' ? print(asClickHouseKeeps) : textIntoStruct(leg, sampleOf(type)),
  );
}

const unsettled = { verdict: 'unknown', becomes: UNKNOWN, fix: REPLICATE_AS_TEXT, evidence: FILES.shapes } as const;
const DEGENERATE = {
  ...unsettled,
  id: 'artie.degenerate-shape',
  title: 'Empty and infinite shapes may not load',
  reach: 'edge',
  message: 'What Artie writes for an empty shape, or for a coordinate that is NaN or infinite, is not known.',
} as const;

export function pointStep(leg: Leg, type: BaseType): Step {
  const feature = (value: string): string =>
    `{"type":"Feature","geometry":{"type":"Point","coordinates":${position(value.slice(1, -1).split(',').map(Number))}}}`;
  return chain(
    rule({
      ...DEGENERATE,
      witness: '(NaN,1)',
      when: (value) => /NaN|Inf/.test(value),
      predicate: (column) => `${column}::text ~ 'NaN|Inf'`,
    }),
    asFeature(leg, type, feature),
  );
}

export function geometryStep(leg: Leg, type: BaseType): Step {
  const curved = whenCurved(type);
  const deep = whenNot2d(type);
  const foreign = whenSridOtherThan(type, [0, 4326]);
  const schema = type.schema ? `${sqlName(type.schema)}.` : '';
  return chain(
    curved &&
      rule({
        ...curved,
        id: 'artie.curved-shape',
        title: 'Curves and surfaces are refused',
        verdict: 'fails',
        message: 'GeoJSON has no curves, surfaces or triangles, so such a shape should stop the load.',
        becomes: REFUSED,
        fix: { text: 'Replicate a column that holds ST_CurveToLine of the shape.' },
        evidence: FILES.shapes,
        unconfirmed: 'The refusal is inferred from the shapes that GeoJSON has.',
      }),
    deep &&
      rule({
        ...unsettled,
        ...deep,
        id: 'artie.third-coordinate',
        title: 'Z and M coordinates may not survive',
        message: 'How Artie writes a Z or M coordinate in GeoJSON is not known.',
      }),
    rule({
      ...DEGENERATE,
      witness: printEwkb({ ...geometrySample(type), runs: [], parts: [] }),
      when: (value) => isDegenerate(parseGeometry(value)),
      predicate: (column) => `${schema}ST_AsText(${column}::${schema}geometry) ~* 'empty|nan|inf'`,
    }),
    foreign &&
      rule({
        ...foreign,
        id: 'artie.srid-dropped',
        title: 'The reference system is lost',
        verdict: 'lossy',
        message: 'The SRID is not kept, so readers of GeoJSON take the coordinates for WGS 84 degrees.',
        fix: { text: 'Replicate a column that holds ST_Transform(shape, 4326), or the SRID in a column of its own.' },
        evidence: FILES.shapes,
      }),
    asFeature(leg, type, (value) => `{"type":"Feature","geometry":${geoJson(parseGeometry(value))},"properties":null}`),
  );
}
