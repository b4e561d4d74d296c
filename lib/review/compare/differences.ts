import { sameType } from '../../answers/disagreement';
import { leadingFindings, type TypeAnswer } from '../../answers/type-answer';
import { severity, type Verdict, worst } from '../../rules/verdict';
import type { Route } from '../../tools/tool';
import type { Place } from '../choices';
import type { Review, ReviewedColumn } from '../model';

export interface ComparedCell {
  readonly type: string | null;
  readonly verdict: Verdict;
  /** The titles of its ordinary findings. */
  readonly reasons: readonly string[];
}

/** A group of columns on which the routes differ, all in the same way. */
export interface RouteDifference {
  readonly sourceType: string;
  /** `type`: the verdicts agree, but routes to one destination give different types. */
  readonly by: 'verdict' | 'type';
  /** One for each route. */
  readonly cells: readonly ComparedCell[];
  readonly places: readonly Place[];
}

function cellOf({ type, answer }: ReviewedColumn): ComparedCell {
  const ordinary = leadingFindings(answer.answers).filter(({ reach }) => reach === 'ordinary');
  return { type, verdict: answer.verdict, reasons: ordinary.map(({ title }) => title) };
}

export const columnsOf = ({ tables }: Review): ReviewedColumn[] => tables.flatMap(({ columns }) => columns);

/** A cell for each column of a review. Equal cells are one object. */
export function cellsOf(review: Review): ComparedCell[] {
  const byAnswer = new Map<TypeAnswer, ComparedCell>();
  const byText = new Map<string, ComparedCell>();
  return columnsOf(review).map((column) => {
    const known = byAnswer.get(column.answer);
    if (known) return known;
    const fresh = cellOf(column);
    const text = JSON.stringify([column.answer.sourceType, fresh]);
    const cell = byText.get(text) ?? fresh;
    byText.set(text, cell);
    byAnswer.set(column.answer, cell);
    return cell;
  });
}

function differenceOf(cells: readonly ComparedCell[], routes: readonly Route[]): RouteDifference['by'] | undefined {
  if (cells.some(({ verdict }) => verdict !== cells[0]?.verdict)) return 'verdict';
  const differs = routes.some(({ to }, at) => {
    const first = cells[routes.findIndex((route) => route.to === to)];
    return !sameType(to, first?.type ?? null, cells[at]?.type ?? null);
  });
  return differs ? 'type' : undefined;
}

function verdictGap({ cells }: RouteDifference): number {
  return severity(worst(cells)) - Math.min(...cells.map(({ verdict }) => severity(verdict)));
}

/** The scope is the same on every route, so a column has the same position in `columns` and in each route's cells. */
export function routeDifferences(
  columns: readonly ReviewedColumn[],
  routes: readonly Route[],
  cellsByRoute: readonly (readonly ComparedCell[])[],
): RouteDifference[] {
  const numbers = new Map<ComparedCell, number>();
  const numberOf = (cell: ComparedCell): number => {
    if (!numbers.has(cell)) numbers.set(cell, numbers.size);
    return numbers.get(cell) ?? 0;
  };
  const groups = new Map<string, { sourceType: string; cells: ComparedCell[]; places: Place[] }>();
  columns.forEach(({ schema, table, column, answer: { sourceType } }, at) => {
    const cells = cellsByRoute.flatMap((own) => own[at] ?? []);
    const key = cells.map(numberOf).join();
    const group = groups.get(key) ?? { sourceType, cells, places: [] };
    groups.set(key, group);
    group.places.push({ schema, table, column });
  });
  return [...groups.values()]
    .flatMap((group): RouteDifference[] => {
      const by = differenceOf(group.cells, routes);
      return by ? [{ ...group, by }] : [];
    })
    .sort((a, b) => verdictGap(b) - verdictGap(a) || b.places.length - a.places.length);
}
