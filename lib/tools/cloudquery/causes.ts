import { textColumn } from '../../destinations/columns/text';
import { destinationOf } from '../../destinations/registry';
import { base, type PgType } from '../../model/types';
import type { Entry } from '../../rules/quirks';
import { type Condition, type RuleSpec, rule, type Step } from '../../rules/rule';
import { contextOf, quirksStep } from '../mapping/parts';
import { type Target, WRITE_FILES } from './evidence';
import type { Slot } from './slots';

export const CAST_AT_SOURCE = { text: 'Sync a view or a generated column that casts it to text.' };

/** A rule of the plugin that writes to a destination, under CloudQuery's own ids. */
export function writerRule(to: Target, spec: Omit<RuleSpec, 'evidence'>): Step {
  return rule({ evidence: WRITE_FILES[to], ...spec, id: `cloudquery.${spec.id}` });
}

/** The value is all there, in a type of another kind. */
export function retyped(to: Target, id: string, title: string, message: string, when: Condition): Step {
  const fix = { text: `Convert it in a view in ${destinationOf(to).name}.` };
  return writerRule(to, { ...when, id, title, message, verdict: 'reshaped', reach: 'ordinary', fix });
}

/** The finding on anything but text in a text column. `witnesses` stand in for those of a Postgres type. */
export function storedAsText(to: Target, source: PgType = base('record'), witnesses?: readonly string[]): Step {
  const shared = textColumn(destinationOf(to), source);
  const [cause] = shared.rules;
  if (!cause) return shared;
  const unstored = { fix: { text: 'Parse it where it is read.' }, evidence: WRITE_FILES.string };
  return rule({ ...cause, ...(to === 'string' && unstored), witness: witnesses ?? cause.witnesses });
}

/** Quirks of the plugin that writes a value of this type into the slot. `end` follows them. */
export function writerQuirks({ to, type: column }: Slot, type: PgType, quirks: readonly Entry[], end?: Step): Step {
  return quirksStep('cloudquery', quirks, contextOf(to, type, { column }), WRITE_FILES[to], end);
}
