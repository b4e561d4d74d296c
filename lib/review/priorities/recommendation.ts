import { count } from '../../text';
import type { Review, ReviewCause } from '../model';

export const RECOMMENDATION_HEADING = 'Start here';

const MOST_FINDINGS = 3;

function stepFor(cause: ReviewCause): string {
  const { fix, title, statements, curedCount, openCount, onColumns } = cause;
  const unit = onColumns ? 'column' : 'table';
  if (!fix.setting)
    return `${statements.length ? 'Fix in the source' : 'Decide on'} “${title}” (${count(openCount, unit)}).`;
  return `Set ${fix.setting.name}=${fix.setting.value}. It cures “${title}” in ${count(curedCount, unit)}.`;
}

/** What to do first, a step each: the likeliest decisions, then credentials. Empty if there is nothing to do. */
export function recommendation({ causes, sensitive }: Review): string[] {
  const open = causes.filter(({ tier, openCount }) => tier === 'decide' && openCount);
  const rest = open.length - MOST_FINDINGS;
  const credentials = sensitive.filter(({ kind, inKey }) => kind === 'credentials' && !inKey).length;
  return [
    ...open.slice(0, MOST_FINDINGS).map(stepFor),
    rest > 0 && `Fix or accept ${count(rest, 'more finding')}.`,
    credentials > 0 && `Leave out ${count(credentials, 'column that looks', 'columns that look')} like credentials.`,
  ].filter((step) => step !== false);
}
