import type { Finding } from '../../answers/answer';
import type { OldValues } from '../../model/history';
import type { Evidence } from '../../rules/cause';
import { severity, type Verdict, worst } from '../../rules/verdict';
import type { ChangeEffect, DestinationColumn, Interruption } from '../../tools/change-rules';
import type { ChosenRule, Context } from './context';

export type ChangeKind =
  | 'add'
  | 'drop'
  | 'rename'
  | 'retype'
  | 'nullability'
  | 'replace'
  | 'add-table'
  | 'drop-table'
  | 'rename-table'
  | 'replace-table'
  | 'truncate'
  | 'partition'
  | 'update-key'
  | 'publication'
  | 'table';

/** What the tool does about one change. */
export interface ChangeOutcome extends ChangeEffect {
  readonly kind: ChangeKind;
  /** What changes in the source, in a few words. */
  readonly change: string;
  /** The ordinary findings that the change brings, for the rows to come. `verdict` counts them. */
  readonly findings: readonly Finding[];
  /** The verdict without those findings. */
  readonly ownVerdict: Verdict;
  /** The one of `effect`, `oldRows` and the findings' titles that the verdict comes from. */
  readonly reason: string;
  /** What the old rows hold in the source's column afterwards, where that is known. `oldRows` says it in words. */
  readonly sourceValues?: OldValues;
  readonly note?: string;
}

/** One thing that the tool does. A change can cause several: a rename adds one column and leaves another behind. */
export interface Action extends Omit<ChangeEffect, 'oldRows' | 'columns'> {
  /** Set where the action settles what old rows show, whatever the source holds. */
  readonly oldRows?: string;
  /** What old rows show if Postgres did not rewrite them. */
  readonly keptRows?: string;
}

/** How the destination's old rows compare with the source's. */
export interface OldRows extends Pick<ChangeEffect, 'verdict' | 'fix' | 'unconfirmed'> {
  readonly text: string;
}

export const KEPT: OldRows = { verdict: 'exact', text: 'Old rows keep their values.' };
export const BY_HAND = 'Make the same change by hand in the destination, or copy the table again.';
export const COPY_AGAIN = 'Copy the table again (a resync).';

export const NO_DDL: Evidence = {
  kind: 'docs',
  label: 'PostgreSQL’s documentation of what logical replication leaves out',
  url: 'https://www.postgresql.org/docs/current/logical-replication-restrictions.html',
};
const FROM_MAPPING: Evidence = { kind: 'assumption', label: 'It follows from how the tool maps the two schemas' };
const NO_EVIDENCE: Evidence = { kind: 'assumption', label: 'Nothing that we read settles it' };

export function sentences(parts: readonly (string | false | undefined)[]): string | undefined {
  return [...new Set(parts.filter(Boolean))].join(' ') || undefined;
}

/** `what` is the object of a sentence: "a renamed table". */
export function unknownAction({ tool }: Context, what: string, more = ''): Action {
  return {
    id: 'change.unknown',
    verdict: 'unknown',
    effect: `We don’t know how ${tool.name} follows ${what}${more}.`,
    fix: 'Try the change on a small table first, or copy the table again afterwards.',
    evidence: NO_EVIDENCE,
  };
}

export function harmless(id: string, effect: string): Action {
  return { id: `change.${id}`, verdict: 'exact', effect, evidence: FROM_MAPPING };
}

export type Wording = Pick<Action, 'verdict' | 'effect' | 'fix' | 'example' | 'oldRows'>;

export const UNKNOWN_OLD_ROWS = 'We don’t know what old rows show afterwards.';

/** The action that a tool's rule stands for. `event` ends its id, and `wordings` has the cases particular to it. */
export function actionOf<Does extends string>(
  context: Context,
  rule: ChosenRule<Does> | undefined,
  event: { readonly id: string; readonly what: string },
  wordings: Readonly<Record<Exclude<Does, Interruption>, Wording>> & Partial<Record<Interruption, Wording>>,
): Action {
  const { tool } = context;
  const unknown = { ...unknownAction(context, event.what), oldRows: UNKNOWN_OLD_ROWS };
  if (!rule) return unknown;
  const all: Readonly<Record<string, Wording>> = {
    stops: {
      verdict: 'fails',
      effect: `${tool.name} cannot follow ${event.what}, so the sync stops with an error.`,
      oldRows: 'Old rows stay as they are.',
      fix: BY_HAND,
    },
    recreates: {
      verdict: 'reshaped',
      effect: `For ${event.what}, ${tool.name} drops the destination’s table and makes it again.`,
      oldRows: 'Rows are loaded again from the source, and any that only the destination had are gone.',
    },
    ...wordings,
  };
  const wording = all[rule.does] ?? unknown;
  return {
    ...wording,
    id: `${tool.id}.${event.id}`,
    effect: sentences([wording.effect, rule.note]) ?? '',
    fix: wording.verdict === 'exact' ? undefined : (rule.fix ?? wording.fix),
    evidence: rule.evidence,
    unconfirmed: rule.unconfirmed,
  };
}

interface Account extends Pick<ChangeOutcome, 'kind' | 'change' | 'sourceValues' | 'note'> {
  readonly actions: readonly [Action, ...Action[]];
  readonly oldRows?: OldRows;
  readonly columns?: readonly DestinationColumn[];
  readonly findings?: readonly Finding[];
}

/** Puts the parts of one change together. The worst action gives the id, the evidence and the example. */
export function outcomeOf({
  actions,
  oldRows: compared = KEPT,
  columns = [],
  findings = [],
  ...rest
}: Account): ChangeOutcome {
  const ranked = actions.toSorted((a, b) => severity(b.verdict) - severity(a.verdict));
  const [main = actions[0]] = ranked;
  const settling = ranked.find(({ oldRows }) => oldRows);
  const text = settling?.oldRows ?? (compared === KEPT ? main.keptRows : undefined);
  const oldRows: OldRows = text ? { verdict: 'exact', text } : compared;
  const ownVerdict = worst([main, oldRows]);
  // The other actions do not matter once the sync has stopped, or if we don't know the main one.
  const told = (main.verdict === 'fails' || main.verdict === 'unknown') && main === settling ? [main] : actions;
  const effect = sentences(told.map((action) => action.effect)) ?? '';
  const [finding] = findings.toSorted((a, b) => severity(b.verdict) - severity(a.verdict));
  const ownReason = ownVerdict === main.verdict ? effect : oldRows.text;
  return {
    ...rest,
    id: main.id,
    verdict: worst([{ verdict: ownVerdict }, ...findings]),
    ownVerdict,
    reason: finding && severity(finding.verdict) > severity(ownVerdict) ? `${finding.title}.` : ownReason,
    effect,
    oldRows: oldRows.text,
    columns: columns.map(({ name, type }) => ({ name, type })),
    findings,
    fix: severity(oldRows.verdict) > severity(main.verdict) ? (oldRows.fix ?? main.fix) : (main.fix ?? oldRows.fix),
    example: main.example,
    evidence: main.evidence,
    unconfirmed: sentences([...told.map(({ unconfirmed }) => unconfirmed), oldRows.unconfirmed]),
  };
}
