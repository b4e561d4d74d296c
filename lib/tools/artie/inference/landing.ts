import type { Cause } from '../../../rules/cause';
import { convert, REFUSED, type Result, type Step, UNKNOWN } from '../../../rules/rule';
import { skipSettings, skipsMisfits } from '../misfits';
import type { TargetColumn } from '../targets';
import type { Kind } from '../types';
import { CONVERTED, REFUSED_MISFIT, SKIPPED_MISFIT, UNTRACED_MISFIT } from './causes';
import type { Classified } from './classify';

/** What a column makes of one value. */
export interface Landing {
  readonly result: Result;
  readonly causes: readonly Cause[];
  /** The value is not of the column's kind. */
  readonly misfit?: boolean;
}

/** Takes a JSON value other than null, as it was written. */
export type Lander = (raw: string, own: Classified) => Landing;

/** Hands a value to one of the converters that Postgres's types use. */
export function through(step: Step, text: string | null, ...earlier: Cause[]): Landing {
  const { result, reported } = convert(step, { text });
  return { result, causes: earlier.length ? [...earlier, ...reported] : reported };
}

export const UNTRACED: Landing = { result: UNKNOWN, causes: [UNTRACED_MISFIT], misfit: true };

export function converted({ result, causes }: Landing, cause = CONVERTED): Landing {
  return { result, causes: [cause, ...causes], misfit: true };
}

/** The landing of a value that no destination could convert to the kind. */
export function refusal(kind: Kind, { to, settings }: TargetColumn): Landing {
  if (skipsMisfits(kind, to, settings)) return { result: null, causes: [SKIPPED_MISFIT], misfit: true };
  const [name] = skipSettings(kind, to);
  const fix = name && {
    text: `${REFUSED_MISFIT.fix.text.slice(0, -1)}; ${name} loads NULL in its place.`,
    setting: { name, value: 'true' },
  };
  return { result: REFUSED, causes: [fix ? { ...REFUSED_MISFIT, fix } : REFUSED_MISFIT], misfit: true };
}
