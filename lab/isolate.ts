import type { Measurements } from '../lib/probe/measure';
import { isolated, type ProbeTable } from '../lib/probe/probe';
import type { Phase } from '../lib/tools/tool';

export interface TableResult {
  /** One for each phase that ran. */
  readonly measured: Measurements[];
  readonly stoppedIn?: Phase;
  /** The whole pipeline stopped, and another table may be the cause. */
  readonly suspect?: boolean;
}

/**
 * Runs one pipeline. With `changesOnly` the tables are empty for the first copy, and their values come as changes.
 * A table whose type the server lacks has no result.
 */
export type Attempt = (
  tables: readonly ProbeTable[],
  changesOnly: boolean,
) => Promise<{ readonly results: ReadonlyMap<ProbeTable, TableResult>; readonly followsChanges: boolean }>;

/** A tool may also skip a table or a batch of rows without an error. */
function hasTrouble({ stoppedIn, measured }: TableResult): boolean {
  const arrivals = measured.flatMap(({ values }) => values.map(({ arrival }) => arrival));
  return stoppedIn !== undefined || arrivals.some((arrival) => 'missing' in arrival && arrival.missing !== 'column');
}

async function measureGroup(
  attempt: Attempt,
  tables: readonly ProbeTable[],
  changesOnly: boolean,
): Promise<Measurements[]> {
  if (!tables.length) return [];
  const { results, followsChanges } = await attempt(tables, changesOnly);
  const measured: Measurements[] = [];
  const suspects: ProbeTable[] = [];
  const singleValues: ProbeTable[] = [];
  const neverChanged: ProbeTable[] = [];
  for (const [table, result] of results) {
    if (result.suspect) suspects.push(table);
    else if (table.kind === 'values' && table.values.length > 1 && hasTrouble(result)) {
      singleValues.push(...table.values.map((value) => isolated(table.type, value)));
    } else {
      measured.push(...result.measured);
      if (table.kind === 'values' && result.stoppedIn === 'snapshot' && followsChanges && !changesOnly)
        neverChanged.push(table);
    }
  }
  const half = Math.ceil(suspects.length / 2);
  for (const group of [suspects.slice(0, half), suspects.slice(half), singleValues]) {
    measured.push(...(await measureGroup(attempt, group, changesOnly)));
  }
  return [...measured, ...(await measureGroup(attempt, neverChanged, true))];
}

/**
 * Measures every table. A stop is recorded only for a value that caused it alone: a group that stops is halved until
 * one table is left, and that table's values are then run one by one. Risky tables never share a run with the others.
 */
export async function measureAll(
  attempt: Attempt,
  tables: readonly ProbeTable[],
  apart?: RegExp,
): Promise<Measurements> {
  const together = tables.filter(({ name }) => !apart?.test(name));
  const groups = [
    together.filter(({ risky }) => !risky),
    together.filter(({ risky }) => risky),
    ...tables.filter(({ name }) => apart?.test(name)).map((table) => [table]),
  ];
  const parts: Measurements[] = [];
  for (const group of groups) parts.push(...(await measureGroup(attempt, group, false)));
  return {
    sourceVersion: parts[0]?.sourceVersion,
    values: parts.flatMap(({ values }) => values),
    tests: Object.assign({}, ...parts.map(({ tests }) => tests)),
  };
}
