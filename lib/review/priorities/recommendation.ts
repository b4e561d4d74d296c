import { count } from '../../text';
import type { Review, ReviewCause } from '../model';
import { placesText } from '../wording';

export const RECOMMENDATION_HEADING = 'Start here';

const MOST_FINDINGS = 3;

function stepFor(cause: ReviewCause): string {
  const { fix, title, statements, curedCount, onColumns } = cause;
  if (!fix.setting)
    return `${statements.length ? 'Fix in the source' : 'Decide on'} “${title}” (${placesText(cause)}).`;
  const cured = count(curedCount, onColumns ? 'column' : 'table');
  return `Set ${fix.setting.name}=${fix.setting.value}. It cures “${title}” in ${cured}.`;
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
