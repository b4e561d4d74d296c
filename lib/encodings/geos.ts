import { cutToScale, roundToScale } from '../model/text/decimal';
import { mapCoordinates, parseGeometry, printEwkb } from '../model/text/geometry';
import { ofBaseType } from '../rules/hazards/hazard';
import type { OwnQuirk, Quirk } from '../rules/quirks';
import { REFUSED, UNKNOWN } from '../rules/rule';
import {
  LONG_FRACTION,
  SURFACES,
  whenCurveBesideOthers,
  whenCurved,
  whenCurvedAndNotEmpty,
  whenLongFraction,
} from '../rules/shapes';

// What the geometry library GEOS 3.14 does with a shape that it reads, checks and writes as WKT.

/** The tool says what these become. */
export const UNREADABLE_SURFACES: Quirk = {
  hazard: 'curved-shape',
  id: 'surface',
  title: 'Triangles and polyhedral surfaces are lost',
  message: 'GEOS cannot read a triangle, a TIN or a polyhedral surface, so no shape is sent in its place.',
  values: ofBaseType((type) => whenCurved(type, SURFACES, 'Triangle')),
  narrow: true,
  fix: { text: 'Replicate a column that holds ST_ForceSFS of the shape.' },
};

/** For a tool that asks whether each shape is valid, and does not catch the error. */
export const UNCHECKABLE_CURVES: Quirk = {
  hazard: 'curved-shape',
  title: 'Curves stop the load',
  message:
    'GEOS 3.14 fails when it is asked whether a curve is valid, unless the curve is empty, and the tool crashes.',
  values: ofBaseType(whenCurvedAndNotEmpty),
  becomes: REFUSED,
};

/** It follows `UNCHECKABLE_CURVES`, so the curves that are left are empty. */
export const UNCHECKED_COLLECTIONS: OwnQuirk = {
  id: 'collection-unchecked',
  title: 'We can’t tell whether a collection with an empty curve is valid',
  message:
    'A collection that holds an empty curve is lost if a line or polygon in it is invalid, which we can’t check.',
  values: ofBaseType(whenCurveBesideOthers),
  becomes: UNKNOWN,
  fix: { text: 'Remove the empty curves from such collections.' },
};

/** It rounds a coordinate's shortest digits, a half to even. It writes a smaller one whole, with an exponent. */
function sixteenDecimals(coordinate: number): number {
  const text = String(coordinate);
  if (!LONG_FRACTION.test(text)) return coordinate;
  return Number(/\.\d{15}[02468]5$/.test(text) ? cutToScale(text, 16) : roundToScale(text, 16));
}

export const WKT_DECIMALS: Quirk = {
  hazard: 'shape-decimals',
  limit: 16,
  values: ofBaseType(whenLongFraction),
  message: 'A coordinate between -1 and 1 is rounded to 16 decimals.',
  becomes: (value) => printEwkb(mapCoordinates(parseGeometry(value), sixteenDecimals)),
};
