import { notesOn } from '../answers/routes';
import type { Catalog } from '../model/catalog';
import { type Verdict, worst } from '../rules/verdict';
import type { Route } from '../tools/tool';
import { causesOf } from './causes';
import type { Choices } from './choices';
import type { Review, ReviewCause, ReviewedTable, Summary } from './model';
import { type PlannedTable, planTables, streams } from './plan';
import { countVerdicts, gatherCauses, reviewTable, type Tally } from './reviewed-table';
import { scopeOf } from './scope';

function summaryOf(
  catalog: Catalog,
  planned: readonly PlannedTable[],
  tables: readonly ReviewedTable[],
  causes: readonly ReviewCause[],
  verdicts: Summary['verdicts'],
): Summary {
  const columns = Object.values(verdicts).reduce((all, n) => all + n);
  let partitions = 0;
  let columnsLeftOut = 0;
  for (const { table, whole, partitions: own } of planned) {
    partitions += own.length;
    if (table !== whole) columnsLeftOut += whole.columns.length - table.columns.length;
  }
  const everything = tables.length + partitions === catalog.tables.length;
  const replicated = new Set(everything ? [] : planned.map(({ whole }) => whole));
  return {
    tables: tables.length,
    partitions,
    columns,
    leftOut: {
      tables: everything ? 0 : scopeOf(catalog, {}).filter(({ whole }) => !replicated.has(whole)).length,
      columns: columnsLeftOut,
    },
    verdicts,
    refusedTables: tables.filter(({ refused }) => refused).length,
    decisions: causes.filter(({ tier, openCount }) => tier === 'decide' && openCount).length,
    accepted: causes.filter(({ openCount }) => !openCount).length,
    verdict: worst(tables),
  };
}

/** From tables that the caller has planned already. */
export function reviewPlanned(
  catalog: Catalog,
  route: Route,
  choices: Choices,
  planned: readonly PlannedTable[],
): Review {
  const tally: Tally = { members: new Map(), recurring: new Map(), order: 0 };
  const tables = planned.map((table) => reviewTable(table, tally));
  const causes = causesOf(gatherCauses(tally), choices.accepted);
  const cdc = streams(route, choices);
  const notes = notesOn(route).filter(({ cdcOnly }) => cdc || !cdcOnly);
  return {
    route,
    cdc,
    summary: summaryOf(catalog, planned, tables, causes, countVerdicts(tally)),
    causes,
    notes,
    tables,
  };
}

/** What a route makes of a schema. */
export function reviewCatalog(catalog: Catalog, route: Route, choices: Choices = {}): Review {
  return reviewPlanned(catalog, route, choices, planTables(catalog, route, choices));
}

/** The worst verdict that is not accepted. Edge findings count only with `edges`. */
export function gateVerdict({ causes }: Review, edges = false): Verdict {
  return worst(causes.filter(({ reach, openCount }) => openCount && (edges || reach === 'ordinary')));
}
