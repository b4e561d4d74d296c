import { type ColumnKind, kindOf, kindOfSource } from '../../destinations/read-back/kinds';
import { jsonIn } from '../../destinations/read-back/read';
import type { Arrival } from '../../model/recording';
import type { PgType } from '../../model/types';
import type { Cause } from '../../rules/cause';
import { sameMeaning } from './same-meaning';

type Wording = Pick<Cause, 'title' | 'verdict' | 'general'> & { readonly fix: string };

const AS_TEXT = 'Look for a setting of the tool that keeps the value, or replicate the column as text.';

/** What can happen to a measured value, other than arriving unchanged. The keys are part of the findings' ids. */
export const EFFECTS = {
  reshaped: {
    title: 'Values arrive in another type or form',
    verdict: 'reshaped',
    general: 'The measured values can be recovered, but arrived in another type or form.',
    fix: 'Cast or parse the column where you read it, such as in a view.',
  },
  unclear: {
    title: 'Values arrive in a form that we cannot check',
    verdict: 'unknown',
    general: 'The measured values arrived in a form that typeatlas cannot read back.',
    fix: 'Compare the measured value with what arrived, and accept the finding if nothing is lost.',
  },
  changed: { title: 'Values are changed', verdict: 'lossy', general: 'Measured values arrived changed.', fix: AS_TEXT },
  nulled: { title: 'Values become NULL', verdict: 'lossy', general: 'Measured values arrived as NULL.', fix: AS_TEXT },
  'null-replaced': {
    title: 'NULL becomes a value',
    verdict: 'lossy',
    general: 'NULL arrived as a value, which looks like real data.',
    fix: 'Look for a setting of the tool that makes columns nullable.',
  },
  'column-missing': {
    title: 'The column is left out',
    verdict: 'lossy',
    general: 'The rows arrived without the column.',
    fix: 'Cast the column to a type that arrives, in a view or a generated column.',
  },
  missing: {
    title: 'Rows do not arrive',
    verdict: 'fails',
    general: 'The rows or the tables that held the measured values did not arrive.',
    fix: 'Look in the tool’s log for the cause. If the sync had not finished, measure again.',
  },
  stopped: {
    title: 'Values stop the pipeline',
    verdict: 'fails',
    general: 'Measured values stopped the pipeline.',
    fix: 'Keep such values out of the column, or replicate it as text.',
  },
} as const satisfies Record<string, Wording>;

export type Effect = keyof typeof EFFECTS | 'unchanged';

/** A column of the second kind holds every value of the first, with the same meaning. */
const WIDER: Readonly<Record<string, string>> = { integer: 'decimal', float4: 'float8' };

function isSameKind(source: ColumnKind, column: ColumnKind): boolean {
  return source.array === column.array && (source.scalar === column.scalar || WIDER[source.scalar] === column.scalar);
}

export interface ArrivedValue {
  readonly to: string;
  readonly type: PgType;
  readonly source: string | null;
  readonly column: string | null;
  readonly arrival: Arrival;
}

export function effectOf({ to, type, source, column, arrival }: ArrivedValue): Effect {
  if ('stopped' in arrival) return 'stopped';
  if ('missing' in arrival) return arrival.missing === 'column' ? 'column-missing' : 'missing';
  const { value, elsewhere } = arrival;
  if (source === null) return value === null ? 'unchanged' : 'null-replaced';
  if (value === null) return 'nulled';
  const [own, arrived] = [kindOfSource(type), kindOf(to, column ?? '', type)];
  const document = arrived.scalar === 'json' ? jsonIn(value) : undefined;
  const isQuoted = document?.kind === 'string' && !(own.scalar === 'json' && source.startsWith('"') && to !== 'kafka');
  const same = sameMeaning(type, source, isQuoted ? document.value : value);
  // A value that is spread over columns or rows is put together by us, so a difference may be ours.
  if (!same) return same === false && !elsewhere ? 'changed' : 'unclear';
  // Connect's plain types, such as INT32 and STRING, have the names that SQL databases use.
  const kind = to === 'kafka' ? kindOf('', column ?? '') : arrived;
  const isOwnType = isSameKind(own, kind) && (own.scalar !== 'other' || to === 'postgres');
  return isOwnType && !elsewhere && !(isQuoted && to !== 'kafka') ? 'unchanged' : 'reshaped';
}
