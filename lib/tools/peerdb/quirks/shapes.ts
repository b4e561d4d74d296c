import { parseGeometry, printEwkb, toEwkt } from '../../../model/text/geometry';
import { baseName } from '../../../model/types';
import { HAZARDS } from '../../../rules/hazards';
import { pointCoordinates } from '../../../rules/hazards/shapes';
import type { Entry } from '../../../rules/quirks';
import { REFUSED, rule, UNKNOWN } from '../../../rules/rule';
import { whenWktLongerThan } from '../../../rules/shapes';
import { POSTGIS } from '../../../rules/type-pattern';
import { FILES } from '../evidence';
import { BIGQUERY, POSTGRES } from '../types';
import { MAX_BYTES, maySendNull, nullOr, overLong, stored, USE_TYPE_SYSTEM_PG } from './shared';

const POSTGIS_QUIRKS: readonly Entry[] = [
  {
    hazard: 'curved-shape',
    id: 'curved-shape',
    becomes: UNKNOWN,
    also: 'They are cleared unless PeerDB’s build of GEOS can read them.',
  },
  {
    hazard: 'invalid-shape',
    to: POSTGRES,
    if: (context) => !maySendNull(context),
    becomes: REFUSED,
    unconfirmed: 'PeerDB sends an empty string in their place. We infer that PostGIS refuses it.',
  },
  { hazard: 'invalid-shape', ...nullOr('') },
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

const POINT_QUIRKS: readonly Entry[] = [
  {
    hazard: 'shape-as-text',
    to: POSTGRES,
    id: 'point-refused',
    title: 'A point stops the load',
    message: 'A point is sent as POINT(x y), which a Postgres point column refuses.',
    becomes: REFUSED,
    fix: USE_TYPE_SYSTEM_PG,
    unconfirmed: ({ phase }) =>
      phase === 'cdc' ? undefined : 'A real Postgres refuses that text. We infer that the snapshot’s COPY fails too.',
    last: true,
  },
  { hazard: 'point-not-finite', id: 'point-not-finite', becomes: UNKNOWN },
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
