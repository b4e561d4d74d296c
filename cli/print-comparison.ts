import { type ComparedRoute, type Comparison, nameList, type RouteDifference, settingsText } from '../lib/review';
import { byRank, shortNames } from '../lib/review/compare/advice';
import type { RouteResult } from '../lib/review/compare/model';
import {
  deletesText,
  evidenceText,
  FIT_NAMES,
  modeText,
  refusedNames,
  resultsOf,
  schemaChangesText,
} from '../lib/review/compare/wording';
import { VERDICTS } from '../lib/rules/verdict';
import { count } from '../lib/text';
import { statusLabel } from '../lib/tools/about';
import { placeList } from './print-review';
import { aligned, lines } from './terminal';

const DIFFERENCES_SHOWN = 6;
const NAMES_SHOWN = 8;

const COUNTED = [...VERDICTS, 'refused tables', 'decisions'];

function countsOf({ summary }: RouteResult): number[] {
  return [...VERDICTS.map((verdict) => summary.verdicts[verdict]), summary.refusedTables, summary.decisions];
}

/** A row for each route. The first counts are those of the settings that were given. */
export const COMPARISON_HEADER = [
  ...['route', ...COUNTED, 'status', 'rank', 'fit', 'loads', 'numbers as text', 'deletes', 'schema changes'],
  ...['evidence', 'refused by name', 'settings', 'with defaults', 'best settings', 'with best settings'],
];

function countsText(result: RouteResult): string {
  const counts = countsOf(result);
  return COUNTED.flatMap((name, at) => (counts[at] ? `${name}: ${counts[at]}` : [])).join(', ');
}

export function comparisonRows({ routes }: Comparison): (string | number)[][] {
  return routes.map((own) => [
    ...[own.name, ...countsOf(own), statusLabel(own.status), own.rank, FIT_NAMES[own.fit], modeText(own)],
    ...[own.numbersAsText, deletesText(own), schemaChangesText(own.schemaChanges), evidenceText(own)],
    ...[nameList(refusedNames(own), NAMES_SHOWN), settingsText(own.settings), countsText(own.defaults)],
    ...[settingsText(own.best.settings), countsText(own.best)],
  ]);
}

function countRows(compared: ComparedRoute): string[][] {
  return resultsOf(compared).map((result, at, all) => [
    at ? '' : compared.name,
    result.label,
    ...[...countsOf(result), result.numbersAsText].map(String),
    at === all.length - 1 ? FIT_NAMES[compared.fit] : '',
  ]);
}

/** Routes that give the same text share a line. */
function sharedLines(texts: readonly (readonly [name: string, text: string])[]): string[] {
  const names = new Map<string, string[]>();
  for (const [name, text] of texts) if (text) names.set(text, [...(names.get(text) ?? []), name]);
  return [...names].map(([text, own]) => `  ${own.join(', ')}: ${text}`);
}

function differenceText({ sourceType, places, cells }: RouteDifference, names: readonly string[]): string {
  const texts = cells.map(({ type, verdict, reasons }, at) => {
    const why = reasons.length ? ` (${reasons.join('; ')})` : '';
    return [names[at] ?? '', `${type ?? 'no type'}, ${verdict}${why}`] as const;
  });
  return lines('', `${sourceType}: ${placeList(places)}`, ...sharedLines(texts));
}

/** One of each set of differences that have the same verdicts for the same reasons, such as varchars of any length. */
function distinct(differences: readonly RouteDifference[]): RouteDifference[] {
  const keys = differences.map(({ cells }) => JSON.stringify(cells.map(({ verdict, reasons }) => [verdict, reasons])));
  return differences.filter((_, at) => keys.indexOf(keys[at] ?? '') === at);
}

export function* comparisonText(comparison: Comparison, notes: readonly string[], full = false): Generator<string> {
  const { advice, routes, partings, alike } = comparison;
  const ranked = byRank(routes);
  const nameOf = shortNames(routes);
  const section = (title: string, textOf: (route: ComparedRoute) => string): string => {
    const own = sharedLines(ranked.map((route) => [nameOf(route), textOf(route)]));
    return own.length ? lines('', title, ...own) : '';
  };
  yield lines(...advice, '', ...notes, notes.length > 0 && '');
  yield* aligned([['route', 'settings', ...COUNTED, 'numbers as text', 'fit'], ...ranked.flatMap(countRows)]);
  yield section('Best settings for this schema', ({ best }) => settingsText(best.settings));
  yield section('Refused tables', ({ best }) => nameList(refusedNames(best), full ? Infinity : NAMES_SHOWN));
  yield lines('');
  yield* aligned([
    ['', 'status', 'loads', 'deletes', 'how we know'],
    ...ranked.map((own) => [
      nameOf(own),
      statusLabel(own.status),
      modeText(own),
      deletesText(own.best),
      `${evidenceText(own.best)}; ${own.status.knownFrom}`,
    ]),
  ]);
  yield section('When a column changes in the source', ({ best }) => schemaChangesText(best.schemaChanges));
  yield lines('', `They agree on ${count(alike, 'column')}${partings.length ? ' and differ on these:' : '.'}`);
  const shown = full ? partings : distinct(partings).slice(0, DIFFERENCES_SHOWN);
  for (const difference of shown) yield differenceText(difference, routes.map(nameOf));
  const rest = full ? [] : partings.filter((difference) => !shown.includes(difference));
  const types = [...new Set(rest.map(({ sourceType }) => sourceType))];
  if (rest.length)
    yield lines(
      '',
      `They also differ on ${types.slice(0, NAMES_SHOWN).join(', ')}${types.length > NAMES_SHOWN ? ' and more' : ''}: list those with --full.`,
    );
}
