import { type Context, resolve, type Varying } from '../../rules/context';
import type { Entry } from '../../rules/quirks';
import { type RuleSpec, rule, type Step } from '../../rules/rule';
import { quirksStep } from '../mapping/parts';
import { targetOf, WRITE_FILES } from './evidence';

export const CAST_AT_SOURCE = { text: 'Sync a view or a generated column that casts it to text.' };

/** The quirks as one step. Those that name no evidence cite the destination's plugin. */
export function stepFrom(quirks: readonly Entry[], context: Context, end?: Step): Step {
  return quirksStep('cloudquery', quirks, context, WRITE_FILES[targetOf(context.to)], end);
}

/** A rule of a destination's plugin that no hazard describes. */
export function ownRule(varying: Varying<Omit<RuleSpec, 'evidence'>>): (context: Context) => Step {
  return (context) => {
    const spec = resolve(varying, context);
    return rule({ ...spec, id: `cloudquery.${spec.id}`, evidence: WRITE_FILES[targetOf(context.to)] });
  };
}
