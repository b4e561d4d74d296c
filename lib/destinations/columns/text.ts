import { baseName, isTextual, type PgType, underlying } from '../../model/types';
import { rule, type Step, UNCHANGED } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
import type { Destination } from '../destination';

function whatChanges(type: PgType): string {
  if (underlying(type).kind === 'enum')
    return 'The label arrives as text, so it sorts by its letters and not in the declared order.';
  if (baseName(type) === 'citext') return 'It arrives as plain text, so comparisons and joins become case-sensitive.';
  return 'It arrives as text, so it compares and sorts as text.';
}

/** A text column. The value is whatever text the earlier steps made; it is reshaped unless its source is text too. */
export function textColumn(destination: Destination, source: PgType): Step {
  if (isTextual(source)) return UNCHANGED;
  return rule({
    id: 'stored-as-text',
    title: 'Stored as text',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: whatChanges(source),
    general: 'They arrive as plain text, so they compare and sort as text.',
    witness: sampleOf(source),
    fix: { text: 'Cast or parse it where you read it, such as in a view.' },
    evidence: destination.evidence,
  });
}
