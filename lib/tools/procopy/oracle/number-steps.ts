import { isSpecial, plainDigits, sameNumber } from '../../../model/text/decimal';
import { shortestFloat } from '../../../model/text/float';
import { chain, nullRule, print, REFUSED, rule, type Step, UNCHANGED } from '../../../rules/rule';
import { CUT_ASSUMED, PAGE, REFUSAL_INFERRED } from '../evidence';
import { retarget } from './targets';

const SHARED = { fix: retarget('double precision'), evidence: PAGE };

function outOfRange(target: string, witness: string, when: (value: number) => boolean): Step {
  return rule({
    ...SHARED,
    id: 'procopy.oracle-double-range',
    title: 'The target is too narrow',
    verdict: 'fails',
    reach: 'edge',
    message: `A number outside the range of ${target} cannot be written.`,
    witness,
    when: (value) => when(Number(value)),
    becomes: REFUSED,
    unconfirmed: REFUSAL_INFERRED,
  });
}

function intoReal(): Step {
  const narrowed = (value: string): string => shortestFloat(Number(value), 32);
  return chain(
    outOfRange('real', '1e+300', (value) => Number.isFinite(value) && !Number.isFinite(Math.fround(value))),
    rule({
      ...SHARED,
      id: 'procopy.oracle-double-to-real',
      title: 'A real keeps about 7 digits',
      verdict: 'lossy',
      reach: 'ordinary',
      message: 'The number is rounded to 32 bits, which keep about 7 significant digits.',
      witness: '1234567.891',
      when: (value) => !isSpecial(value) && !sameNumber(value, narrowed(value)),
      becomes: narrowed,
    }),
  );
}

function intoInteger(target: string): Step {
  const end = 2 ** (target.startsWith('small') ? 15 : target.startsWith('big') ? 63 : 31);
  const whole = (value: string): string => String(BigInt(Math.trunc(Number(value))));
  return chain(
    target.endsWith('serial') &&
      nullRule({
        ...SHARED,
        id: 'procopy.oracle-null-into-serial',
        title: 'A serial refuses NULL',
        verdict: 'fails',
        reach: 'ordinary',
        message: 'A serial column is NOT NULL, so a row with NULL there is refused.',
        becomes: REFUSED,
      }),
    outOfRange(target, '1e+300', (value) => !(Math.trunc(value) >= -end && value < end)),
    rule({
      ...SHARED,
      id: 'procopy.oracle-double-to-integer',
      title: 'The fraction is lost',
      verdict: 'lossy',
      reach: 'ordinary',
      message: 'An integer column keeps no fraction.',
      witness: '0.5',
      when: (value) => !Number.isInteger(Number(value)),
      unconfirmed: CUT_ASSUMED,
    }),
    print(whole),
  );
}

/** A BINARY_DOUBLE into each of its targets. */
export function doubleStep(target: string): Step {
  if (target === 'double precision') return UNCHANGED;
  if (target === 'numeric') return print((value) => (isSpecial(value) ? value : plainDigits(value)));
  return target === 'real' ? intoReal() : intoInteger(target);
}
