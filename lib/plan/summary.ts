import { routeName } from '../answers/routes';
import { keyOf } from '../model/types';
import { type Place, placeName, tableKey } from '../review/choices';
import { effectExtent } from '../review/priorities/query-effects';
import { SENSITIVE_KINDS, SENSITIVE_NAMES } from '../review/priorities/sensitive';
import { markAccepted, problemPlace } from '../review/unread';
import { count } from '../text';
import { statusText } from '../tools/about';
import type { Condition } from './conditions';
import type { Deployment } from './deployment';
import { type Readiness, readinessOf } from './readiness';

// What plan.md says, as data. The page shows the same.

export interface SummaryItem {
  /** In bold before the text. */
  readonly lead?: string;
  /** A piece of SQL or a file's name, which the text continues. */
  readonly code?: string;
  readonly text: string;
  /** A few names that follow the text, and how many more there are. */
  readonly names?: readonly string[];
  readonly more?: number;
}

export interface SummarySection {
  readonly title: string;
  readonly items: readonly SummaryItem[];
  readonly numbered?: boolean;
  /** No item may be cut to keep plan.md short. */
  readonly whole?: boolean;
}

export interface PlanSummary {
  readonly title: string;
  readonly readiness: Readiness;
  /** The sentences that follow the readiness. */
  readonly opening: string;
  readonly status: string;
  readonly sections: readonly SummarySection[];
}

function named(names: readonly string[], most = 3): Pick<SummaryItem, 'names' | 'more'> {
  return { names: names.slice(0, most), more: Math.max(0, names.length - most) };
}

function conditionItem({ title, action, places, finding, blocks }: Condition): SummaryItem {
  const text = `${action}${finding ? ` Or accept ${finding}.` : ''}${places.length ? ' In:' : ''}`;
  return { lead: `${blocks ? 'Blocks the plan: ' : ''}${title}.`, text, ...named(places) };
}

function openingOf({ tables, replicated, review }: Deployment, conditions: readonly Condition[]): string {
  const columns = replicated.reduce((sum, { table }) => sum + table.columns.length, 0);
  const held = tables.length - replicated.length;
  const blocking = conditions.filter(({ blocks }) => blocks).length;
  return [
    conditions.length > 0 &&
      `${count(conditions.length, 'condition')} to settle${blocking ? ` (${blocking} blocking)` : ''}.`,
    `The plan ${review.cdc ? 'copies and streams' : 'copies'} ${count(replicated.length, 'table')} with ${count(columns, 'column')}.`,
    held > 0 && `It holds back ${count(held, 'table')}, which source.sql lists.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function effectItems({ review }: Deployment): SummaryItem[] {
  return review.effects.map((effect) => ({
    code: effect.query,
    text: [effect.message, effect.fix, `Affected (${effectExtent(effect)}):`].filter(Boolean).join(' '),
    names: effect.places.map(placeName),
    more: Math.max(0, (effect.columns || effect.tables) - effect.places.length),
  }));
}

function sensitiveItems({ review, replicated }: Deployment): SummaryItem[] {
  const keys = new Set(replicated.map(({ whole }) => keyOf(whole)));
  const isReplicated = ({ schema, table }: Place): boolean => keys.has(tableKey(schema, table));
  return SENSITIVE_KINDS.flatMap((kind) => {
    const columns = review.sensitive.filter((column) => column.kind === kind && isReplicated(column)).map(placeName);
    const text = `By their names, ${count(columns.length, 'replicated column')}. Leave out those that you don’t need:`;
    return columns.length
      ? { lead: `${SENSITIVE_NAMES[kind]}.`, text, ...named(columns, kind === 'credentials' ? 10 : 3) }
      : [];
  });
}

function choiceItems({ review: { choices } }: Deployment): SummaryItem[] {
  const settings = Object.entries(choices.settings).map(([name, value]) => `${name}=${value}`);
  const lists: [string, string[]][] = [
    ['Settings:', settings],
    ['Left out:', choices.leftOut.map(placeName)],
    ['Columns with settings of their own:', choices.overrides.map(placeName)],
  ];
  return [
    ...lists.filter(([, names]) => names.length).map(([text, names]) => ({ text, ...named(names, 6) })),
    ...(choices.followsDocs ? [{ text: 'Verdicts follow the tool’s docs, and not its code.' }] : []),
  ];
}

function acceptedItems({ review: { choices, causes }, problems }: Deployment): SummaryItem[] {
  const item = (title: string, reason: string, names: readonly string[]): SummaryItem => ({
    lead: `${title}.`,
    text: `${reason ? `“${shortened(reason, 200)}”` : 'No reason was given.'} In:`,
    ...named(names, 2),
  });
  return [
    ...choices.accepted.map(({ cause, reason, places }) =>
      item(causes.find(({ id }) => id === cause)?.title ?? cause, reason, places.map(placeName)),
    ),
    ...markAccepted(problems, choices).flatMap((problem) =>
      problem.accepted === undefined
        ? []
        : item('Input that could not be read', problem.accepted, [problemPlace(problem)]),
    ),
    ...choices.acceptedChanges.map((change) => item(`A change: ${change.change}`, change.reason, [placeName(change)])),
  ];
}

function notAssessedItems({ review: { audit, causes, summary } }: Deployment): SummaryItem[] {
  const rare = causes.filter(({ tier, openCount }) => tier !== 'decide' && openCount).length;
  const rows = audit?.notes[0] ?? 'No audit was run, so we don’t know which findings affect your rows.';
  const { unknown } = summary.verdicts;
  return [
    rows,
    unknown > 0 && `We don’t know what becomes of ${count(unknown, 'column')}.`,
    rare > 0 && `The review has ${count(rare, 'more finding')}, which need rare values or lose nothing.`,
    'We did not see your servers. Load, lag, cost, network access and later schema changes were not assessed.',
  ].flatMap((text) => (text ? { text } : []));
}

/** At most so many characters, with an ellipsis where it was cut. */
export function shortened(text: string, most: number): string {
  const characters = [...text.slice(0, most * 2 + 1)];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text;
}

/** `steps` say what to do with each file. */
export function summaryOf(
  deployment: Deployment,
  conditions: readonly Condition[],
  steps: readonly SummaryItem[],
): PlanSummary {
  const { route, status, notes } = deployment.review;
  const sections: SummarySection[] = [
    { title: 'Conditions', numbered: true, items: conditions.map(conditionItem) },
    { title: 'Steps', numbered: true, whole: true, items: steps },
    { title: 'Effects on queries', items: effectItems(deployment) },
    { title: 'Credentials and personal data', whole: true, items: sensitiveItems(deployment) },
    { title: 'Your choices', items: choiceItems(deployment) },
    { title: 'Accepted', items: acceptedItems(deployment) },
    { title: 'True of every table', items: notes.map(({ message }) => ({ text: message })) },
    { title: 'Not assessed', whole: true, items: notAssessedItems(deployment) },
  ];
  return {
    title: `Plan: ${routeName(route)}`,
    readiness: readinessOf(conditions),
    opening: openingOf(deployment, conditions),
    status: statusText(status),
    sections: sections.filter(({ items }) => items.length),
  };
}
