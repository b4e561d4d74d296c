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

const WITH_TOOLS: Readonly<Record<Verdict, string>> = {
  exact: 'It arrives unchanged with',
  reshaped: 'It arrives in another form with',
  unknown: 'We don’t know what happens with',
  lossy: 'It loses data with',
  fails: 'It is refused with',
};

const OUTCOMES: Readonly<Record<Verdict, string>> = {
  exact: 'unchanged',
  reshaped: 'in another form',
  unknown: 'unknown',
  lossy: 'damaged',
  fails: 'refused',
};

function byVerdict(cells: readonly Cell[], say: (verdict: Verdict, own: readonly Cell[]) => string): string[] {
  return VERDICTS.flatMap((verdict) => {
    const own = cells.filter((cell) => cell.verdict === verdict);
    return own.length ? [say(verdict, own)] : [];
  });
}

export function typeSentence(name: string, cells: readonly Cell[]): string {
  const outcomes = inWords(byVerdict(cells, (verdict, own) => `${OUTCOMES[verdict]} on ${own.length}`));
  return `Of ${count(cells.length, 'route')} with default settings, everyday values of a Postgres ${name} are ${outcomes}.`;
}

/** "It arrives unchanged with Sling. It loses data with PeerDB and Airbyte." */
export function destinationSentence(cells: readonly Cell[]): string {
  const names = (own: readonly Cell[]): string => inWords(own.map(({ route }) => toolName(route)));
  return byVerdict(cells, (verdict, own) => `${WITH_TOOLS[verdict]} ${names(own)}.`).join(' ');
}

export const harmedTypes = (cells: readonly Cell[]): string[] =>
  cells.filter(({ verdict }) => verdict === 'lossy' || verdict === 'fails').map(({ row }) => row.name);

export function routeSentence(route: Route, cells: readonly Cell[]): string {
  const harmed = harmedTypes(cells);
  const tally = inWords(byVerdict(cells, (verdict, own) => `${own.length} ${OUTCOMES[verdict]}`));
  const losesNull = cells.filter(({ ofNull }) => ofNull.some(({ verdict }) => verdict === 'lossy')).length;
  return [
    `With default settings, ${routeName(route)} has these outcomes for ${count(cells.length, 'type')}: ${tally}.`,
    harmed.length ? ` Everyday values of ${someOf(harmed)} are damaged or refused.` : '',
    losesNull ? ` NULL is lost in ${count(losesNull, 'type')}.` : '',
  ].join('');
}
