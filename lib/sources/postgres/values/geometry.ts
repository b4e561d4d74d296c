import { type Geometry, type Position, parseGeometry } from '../../../model/text/geometry';
import type { Job } from './batch';
import type { Cast } from './cast';
import { Crash, query } from './engine';

const HEX_SHAPE = /\b0[01][0-9A-F]{16,}\b/g;
const REASONS = `select json_agg(typeatlas.invalid_reason(hex) order by n) as reasons
  from string_to_table($1, ',') with ordinality as shapes (hex, n)`;

function ringFault(ring: readonly Position[]): string | undefined {
  const [first, last] = [ring[0], ring.at(-1)];
  if (first?.[0] !== last?.[0] || first?.[1] !== last?.[1]) return 'Ring is not closed';
  return ring.length < 4 ? 'Too few points in geometry component' : undefined;
}

/** Rings that GEOS refuses to build, which only hex EWKB can bring in. In WebAssembly its refusal is a crash. */
function unbuildable({ shape, runs, parts }: Geometry): string | undefined {
  const faults = shape === 'POLYGON' || shape === 'TRIANGLE' ? runs.map(ringFault) : parts.map(unbuildable);
  return faults.find(Boolean);
}

/** Adds GEOS's reason to each value that is, or holds, an invalid shape. */
export async function markInvalid(job: Job, casts: readonly Cast[]): Promise<readonly Cast[]> {
  const shapes = casts.map((cast) => (typeof cast === 'string' ? (cast.match(HEX_SHAPE) ?? []) : []));
  const reasons = new Map<string, string | null | undefined>(
    shapes.flat().map((hex) => [hex, unbuildable(parseGeometry(hex))]),
  );
  const open = [...reasons.keys()].filter((hex) => !reasons.get(hex));
  try {
    const [row] = open.length
      ? await query<{ reasons: (string | null)[] }>(await job.engine(), REASONS, [open.join(',')])
      : [];
    for (const [at, hex] of open.entries()) reasons.set(hex, row?.reasons[at]);
    return casts.map((cast, at) => {
      const invalid = shapes[at]?.map((hex) => reasons.get(hex)).find(Boolean);
      return invalid && typeof cast === 'string' ? { text: cast, invalid } : cast;
    });
  } catch (error) {
    if (!(error instanceof Crash)) throw error;
    job.discard();
    if (casts.length === 1)
      return [{ error: 'The geometry engine crashed on this shape, so whether it is valid is unknown.' }];
    const half = casts.length >> 1;
    return [...(await markInvalid(job, casts.slice(0, half))), ...(await markInvalid(job, casts.slice(half)))];
  }
}
