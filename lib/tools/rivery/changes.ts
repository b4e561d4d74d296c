import type { Column } from '../../model/catalog';
import { worst } from '../../rules/verdict';
import type { ChangeEffect, ChangeRequest, ChangeRules } from '../change-rules';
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
      type === null && !message && 'Rivery’s docs give no type for it in this destination.',
    ]),
    oldRows: !decided
      ? 'What old rows then show is not documented.'
      : stays
        ? `Old rows keep their values, and new values are converted to ${winner}.`
        : `Old rows are shown as ${winner}; its docs do not say how they are converted.`,
    columns: [{ name: after.name, type }],
    fix: fix?.text,
    example: example && value !== undefined ? { before: example.before, after: value } : undefined,
    unconfirmed: sentences([...unconfirmed, doubt]),
  };
}

export const CHANGES: ChangeRules = {
  // Its docs on schema drift show old rows with NULL in an added column, so a run does not load them again.
  rows: [{ does: 'changed', evidence: DRIFT_PAGE }],
  addColumn: [
    {
      does: 'adds',
      column: (column) => column.default !== undefined || column.generated !== undefined,
      evidence: DRIFT_PAGE,
      unconfirmed: 'The example in its docs adds columns without a default.',
    },
    { does: 'adds', note: 'That happens on the next run.', evidence: DRIFT_PAGE },
  ],
  dropColumn: [{ does: 'unknown', fix: RELOAD, evidence: DRIFT_PAGE }],
  renameColumn: [
    {
      does: 'unknown',
      note: 'It compares schemas on each run, so it probably sees a drop and an add.',
      fix: RELOAD,
      evidence: DRIFT_PAGE,
      unconfirmed: 'The columns shown are the likely outcome, not a documented one.',
    },
  ],
  retype: retyped,
};
