import { routeName } from '../lib/answers/routes';
import type { Problem } from '../lib/model/catalog';
import {
  auditText,
  decisionNotes,
  EFFECTS_HEADING,
  effectText,
  exampleText,
  incompleteNotes,
  nothingToDecide,
  openProblems,
  type Place,
  placeName,
  placesOf,
  placesText,
  RECOMMENDATION_HEADING,
  type Review,
  type ReviewCause,
  type ReviewedColumn,
  recommendation,
  SENSITIVE_NAMES,
  sensitiveByKind,
  statusLine,
  summaryText,
  TIER_NAMES,
  TIERS,
} from '../lib/review';
import { severity } from '../lib/rules/verdict';
import { count } from '../lib/text';
import { aligned, lines } from './terminal';

const PLACES_SHOWN = 8;
const SQL_LINES_SHOWN = 4;
const EFFECTS_SHOWN = 6;
const NAMES_IN_NOTES = 12;
/** A schema with more columns has them listed by type, except in the long form. */
const COLUMNS_LISTED = 100;
const TYPES_SHOWN = 15;

export function placeList(places: readonly Place[], most = PLACES_SHOWN): string {
  const more = places.length - most;
  return places.slice(0, most).map(placeName).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function headOf(cause: ReviewCause): string {
  const { verdict, title, placeCount, openCount, audit, notAudited, id } = cause;
  const accepted = openCount === 0 ? ', accepted' : openCount < placeCount ? `, ${openCount} not accepted` : '';
  return `  ${verdict}: ${title} (${placesText(cause)}${accepted}${audit || notAudited ? `; ${auditText(cause)}` : ''}) [${id}]`;
}

function causeText(cause: ReviewCause): string {
  const { message, examples, fix, statements, unconfirmed } = cause;
  const open = placesOf(cause).filter(({ accepted }) => accepted === undefined);
  const sql = statements.flatMap((statement) => statement.split('\n'));
  const more = sql.length - SQL_LINES_SHOWN;
  return lines(
    headOf(cause),
    `    ${message}`,
    ...examples.map((example) => `    ${exampleText(example)}`),
    unconfirmed && `    Unconfirmed: ${unconfirmed}`,
    `    In: ${placeList(open)}${open.length > PLACES_SHOWN ? ' (--format csv lists them all)' : ''}`,
    `    Fix: ${fix.text}${fix.cost ? ` ${fix.cost}` : ''}`,
    fix.setting && `    Try it: --set ${fix.setting.name}=${fix.setting.value}`,
    ...sql.slice(0, SQL_LINES_SHOWN).map((line) => `      ${line}`),
    more > 0 && `      and ${count(more, 'more line')}: see this finding’s "statements" in --format json`,
  );
}

function effectsText({ effects }: Review, full: boolean): string {
  if (!effects.length) return '';
  const shown = full ? effects : effects.slice(0, EFFECTS_SHOWN);
  const rest = effects.slice(shown.length).map(({ query }) => `\`${query}\``);
  return lines(
    '',
    EFFECTS_HEADING,
    ...shown.map((effect) => `  ${effectText(effect)}`),
    rest.length > 0 && `  Also affected: ${rest.join(', ')}. See how with --full.`,
  );
}

function* findingsText({ causes }: Review, { full, edges }: ReviewTextOptions): Generator<string> {
  for (const tier of TIERS) {
    const own = causes.filter((cause) => cause.tier === tier && cause.openCount);
    if (!own.length) continue;
    yield lines('', TIER_NAMES[tier]);
    if (tier === 'edge' && !edges && !full)
      yield lines(`  ${count(own.length, 'finding')}: list them with --edges, count their rows with --format audit.`);
    else for (const cause of own) yield tier === 'reshaped' && !full ? lines(headOf(cause)) : causeText(cause);
  }
  const accepted = causes.filter(({ openCount, tier }) => !openCount && (edges || full || tier !== 'edge'));
  if (accepted.length) yield lines('', 'Accepted', ...accepted.map(headOf));
}

function sensitiveText({ sensitive }: Review, full: boolean): string[] {
  return sensitiveByKind(sensitive).map(([kind, columns]) => {
    const keys = columns.filter(({ inKey }) => inKey);
    return lines(
      '',
      `${SENSITIVE_NAMES[kind]}, by their names`,
      `  ${placeList(columns, full ? Infinity : NAMES_IN_NOTES)}`,
      keys.length < columns.length && `  Leave them out: --leave-out-likely ${kind}`,
      keys.length > 0 && `  These are part of a key, and must stay: ${placeList(keys)}`,
    );
  });
}

function typeCells({ notNull, type, answer }: ReviewedColumn): string[] {
  return [
    `${answer.sourceType}${notNull ? ' not null' : ''}`,
    `→ ${type ?? 'no type'}`,
    answer.verdict,
    answer.disagreements.length
      ? `its docs and its code differ: ${answer.answers.find(({ leads }) => !leads)?.type ?? 'no type'}`
      : '',
  ];
}

function* columnsByTable({ tables }: Review): Generator<string> {
  for (const { schema, name, partitions, refused, columns } of tables) {
    const parts = partitions.length ? `, with ${count(partitions.length, 'partition')}` : '';
    yield lines('', `${placeName({ schema, table: name })}${parts}${refused ? ': refused' : ''}`);
    yield* aligned(
      columns.map((column) => [column.column, ...typeCells(column)]),
      '  ',
    );
  }
}

/** Columns that are alike share a line. The worst come first, then the commonest. */
function* columnsByType({ tables }: Review): Generator<string> {
  const groups = new Map<string, { first: ReviewedColumn; size: number }>();
  for (const column of tables.flatMap(({ columns }) => columns)) {
    const key = typeCells(column).join();
    const group = groups.get(key) ?? { first: column, size: 0 };
    groups.set(key, group);
    group.size++;
  }
  const all = [...groups.values()].sort(
    (a, b) => severity(b.first.answer.verdict) - severity(a.first.answer.verdict) || b.size - a.size,
  );
  const rest = all.slice(TYPES_SHOWN);
  const restSize = rest.reduce((sum, { size }) => sum + size, 0);
  const restVerdicts = [...new Set(rest.map(({ first }) => first.answer.verdict))].join(' or ');
  yield lines('', 'Columns by type (--full lists every column)');
  yield* aligned(
    all.slice(0, TYPES_SHOWN).map(({ first, size }) => [count(size, 'column'), ...typeCells(first)]),
    '  ',
  );
  if (rest.length) yield lines(`  ${count(restSize, 'column')} of other types: ${restVerdicts}`);
}

interface ReviewTextOptions {
  /** No columns. */
  readonly brief?: boolean;
  /** Every effect, finding and column. */
  readonly full?: boolean;
  readonly edges?: boolean;
}

/** Where to start and what breaks, then the findings, the decisions so far, and the columns. */
export function* reviewText(
  review: Review,
  problems: readonly Problem[],
  options: ReviewTextOptions,
): Generator<string> {
  const { route, status, notes, summary, choices } = review;
  const { brief, full = false } = options;
  const unread = openProblems(problems, choices);
  yield lines(
    routeName(route),
    statusLine(status),
    summaryText(review),
    ...incompleteNotes(unread),
    ...(review.audit?.notes ?? []),
    summary.decisions === 0 && nothingToDecide(unread),
  );
  const steps = recommendation(review).map((step, at) => `  ${at + 1}. ${step}`);
  if (steps.length) yield lines('', RECOMMENDATION_HEADING, ...steps);
  yield effectsText(review, full);
  yield* findingsText(review, options);
  yield* sensitiveText(review, full);
  const decided = decisionNotes(choices, problems);
  if (decided.length) yield lines('', 'Decisions that this review rests on', ...decided.map((note) => `  ${note}`));
  if (notes.length) yield lines('', 'On this route', ...notes.map(({ message }) => `  ${message}`));
  if (!brief) yield* full || summary.columns <= COLUMNS_LISTED ? columnsByTable(review) : columnsByType(review);
}
