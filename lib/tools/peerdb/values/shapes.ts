import { fractionDigits, plainDigits } from '../../../model/text/decimal';
import { parseGeometry, printEwkb, toEwkt } from '../../../model/text/geometry';
import type { BaseType } from '../../../model/types';
import { chain, print, rule, type Step, unlessReplaced } from '../../../rules/rule';
import { whenCurved, whenInvalid, whenSridOtherThan } from '../../../rules/shapes';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { cleared, type Leg, STOPS, store, TYPE_SYSTEM_PG, UNSETTLED } from '../leg';
import { overLongShape } from './long';

export const REPAIR_SHAPES = { text: 'Repair the shapes in the source with ST_MakeValid.' };

/** A snapshot into Postgres goes through plain WKB, so the column's default SRID takes over. */
function droppedSrid(type: BaseType): Step | undefined {
  const fallback = type.name === 'geography' ? 4326 : 0;
  const other = whenSridOtherThan(type, [fallback]);
  return (
    other &&
    rule({
      ...other,
      id: 'peerdb.srid-dropped',
      title: 'The snapshot drops the SRID',
      verdict: 'lossy',
      message: 'The snapshot drops the SRID, and CDC keeps it, so the column ends up mixed.',
      becomes: (value) => printEwkb({ ...parseGeometry(value), srid: fallback }),
      fix: TYPE_SYSTEM_PG,
      evidence: FILES.postgresCopy,
    })
  );
}

function invalidShape(leg: Leg, type: BaseType): Step {
  const subject = 'An invalid shape, such as a polygon that crosses itself,';
  const shared = { ...whenInvalid(type), reach: 'edge', fix: REPAIR_SHAPES, evidence: FILES.shapes } as const;
  if (!leg.mayClear && leg.to === 'postgres') {
    const message = `${subject} is sent as an empty string, which PostGIS refuses.`;
    return rule({
      ...shared,
      ...STOPS,
      id: 'peerdb.invalid-shape-stops',
      title: 'Invalid shapes stop the load',
      message,
      unconfirmed: 'The failure is inferred: an empty string is no shape.',
    });
  }
  return cleared(leg, '', {
    ...shared,
    id: 'peerdb.invalid-shape',
    title: 'Invalid shapes are cleared',
    says: (arrives) => `${subject} arrives as ${arrives}.`,
  });
}

/** PostGIS geometry and geography. */
export function shapeStep(leg: Leg, type: BaseType): Step {
  const curved = whenCurved(type);
  const stored = leg.to === 'postgres' ? !leg.cdc && droppedSrid(type) : store(leg, type);
  return chain(
    curved &&
      rule({
        ...UNSETTLED,
        ...curved,
        id: 'peerdb.curved-shape',
        title: 'Curves and surfaces have an unknown fate',
        message: 'A curve, surface or triangle is cleared unless PeerDB’s build of GEOS reads it, which is not known.',
        fix: { text: 'Replicate a column that holds ST_CurveToLine of the shape.' },
        evidence: FILES.shapes,
      }),
    invalidShape(leg, type),
    overLongShape(leg, type),
    unlessReplaced(
      chain(
        stored,
        print((value) => toEwkt(parseGeometry(value))),
      ),
    ),
  );
}

const coordinates = (point: string): string[] => point.slice(1, -1).split(',');

/** As Go's %f, which rounds an exact half to even. */
function sixDecimals(text: string): string {
  const value = Number(text);
  if (Math.abs(value) >= 1e21) return `${BigInt(value)}.000000`;
  const long = Math.abs(value).toFixed(7);
  const roundsDown = Math.abs(value * 128) % 2 === 1 && /[02468]5$/.test(long);
  return (text.startsWith('-') ? '-' : '') + (roundsDown ? long.slice(0, -1) : Math.abs(value).toFixed(6));
}

/** Postgres's own point. */
export function pointStep({ to, cdc }: Leg, type: BaseType): Step {
  const fix = { text: 'Replicate x and y as two double precision columns.' };
  if (to === 'postgres') {
    return rule({
      ...STOPS,
      reach: 'ordinary',
      id: 'peerdb.point-refused',
      title: 'A point stops the load',
      message: 'A point is sent as POINT(x y), which a Postgres point column refuses.',
      fix: TYPE_SYSTEM_PG,
      evidence: FILES.parse,
      witness: sampleOf(type),
      unconfirmed: cdc
        ? undefined
        : 'A real Postgres refuses that text; that the snapshot’s COPY meets the same refusal is inferred.',
    });
  }
  return chain(
    rule({
      ...UNSETTLED,
      id: 'peerdb.point-not-finite',
      title: 'Points at infinity have an unknown fate',
      message: 'It is not known what arrives for a point with a NaN or infinite coordinate.',
      witness: '(NaN,1)',
      when: (value) => /[NI]/.test(value),
      predicate: (column) => `${column}::text ~ '[NI]'`,
      fix,
      evidence: FILES.parse,
    }),
    to === 'bigquery' &&
      rule({
        ...STOPS,
        id: 'peerdb.point-not-latitude',
        title: 'Points off the globe are refused',
        message: 'A point becomes a GEOGRAPHY, so one whose y is no latitude will not load.',
        witness: '(100,200)',
        when: (value) => Math.abs(Number(sixDecimals(coordinates(value)[1] ?? '0'))) > 90,
        predicate: (column) => `abs((${column})[1]) > 90.0000005`,
        fix,
        evidence: FILES.bigqueryTypes,
        unconfirmed: 'The refusal is inferred from the range that BigQuery documents.',
      }),
    rule({
      id: 'peerdb.point-decimals',
      title: 'Points keep six decimals',
      verdict: 'lossy',
      reach: 'ordinary',
      message: 'A point’s coordinates are rounded to six decimals.',
      witness: '(2.29448131,48.85837009)',
      when: (value) => coordinates(value).some((text) => fractionDigits(plainDigits(text)) > 6),
      predicate: (column) => `greatest(scale((${column})[0]::text::numeric), scale((${column})[1]::text::numeric)) > 6`,
      fix,
      evidence: FILES.parse,
    }),
    rule({
      id: 'peerdb.point-as-wkt',
      title: 'A point becomes WKT',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: 'A point arrives in the form POINT(x y).',
      witness: sampleOf(type),
      becomes: (value) => `POINT(${coordinates(value).map(sixDecimals).join(' ')})`,
      fix: { text: 'Read its coordinates with the destination’s spatial functions.' },
      evidence: FILES.parse,
    }),
  );
}
