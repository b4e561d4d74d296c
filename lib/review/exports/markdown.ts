import { routeName } from '../../answers/routes';
import type { Problem } from '../../model/catalog';
import type { Evidence } from '../../rules/cause';
import { count } from '../../text';
import { statusText } from '../../tools/about';
import { placeName } from '../choices';
import type { Review, ReviewCause, ReviewedColumn, Tier } from '../model';
import { placesOf } from '../places';
import { effectText } from '../priorities/query-effects';
import { RECOMMENDATION_HEADING, recommendation } from '../priorities/recommendation';
import { SENSITIVE_NAMES, sensitiveByKind } from '../priorities/sensitive';
import { openProblems, problemText } from '../unread';
import {
  auditText,
  countText,
  EFFECTS_HEADING,
  exampleText,
  nothingToDecide,
  placesText,
  summaryText,
  TIER_NAMES,
} from '../wording';
import { markdownBlock, markdownCode, markdownList, markdownTable, markdownText } from './escape';
import { decisionNotes, nameList } from './report-notes';

// A pull request's comment ends at 65,536 characters, so long lists are cut. The JSON report has them whole.
const MOST = { places: 30, edgePlaces: 8, statements: 30, columns: 300, problems: 20 };

/** `summary` is ours, and has no markup. */
const folded = (summary: string, blocks: readonly string[]): string =>
  `<details>\n<summary>${summary}</summary>\n\n${blocks.join('\n\n')}\n\n</details>`;

const more = (all: number, shown: number): string[] =>
  all > shown ? [`And ${count(all - shown, 'more', 'more')}: the JSON report lists them all.`] : [];

const evidenceLink = ({ label, url }: Evidence): string =>
  url ? `[${markdownText(label)}](${url})` : markdownText(label);

function overview(causes: readonly ReviewCause[], { audited }: Review): string {
  const rows = causes.map((cause) => [
    `${cause.verdict}${cause.reach === 'edge' ? ' (rare values)' : ''}`,
    markdownText(cause.title) + (cause.unconfirmed ? ' (unconfirmed)' : ''),
    placesText(cause) +
      (cause.openCount && cause.openCount < cause.placeCount ? `, ${cause.openCount} not accepted` : ''),
    cause.examples.map((example) => markdownCode(exampleText(example))).join(', '),
    ...(audited ? [auditText(cause)] : []),
    markdownText(cause.fix.text),
  ]);
  return markdownTable(['Verdict', 'Cause', 'Where', 'Example', ...(audited ? ['Rows'] : []), 'Fix'], rows, String);
}

function detail(cause: ReviewCause, { audited }: Review): string[] {
  const { title, id, fix, evidence, unconfirmed, statements, tier } = cause;
  const places = placesOf(cause);
  const most = tier === 'edge' && cause.openCount ? MOST.edgePlaces : MOST.places;
  const varies = cause.groups.some(({ message }) => message !== cause.message);
  const accepted = cause.openCount < cause.placeCount;
  const rows = places
    .slice(0, most)
    .map((place) => [
      markdownCode(placeName(place)),
      ...(cause.onColumns ? [markdownCode(place.sourceType ?? '')] : []),
      ...(varies ? [markdownText(place.message)] : []),
      ...(audited ? [countText(place.count)] : []),
      ...(accepted ? [place.accepted === undefined ? 'no' : markdownText(place.accepted || 'yes')] : []),
    ]);
  const header = [
    ...(cause.onColumns ? ['Column', 'Type'] : ['Table']),
    ...[varies && 'What happens', audited && 'Rows', accepted && 'Accepted'].filter((name) => typeof name === 'string'),
  ];
  const texts = [!varies && cause.message, unconfirmed && `Unconfirmed: ${unconfirmed}`, `Fix: ${fix.text}`];
  return [
    `#### ${markdownText(title)} (${markdownCode(id)})`,
    `${markdownText([...texts, fix.cost && `Cost: ${fix.cost}`].filter(Boolean).join(' '))} Evidence: ${evidenceLink(evidence)}.`,
    markdownTable(header, rows, String),
    ...more(places.length, most),
    ...(statements.length ? [markdownBlock(statements.slice(0, MOST.statements).join('\n'), 'sql')] : []),
    ...more(statements.length, MOST.statements),
  ];
}

