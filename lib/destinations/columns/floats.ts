import { shortestFloat, toFloat32 } from '../../model/text/float';
import type { BaseType } from '../../model/types';
import { overflows } from '../../rules/go-json';
import { hazardRule } from '../../rules/hazard-rule';
import type { Result } from '../../rules/rule';
import { chain, print, REFUSED, rule, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import type { Destination } from '../destination';
import { type Storage, taking } from '../store';

function doubleIntoFloat32({ id, evidence }: Destination, type: BaseType): Step {
  const shared = { owner: id, type, at: evidence };
  return chain(
    hazardRule({ ...shared, hazard: 'float32-overflow', becomes: UNKNOWN }),
    rule({
      id: `${id}.float32-underflow`,
      title: 'Tiny doubles do not fit',
      verdict: 'lossy',
      reach: 'edge',
      message: 'A 32-bit float has nothing between 0 and about 1e-45, so a smaller number becomes 0 or is refused.',
      witness: '1e-300',
      when: (value) => Number(value) !== 0 && Math.abs(Number(value)) < 1e-45,
      predicate: (column) => `(${column} <> 0 AND abs(${column}) < 1e-45)`,
      becomes: UNKNOWN,
      fix: { text: 'Create the destination column as a 64-bit float.' },
      evidence,
    }),
    hazardRule({ ...shared, hazard: 'double-narrowed', becomes: toFloat32 }),
  );
}

/** A bigint or a numeric in a 64-bit float. */
function exactIntoDouble({ id, evidence }: Destination, type: BaseType): Step {
  const toDouble = (value: string): string => shortestFloat(Number(value), 64);
  const becomes = (value: string): Result => (overflows(value) ? UNKNOWN : toDouble(value));
  return chain(hazardRule({ hazard: 'number-as-double', owner: id, type, at: evidence, becomes }), print(toDouble));
}

/** A 32-bit float column. */
export const FLOAT32: Storage = taking(/^(?:int2|float[48])$/, ({ destination, source }) =>
  source.name === 'float8' ? doubleIntoFloat32(destination, source) : UNCHANGED,
);

/** A 64-bit float column. A real is taken to be sent as text: one that is sent as bits has the hazard `real-widened`. */
export const FLOAT64: Storage = taking(/^(?:int[248]|float[48]|numeric)$/, ({ destination, source }) =>
  source.name === 'int8' || source.name === 'numeric' ? exactIntoDouble(destination, source) : UNCHANGED,
);

/** A 64-bit float column that has no NaN or infinity. */
export const FINITE_FLOAT64: Storage = (column) => {
  const { destination, source: type } = column;
  const refused = { owner: destination.id, type, at: destination.evidence, becomes: REFUSED } as const;
  const finite = FLOAT64(column);
  return (
    finite &&
    chain(hazardRule({ ...refused, hazard: 'float-nan' }), hazardRule({ ...refused, hazard: 'numeric-nan' }), finite)
  );
};
