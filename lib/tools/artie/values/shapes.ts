import { geoJson, position } from '../../../encodings/geojson';
import { type Geometry, parseGeometry, printEwkb } from '../../../model/text/geometry';
import { parseJson, printJson, sortedMembers } from '../../../model/text/json';
import { jsonbText } from '../../../model/text/jsonb';
import type { Context } from '../../../rules/context';
import { PARSE_IN_A_VIEW, REPLICATE_AS_TEXT } from '../../../rules/hazards/hazard';
import { pointCoordinates } from '../../../rules/hazards/shapes';
import type { Entry } from '../../../rules/quirks';
import { type Condition, chain, REFUSED, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { whenSridOtherThan } from '../../../rules/shapes';
import { POSTGIS } from '../../../rules/type-pattern';
import { sqlName } from '../../../sources/postgres/quote';
import { geometrySample, sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { QUOTING } from '../targets';
import { quoteWideIntegers } from './json';

const isEmpty = ({ runs, parts }: Geometry): boolean => (!runs.length && !parts.length) || parts.some(isEmpty);
const hasFinitePoints = ({ runs, parts }: Geometry): boolean =>
  runs.flat(2).every(Number.isFinite) && parts.every(hasFinitePoints);

/** The shape with NaN for the y of the second point of each line, or of a lone point. */
function withNaN(shape: Geometry): Geometry {
  const runs = shape.runs.map((run) =>
    run.map((point, at) => (at === Math.min(1, run.length - 1) ? point.with(1, Number.NaN) : point)),
  );
  return { ...shape, runs, parts: shape.parts.map(withNaN) };
}

function unusualShapes({ type }: Context): Step | undefined {
  if (type.kind !== 'base') return undefined;
  const schema = type.schema ? `${sqlName(type.schema)}.` : '';
  const call = (name: string, column: string): string => `${schema}${name}(${column}::${schema}geometry)`;
  const shared = { reach: 'edge', fix: REPLICATE_AS_TEXT, evidence: FILES.shapes } as const;
  const sample = geometrySample(type);
  return chain(
    // A geography has no such coordinates.
    type.name === 'geometry' &&
      rule({
        ...shared,
        id: 'artie.shape-not-finite',
        title: 'Shapes that are not finite stop the load',
        verdict: 'fails',
        message: 'JSON has no NaN or infinity, so a shape with such a coordinate stops the load.',
        witness: { text: printEwkb(withNaN(sample)), invalid: 'Invalid Coordinate' },
        when: (value) => !hasFinitePoints(parseGeometry(value)),
        predicate: (column) => `${call('ST_AsText', column)} ~* 'nan|inf'`,
        becomes: REFUSED,
      }),
    // An empty point arrives with no coordinates.
    !type.shape?.startsWith('Point') &&
      rule({
        ...shared,
        id: 'artie.degenerate-shape',
        title: 'Empty shapes may not load',
        verdict: 'unknown',
        message: 'We don’t know what Artie writes for an empty shape other than a point.',
        witness: printEwkb({ ...geometrySample({ ...type, shape: type.shape ?? 'LineString' }), runs: [], parts: [] }),
        when(value) {
          const geometry = parseGeometry(value);
          return geometry.shape !== 'POINT' && isEmpty(geometry);
        },
        predicate: (column) => `${call('ST_AsText', column)} ~* '^(?!point).*empty'`,
        becomes: UNKNOWN,
      }),
    (!type.shape || type.shape.endsWith('M')) &&
      rule({
        ...shared,
        id: 'artie.third-coordinate',
        title: 'M coordinates may be taken for heights',
        verdict: 'unknown',
        reach: type.shape ? 'ordinary' : 'edge',
        message: 'GeoJSON has no M coordinate, and we don’t know whether Artie drops it or writes it as a height.',
        witness: printEwkb(geometrySample({ ...type, shape: type.shape ?? 'PointM' })),
        when: (value) => parseGeometry(value).hasM,
        predicate: (column) => `${call('ST_Zmflag', column)} IN (1, 3)`,
        becomes: UNKNOWN,
      }),
  );
}

/** GeoJSON is in WGS 84, so only other reference systems are lost. */
function otherSrid({ type }: Context): Condition | undefined {
  return type.kind === 'base' ? whenSridOtherThan(type, [0, 4326]) : undefined;
}

const AS_FEATURE = {
  hazard: 'shape-as-text',
  id: 'geojson',
  title: 'Shapes become GeoJSON',
  message: 'The shape arrives as a GeoJSON Feature and not in a spatial type.',
  fix: { text: 'Build a spatial value from its geometry member in a view.' },
} as const;

const pointFeature = (point: string): string =>
  `{"type":"Feature","geometry":{"type":"Point","coordinates":${position(pointCoordinates(point).map(Number))}}}`;
const shapeFeature = (hex: string): string =>
  `{"type":"Feature","geometry":${geoJson(parseGeometry(hex))},"properties":null}`;

/** ClickHouse sorts the members, and drops the null `properties`. */
const asClickHouseKeeps = (text: string): string =>
  printJson(parseJson(quoteWideIntegers(text)), {
    members: (members) => sortedMembers(members).filter(([, { kind }]) => kind !== 'null'),
  });

/** JSON text, such as GeoJSON, that reaches a JSON column as a string and not as a document. */
export function quotedJson(to: string, witness: string): Step {
  return rule({
    id: 'artie.quoted-json',
    title: 'JSON text arrives as one JSON string',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: 'The JSON is quoted once more, so the column holds a string and not an object.',
    witness,
    becomes: (text) => JSON.stringify(text),
    fix: PARSE_IN_A_VIEW,
    evidence: to === 'parquet' ? FILES.parquet : FILES.staging,
  });
}

export const SHAPES: readonly Entry[] = [
  {
    types: `point ${POSTGIS}`,
    at: FILES.shapes,
    quirks: [
      { hazard: 'point-not-finite', becomes: REFUSED, at: FILES.readerMessages },
      {
        hazard: 'curved-shape',
        id: 'curved-shape',
        becomes: REFUSED,
      },
      { types: POSTGIS, step: unusualShapes },
      {
        hazard: 'srid-dropped',
        if: (context) => otherSrid(context) !== undefined,
        values: (context) => otherSrid(context) ?? {},
        also: 'Readers of GeoJSON take its coordinates for WGS 84 degrees.',
      },
      { ...AS_FEATURE, types: 'point', becomes: pointFeature },
      { ...AS_FEATURE, becomes: shapeFeature },
      { to: ['clickhouse'], print: asClickHouseKeeps },
      { to: ['postgres'], print: jsonbText },
      { to: QUOTING, step: ({ to, type }) => quotedJson(to, sampleOf(type)) },
    ],
    last: true,
  },
];
