import type { Column } from '../../model/catalog';
import { worst } from '../../rules/verdict';
import type { ChangeEffect, ChangeRequest } from '../tool';
import { conflictBetween } from './conflict';
import { type ConflictFinding, NARROW_DECIMAL, NARROW_FLOAT } from './conflict-harm';
import { parseSide, postgresSide, type Side } from './conflict-sides';
import { DRIFT_PAGE, PAGE } from './evidence';

const RELOAD = 'Reload the table after the change.';

function sideOf({ type }: Column): Side {
  return type.kind === 'foreign' ? parseSide(type.text) : postgresSide(type);
}

/** The conflict rules give no widths, but the destination's column does. */
function inColumn(finding: ConflictFinding, type: string | null): ConflictFinding[] {
  if (finding.id === NARROW_DECIMAL && type?.endsWith('NUMERIC')) return [];
  return [finding.id === NARROW_FLOAT ? { ...finding, verdict: 'unknown' } : finding];
}

function retyped(before: Column, after: Column, { to, typeOf }: ChangeRequest): ChangeEffect {
  const { between, type: winner, findings, caveat } = conflictBetween(sideOf(before), sideOf(after));
  const [old, fresh] = [typeOf(before), typeOf(after)];
  const shared = { id: 'rivery.retype-column', evidence: PAGE };
  const decided = winner !== null && between[0] !== between[1];
  const unconfirmed = [
    'How Rivery names Postgres’s types is our assumption.',
    caveat,
    to !== 'bigquery' && 'The rules are those of its BigQuery page.',
  ];
  const sentences = (parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
  if (!decided && old !== null && old === fresh) {
    return {
      ...shared,
      verdict: 'exact',
      effect: `Nothing needs to change: the new type maps to ${old} too.`,
      oldRows: 'Old rows keep the values they had, until they are loaded again.',
      columns: [{ name: after.name, type: old }],
      unconfirmed: sentences(unconfirmed),
    };
  }
  const stays = winner === between[0];
  const type = !decided ? null : stays ? old : fresh;
  const counted = findings.filter(({ reach }) => reach === 'ordinary').flatMap((finding) => inColumn(finding, type));
  const [{ message, example, fix, unconfirmed: doubt } = {} as Partial<ConflictFinding>] = counted;
  const value = example?.after.value;
  return {
    ...shared,
    verdict: type === null ? worst([...counted, { verdict: 'unknown' }]) : worst(counted),
    effect: sentences([
      decided &&
        `${winner} wins over ${between[stays ? 1 : 0]}, so the column ${stays ? 'keeps its type' : 'takes the new type'}.`,
      message,
      type === null && !message && 'Rivery’s page gives no type for it in this destination.',
    ]),
    oldRows: !decided
      ? 'What old rows then show is not documented.'
      : stays
        ? `Old rows keep their values, and new values are converted to ${winner}.`
        : `Old rows are shown as ${winner}; the page does not say how they are converted.`,
    columns: [{ name: after.name, type }],
    fix: fix?.text,
    example: example && value !== undefined ? { before: example.before, after: value } : undefined,
    unconfirmed: sentences([...unconfirmed, doubt]),
  };
}

export function changeEffect(request: ChangeRequest): ChangeEffect {
  const { change, typeOf } = request;
  const arrived = (column: Column): ChangeEffect['columns'][number] => ({ name: column.name, type: typeOf(column) });
  if (change.kind === 'retype') return retyped(change.before, change.after, request);
  if (change.kind === 'add') {
    const filled = change.after.default !== undefined || change.after.generated !== undefined;
    return {
      id: 'rivery.add-column',
      verdict: filled ? 'lossy' : 'exact',
      effect: 'The column is added on the next run.',
      oldRows: `Old rows show NULL until they are loaded again${filled ? ', where Postgres has a value' : ''}.`,
      columns: [arrived(change.after)],
      fix: filled ? RELOAD : undefined,
      evidence: DRIFT_PAGE,
      unconfirmed: filled ? 'The page’s example adds columns without a default.' : undefined,
    };
  }
  const dropped = change.kind === 'drop';
  return {
    id: `rivery.${change.kind}-column`,
    verdict: 'unknown',
    effect: dropped
      ? 'We found no word on whether Rivery keeps a dropped column.'
      : 'We found no word on renames; Rivery compares schemas on each run, so it probably sees a drop and an add.',
    oldRows: dropped
      ? 'If the column stays, old rows keep their values.'
      : `If so, old rows keep their data in ${change.before.name} and show NULL in ${change.after.name}.`,
    columns: dropped ? [arrived(change.before)] : [arrived(change.before), arrived(change.after)],
    fix: RELOAD,
    evidence: DRIFT_PAGE,
    unconfirmed: 'The columns shown are the likely outcome, not a documented one.',
  };
}
