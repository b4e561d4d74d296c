import { notesOn, statusOf } from '../answers/routes';
import type { Catalog } from '../model/catalog';
import { type Verdict, worst } from '../rules/verdict';
import type { Route } from '../tools/tool';
import { appliedChoices } from './applied-choices';
import { causesOf } from './causes';
import { type Choices, findingsCoveredBy } from './choices';
import type { Review, ReviewCause, ReviewedTable, Summary } from './model';
import { type CausePlace, placesOf } from './places';
import { type PlannedTable, planTables, streams } from './plan';
import { queryEffects } from './priorities/query-effects';
import { sensitiveColumns } from './priorities/sensitive';
import { countVerdicts, gatherCauses, reviewTable, type Tally } from './reviewed-table';
import { scopeOf } from './scope';
import { chosenPublication } from './scope-rules';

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
  const cdc = streams(route, choices);
  const tally: Tally = { byProfile: new Map(), shared: new Map(), order: 0 };
  const sendsDeletes = chosenPublication(catalog, choices)?.operations.includes('delete') ?? true;
  const tables = planned.map((table) =>
    reviewTable(sendsDeletes || !cdc ? table : { ...table, rows: { ...table.rows, deletes: 'ignored' } }, tally),
  );
  const causes = causesOf(gatherCauses(tally), choices.accepted);
  const applied = appliedChoices(catalog, route, choices);
  const found = new Set(causes.map(({ id }) => id));
  const notes = notesOn(route)
    .filter(({ cdcOnly }) => cdc || !cdcOnly)
    .map(({ withOverrides, ...note }) =>
      withOverrides && applied.overrides.length ? { ...note, message: withOverrides } : note,
    );
  return {
    route,
    status: statusOf(route),
    cdc,
    summary: summaryOf(catalog, planned, tables, causes, countVerdicts(tally)),
    choices: {
      ...applied,
      accepted: applied.accepted.filter(({ cause }) => findingsCoveredBy(cause).some((id) => found.has(id))),
    },
    effects: queryEffects({ causes, tables, choices: applied }),
    sensitive: sensitiveColumns(planned),
    causes,
    notes,
    tables,
  };
}

/** What a route makes of a schema. */
export function reviewCatalog(catalog: Catalog, route: Route, choices: Choices = {}): Review {
  return reviewPlanned(catalog, route, choices, planTables(catalog, route, choices));
}

/** The cause's places that are not accepted. For an edge finding, without `edges`, only where an audit found rows. */
export function failingPlaces(cause: ReviewCause, edges = false): CausePlace[] {
  if (!cause.openCount) return [];
  const everywhere = edges || cause.reach === 'ordinary';
  if (!everywhere && !cause.audit) return [];
  return placesOf(cause).filter(({ accepted, count }) => accepted === undefined && (everywhere || !!count?.rows));
}

/** The worst verdict that is not accepted. An edge finding counts with `edges`, or once an audit has found rows. */
export function gateVerdict({ causes }: Review, edges = false): Verdict {
  return worst(causes.filter((cause) => failingPlaces(cause, edges).length));
}
