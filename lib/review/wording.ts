import { type Outcome, PHASE_NAMES } from '../answers/answer';
import type { Problem } from '../model/catalog';
import { count } from '../text';
import { type Status, statusText } from '../tools/about';
import type { CauseExample, Review, ReviewCause, RowCount, Tier } from './model';

// The words that the page, the terminal and the exports share.

export const TIER_NAMES: Readonly<Record<Tier, string>> = {
  decide: 'Needs a decision',
  watch: 'Worth a look',
  reshaped: 'Arrives in another form',
  edge: 'Only with rare values',
};

export const EFFECTS_HEADING = 'What will break in queries';

const LONGEST_VALUE = 80;

export function valueText(value: string | null): string {
  if (value === null) return 'NULL';
  return value.length > LONGEST_VALUE ? `${[...value].slice(0, LONGEST_VALUE - 1).join('')}…` : value || "''";
}

function outcomeText({ value, refused }: Outcome): string {
  return refused ? 'refused' : value === undefined ? 'unknown' : valueText(value);
}

/** "NULL → 0", "CDC: infinity → 1900-01-01" */
export function exampleText({ before, after, phase }: CauseExample): string {
  return `${phase ? `${PHASE_NAMES[phase]}: ` : ''}${valueText(before)}${after ? ` → ${outcomeText(after)}` : ''}`;
}

/** A zero says nothing of tomorrow's rows, and one from a sample not even of today's. */
export function countText(counted: RowCount | undefined): string {
  if (!counted) return 'not audited';
  if (!counted.rows) return `${counted.sampled ? 'none seen' : 'none today'}${counted.estimate ? ' (estimate)' : ''}`;
  const { rows, values, sampled, estimate } = counted;
  return `${count(rows, values ? 'value' : 'row')}${sampled ? ' in the sample' : ''}${estimate ? ' (estimate)' : ''}`;
}

/** "15 columns", "2 tables" */
export function placesText({ placeCount, onColumns }: ReviewCause): string {
  return count(placeCount, onColumns ? 'column' : 'table');
}

/** The count of a whole cause, with how much of it was counted where that is not all. */
export function auditText(cause: ReviewCause): string {
  const { audit, placeCount } = cause;
  if (!audit || audit.places === placeCount) return countText(audit);
  const missing = `${(placeCount - audit.places).toLocaleString('en-US')} of ${placesText(cause)} not audited`;
  return audit.rows ? `${countText(audit)}, ${missing}` : `${missing}, none found in the rest`;
}

/** "16 tables (with 55 partitions) and 94 columns: 61 exact, 1 reshaped, 32 lossy." */
export function summaryText({ summary }: Review): string {
  const { tables, partitions, columns, verdicts, leftOut } = summary;
  const byVerdict = Object.entries(verdicts).flatMap(([verdict, n]) => (n ? [count(n, verdict, verdict)] : []));
  const missing = [
    leftOut.tables && count(leftOut.tables, 'table'),
    leftOut.columns && count(leftOut.columns, 'column'),
  ];
  const left = missing.filter(Boolean).join(' and ');
  return (
    `${count(tables, 'table')}${partitions ? ` (with ${count(partitions, 'partition')})` : ''} and ` +
    `${count(columns, 'column')}${byVerdict.length ? `: ${byVerdict.join(', ')}` : ''}.` +
    (summary.refusedTables ? ` Refused: ${count(summary.refusedTables, 'table')}.` : '') +
    (left ? ` Left out: ${left}.` : '')
  );
}

/** Good news holds only for the input that was read. */
export function nothingToDecide(unread: readonly Problem[]): string {
  return unread.length ? 'The part that could be read needs no decision.' : 'Nothing needs a decision.';
}

/** The line that a report in plain text opens with. */
export function statusLine(status: Status): string {
  const { url } = status.evidence;
  return `${statusText(status)}${url ? ` <${url}>` : ''}`;
}
