import type { Problem } from '../../model/catalog';
import { count } from '../../text';
import type { Settings } from '../../tools/tool';
import type { AppliedChoices } from '../applied-choices';
import { placeName } from '../choices';
import type { Review } from '../model';
import { patternText } from '../scope-rules';
import { type MarkedProblem, markAccepted, problemPlace } from '../unread';

// What every export says besides its verdicts: which input was not read, and what the user decided.

const MOST_NAMES = 300;
/** An acceptance can cover thousands of columns, and changes none of their verdicts. */
const MOST_ACCEPTED = 8;

/** "a, b and 5 more (the JSON report lists them all)" */
export function nameList(names: readonly string[], most: number): string {
  const rest = names.length - most;
  const more = rest > 0 ? ` and ${count(rest, 'more', 'more')} (the JSON report lists them all)` : '';
  return names.slice(0, most).join(', ') + more;
}

export const settingsText = (settings: Settings): string =>
  Object.entries(settings)
    .map(([name, value]) => `${name}=${value}`)
    .join(', ');

function groupNames<Item>(
  items: readonly Item[],
  labelOf: (item: Item) => string,
  nameOf: (item: Item) => string,
): [label: string, names: string[]][] {
  const groups = new Map<string, string[]>();
  for (const item of items) {
    const label = labelOf(item);
    const names = groups.get(label) ?? [];
    groups.set(label, names);
    names.push(nameOf(item));
  }
  return [...groups];
}

const placesOfProblems = (problems: readonly Problem[]): string =>
  nameList([...new Set(problems.map(problemPlace))], MOST_ACCEPTED);

/** One sentence if some problem is not accepted, and otherwise none. */
export function incompleteNotes(problems: readonly MarkedProblem[]): string[] {
  const open = problems.filter(({ accepted }) => accepted === undefined);
  if (!open.length) return [];
  return [
    `This report is incomplete: ${count(open.length, 'part')} of the input could not be read (${placesOfProblems(open)}).`,
  ];
}

/** The decisions that change verdicts. Each list is cut after `most` names. */
export function setupNotes(choices: AppliedChoices, most = MOST_NAMES): string[] {
  const { settings, followsDocs, snapshotOnly, leftOut, overrides, onlyPatterns = [], leftOutPatterns = [] } = choices;
  const overridden = groupNames(overrides, (override) => settingsText(override.settings), placeName);
  return [
    Object.keys(settings).length > 0 && `Settings: ${settingsText(settings)}.`,
    followsDocs && 'Verdicts follow the tool’s docs, and not its code.',
    snapshotOnly && 'Only the first copy is made, with no CDC.',
    ...(choices.publicationNotes ?? []),
    onlyPatterns.length > 0 && `Replicated by pattern: ${nameList(onlyPatterns.map(patternText), most)}.`,
    leftOutPatterns.length > 0 && `Left out by pattern: ${nameList(leftOutPatterns.map(patternText), most)}.`,
    leftOut.length > 0 && `Left out: ${nameList(leftOut.map(placeName), most)}.`,
    ...overridden.map(([text, names]) => `Override ${text}: ${nameList(names, most)}.`),
  ].filter((note) => note !== false);
}

function acceptanceNotes({ accepted, acceptedChanges }: AppliedChoices, problems: readonly MarkedProblem[]): string[] {
  const changes = groupNames(
    acceptedChanges,
    ({ reason }) => reason,
    (change) => `${placeName(change)} (${change.change})`,
  );
  const unread = groupNames(
    problems.filter((problem) => problem.accepted !== undefined),
    (problem) => problem.accepted ?? '',
    problemPlace,
  );
  const note = (what: string, names: readonly string[], reason: string): string =>
    `Accepted ${what} ${nameList(names, MOST_ACCEPTED)}${reason ? `, with the reason “${reason}”` : ''}.`;
  return [
    ...unread.map(([reason, names]) => note('input that could not be read, at', names, reason)),
    ...accepted.map(({ cause, places, reason }) => note(`${cause} in`, places.map(placeName), reason)),
    ...changes.map(([reason, names]) => note('the changes to', names, reason)),
  ];
}

/** Every decision, as plain sentences. */
export function decisionNotes(choices: AppliedChoices, problems: readonly Problem[]): string[] {
  return [...setupNotes(choices), ...acceptanceNotes(choices, markAccepted(problems, choices))];
}

/** The warning about unread input, how much of the audit ran, then every decision. */
export function reportNotes(
  { choices, audit }: Pick<Review, 'choices' | 'audit'>,
  problems: readonly Problem[] = [],
): string[] {
  return [
    ...incompleteNotes(markAccepted(problems, choices)),
    ...(audit?.notes ?? []),
    ...decisionNotes(choices, problems),
  ];
}
