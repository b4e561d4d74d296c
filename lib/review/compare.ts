import { sameType } from '../answers/disagreement';
import { routeName, statusOf } from '../answers/routes';
import { leadingFindings, type TypeAnswer } from '../answers/type-answer';
import type { Catalog } from '../model/catalog';
import { severity, type Verdict, worst } from '../rules/verdict';
import type { Status } from '../tools/about';
import type { Route } from '../tools/tool';
import { type AuditCounts, matchAudit } from './audit/counts';
import { applyAudit } from './audit/rank';
import type { Choices, Place } from './choices';
import type { AuditCoverage, ReviewedColumn, Summary } from './model';
import { reviewCatalog } from './review';

export interface ComparedRoute {
  readonly route: Route;
  readonly name: string;
  readonly status: Status;
  readonly summary: Summary;
  /** The titles of the causes that need a decision. */
  readonly decisions: readonly string[];
  /** How many of this route's checks the audit has counts for. */
  readonly audit?: AuditCoverage;
}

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

export interface Comparison {
  readonly routes: readonly ComparedRoute[];
  /** The largest differences in verdict come first. */
  readonly partings: readonly RouteDifference[];
  /** The columns on which the routes agree. */
  readonly alike: number;
}

function cellOf({ type, answer }: ReviewedColumn): ComparedCell {
  const ordinary = leadingFindings(answer.answers).filter(({ reach }) => reach === 'ordinary');
  return { type, verdict: answer.verdict, reasons: ordinary.map(({ title }) => title) };
}

function differenceOf(cells: readonly ComparedCell[], routes: readonly Route[]): RouteDifference['by'] | undefined {
  if (cells.some(({ verdict }) => verdict !== cells[0]?.verdict)) return 'verdict';
  const differs = routes.some(({ to }, at) => {
    const first = cells[routes.findIndex((route) => route.to === to)];
    return !sameType(to, first?.type ?? null, cells[at]?.type ?? null);
  });
  return differs ? 'type' : undefined;
}

/** One schema on several routes, such as `listRoutes({ to })` or `listRoutes({ tool })`. */
export function compareRoutes(
  catalog: Catalog,
  routes: readonly Route[],
  choices: Choices = {},
  counts?: AuditCounts,
): Comparison {
  // The scope is the same on every route, so a column has one position in all reviews.
  const cellsOf: ComparedCell[][] = [];
  const signatures: string[] = [];
  let columns: readonly ReviewedColumn[] = [];
  const compared = routes.map((route): ComparedRoute => {
    const review = reviewCatalog(catalog, route, choices);
    const { tables, summary, causes, audit } = counts
      ? applyAudit(review, matchAudit(counts, catalog, route, choices))
      : review;
    const numbers = new Map<string, number>();
    const known = new Map<TypeAnswer, { cell: ComparedCell; number: number }>();
    columns = tables.flatMap((table) => table.columns);
    const cells = columns.map((column, at) => {
      let entry = known.get(column.answer);
      if (!entry) {
        const cell = cellOf(column);
        const text = JSON.stringify([column.answer.sourceType, cell]);
        entry = { cell, number: numbers.get(text) ?? numbers.size };
        numbers.set(text, entry.number);
        known.set(column.answer, entry);
      }
      signatures[at] = `${signatures[at] ?? ''} ${entry.number}`;
      return entry.cell;
    });
    cellsOf.push(cells);
    const open = causes.filter(({ tier, openCount }) => tier === 'decide' && openCount);
    return {
      route,
      name: routeName(route),
      status: statusOf(route),
      summary,
      decisions: open.map(({ title }) => title),
      audit,
    };
  });
  const groups = new Map<string | undefined, { sourceType: string; cells: ComparedCell[]; places: Place[] }>();
  columns.forEach(({ schema, table, column, answer: { sourceType } }, at) => {
    const group = groups.get(signatures[at]) ?? {
      sourceType,
      cells: cellsOf.flatMap((own) => own[at] ?? []),
      places: [],
    };
    groups.set(signatures[at], group);
    group.places.push({ schema, table, column });
  });
  const partings = [...groups.values()].flatMap((group): RouteDifference[] => {
    const by = differenceOf(group.cells, routes);
    return by ? [{ ...group, by }] : [];
  });
  const gap = ({ cells }: RouteDifference): number =>
    severity(worst(cells)) - Math.min(...cells.map(({ verdict }) => severity(verdict)));
  partings.sort((a, b) => gap(b) - gap(a) || b.places.length - a.places.length);
  return { routes: compared, partings, alike: partings.reduce((n, { places }) => n - places.length, columns.length) };
}
