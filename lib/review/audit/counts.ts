import type { Catalog } from '../../model/catalog';
import { keyOf } from '../../model/types';
import type { Route } from '../../tools/tool';
import { type Choices, placeKey } from '../choices';
import { type Check, type CheckedTable, checkedTables, countChecks } from './checks';

/** Affected rows, by the column's `placeKey` and then by the check's id. */
export type Counts = Record<string, Record<string, number>>;

/** What audits have counted. It does not depend on a route. */
export interface AuditCounts {
  /** From scans of whole tables. */
  readonly full: Counts;
  readonly sampled: Counts;
  /** By `tableKey`: why the table could not be scanned. */
  readonly failures: Readonly<Record<string, string>>;
  /** Sentences about results that could be used only in part. */
  readonly notes: readonly string[];
}

/** The counts that hold on one route. It is plain data. */
export interface Audit extends AuditCounts {
  readonly route: Route;
  /** By id: every check that the route has. */
  readonly checks: Readonly<Record<string, Pick<Check, 'finding' | 'sourceType' | 'provesZero'>>>;
  /** How many counts a complete audit has. */
  readonly expected: number;
}

export function setCount(counts: Counts, place: string, check: string, rows: number): void {
  counts[place] ??= {};
  counts[place][check] = rows;
}

/** Keeps the counts of the checks that these tables have. */
export function auditOfTables(counts: AuditCounts, tables: readonly CheckedTable[], route: Route): Audit {
  const kept: Record<'full' | 'sampled', Counts> = { full: {}, sampled: {} };
  const checks: Record<string, Audit['checks'][string]> = {};
  const failures: Record<string, string> = {};
  for (const { whole, columns, scope } of tables) {
    const failure = counts.failures[keyOf(whole)];
    if (failure !== undefined) failures[keyOf(whole)] = failure;
    for (const column of columns) {
      const place = placeKey({ schema: whole.schema, table: whole.name, column: column.name });
      for (const { id, finding, sourceType, provesZero } of column.checks) {
        checks[id + scope] ??= { finding, sourceType, provesZero };
        for (const kind of ['full', 'sampled'] as const) {
          const rows = counts[kind][place]?.[id + scope];
          if (rows !== undefined) setCount(kept[kind], place, id + scope, rows);
        }
      }
    }
  }
  return { ...kept, failures, notes: counts.notes, route, checks, expected: countChecks(tables) };
}

/** What earlier counts prove after a change of schema, route or choices: only the checks that are still the same. */
export function matchAudit(counts: AuditCounts, catalog: Catalog, route: Route, choices: Choices = {}): Audit {
  return auditOfTables(counts, checkedTables(catalog, route, choices), route);
}

function* entriesOf(counts: Counts): Generator<[place: string, check: string, rows: number]> {
  for (const [place, byCheck] of Object.entries(counts))
    for (const [check, rows] of Object.entries(byCheck)) yield [place, check, rows];
}

/** A later count replaces an earlier one, except that a sample does not replace a full scan. */
export function combineAudits(earlier: AuditCounts | undefined, later: Audit): Audit {
  if (!earlier) return later;
  const { full, sampled } = structuredClone(earlier);
  for (const [place, check, rows] of entriesOf(later.full)) {
    setCount(full, place, check, rows);
    delete sampled[place]?.[check];
  }
  for (const entry of entriesOf(later.sampled)) setCount(sampled, ...entry);
  const failures = { ...earlier.failures, ...later.failures };
  return { ...later, full, sampled, failures, notes: [...new Set([...earlier.notes, ...later.notes])] };
}
