import { routeName } from '../lib/answers/routes';
import type { Problem } from '../lib/model/catalog';
import {
  auditText,
  type Comparison,
  decisionNotes,
  exampleText,
  incompleteNotes,
  nothingToDecide,
  openProblems,
  type Place,
  placeName,
  placesOf,
  placesText,
  type Review,
  type ReviewCause,
  statusLine,
  summaryText,
  TIER_NAMES,
  TIERS,
} from '../lib/review';
import { VERDICTS } from '../lib/rules/verdict';
import { count } from '../lib/text';
import { statusLabel } from '../lib/tools/about';
import { aligned, lines } from './terminal';

const PLACES_SHOWN = 8;
const SQL_LINES_SHOWN = 6;

export function placeList(places: readonly Place[]): string {
  const more = places.length - PLACES_SHOWN;
  return places.slice(0, PLACES_SHOWN).map(placeName).join(', ') + (more > 0 ? ` and ${more} more` : '');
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

/** What needs a decision in full, the rest a line each, then every column unless `brief`. */
export function* reviewText(
  review: Review,
  problems: readonly Problem[],
  { brief, edges }: { readonly brief?: boolean; readonly edges?: boolean },
): Generator<string> {
  const { route, status, causes, notes, tables, summary, choices } = review;
  const unread = openProblems(problems, choices);
  yield lines(
    routeName(route),
    statusLine(status),
    summaryText(review),
    ...incompleteNotes(unread),
    ...(review.audit?.notes ?? []),
    summary.decisions === 0 && nothingToDecide(unread),
  );
  for (const tier of TIERS) {
    const own = causes.filter((cause) => cause.tier === tier && cause.openCount);
    if (!own.length) continue;
    yield lines('', TIER_NAMES[tier]);
    if (tier === 'edge' && !edges)
      yield lines(`  ${count(own.length, 'finding')}: list them with --edges, count their rows with --format audit.`);
    else for (const cause of own) yield tier === 'reshaped' ? lines(headOf(cause)) : causeText(cause);
  }
  const accepted = causes.filter(({ openCount, tier }) => !openCount && (edges || tier !== 'edge'));
  if (accepted.length) yield lines('', 'Accepted', ...accepted.map(headOf));
  const decided = decisionNotes(choices, problems);
  if (decided.length) yield lines('', 'Decisions that this review rests on', ...decided.map((note) => `  ${note}`));
  if (notes.length) yield lines('', 'On this route', ...notes.map(({ message }) => `  ${message}`));
  if (brief) return;
  for (const table of tables) {
    const partitions = table.partitions.length ? `, with ${count(table.partitions.length, 'partition')}` : '';
    yield lines(
      '',
      `${placeName({ schema: table.schema, table: table.name })}${partitions}${table.refused ? ': refused' : ''}`,
    );
    yield* aligned(
      table.columns.map(({ column, notNull, type, answer }) => [
        column,
        `${answer.sourceType}${notNull ? ' not null' : ''}`,
        `→ ${type ?? 'no type'}`,
        answer.verdict,
        answer.disagreements.length
          ? `its docs and its code differ: ${answer.answers.find(({ leads }) => !leads)?.type ?? 'no type'}`
          : '',
      ]),
      '  ',
    );
  }
}

export const COMPARISON_HEADER = ['route', ...VERDICTS, 'refused tables', 'decisions', 'status'];

export function comparisonRows({ routes }: Comparison): (string | number)[][] {
  return routes.map(({ name, summary, status }) => [
    name,
    ...VERDICTS.map((verdict) => summary.verdicts[verdict]),
    summary.refusedTables,
    summary.decisions,
    statusLabel(status),
  ]);
}

export function* comparisonText(comparison: Comparison, notes: readonly string[]): Generator<string> {
  const { routes, partings, alike } = comparison;
  if (notes.length) yield lines(...notes, '');
  yield* aligned([COMPARISON_HEADER, ...comparisonRows(comparison).map((row) => row.map(String))]);
  yield lines('', `They agree on ${count(alike, 'column')}${partings.length ? ' and differ on these:' : '.'}`);
  for (const { sourceType, places, cells } of partings) {
    yield lines('', `${sourceType}: ${placeList(places)}`);
    yield* aligned(
      cells.map(({ type, verdict, reasons }, at) => [
        routes[at]?.name ?? '',
        type ?? 'no type',
        verdict,
        reasons.join('; '),
      ]),
      '  ',
    );
  }
}
