import { destinationOf } from '../../destinations/registry';
import { count } from '../../text';
import { aboutTool } from '../../tools/registry';
import { settingsText } from '../exports/report-notes';
import type { ComparedRoute } from './model';

// Which routes suit a schema, and why.

export type Unranked = Omit<ComparedRoute, 'fit' | 'caveats' | 'rank'>;

const MOST_UNKNOWN = 0.1;
const MOST_ASSUMED = 0.5;

function isLittleKnown({ best: { evidence, summary } }: Unranked): boolean {
  return evidence.unknown > summary.columns * MOST_UNKNOWN || evidence.assumed > summary.columns * MOST_ASSUMED;
}

/** A user's own recording has no vendor whose status we could know. */
const hasDoubtfulStatus = ({ status, route }: Unranked): boolean => status.state !== 'maintained' && !route.recording;

const YEARS_UNTIL_STALE = 2;

/** The year of the oldest code or docs that our answers rest on, if that is long before the route's status. */
function staleYear({ status: { knownFrom, date } }: Unranked): number | undefined {
  const year = Math.min(...[...knownFrom.matchAll(/\b20\d\d\b/g)].map(Number));
  return year <= Number.parseInt(date, 10) - YEARS_UNTIL_STALE ? year : undefined;
}

/** The harm for each column where today's product may differ from what we know of it. A known loss weighs 1. */
const DOUBT = 0.1;

function doubtOf(compared: Unranked): number {
  return hasDoubtfulStatus(compared) || staleYear(compared) ? compared.summary.columns * DOUBT : 0;
}

/** What speaks against a route besides its findings. Each completes "It …". */
function caveatsOf(compared: Unranked, wantsCdc: boolean): string[] {
  const { status, cdc, best } = compared;
  const { unknown, assumed, docs } = best.evidence;
  return [
    status.state === 'deprecated' && 'is deprecated',
    status.state !== 'deprecated' && hasDoubtfulStatus(compared) && 'has an uncertain status',
    staleYear(compared) !== undefined && `is known partly from a version of ${staleYear(compared)}`,
    wantsCdc && !cdc && 'does no CDC',
    unknown > 0 && `has ${count(unknown, 'column')} with an unknown result`,
    assumed > 0 && `has ${count(assumed, 'column')} whose result is assumed`,
    docs > best.summary.columns / 2 && 'is known only from its docs',
    wantsCdc && best.deletes.includes('unknown') && 'handles deletes in a way that we don’t know',
    wantsCdc && best.deletes.includes('not replicated') && 'does not replicate deletes',
  ].filter((caveat) => caveat !== false);
}

function fitOf(compared: Unranked, caveats: readonly string[]): ComparedRoute['fit'] {
  if (compared.status.state === 'deprecated') return 'deprecated';
  if (isLittleKnown(compared)) return 'unknown';
  return caveats.length || compared.best.problems.length ? 'conditions' : 'good';
}

const FIT_ORDER = ['good', 'conditions', 'unknown', 'deprecated'];

/** Keeps the order of the routes, and gives each its rank: by fit, then CDC, then harm. */
export function rankRoutes(routes: readonly (readonly [Unranked, harm: number])[], wantsCdc: boolean): ComparedRoute[] {
  const judged = routes.map(([compared, harm]) => {
    const caveats = caveatsOf(compared, wantsCdc);
    return { compared, harm: harm + doubtOf(compared), caveats, fit: fitOf(compared, caveats) };
  });
  const order = judged.toSorted(
    (a, b) =>
      FIT_ORDER.indexOf(a.fit) - FIT_ORDER.indexOf(b.fit) ||
      (wantsCdc ? Number(b.compared.cdc) - Number(a.compared.cdc) : 0) ||
      a.harm - b.harm,
  );
  return judged.map((own) => ({ ...own.compared, fit: own.fit, caveats: own.caveats, rank: order.indexOf(own) + 1 }));
}

export function byRank(routes: readonly ComparedRoute[]): ComparedRoute[] {
  return routes.toSorted((a, b) => a.rank - b.rank);
}

