import { fractionDigits, plainDigits } from '../../model/text/decimal';
import { mapCoordinates, parseGeometry, printEwkb } from '../../model/text/geometry';
import type { BaseType } from '../../model/types';
import { sampleOf } from '../../sources/postgres/samples';
import {
  whenCrossingOnGlobe,
  whenCurved,
  whenInvalid,
  whenMeasureIsThird,
  whenMoreDecimalsThan,
  whenNot2d,
  whenNotFinite,
  whenSridOtherThan,
} from '../shapes';
import { GEOMETRIC, POSTGIS } from '../type-pattern';
import { type Hazard, NEW_FORM, REPLICATE_AS_TEXT } from './hazard';

const AS_TWO_COLUMNS = { text: 'Replicate x and y as two double precision columns.' };

/** The x and y of Postgres's own point, as printed. */
export const pointCoordinates = (point: string): string[] => point.slice(1, -1).split(',');

/** The hazard `curved-shape` covers every value of such a column. */
const holdsOnlyCurves = (type: BaseType): boolean => whenCurved(type)?.reach === 'ordinary';

export const SHAPE_HAZARDS = {
  'curved-shape': {
    name: 'curves and surfaces',
    explanation:
      'PostGIS has arcs, surfaces and triangles. Most other systems have only points, lines, polygons and collections.',
    types: POSTGIS,
    values: (type: BaseType) => whenCurved(type),
    title: 'Curves and surfaces are lost',
    awkward: true,
    fix: { text: 'Replicate a column that holds ST_CurveToLine of the shape.' },
  },
  'shape-not-finite': {
    name: 'shapes with a NaN or infinite coordinate',
    explanation: 'The coordinates of a geometry are floats, so they can be NaN or infinite. GeoJSON has neither.',
    types: 'geometry',
    values: (type: BaseType) => (holdsOnlyCurves(type) ? undefined : whenNotFinite(type)),
    title: 'Shapes that are not finite are lost',
    fix: REPLICATE_AS_TEXT,
  },
  'invalid-shape': {
    name: 'invalid shapes',
    explanation:
      'PostGIS stores shapes that are not valid, such as a polygon that crosses itself. Some tools and destinations check.',
    types: POSTGIS,
    values: (type: BaseType) => (holdsOnlyCurves(type) ? undefined : whenInvalid(type)),
    subject: () => 'invalid shapes, such as a polygon that crosses itself,',
    title: 'Invalid shapes are lost',
    fix: { text: 'Repair the shapes in the source with ST_MakeValid.' },
  },
  'measure-as-height': {
    name: 'shapes with M and no Z',
    explanation: 'PostGIS marks a third coordinate as a height (Z) or a measure (M). In GeoJSON it is always a height.',
    types: POSTGIS,
    values: whenMeasureIsThird,
    title: 'M coordinates become heights',
    message: 'The M of a shape without Z arrives as its third coordinate, which readers take for a height.',
    fix: REPLICATE_AS_TEXT,
  },
  'third-coordinate': {
    name: 'Z and M coordinates',
    explanation: 'A PostGIS shape can have a height and a measure at each point. Many destinations hold only x and y.',
    types: POSTGIS,
    values: whenNot2d,
    title: 'Z and M coordinates are lost',
    message: 'The shape arrives without its Z and M coordinates.',
    fix: { text: 'Replicate a column that holds ST_Force2D of the shape, and the heights in another.' },
  },
  'crossing-on-globe': {
    name: 'polygons that cross themselves on the globe',
    explanation:
      'In a geography column an edge is an arc. A long one bends towards the pole, and can cross the other side of a polygon that is valid on a flat map.',
    types: POSTGIS,
    values: whenCrossingOnGlobe,
    title: 'Polygons that cross themselves on the globe change',
    fix: { text: 'Add points to long edges with ST_Segmentize.' },
  },
  'shape-decimals': {
    name: 'shapes with many decimals',
    explanation:
      'PostGIS keeps each coordinate as a 64-bit float, with up to 17 digits. Some destinations keep a fixed number of decimals.',
    types: POSTGIS,
    values: (type: BaseType, { limit }) => (holdsOnlyCurves(type) ? undefined : whenMoreDecimalsThan(type, limit)),
    typical: { limit: 14 },
    title: 'Coordinates are rounded',
    changes: {
      rounded: {
        message: ({ limit }) => `Coordinates are rounded to ${limit} decimals.`,
        apply: (value, _, { limit }) =>
          printEwkb(mapCoordinates(parseGeometry(value), (each) => Number(each.toFixed(limit)))),
      },
    },
    fix: { text: 'Compare such shapes with a tolerance, and not for equality.' },
  },
  'srid-dropped': {
    name: 'shapes with an SRID',
    explanation:
      'The SRID says which coordinate system a shape is in. Plain WKT, WKB and GeoJSON have no place for it.',
    types: POSTGIS,
    values: (type: BaseType) => whenSridOtherThan(type, [type.name === 'geography' ? 4326 : 0]),
    title: 'The SRID is lost',
    message: 'The shape arrives without its SRID.',
    fix: { text: 'Keep the SRID in a column of its own.' },
  },
  'coordinates-respelled': {
    name: 'huge and tiny coordinates',
    explanation:
      'Postgres prints very large and very small coordinates with an exponent. A driver may print them in its own way.',
    types: GEOMETRIC,
    values: (type) => ({
      witness: sampleOf(type).replace(/\d/, '1e+20'),
      when: (value) => /[eI]/.test(value),
      predicate: (column) => `${column}::text ~ '[eI]'`,
    }),
    title: 'Huge and tiny coordinates are respelled',
    message: 'A coordinate that Postgres prints with an exponent, or as Infinity, arrives in another spelling.',
    verdict: 'reshaped',
    fix: { text: 'Compare the coordinates as numbers, and not as text.' },
  },
  'point-not-finite': {
    name: 'points with a NaN or infinite coordinate',
    explanation:
      'The coordinates of Postgres’s own point are floats, so they can be NaN or infinite. Spatial formats have neither.',
    types: 'point',
    values: () => ({
      witness: '(NaN,1)',
      when: (value) => /[NI]/.test(value),
      predicate: (column) => `${column}::text ~ '[NI]'`,
    }),
    title: 'Points that are not finite are lost',
    fix: AS_TWO_COLUMNS,
  },
  'point-decimals': {
    name: 'points with many decimals',
    explanation: 'A tool that prints a point with a fixed number of decimals rounds its coordinates.',
    types: 'point',
    values: (_, { limit }) => ({
      witness: '(2.29448131,48.85837009)',
      when: (value) => pointCoordinates(value).some((text) => fractionDigits(plainDigits(text)) > limit),
      predicate: (column) =>
        `greatest(scale((${column})[0]::text::numeric), scale((${column})[1]::text::numeric)) > ${limit}`,
    }),
    typical: { limit: 6 },
    subject: ({ limit }) => `points with more than ${limit} decimals`,
    title: 'Points are rounded',
    reach: 'ordinary',
    fix: AS_TWO_COLUMNS,
  },
  'shape-as-text': {
    ...NEW_FORM,
    name: 'shapes as WKT or GeoJSON',
    explanation: 'Tools send a shape as WKT, GeoJSON or encoded WKB, which the destination may keep as plain text.',
    types: `${POSTGIS} point`,
    title: 'A shape takes another form',
    message: 'The shape arrives in a text format.',
    fix: { text: 'Read it with the destination’s spatial functions.' },
  },
} satisfies Record<string, Hazard>;
