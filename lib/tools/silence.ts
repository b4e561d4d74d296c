import type { Evidence } from '../rules/cause';
import { columnRule, REFUSED, type Rule, type Step, UNKNOWN, type Witness } from '../rules/rule';
import type { Plan } from './tool';

/** The plan of a basis that says nothing of a type. `witness` is any value of it. */
export function silentPlan(evidence: Evidence, message: string, witness: Witness): Plan {
  const step = columnRule(
    {
      id: 'unmapped-type',
      title: 'No mapping is published',
      verdict: 'unknown',
      reach: 'ordinary',
      message,
      fix: { text: 'Try the column on a small table first, or cast it to a mapped type in a view.' },
      evidence,
    },
    witness,
  );
  return { type: null, step, evidence: [evidence], silent: true };
}

/**
 * A destination's step behind a tool of which we know only the type it picks. What the destination would refuse, the
 * tool may have changed first, so what arrives is unknown. Where the declaration itself does not fit, a loss is
 * certain either way; for an unusual value the verdict is `unknown`.
 */
export function unlessChangedFirst(step: Step, why: string): Step {
  const doubt = (rule: Rule): Rule =>
    rule.verdict === 'fails'
      ? {
          ...rule,
          id: `${rule.id}-if-sent`,
          verdict: rule.reach === 'ordinary' ? 'lossy' : 'unknown',
          unconfirmed: why,
        }
      : rule;
  return {
    ...step,
    rules: step.rules.map(doubt),
    run(value, trace) {
      const result = step.run(value, trace);
      if (result !== REFUSED) return result;
      const doubted = new Map(trace.reported.map(doubt).map((rule) => [rule.id, rule]));
      trace.reported.splice(0, Infinity, ...doubted.values());
      return UNKNOWN;
    },
  };
}

/** A quirk for a type whose column the docs name, but not its values. */
export const FORM_NOT_STATED = {
  hazard: 'other-form',
  becomes: UNKNOWN,
  title: 'We don’t know how the value is written',
  message: 'The docs give the column’s type, but not how the tool writes such a value in it.',
} as const;
