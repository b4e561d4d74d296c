import { routeName } from '../answers/routes';
import type { Problem } from '../model/catalog';
import { count } from '../text';
import { placeName } from './choices';
import { markdownBlock, markdownCode, markdownTable, markdownText } from './escape';
import type { Review, ReviewCause, ReviewedColumn, Tier } from './model';
import { placesOf } from './places';
import { auditText, countText, exampleText, placesText, summaryText, TIER_NAMES } from './wording';

// A pull request's comment ends at 65,536 characters, so long lists are cut. CSV and JSON have them whole.
const MOST = { places: 30, edgePlaces: 8, statements: 30, columns: 300, problems: 20 };

/** `summary` is ours, and has no markup. */
const folded = (summary: string, blocks: readonly string[]): string =>
  `<details>\n<summary>${summary}</summary>\n\n${blocks.join('\n\n')}\n\n</details>`;

const more = (all: number, shown: number): string[] =>
  all > shown ? [`And ${count(all - shown, 'more', 'more')}: the CSV and JSON reports list them all.`] : [];

function overview(causes: readonly ReviewCause[], { audited }: Review): string {
  const rows = causes.map((cause) => [
    `${cause.verdict}${cause.reach === 'edge' ? ' (edge)' : ''}`,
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
  const source = evidence.url ? `[${markdownText(evidence.label)}](${evidence.url})` : markdownText(evidence.label);
  const texts = [!varies && cause.message, unconfirmed && `Unconfirmed: ${unconfirmed}`, `Fix: ${fix.text}`];
  return [
    `#### ${markdownText(title)} (${markdownCode(id)})`,
    `${markdownText([...texts, fix.cost && `Cost: ${fix.cost}`].filter(Boolean).join(' '))} Source: ${source}.`,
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
  const arrives = point ? `source: ${spell(point.source)}, page: ${spell(point.page)}` : spell(type);
  return [markdownCode(placeName(column)), markdownCode(answer.sourceType), arrives, answer.verdict];
}

function unread(problems: readonly Problem[]): string[] {
  const lines = problems
    .slice(0, MOST.problems)
    .map(({ file, line, message }) => `- ${markdownText(`${file}:${line}: ${message}`)}`);
  const warning = `**The review is incomplete: ${count(problems.length, 'part')} of the input could not be read.**`;
  return problems.length ? [warning, lines.join('\n')] : [];
}

/** For a pull request: what needs a decision first, and the rest folded. */
export function reviewMarkdown(review: Review, problems: readonly Problem[] = []): string {
  const { route, causes, notes, summary } = review;
  const open = (tier: Tier): ReviewCause[] => causes.filter((cause) => cause.tier === tier && cause.openCount);
  const details = (own: readonly ReviewCause[]): string[] => own.flatMap((cause) => detail(cause, review));
  const shown = (tier: Tier): string[] =>
    open(tier).length ? [`### ${TIER_NAMES[tier]}`, overview(open(tier), review)] : [];
  const hidden = (name: string, own: readonly ReviewCause[]): string[] =>
    own.length ? [folded(`${name} (${own.length})`, [overview(own, review), ...details(own)])] : [];
  const inView = [...open('decide'), ...open('watch')];
  const settings = Object.entries(route.settings).map(([name, value]) => markdownCode(`${name}=${value}`));
  const columns = review.tables.flatMap((table) => table.columns);
  const everyColumn = [
    markdownTable(['Column', 'Type', 'Arrives as', 'Verdict'], columns.slice(0, MOST.columns).map(columnRow), String),
    ...more(columns.length, MOST.columns),
  ];
  const blocks = [
    `## Schema review: ${markdownText(routeName(route))}`,
    `${summaryText(review)}${review.cdc ? ' Snapshot and CDC.' : ''}${settings.length ? ` Settings: ${settings.join(', ')}.` : ''}`,
    ...unread(problems),
    ...(summary.decisions ? shown('decide') : ['Nothing needs a decision.']),
    ...shown('watch'),
    ...(notes.length ? ['### On this route', notes.map(({ message }) => `- ${markdownText(message)}`).join('\n')] : []),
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