/** Names a route by the end in which the compared routes differ: its tool, its destination, or both. */
export function shortNames(routes: readonly ComparedRoute[]): (route: ComparedRoute) => string {
  if (routes.every(({ route }) => route.to === routes[0]?.route.to)) return ({ route }) => aboutTool(route.tool).name;
  if (routes.every(({ route }) => route.tool === routes[0]?.route.tool))
    return ({ route }) => destinationOf(route.to).name;
  return ({ name }) => name;
}

const andList = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);

/** "does no CDC and stores 58 columns of numbers or dates as text" */
function drawbacks({ caveats, best }: ComparedRoute): string {
  const { summary, numbersAsText, largeValueTables, problems } = best;
  const { lossy, fails } = summary.verdicts;
  const harms = [
    summary.refusedTables > 0 && `refuses ${count(summary.refusedTables, 'table')}`,
    fails > 0 && `can fail on ${count(fails, 'column')}`,
    lossy > 0 && `can lose values in ${count(lossy, 'column')}`,
    largeValueTables > 0 && `can erase large values in ${count(largeValueTables, 'table')}`,
    numbersAsText > 0 && `stores ${count(numbersAsText, 'number or date column')} as text`,
  ].filter((harm) => harm !== false);
  if (problems.length && !harms.length) harms.push(`has ${count(problems.length, 'finding')} to settle`);
  return andList([...harms, ...caveats]);
}

function withSettings({ best: { settings } }: ComparedRoute): string {
  return Object.keys(settings).length ? `with ${settingsText(settings)}` : 'with its defaults';
}

function firstChoice(first: ComparedRoute, name: string, alone: boolean): string {
  if (first.fit === 'good')
    return `${name} suits this schema ${withSettings(first)}: we know of nothing that everyday values lose.`;
  return `${name} ${alone ? 'is the only one that we can suggest' : 'suits this schema best'}, ${withSettings(first)}, though it ${drawbacks(first)}.`;
}

function runnersUp(
  first: ComparedRoute,
  others: readonly ComparedRoute[],
  nameOf: (route: ComparedRoute) => string,
): string | undefined {
  const good = others.filter(({ fit }) => fit === 'good');
  if (good.length) return `${andList(good.map(nameOf))} would do too.`;
  const [second] = others;
  const batch = first.cdc && second?.cdc ? others.find(({ cdc }) => !cdc) : undefined;
  const inBatches = batch ? `; the best batch tool is ${nameOf(batch)}, which ${drawbacks(batch)}` : '';
  return second && `Next is ${nameOf(second)}, which ${drawbacks(second)}${inBatches}.`;
}

function notSuggested(routes: readonly ComparedRoute[], nameOf: (route: ComparedRoute) => string): string | undefined {
  const namesOf = (wanted: ComparedRoute['fit']): string[] => routes.filter(({ fit }) => fit === wanted).map(nameOf);
  const [unknown, deprecated] = [namesOf('unknown'), namesOf('deprecated')];
  const clauses = [
    unknown.length > 0 && `We know too little of ${andList(unknown)} to judge`,
    deprecated.length > 0 && `${andList(deprecated)} ${deprecated.length > 1 ? 'are' : 'is'} deprecated here`,
  ].filter(Boolean);
  return clauses.length ? `${clauses.join(', and ')}.` : undefined;
}

/** Up to three sentences on which routes suit the schema. */
export function adviceOn(routes: readonly ComparedRoute[]): string[] {
  if (!routes[0]?.summary.columns) return ['No column is replicated, so there is nothing to compare.'];
  const nameOf = shortNames(routes);
  const [first, ...others] = byRank(routes).filter(({ fit }) => fit === 'good' || fit === 'conditions');
  return [
    first ? firstChoice(first, nameOf(first), !others.length) : 'We cannot suggest any of these for this schema.',
    first && runnersUp(first, others, nameOf),
    notSuggested(routes, nameOf),
  ].filter((sentence) => sentence !== undefined);
}