function columnRow(column: ReviewedColumn): string[] {
  const { answer, type } = column;
  const point = answer.disagreements.find((each) => each.about === 'type');
  const spell = (own: string | null): string => (own === null ? 'none' : markdownCode(own));
  const arrives = point ? `its code: ${spell(point.source)}, its docs: ${spell(point.page)}` : spell(type);
  return [markdownCode(placeName(column)), markdownCode(answer.sourceType), arrives, answer.verdict];
}

function unreadBlocks(open: readonly Problem[]): string[] {
  if (!open.length) return [];
  return [
    `**The review is incomplete: ${count(open.length, 'part')} of the input could not be read.**`,
    markdownList([...new Set(open.slice(0, MOST.problems).map(problemText))]),
    ...more(open.length, MOST.problems),
  ];
}

function effectBlocks({ effects }: Review): string[] {
  const items = effects.map((effect) => `- ${effectText(effect, markdownCode, markdownText)}`);
  return items.length ? [`### ${EFFECTS_HEADING}`, items.join('\n')] : [];
}

function sensitiveBlocks({ sensitive }: Review): string[] {
  return sensitiveByKind(sensitive).map(([kind, columns]) => {
    const names = nameList(
      columns.map((column) => markdownCode(placeName(column))),
      MOST.places,
    );
    return `**${SENSITIVE_NAMES[kind]}:** ${names}. Leave them out with \`--leave-out-likely ${kind}\`.`;
  });
}

/** For a pull request: what needs a decision first, and the rest folded. */
export function reviewMarkdown(review: Review, problems: readonly Problem[] = []): string {
  const { route, status, causes, notes, choices } = review;
  const open = (tier: Tier): ReviewCause[] => causes.filter((cause) => cause.tier === tier && cause.openCount);
  const details = (own: readonly ReviewCause[]): string[] => own.flatMap((cause) => detail(cause, review));
  const shown = (tier: Tier): string[] =>
    open(tier).length ? [`### ${TIER_NAMES[tier]}`, overview(open(tier), review)] : [];
  const hidden = (name: string, own: readonly ReviewCause[]): string[] =>
    own.length ? [folded(`${name} (${own.length})`, [overview(own, review), ...details(own)])] : [];
  const inView = [...open('decide'), ...open('watch')];
  const decided = decisionNotes(choices, problems);
  const unread = openProblems(problems, choices);
  const columns = review.tables.flatMap((table) => table.columns);
  const everyColumn = [
    markdownTable(['Column', 'Type', 'Arrives as', 'Verdict'], columns.slice(0, MOST.columns).map(columnRow), String),
    ...more(columns.length, MOST.columns),
  ];
  const steps = recommendation(review).map((step, at) => `${at + 1}. ${markdownText(step)}`);
  const blocks = [
    `## Schema review: ${markdownText(routeName(route))}`,
    `${markdownText(statusText(status))} Evidence: ${evidenceLink(status.evidence)}.`,
    `${summaryText(review)}${review.cdc ? ' Snapshot and CDC.' : ''}`,
    ...unreadBlocks(unread),
    ...(review.audit ? [markdownText(review.audit.notes.join(' '))] : []),
    ...(review.summary.decisions ? [] : [nothingToDecide(unread)]),
    ...(steps.length ? [`### ${RECOMMENDATION_HEADING}`, steps.join('\n')] : []),
    ...effectBlocks(review),
    ...shown('decide'),
    ...shown('watch'),
    ...sensitiveBlocks(review),
    ...(decided.length ? ['### Decisions that this review rests on', markdownList(decided)] : []),
    ...(notes.length ? ['### On this route', markdownList(notes.map(({ message }) => message))] : []),
    ...(inView.length ? [folded('Places and fixes', details(inView))] : []),
    ...hidden(TIER_NAMES.reshaped, open('reshaped')),
    ...hidden(TIER_NAMES.edge, open('edge')),
    ...hidden(
      'Accepted',
      causes.filter(({ openCount }) => !openCount),
    ),
    ...(columns.length ? [folded('Every column', everyColumn)] : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
