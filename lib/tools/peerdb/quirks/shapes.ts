import { cutToScale, roundToScale } from '../../../model/text/decimal';
import { mapCoordinates, parseGeometry, printEwkb, toEwkt } from '../../../model/text/geometry';
import { baseName } from '../../../model/types';
import type { Context } from '../../../rules/context';
import { hazardRule } from '../../../rules/hazard-rule';
import { HAZARDS } from '../../../rules/hazards';
import { pointCoordinates } from '../../../rules/hazards/shapes';
import type { Entry, Quirk } from '../../../rules/quirks';
import { REFUSED, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { LONG_FRACTION, whenCurved, whenLongFraction, whenWktLongerThan } from '../../../rules/shapes';
import { POSTGIS } from '../../../rules/type-pattern';
import { FILES } from '../evidence';
import { BIGQUERY, CLICKHOUSE, POSTGRES } from '../types';
import { MAX_BYTES, maySendNull, nullOr, overLong, stored, USE_TYPE_SYSTEM_PG } from './shared';

/** The quirks for shapes that GEOS cannot read or finds invalid. */
function cleared(quirk: Quirk): Entry[] {
  const unconfirmed = 'PeerDB sends an empty string in their place. We infer that PostGIS refuses it.';
  return [
    { ...quirk, to: POSTGRES, if: (context) => !maySendNull(context), becomes: REFUSED, unconfirmed },
    { ...quirk, ...nullOr('') },
  ];
}

const SURFACES: Quirk = {
  hazard: 'curved-shape',
  id: 'surface',
  title: 'Triangles and polyhedral surfaces are lost',
  message: 'PeerDB cannot read a triangle, a TIN or a polyhedral surface, and sends no shape in its place.',
  values: ({ type }) =>
    (type.kind === 'base' && whenCurved(type, 'POLYHEDRAL|TIN|TRIANGLE', 'Triangle')) || { witness: undefined },
  fix: { text: 'Replicate a column that holds ST_ForceSFS of the shape.' },
};

const crashOnCurves = ({ type }: Context): Step =>
  hazardRule({
    hazard: 'curved-shape',
    owner: 'peerdb',
    type,
    title: 'Curves stop the load',
    message: 'PeerDB asks GEOS whether each shape is valid, and crashes on a curve, which GEOS 3.14 cannot check.',
    becomes: REFUSED,
    at: FILES.shapes,
  });

/** GEOS rounds a coordinate's shortest digits, a half to even. It writes a smaller one whole, with an exponent. */
function sixteenDecimals(coordinate: number): number {
  const text = String(coordinate);
  if (!LONG_FRACTION.test(text)) return coordinate;
  return Number(/\.\d{15}[02468]5$/.test(text) ? cutToScale(text, 16) : roundToScale(text, 16));
}

const POSTGIS_QUIRKS: readonly Entry[] = [
  ...cleared(SURFACES),
  { step: crashOnCurves },
  ...cleared({ hazard: 'invalid-shape' }),
  {
    hazard: 'shape-decimals',
    // Snowflake keeps fewer decimals anyway.
    if: ({ to }) => to !== 'snowflake',
    limit: 16,
    values: ({ type }) => (type.kind === 'base' ? whenLongFraction(type) : undefined),
    message: 'A coordinate between -1 and 1 is rounded to 16 decimals.',
    becomes: (value) => printEwkb(mapCoordinates(parseGeometry(value), sixteenDecimals)),
  },
  {
    // Only a snapshot measures a shape.
    phase: 'snapshot',
    quirks: [
      overLong('', ({ type }) =>
        type.kind === 'base' ? whenWktLongerThan(type, MAX_BYTES, 'a value of more than 15 MiB') : undefined,
      ),
    ],
  },
  {
    // It goes through plain WKB, so the column's default SRID takes over.
    hazard: 'srid-dropped',
    phase: 'snapshot',
    to: POSTGRES,
    message: 'The snapshot drops the SRID and CDC keeps it, so the column ends up with both kinds of value.',
    becomes: (value, { type }) =>
      printEwkb({ ...parseGeometry(value), srid: baseName(type) === 'geography' ? 4326 : 0 }),
    fix: USE_TYPE_SYSTEM_PG,
    at: FILES.postgresCopy,
  },
  { if: ({ to }) => to !== 'postgres', step: stored },
  { print: (value) => toEwkt(parseGeometry(value)) },
];

/** As Go's %f, which rounds an exact half to even. */
function sixDecimals(text: string): string {
  const value = Number(text);
  if (!Number.isFinite(value)) return text.replace(/^I/, '+I').replace('inity', '');
  if (Math.abs(value) >= 1e21) return `${BigInt(value)}.000000`;
  const long = Math.abs(value).toFixed(7);
  const roundsDown = Math.abs(value * 128) % 2 === 1 && /[02468]5$/.test(long);
  return (text.startsWith('-') ? '-' : '') + (roundsDown ? long.slice(0, -1) : Math.abs(value).toFixed(6));
}

const OFF_THE_GLOBE = rule({
  id: 'peerdb.point-not-latitude',
  title: 'Points off the globe are refused',
  verdict: 'fails',
  reach: 'edge',
  message: 'A point becomes a GEOGRAPHY, so one whose y is not a latitude will not load.',
  witness: '(100,200)',
  when: (value) => Math.abs(Number(sixDecimals(pointCoordinates(value)[1] ?? '0'))) > 90,
  predicate: (column) => `abs((${column})[1]) > 90.0000005`,
  becomes: REFUSED,
  fix: HAZARDS['point-decimals'].fix,
  evidence: FILES.bigqueryTypes,
  unconfirmed: 'The refusal is inferred from the range that BigQuery documents.',
});

const NOT_FINITE: Quirk = {
  hazard: 'point-not-finite',
  id: 'point-not-finite',
  title: 'Points that are not finite may be lost',
};

const POINT_QUIRKS: readonly Entry[] = [
  {
    hazard: 'shape-as-text',
    to: POSTGRES,
    id: 'point-refused',
    title: 'A point stops the load',
    message: 'A point is sent as POINT(x y), which a Postgres point column refuses.',
    becomes: REFUSED,
    fix: USE_TYPE_SYSTEM_PG,
    last: true,
  },
  {
    ...NOT_FINITE,
    to: CLICKHOUSE,
    message: 'Such a point arrives as text like POINT(NaN 1.000000), which is not valid WKT.',
    ends: true,
  },
  { ...NOT_FINITE, becomes: UNKNOWN },
  { to: BIGQUERY, step: OFF_THE_GLOBE },
  { hazard: 'point-decimals', limit: 6, message: 'A point’s coordinates are rounded to six decimals.' },
  {
    hazard: 'shape-as-text',
    id: 'point-as-wkt',
    title: 'A point becomes WKT',
    message: 'A point arrives in the form POINT(x y).',
    becomes: (value) => `POINT(${pointCoordinates(value).map(sixDecimals).join(' ')})`,
  },
];

export const SHAPES: readonly Entry[] = [
  { types: POSTGIS, at: FILES.shapes, quirks: POSTGIS_QUIRKS, last: true },
  { types: 'point', quirks: POINT_QUIRKS, last: true },
];
