import { UNCHECKABLE_CURVES, UNCHECKED_COLLECTIONS, UNREADABLE_SURFACES, WKT_DECIMALS } from '../../../encodings/geos';
import { goFixedFloat } from '../../../encodings/go';
import { parseGeometry, printEwkb } from '../../../model/text/geometry';
import { baseName } from '../../../model/types';
import { HAZARDS } from '../../../rules/hazards';
import { ofBaseType } from '../../../rules/hazards/hazard';
import { pointCoordinates } from '../../../rules/hazards/shapes';
import { type Entry, PLAIN, type Quirk } from '../../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import { whenWktLongerThan } from '../../../rules/shapes';
import { FILES } from '../evidence';
import { USE_TYPE_SYSTEM_PG } from '../settings';
import { BIGQUERY, POSTGRES, TEXT } from '../types';
import { MAX_BYTES, maySendNull, nullOr, overLong, stored } from './shared';

/** The quirks for shapes that GEOS cannot read or finds invalid. */
function cleared(quirk: Quirk): Entry[] {
  const unconfirmed = 'PeerDB sends an empty string in their place. We infer that PostGIS refuses it.';
  return [
    { ...quirk, to: POSTGRES, if: (context) => !maySendNull(context), becomes: REFUSED, unconfirmed },
    { ...quirk, ...nullOr('') },
  ];
}

const whenTooLong = ofBaseType((type) => whenWktLongerThan(type, MAX_BYTES, 'a value of more than 15 MiB'));

export const POSTGIS_SHAPES: readonly Entry[] = [
  ...cleared(UNREADABLE_SURFACES),
  UNCHECKABLE_CURVES,
  UNCHECKED_COLLECTIONS,
  ...cleared({ hazard: 'invalid-shape' }),
  // Snowflake keeps fewer decimals anyway.
  { ...WKT_DECIMALS, if: ({ to }) => to !== 'snowflake' },
  // Only a snapshot measures a shape.
  { phase: 'snapshot', quirks: [overLong('', whenTooLong)] },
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
  PLAIN,
];

const NOT_FINITE: Quirk = {
  hazard: 'point-not-finite',
  id: 'point-not-finite',
  title: 'Points that are not finite may be lost',
};

export const POINTS: readonly Entry[] = [
  {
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
    into: TEXT,
    message: 'Such a point arrives as text like POINT(NaN 1.000000), which is not valid WKT.',
    ends: true,
  },
  { ...NOT_FINITE, becomes: UNKNOWN, onLoad: true },
  {
    to: BIGQUERY,
    id: 'point-not-latitude',
    title: 'Points off the globe are refused',
    message: 'A point becomes a GEOGRAPHY, so one whose y is not a latitude will not load.',
    values: {
      witness: '(100,200)',
      when: (value) => Math.abs(Number(goFixedFloat(pointCoordinates(value)[1] ?? '0'))) > 90,
      predicate: (column) => `abs((${column})[1]) > 90.0000005`,
    },
    becomes: REFUSED,
    onLoad: true,
    fix: HAZARDS['point-decimals'].fix,
    at: FILES.bigqueryTypes,
    unconfirmed: 'The refusal is inferred from the range that BigQuery documents.',
  },
  { hazard: 'point-decimals', limit: 6, message: 'A point’s coordinates are rounded to six decimals.' },
  {
    hazard: 'shape-as-text',
    id: 'point-as-wkt',
    title: 'A point becomes WKT',
    message: 'A point arrives in the form POINT(x y).',
    becomes: (value) => `POINT(${pointCoordinates(value).map(goFixedFloat).join(' ')})`,
  },
];
