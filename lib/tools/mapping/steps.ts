import { decimalSize } from '../../destinations/columns/numbers';
import type { ArrayType } from '../../model/types';
import { type Context, resolve, sentence } from '../../rules/context';
import { type HazardCase, hazardRule, inWords } from '../../rules/hazard-rule';
import { type Chosen, type ChosenQuirk, isQuirk, KEPT } from '../../rules/quirks';
import { chain, convert, onLoad, print, REFUSED, type Step, UNCHANGED, unlessReplaced } from '../../rules/rule';

/** What the entries of a list need to know besides the column's context. */
export interface Surroundings {
  /** The tool's id. */
  readonly owner: string;
  /** What the destination's column makes of NULL. */
  readonly nulls: Step;
  /** A NULL in place of a value stops the load. The text names the inference that this rests on, if any. */
  readonly refusesNull?: { readonly unconfirmed?: string };
  /** The entries are about elements, but act on this array as a whole. */
  readonly within?: ArrayType;
}

/** It names every field, since copying an object is many times slower if the copy gains one. */
function caseOf(quirk: ChosenQuirk, context: Context, { owner, within }: Surroundings): HazardCase {
  const { hazard, id, title, verdict, reach, prominent, varies, ends, rounded } = quirk;
  return {
    hazard,
    id,
    title,
    verdict,
    reach,
    prominent,
    varies,
    ends,
    rounded,
    owner,
    within,
    becomes: undefined,
    arrives: undefined,
    wholeColumn: 'wholeColumn' in quirk,
    type: context.type,
    size: resolve(quirk.size, context) ?? decimalSize(context.column),
    limit: resolve(quirk.limit, context),
    values: resolve(quirk.values, context),
    message: sentence(quirk.message, context),
    also: sentence(quirk.also, context),
    unconfirmed: sentence(quirk.unconfirmed, context),
    fix: resolve(quirk.fix, context),
    at: resolve(quirk.at, context),
  };
}

/** The rule for a constant in a value's place. Its message names what the `later` steps make of the constant. */
function replacement(spec: HazardCase, constant: string | null, later: Step, { refusesNull }: Surroundings): Step {
  const saying = (arrives: string): Partial<HazardCase> => ({
    arrives,
    message: spec.message?.replace('{arrives}', () => arrives),
  });
  if (constant === null && refusesNull) {
    return hazardRule({
      ...spec,
      id: `${spec.id ?? spec.hazard}-refused`,
      title: undefined,
      message: undefined,
      verdict: undefined,
      becomes: REFUSED,
      also: 'They are replaced with NULL, which the NOT NULL column refuses.',
      unconfirmed: refusesNull.unconfirmed ?? spec.unconfirmed,
    });
  }
  const { result, reported } = convert(later, { text: constant });
  return hazardRule({
    ...spec,
    ...saying(inWords(typeof result === 'symbol' ? constant : result)),
    becomes: constant,
    unconfirmed: spec.unconfirmed ?? reported.find(({ verdict }) => verdict === 'lossy')?.unconfirmed,
  });
}

function quirkStep(quirk: ChosenQuirk, context: Context, later: readonly Step[], around: Surroundings): Step {
  const becomes = quirk.substitute ? quirk.substitute(context) : quirk.becomes;
  if (becomes === KEPT) return UNCHANGED;
  const spec = caseOf(quirk, context, around);
  if (becomes === null) return replacement(spec, null, around.nulls, around);
  if (typeof becomes === 'string')
    return replacement(spec, becomes, quirk.verbatim ? UNCHANGED : chain(...later), around);
  if (typeof becomes !== 'function') return hazardRule({ ...spec, becomes });
  return hazardRule({ ...spec, becomes: (value, reading) => becomes(value, context, reading) });
}

function entryStep(entry: Chosen, context: Context, later: readonly Step[], around: Surroundings): Step {
  if ('print' in entry) return print((value) => entry.print(value, context));
  if ('step' in entry) return resolve(entry.step, context) || UNCHANGED;
  return quirkStep(entry, context, later, around);
}

/** The entries as one step, followed by `end`. */
export function stepOf(entries: readonly Chosen[], context: Context, around: Surroundings, end = UNCHANGED): Step {
  let later = [end];
  for (const entry of entries.toReversed()) {
    const step = entryStep(entry, context, later, around);
    const isVerbatim = isQuirk(entry) && entry.verbatim;
    later = [entry.onLoad ? onLoad(step) : step, ...(isVerbatim ? [unlessReplaced(chain(...later))] : later)];
  }
  return chain(...later);
}
