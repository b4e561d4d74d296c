import type { BaseType } from '../../model/types';
import { hazardRule } from '../../rules/hazard-rule';
import { chain, REFUSED, rule, type Step } from '../../rules/rule';
import { emptyCurve, whenCurved, whenNot2d, whenOffTheGlobe } from '../../rules/shapes';
import { sampleOf } from '../../sources/postgres/samples';
import type { Destination } from '../destination';

/** A column for the seven simple shapes in two dimensions. The value stays hex EWKB: the tool prints it. */
export function flatShapes({ id, name, evidence }: Destination, source: BaseType): Step {
  const curved = whenCurved(source);
  const deep = whenNot2d(source);
  const unconfirmed = `The refusal is inferred from the shapes that ${name} documents.`;
  return chain(
    curved &&
      rule({
        ...curved,
        // Some tools stop at any curve but an empty one.
        witness: [curved.witness, emptyCurve(source)].flat(),
        id: `${id}.curved-shape`,
        hazard: 'curved-shape',
        title: 'Curves and surfaces are refused',
        verdict: 'fails',
        message: `${name} has no curves, surfaces or triangles, so the shape will not load.`,
        becomes: REFUSED,
        fix: { text: 'Replicate a column that holds ST_CurveToLine of the shape.' },
        evidence,
        unconfirmed,
      }),
    deep &&
      rule({
        ...deep,
        id: `${id}.third-coordinate`,
        hazard: 'third-coordinate',
        title: 'Z and M coordinates are refused',
        verdict: 'fails',
        message: `${name} holds two coordinates, so a shape with Z or M will not load.`,
        becomes: REFUSED,
        fix: { text: 'Replicate a column that holds ST_Force2D of the shape.' },
        evidence,
        unconfirmed,
      }),
  );
}

export const TO_LONGITUDE_LATITUDE = { text: 'Replicate a column that holds ST_Transform(shape, 4326).' };

/** A column whose coordinates are longitude and latitude. `srid` is its rule about other reference systems. */
export function sphericalShapes(destination: Destination, source: BaseType, srid: Step | undefined): Step {
  const { id, name, evidence } = destination;
  const offGlobe = whenOffTheGlobe(source);
  return chain(
    flatShapes(destination, source),
    offGlobe &&
      rule({
        ...offGlobe,
        id: `${id}.not-latitude`,
        title: 'Projected coordinates are refused',
        verdict: 'fails',
        message: `The coordinates are no longitude and latitude, so the shape will not load as a ${name} GEOGRAPHY.`,
        becomes: REFUSED,
        fix: TO_LONGITUDE_LATITUDE,
        evidence,
      }),
    srid,
    source.name === 'geometry' &&
      rule({
        id: `${id}.planar-as-spherical`,
        title: 'A geometry becomes a geography',
        verdict: 'reshaped',
        reach: 'ordinary',
        message: 'The coordinates are read as longitude and latitude, and edges as arcs on the globe.',
        witness: sampleOf(source),
        fix: { text: 'Add points to long edges with ST_Segmentize if their course matters.' },
        evidence,
      }),
    // It has no SQL to keep its values from later predicates, so it comes last.
    hazardRule({
      hazard: 'crossing-on-globe',
      owner: id,
      type: source,
      becomes: REFUSED,
      at: evidence,
      unconfirmed:
        'The crossing is our own calculation. The refusal is reported by users of BigQuery, and was not tested.',
    }),
  );
}
