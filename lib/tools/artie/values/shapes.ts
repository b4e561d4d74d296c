import { geoJson, isDegenerate, position } from '../../../encodings/geojson';
import { parseGeometry, printEwkb } from '../../../model/text/geometry';
import { parseJson, printJson, sortedMembers } from '../../../model/text/json';
import { jsonbText } from '../../../model/text/jsonb';
import type { Context } from '../../../rules/context';
import { PARSE_IN_A_VIEW, REPLICATE_AS_TEXT } from '../../../rules/hazards/hazard';
import { pointCoordinates } from '../../../rules/hazards/shapes';
import type { Entry } from '../../../rules/quirks';
import { type Condition, REFUSED, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { whenSridOtherThan } from '../../../rules/shapes';
import { POSTGIS } from '../../../rules/type-pattern';
import { sqlName } from '../../../sources/postgres/quote';
import { geometrySample, sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { QUOTING } from '../targets';

const DEGENERATE = {
  title: 'Empty and infinite shapes may not load',
  message: 'We don’t know what Artie writes for an empty shape, or for a coordinate that is NaN or infinite.',
  becomes: UNKNOWN,
} as const;

function degenerateShape({ type }: Context): Step | undefined {
  if (type.kind !== 'base') return undefined;
  const schema = type.schema ? `${sqlName(type.schema)}.` : '';
  return rule({
    ...DEGENERATE,
    id: 'artie.degenerate-shape',
    verdict: 'unknown',
    reach: 'edge',
    witness: printEwkb({ ...geometrySample(type), runs: [], parts: [] }),
    when: (value) => isDegenerate(parseGeometry(value)),
    predicate: (column) => `${schema}ST_AsText(${column}::${schema}geometry) ~* 'empty|nan|inf'`,
    fix: REPLICATE_AS_TEXT,
    evidence: FILES.shapes,
  });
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
  printJson(parseJson(text), {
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
      { hazard: 'point-not-finite', id: 'degenerate-shape', ...DEGENERATE },
      {
        hazard: 'curved-shape',
        id: 'curved-shape',
        becomes: REFUSED,
        unconfirmed: 'The refusal is inferred from the shapes that GeoJSON has.',
      },
      { hazard: 'third-coordinate', id: 'third-coordinate', becomes: UNKNOWN },
      { types: POSTGIS, step: degenerateShape },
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
