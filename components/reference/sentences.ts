import { routeName } from '../../lib/answers/routes';
import { destinationOf } from '../../lib/destinations/registry';
import { VERDICTS, type Verdict } from '../../lib/rules/verdict';
import { count } from '../../lib/text';
import { aboutTool } from '../../lib/tools/registry';
import type { Route } from '../../lib/tools/tool';
import type { Cell } from './cells';

const AND = new Intl.ListFormat('en-GB');

export const inWords = (items: readonly string[]): string => AND.format(items);

/** At most `most` of the items, with the number of the others. */
export function someOf(items: readonly string[], most = 4): string {
  return inWords(items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items);
}

export const toolName = ({ tool }: Route): string => aboutTool(tool).name;
export const destinationName = ({ to }: Pick<Route, 'to'>): string => destinationOf(to).name;

const OUTCOMES: Readonly<Record<Verdict, string>> = {
  exact: 'arrives unchanged',
  reshaped: 'arrives in another form',
  unknown: 'has an outcome that we don’t know',
  lossy: 'loses data',
  fails: 'is refused',
};

const TYPES_THAT: Readonly<Record<Verdict, string>> = {
  exact: 'unchanged',
  reshaped: 'in another form',
  unknown: 'unknown',
  lossy: 'with a loss of data',
  fails: 'refused',
};

function byVerdict(cells: readonly Cell[], say: (verdict: Verdict, own: readonly Cell[]) => string): string {
  return inWords(
    VERDICTS.flatMap((verdict) => {
      const own = cells.filter((cell) => cell.verdict === verdict);
      return own.length ? [say(verdict, own)] : [];
    }),
  );
}

/** "numeric arrives unchanged on 12 routes and loses data on 20 routes." */
export function typeSentence(name: string, cells: readonly Cell[]): string {
  const outcomes = byVerdict(cells, (verdict, own) => `${OUTCOMES[verdict]} on ${count(own.length, 'route')}`);
  return `With everyday values and default settings, a Postgres ${name} ${outcomes}.`;
}

/** "In ClickHouse it arrives unchanged with Sling, and loses data with PeerDB and Airbyte." */
export function destinationSentence(cells: readonly Cell[]): string {
  const names = (own: readonly Cell[]): string => inWords(own.map(({ route }) => toolName(route)));
  return `It ${byVerdict(cells, (verdict, own) => `${OUTCOMES[verdict]} with ${names(own)}`)}.`;
}

export const harmedTypes = (cells: readonly Cell[]): string[] =>
  cells.filter(({ verdict }) => verdict === 'lossy' || verdict === 'fails').map(({ row }) => row.name);

export function routeSentence(route: Route, cells: readonly Cell[]): string {
  const harmed = harmedTypes(cells);
  const tally = byVerdict(cells, (verdict, own) => `${own.length} ${TYPES_THAT[verdict]}`);
  const worst = harmed.length ? ` Everyday values are lost or refused in ${someOf(harmed)}.` : '';
  return `With default settings, ${routeName(route)} carries ${count(cells.length, 'type')}: ${tally}.${worst}`;
}
